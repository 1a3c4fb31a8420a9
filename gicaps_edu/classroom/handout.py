"""A stored lesson as one web page for printing, with every answer open."""

from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from jinja2 import Template
from nbformat import NotebookNode

from gicaps_edu.classroom.slides.markup import blocks, code_lines, parse
from gicaps_edu.lesson import unfold

LIVE = "<p><em>The notebook has a live figure here.</em></p>"


def handout(file: Path) -> bytes:
    """The page of a notebook, as it was last saved. Nothing is run."""
    try:
        cells = nbformat.read(file, as_version=4).cells
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"Cannot read {file} as a notebook: {error}") from None
    code = [cell for cell in cells if cell.cell_type == "code"]
    if code and not any(cell.outputs for cell in code):
        raise ValueError(f"{file} has no outputs. Run all its cells, and save it.")
    page = Path(__file__).with_suffix(".html").read_text("utf-8")
    parts = [part for cell in cells for part in _of_cell(cell)]
    return Template(page, autoescape=True).render(title=file.stem, parts=parts).encode()


def _of_cell(cell: NotebookNode) -> Iterator[str]:
    tags = cell.metadata.get("tags", [])
    if "kernel-only" in tags:
        return
    if cell.cell_type == "markdown":
        yield _with_attachments(_markdown(cell.source), cell.get("attachments", {}))
    elif "live" in tags:
        yield LIVE
    elif cell.cell_type == "code":
        if cell.source.strip() and not {"answer", "prose"} & set(tags):
            yield f'<pre class="source">{"".join(code_lines(cell.source))}</pre>'
        outputs = [part for output in cell.outputs for part in unfold(output)]
        # An unanswered exercise says only how to get a hint.
        shown = "" if "exercise" in tags else "".join(map(_of_output, outputs))
        yield f'<div class="answer">{shown}</div>' if "answer" in tags else shown


def _of_output(output: Mapping[str, Any]) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        about = output["metadata"].get("image/png", {})
        alt, width = escape(about.get("alt", "")), int(about.get("width", 640))
        source = escape(f"data:image/png;base64,{data['image/png'].strip()}")
        return f'<img src="{source}" alt="{alt}" style="width: {width * 0.7:.0f}px">'
    if "text/markdown" in data:
        return _markdown(data["text/markdown"])
    if "text/html" in data:
        return str(parse(data["text/html"]))
    if output["output_type"] == "error":
        return f"<pre>{escape(output['ename'])}: {escape(output['evalue'])}</pre>"
    if output.get("name") == "stderr":  # progress bars
        return ""
    return f"<pre>{escape(output.get('text') or data.get('text/plain', ''))}</pre>"


def _markdown(text: str) -> str:
    return "\n".join(map(str, blocks(text)))


def _with_attachments(html: str, attachments: Mapping[str, Mapping[str, str]]) -> str:
    """Pictures that were pasted into a Markdown cell."""
    for name, forms in attachments.items():
        for kind, content in forms.items():
            inline = escape("".join(f"data:{kind};base64,{content}".split()))
            html = html.replace(f"attachment:{quote(name)}", inline)
    return html
