"""Lessons that each stand alone, for Google Colab."""

import re
from collections.abc import Callable, Iterator
from inspect import getsource
from urllib.parse import urlsplit

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from gicaps_edu.classroom.colab.cells import (
    download_results,
    install_course,
    upload_table,
)
from gicaps_edu.classroom.colab.links import stand_alone
from gicaps_edu.classroom.course import lesson_files

# What the lessons say of JupyterLab and their folder, and what is true in Colab.
REWORDED = {
    "In JupyterLab, click a cell": "Click a cell",
    "the brackets on its left show `[*]`": "the button on its left spins",
    "the notebook is running in another Python than the course's. Close it, and open "
    "the course with `gicaps-edu start`, as the README describes": (
        "run the cell at the very top, which installs the course"
    ),
    "and needs no network": "and its first cell installs the course",
    "Kernel → Restart Kernel and Run All Cells": "Runtime → Run all",
    "show only one grey line of code": "hide their code",
    "click the line to see inside": "click *Show code* to see inside",
    "`gicaps-edu start` never overwrites a file. For a fresh lesson, rename yours and "
    "start again": "To keep your changes, choose *File → Save a copy in Drive*",
    "beside this notebook": "in Colab's *Files* pane",
    r', or `r"C:\data\patients.csv"`': "",
    "run `gicaps-edu figures FOLDER`": "run `!gicaps-edu figures FOLDER` in a cell",
}
BEFORE_UPLOAD = (
    "In Colab, your file must first be uploaded. **It then lies on a computer of "
    "Google's**, so check that your data may go there."
)


def colab_lessons(install_from: str) -> dict[str, bytes]:
    """Each notebook's content, by its file's name."""
    literal = repr(_pip_address(install_from))
    *files, glossary = lesson_files()
    lessons = {}
    for file in files:
        lesson = nbformat.read(file, as_version=4)
        cells = [new for cell in lesson.cells for new in _for_colab(cell)]
        first = _form("Run this first, to install the course", install_course, literal)
        lesson.cells = [first, *stand_alone(cells, glossary.read_text("utf-8"))]
        for cell in lesson.cells:
            cell.metadata.id = cell.id  # where Colab keeps it
        lessons[file.name] = f"{nbformat.writes(lesson)}\n".encode()
    return lessons


def _pip_address(typed: str) -> str:
    """The address as pip wants it. A mistake is better found here than in class."""
    address = typed.strip()
    if address.isprintable() and " " not in address:
        parts = urlsplit(address)
        if parts.scheme.startswith("git+") and parts.path:
            return address
        if parts.scheme in ("https", "http", "file"):
            if parts.path.endswith((".whl", ".zip", ".tar.gz")):
                return address
            if re.search(r"\.git(/|@.+)?$", parts.path):
                return f"git+{address}"
    raise ValueError(
        f"Colab could not install from {typed!r}. Give an address that students can "
        "reach, with no spaces: a wheel's, as https://HOST/FILE.whl, or a git "
        "repository's, as git+https://HOST/OWNER/NAME."
    )


def _for_colab(cell: NotebookNode) -> Iterator[NotebookNode]:
    """The cell as Colab needs it, with those that go before and after it."""
    tags = cell.metadata.get("tags", [])
    if cell.cell_type == "markdown":
        for local, in_colab in REWORDED.items():
            cell.source = cell.source.replace(local, in_colab)
    elif cell.metadata.get("cellView") == "form":
        cell.source = f"# @title\n{cell.source}"  # as Colab marks a cell that it folds
    if "live" in tags:
        cell.outputs = []  # only a note on waking it in JupyterLab
    if "your-file" in tags:
        yield new_markdown_cell(BEFORE_UPLOAD, id="before-upload")
        yield _form("Upload your file", upload_table, "UPLOAD", tick="UPLOAD")
    yield cell
    if "saves" in tags:
        title = "Download your results"
        yield _form(title, download_results, "DOWNLOAD, saved", tick="DOWNLOAD")


def _form(
    title: str, function: Callable[..., None], arguments: str, tick: str = ""
) -> NotebookNode:
    """A cell that defines and calls a function, and shows only a title and a box."""
    box = f'{tick} = False  # @param {{type:"boolean"}}\n' if tick else ""
    name = function.__name__
    source = f"# @title {title}\n{box}\n\n{getsource(function)}\n\n{name}({arguments})"
    return new_code_cell(source, id=name, metadata={"cellView": "form"})
