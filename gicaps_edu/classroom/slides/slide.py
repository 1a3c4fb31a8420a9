"""A slide, and how much it holds.

Sizes are in pixels of a 1280 × 720 screen, and follow deck.css. They are estimates,
since Python cannot measure a browser's text, so a browser checks every slide.
"""

from dataclasses import dataclass, field
from html import escape
from math import ceil
from textwrap import wrap

from gicaps_edu.classroom.slides.markup import code_lines, parse, words
from gicaps_edu.classroom.slides.parts import Part

ROOM = 600  # under a heading, with the gap after the last block
LINE, LETTERS = 52, 60  # a line of text: its height, and what it holds
CODE_LINE, CODE_LETTERS = 35, 70
CAPTION = 68  # letters in a line over a figure


@dataclass
class Slide:
    """What the room sees, and what the lecturer says. The texts are HTML."""

    heading: str = ""
    body: list[str] = field(default_factory=list)
    picture: Part | None = None  # a figure, still or live
    notes: list[str] = field(default_factory=list)
    seconds: int | None = None
    is_title: bool = False


def code(source: str) -> str:
    """A block of Python."""
    return f'<div class="code">{"".join(code_lines(source))}</div>'


def printed(text: str) -> str:
    """What a cell printed: large if it is brief."""
    lines = text.splitlines()
    brief = len(lines) <= 3 and all(len(line) <= 34 for line in lines)
    return f'<samp class="{"brief" if brief else "long"}">{escape(text)}</samp>'


def table(html: str) -> str:
    """A table: large if it is brief."""
    rows = [row.get_text(" ", strip=True) for row in parse(html).select("tr")]
    brief = len(rows) <= 7 and max(map(len, rows)) <= 40
    return f'<div class="{"brief" if brief else "long"}">{html}</div>'


def height(html: str) -> int:
    """About how tall a block is."""
    tree = parse(html)
    if lines := tree.select(".code > code"):
        return CODE_LINE * _wrapped([line.get_text() for line in lines]) + 24
    row = 62 if tree.select(".brief") else 43
    if rows := tree.select("tr"):
        return row * len(rows) + 24
    if tree.samp:
        return row * _wrapped(tree.samp.get_text().splitlines()) + 24
    if formulas := tree.select('math[display="block"]'):
        return 170 * len(formulas)
    return LINE * len(wrap(words(html), LETTERS)) + 24


def _wrapped(lines: list[str]) -> int:
    return sum(ceil(len(line) / CODE_LETTERS) or 1 for line in lines)


def fits(body: list[str]) -> bool:
    """Is there room for these blocks on one slide?"""
    return sum(map(height, body)) <= ROOM


def lines_over_a_figure(body: list[str]) -> int:
    """How many lines these paragraphs take from a figure's room."""
    return sum(len(wrap(words(block), CAPTION)) for block in body)


def code_pages(source: str) -> list[str]:
    """A block for each function, or several for one that is too long."""
    pages = []
    for function in source.strip().split("\n\n\n"):
        lines = code_lines(function)
        count = ceil(height(code(function)) / ROOM)
        size = ceil(len(lines) / count)
        pages += [lines[start : start + size] for start in range(0, len(lines), size)]
    return [f'<div class="code">{"".join(page)}</div>' for page in pages]


def list_items(html: str) -> list[str]:
    """Each item as a list of its own, so that a slide can end after any of them."""
    whole = parse(html).select("ul, ol")[0]
    name, items = whole.name, whole.find_all("li", recursive=False)
    return [f'<{name} start="{n}">{item}</{name}>' for n, item in enumerate(items, 1)]
