"""Whatever a student handed in, as a list of cells. No file is changed."""

import ast
import json
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager

CLUTTER = (".", "__", "timestamp.txt", "submission_secret.txt")  # not the student's


def as_python(source: str) -> str:
    """A cell's code, with its magics written as calls."""
    return TransformerManager().transform_cell(source)


@lru_cache(1024)  # a class shares most of its cells
def syntax_tree(source: str) -> ast.Module | None:
    """A cell's statements, or None if it is not Python."""
    try:
        return ast.parse(as_python(source))
    except (SyntaxError, ValueError):
        return None


@dataclass(eq=False)
class Cell:
    """A cell of the student's notebook."""

    source: str
    kind: str  # code, markdown or raw
    grade_id: str = ""  # of our cell that it was made from, if that is known
    is_ours: bool = False  # as released, but for spacing and comments
    attachments: dict = field(default_factory=dict)

    @cached_property
    def tree(self) -> ast.Module | None:
        return syntax_tree(self.source)

    @cached_property
    def gist(self) -> str:
        """The cell without its spacing and its comments."""
        tree = self.tree
        return ast.dump(tree) if tree and tree.body else "".join(self.source.split())

    @cached_property
    def defines(self) -> set[str]:
        return _bound(self.tree) if self.tree and not self.is_ours else set()

    def attempts(self, name: str) -> bool:
        """Does it define this answer, or fill the cell that was meant for it?"""
        return name in self.defines or (self.grade_id == name and not self.is_ours)


def _bound(node: ast.AST) -> set[str]:
    """The global names that some code defines."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.alias():
            return {node.asname or node.name.partition(".")[0]}
        case ast.comprehension():
            return set()
    return set().union(*map(_bound, ast.iter_child_nodes(node)))


def role(cell: dict, name: str) -> str:
    """What nbgrader's metadata says of a cell, or "" for nothing."""
    return str(cell.get("metadata", {}).get("nbgrader", {}).get(name) or "")


def files_in(folder: Path) -> list[Path]:
    """What a student put in a folder, at any depth."""
    files = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return sorted(f for f in files if not any(p.startswith(CLUTTER) for p in f.parts))


def read_submission(folder: Path, released: Path) -> tuple[list[Cell], list[str]]:
    """The cells of the notebook with most answers, and what its marker should know."""
    blank = json.loads(released.read_bytes())["cells"]
    asked = [role(cell, "grade_id") for cell in blank if role(cell, "solution")]
    ours = {cell.gist: cell.grade_id for cell in map(_as_cell, blank)}
    files = files_in(folder)
    readable = {
        file: cells
        for file in files
        if (cells := _read(folder / file, ours)) is not None
    }
    if not readable:
        names = ", ".join(map(str, files)) or "nothing"
        return [], [f"NOT MARKED: no notebook can be read. The folder holds {names}."]

    def merit(file: Path) -> tuple[int, bool]:
        answered = sum(any(c.attempts(name) for c in readable[file]) for name in asked)
        return answered, file == Path(released.name)

    chosen = max(readable, key=merit)
    notes = [] if chosen == Path(released.name) else [f"Marked the file {chosen}."]
    return readable[chosen], notes + [
        f"Did not mark the other notebook, {file}."
        for file in files
        if file != chosen and (file in readable or file.suffix == ".ipynb")
    ]


def _as_cell(cell: dict) -> Cell:
    source, pictures = "".join(cell["source"]), cell.get("attachments", {})
    return Cell(source, cell["cell_type"], role(cell, "grade_id"), False, pictures)


def _read(file: Path, ours: dict[str, str]) -> list[Cell] | None:
    """A file's cells, or None if it is no notebook."""
    try:
        cells = [_as_cell(cell) for cell in json.loads(file.read_bytes())["cells"]]
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
    for cell in cells:
        if cell.gist in ours:
            cell.is_ours, cell.grade_id = True, ours[cell.gist]
    return [cell for cell in cells if cell.source.strip()]
