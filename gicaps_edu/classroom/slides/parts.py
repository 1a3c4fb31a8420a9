"""A stored lesson, read as a row of paragraphs, questions, figures and so on."""

import ast
import re
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any, Literal, NamedTuple

import nbformat
from bs4 import Tag
from nbformat import NotebookNode

from gicaps_edu.classroom.slides.markup import blocks, parse, words
from gicaps_edu.lesson import unfold

Kind = Literal[
    "title",
    "heading",
    "paragraph",
    "question",
    "list",
    "formula",
    "table",
    "figure",
    "live",
    "function",
    "printed",
    "value",
    "exercise",
]
KINDS: dict[str, Kind] = {
    "h1": "title",
    "h2": "heading",
    "h3": "heading",
    "ul": "list",
    "ol": "list",
    "table": "table",
}
PLAIN_CODE = "Without this package"  # the section whose code is its subject
QUESTION = re.compile(r"<p><strong>(Predict first|\d+\. \w+)")
ANNOUNCES = re.compile(r"(Here (is|are)|The table) ")


class Part(NamedTuple):
    """One thing in a lesson, and the cell that holds it."""

    kind: Kind
    content: str  # plain text for the last four kinds, and HTML for the others
    cell: NotebookNode

    def tagged(self, tag: str) -> bool:
        """Has the cell this tag?"""
        return tag in self.cell.metadata.get("tags", [])


def read_lesson(file: Path) -> list[Part]:
    """The parts of a lesson, in order. Nothing is run."""
    parts: list[Part] = []
    section = ""
    for cell in nbformat.read(file, as_version=4).cells:
        if cell.cell_type == "code" and "jupyter" not in cell.metadata:  # not folded
            shown = [cell.source] if section == PLAIN_CODE else _functions(cell)
            parts += [Part("function", source, cell) for source in shown]
        for kind, content in _of_cell(cell):
            section = words(content) if kind == "heading" else section
            parts.append(Part(kind, content, cell))
    return parts


def _functions(cell: NotebookNode) -> list[str]:
    """Those that a cell defines, if its author asks for them on slides."""
    if "slide" not in cell.metadata.get("tags", []):
        return []
    lines = cell.source.splitlines()
    return [
        "\n".join(lines[node.lineno - 1 : node.end_lineno])
        for node in ast.parse(cell.source).body
        if isinstance(node, ast.FunctionDef)
    ]


def _of_cell(cell: NotebookNode) -> Iterator[tuple[Kind, str]]:
    tags = cell.metadata.get("tags", [])
    if cell.cell_type == "markdown":
        yield from map(_of_block, blocks(cell.source))
    elif "live" in tags:
        yield "live", ""  # its frames take time, so only a page draws them
    elif "exercise" in tags:
        yield "exercise", cell.source
    else:
        for folded in cell.get("outputs", []):
            for output in unfold(folded):
                yield from _of_output(output, is_answer="answer" in tags)


def _of_block(block: Tag) -> tuple[Kind, str]:
    html = str(block)
    if block.name == "pre":
        return "function", block.get_text()
    if block.select('math[display="block"]') and block.name == "div":
        return "formula", html
    if QUESTION.match(html):
        return "question", html
    return KINDS.get(block.name, "paragraph"), html


def _of_output(
    output: Mapping[str, Any], is_answer: bool
) -> Iterator[tuple[Kind, str]]:
    data = output.get("data", {})
    if output.get("name") == "stdout":
        yield "printed", output["text"].strip()
    elif png := data.get("image/png"):
        alt = escape(output["metadata"].get("image/png", {}).get("alt", ""))
        yield "figure", f'<img src="data:image/png;base64,{png.strip()}" alt="{alt}">'
    elif "text/markdown" in data:
        yield from map(_of_block, blocks(data["text/markdown"]))
    elif "text/html" in data:
        yield from (("table", str(t)) for t in parse(data["text/html"]).select("table"))
    elif "text/plain" in data:
        yield "printed" if is_answer else "value", data["text/plain"].strip("\n")


def marked(part: Part) -> list[str]:
    """The words that the author marked for a slide, as paragraphs."""
    if part.kind not in ("paragraph", "list"):
        return []
    return [
        f"<p>{_standing(span)}</p>" for span in parse(part.content).select(".slide")
    ]


def _sentences(part: Part) -> list[str]:
    return re.split(r"(?<=[.?!])(?<!\b[A-Z]\.) ", words(part.content))  # no initial


def announcement(part: Part) -> list[str]:
    """The words of a paragraph that say what the result below it is."""
    sentences = _sentences(part)
    if part.kind == "question":
        return [question(escape(s)) for s in sentences if s.endswith("?")]
    told = [f"<p>{escape(s)}</p>" for s in sentences if ANNOUNCES.match(s)]
    return told[-1:] or marked(part)[-1:]


def question(html: str) -> str:
    """Words that ask the room something."""
    return f'<p class="question">{html}</p>'


def lead_in(part: Part) -> list[str]:
    """A paragraph's unfinished last sentence, which a list or a formula completes."""
    last = _sentences(part)[-1]
    is_open = part.kind == "paragraph" and re.search(r"[\w:]$", last)
    return [f"<p>{escape(last)}</p>"] if is_open and not marked(part) else []


def _standing(span: Tag) -> str:
    """Half of a sentence needs a capital or a full stop when it stands alone."""
    html = span.decode_contents().strip().rstrip(",:;")
    if re.search(r"[\w,:;]\s+$", str(span.previous_sibling or "")):
        html = re.sub(r"^[a-z](?=[a-z])", lambda letter: letter[0].upper(), html)
    return html if words(html).endswith((".", "?", "!")) else f"{html}."
