"""The stored lessons, for the tests that read them."""

import ast
from pathlib import Path
from types import SimpleNamespace

import nbformat

from gicaps_edu.lesson import unfold

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "notebooks"
LESSONS = {
    path.stem: nbformat.read(path, as_version=4)
    for path in sorted(FOLDER.glob("*.ipynb"))
}


def cells(name, kind):
    return [cell for cell in LESSONS[name].cells if cell.cell_type == kind]


def shown(cell):
    """A cell's outputs, with a hidden answer opened."""
    return [part for output in cell.get("outputs", []) for part in unfold(output)]


def tagged(name, tag):
    return [
        cell for cell in LESSONS[name].cells if tag in cell.metadata.get("tags", [])
    ]


def functions_of(name):
    """The functions that a notebook defines, without running its experiments."""
    code = ast.parse("\n".join(cell.source for cell in cells(name, "code")))
    kinds = ast.Import, ast.ImportFrom, ast.FunctionDef
    code.body = [node for node in code.body if isinstance(node, kinds)]
    names = {}
    exec(compile(code, name, "exec"), names)
    return SimpleNamespace(**names)
