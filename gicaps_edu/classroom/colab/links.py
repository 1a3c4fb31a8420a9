"""Links for a notebook that has no folder around it.

Colab follows no link to a file beside the notebook, or to a heading. It does follow
one from a text cell to another cell's id.
"""

import json
import re
from functools import partial

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_markdown_cell

from gicaps_edu.classroom.course import GLOSSARY

_TARGET = r"(?P<file>[\w-]+\.ipynb|glossary\.md|(?=#))(?:#(?P<term>[\w-]+))?"
LINK = re.compile(rf"\[(?P<words>[^\[\]]+)\]\({_TARGET}\)")
HTML_LINK = re.compile(rf'<a href=\\"{_TARGET}\\">(?P<words>.*?)</a>')  # within JSON
WHOLE = "glossary"


def stand_alone(cells: list[NotebookNode], glossary: str) -> list[NotebookNode]:
    """The cells without links to other files, then the glossary's entries they use."""
    opening, entries = _read(glossary)
    first_use: dict[str, str] = {}

    def relink(cell: NotebookNode, link: re.Match[str]) -> str:
        term = (link["term"] or WHOLE).lower()
        if link["file"] == GLOSSARY and (term in entries or term == WHOLE):
            first_use.setdefault(term, cell.id)
            if cell.cell_type == "markdown":
                return f"[{link['words']}](#scrollTo=term-{term})"
        elif link.string[: link.start()].endswith("Next: "):
            return f"{link['words']} (`{link['file']}`)"
        return link["words"]

    for cell in cells:
        cell.source = LINK.sub(partial(relink, cell), cell.source)
        if cell.get("outputs"):
            stored = HTML_LINK.sub(r"\g<words>", json.dumps(cell.outputs))
            cell.outputs = from_dict(json.loads(LINK.sub(r"\g<words>", stored)))
    if not first_use:
        return cells
    added = [new_markdown_cell(f"#{opening}", id=f"term-{WHOLE}")]
    for term, entry in entries.items():
        if term in first_use:
            entry += f"\n\n[Back to the lesson](#scrollTo={first_use[term]})"
        if term in first_use or WHOLE in first_use:
            added.append(new_markdown_cell(entry, id=f"term-{term}"))
    return cells + added


def _read(glossary: str) -> tuple[str, dict[str, str]]:
    """The glossary's opening, and each entry by its anchor."""
    unlinked = LINK.sub(r"\g<words>", glossary)
    opening, *parts = re.split(r"^#{2,} (.+)\n", unlinked, flags=re.MULTILINE)
    return opening.strip(), {
        heading.lower().replace(" ", "-"): f"**{heading}**\n\n{text.strip()}"
        for heading, text in zip(parts[::2], parts[1::2], strict=True)
        if text.strip()
    }
