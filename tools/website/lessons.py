"""A stored lesson as a web page, for a reader who has no kernel."""

import re
from base64 import b64decode, b64encode
from collections.abc import Collection, Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell

from gicaps_edu.exercises import solution_text
from gicaps_edu.lesson import ASK, unfold
from gicaps_edu.plots.style import image_tag
from gicaps_edu.widgets.standalone import live_html


def for_reading(file: Path, has_slides: bool, terms: Collection[str]) -> NotebookNode:
    """The page of a lesson. A search for one of `terms` finds it first."""
    lesson = nbformat.read(file, as_version=4)
    title, *cells = (shown for cell in lesson.cells for shown in _on_the_web(cell))
    head = new_markdown_cell(_how_to_run(file, has_slides) + _index(terms))
    return from_dict({**lesson, "cells": [title, head, *cells]})


def main_terms(lessons: dict[str, NotebookNode], glossary: str) -> dict[str, list[str]]:
    """For each lesson, the glossary's terms that no other lesson uses more often."""
    texts = {
        name: " ".join(cell.source for cell in lesson.cells).lower()
        for name, lesson in lessons.items()
        if name[0].isdigit()
    }
    terms: dict[str, list[str]] = {name: [] for name in lessons}
    for term in re.findall(r"^### (.+)$", glossary, re.MULTILINE):
        terms[max(texts, key=lambda name: texts[name].count(term))].append(term)
    return terms


def _on_the_web(cell: NotebookNode) -> Iterator[NotebookNode]:
    tags = cell.metadata.get("tags", [])
    if "kernel-only" in tags:
        return
    if cell.cell_type == "markdown":
        yield new_markdown_cell(_one_formula_a_line(cell.source))
    elif "live" in tags:
        yield new_markdown_cell(f"````{{raw}} html\n{live_html(cell)}\n````")
    elif "answer" in tags:
        outputs = [part for output in cell.outputs for part in unfold(output)]
        yield _with(cell, outputs, ["remove-input"], fold=ASK)
    elif "exercise" in tags:
        yield _with(cell, [], [])
        solution = solution_text(re.findall(r'check\(\s*"(\w+)"', cell.source)[-1])
        yield _with(new_code_cell(solution), [], [], fold="Show a solution")
    else:
        yield _with(cell, cell.outputs, ["remove-input"] if "prose" in tags else [])


def _with(
    cell: NotebookNode, outputs: list, tags: list[str], fold: str | None = None
) -> NotebookNode:
    """A code cell with these outputs and MyST-NB's tags, folded under a prompt."""
    options = {"code_prompt_show": fold, "code_prompt_hide": "Hide"} if fold else {}
    metadata = {"tags": [*tags, "hide-cell"] if fold else tags, "mystnb": options}
    shown = [_picture_as_html(output) for output in outputs]
    return from_dict({**cell, "outputs": shown, "metadata": metadata})


def _picture_as_html(output: NotebookNode) -> dict:
    """MyST-NB would give all of a cell's pictures one alternative text."""
    data = output.get("data", {})
    if "image/png" not in data:
        return output
    tag = image_tag(
        b64decode(data["image/png"]), output["metadata"]["image/png"]["alt"]
    )
    return {"output_type": "display_data", "data": {"text/html": tag}, "metadata": {}}


def _one_formula_a_line(markdown: str) -> str:
    """Formulas that stand side by side would be too small on a phone."""
    return re.sub(r"\s*(\\qquad\s*)+", "$$\n\n$$", markdown)


def _how_to_run(file: Path, has_slides: bool) -> str:
    """On a site opened from disk, a link to the file would show it and not save it."""
    held = (
        f"data:application/x-ipynb+json;base64,{b64encode(file.read_bytes()).decode()}"
    )
    links = [f'<a href="{held}" download="{file.name}">Download the notebook</a>']
    links += [f'<a href="../slides/{file.stem}.html">Slides</a>'] * has_slides
    return (
        "````{admonition} Run this notebook\n"
        "This page shows stored results. To run the code, [get the course](../get.md), "
        f"type `gicaps-edu start`, and open `{file.name}`.\n"
        f"```{{raw}} html\n<p>{' · '.join(links)}</p>\n```\n````\n"
    )


def _index(terms: Collection[str]) -> str:
    return "".join(f"\n```{{index}} ! {term}\n```\n" for term in terms)
