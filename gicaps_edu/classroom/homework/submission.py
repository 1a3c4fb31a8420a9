"""Whatever a student handed in, as a notebook that nbgrader can mark.

nbgrader trusts each cell's metadata, which copying, splitting or another editor
spoils. So the notebook is built afresh: our cells come from the released notebook,
and the student's answers are recognised by the names that they define.
"""

import ast
import builtins
import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook


def syntax_tree(source: str) -> ast.Module | None:
    """A cell's statements, magics included, or None if it is not Python."""
    try:
        return ast.parse(TransformerManager().transform_cell(source))
    except (SyntaxError, ValueError):
        return None


@dataclass(eq=False)
class Work:
    """A cell that the student wrote or changed."""

    source: str
    is_code: bool
    grade_id: str  # of the cell that it was made from, if it still says so
    follows: set[str] = field(default_factory=set)  # our cells above it, by grade_id
    attachments: dict = field(default_factory=dict)

    @cached_property
    def tree(self) -> ast.Module | None:
        return syntax_tree(self.source)

    @cached_property
    def defines(self) -> set[str]:
        return _bound(self.tree) if self.tree else set()

    @cached_property
    def needs(self) -> set[str]:
        nodes = list(ast.walk(self.tree)) if self.tree else []
        names = [node for node in nodes if isinstance(node, ast.Name)]
        local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        return {name.id for name in names} - local - self.defines

    def as_cell(self) -> NotebookNode:
        if self.is_code:
            return new_code_cell(self.source)
        pictures = {"attachments": self.attachments} if self.attachments else {}
        return new_markdown_cell(self.source, **pictures)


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


def for_marking(folder: Path, released: Path) -> tuple[NotebookNode, list[str]]:
    """The notebook to mark, and what its marker should know. No file is changed."""
    blank = from_dict(json.loads(released.read_bytes()))
    for cell in blank.cells:
        cell.source = "".join(cell.source)
    asked = [_grade_id(cell) for cell in blank.cells if _is(cell, "solution")]
    files = sorted(
        file.relative_to(folder)
        for file in folder.rglob("*")
        if file.is_file() and not _is_clutter(file.relative_to(folder))
    )
    readable = {
        file: work
        for file in files
        if (work := _read_work(folder / file, blank.cells)) is not None
    }
    if not readable:
        names = ", ".join(map(str, files)) or "nothing"
        note = f"NOT MARKED: no notebook can be read. The folder holds {names}."
        return _assemble([], blank), [note]

    def merit(file: Path) -> tuple[int, bool]:
        answered = sum(bool(_attempts(readable[file], name)) for name in asked)
        return answered, file == Path(released.name)

    chosen = max(readable, key=merit)
    notes = [] if chosen == Path(released.name) else [f"Marked the file {chosen}."]
    notes += [
        f"Did not mark the other notebook, {file}."
        for file in files
        if file != chosen and (file in readable or file.suffix == ".ipynb")
    ]
    work = readable[chosen]
    if unanswered := [name for name in asked if not _attempts(work, name)]:
        notes.append(f"Found no answer for {', '.join(unanswered)}.")
    for name in asked:
        attempts = [cell for cell in work if name in cell.defines]
        if len({_gist(cell.source) for cell in attempts}) > 1:
            notes.append(f"Several cells define {name}: check which was meant.")
    notes += [
        f"The cell for {cell.grade_id} is not valid Python."
        for cell in work
        if cell.grade_id in asked and cell.is_code and not cell.tree
    ]
    return _assemble(work, blank), list(dict.fromkeys(notes))


def _is_clutter(file: Path) -> bool:
    """Checkpoints, and what a Mac or nbgrader's exchange adds."""
    return any(part.startswith((".", "__", "timestamp.txt")) for part in file.parts)


def _grade_id(cell: dict) -> str:
    return str(cell.get("metadata", {}).get("nbgrader", {}).get("grade_id", ""))


def _is(cell: NotebookNode, role: str) -> bool:
    return bool(cell.metadata.get("nbgrader", {}).get(role))


def _gist(source: str) -> str:
    """A cell without its spacing and its comments."""
    tree = syntax_tree(source)
    return ast.dump(tree) if tree and tree.body else "".join(source.split())


def _read_work(file: Path, ours: list[NotebookNode]) -> list[Work] | None:
    """The student's own cells, or None if the file is no notebook."""
    try:
        cells = [
            Work(
                "".join(cell["source"]),
                cell["cell_type"] == "code",
                _grade_id(cell),
                attachments=cell.get("attachments", {}),
            )
            for cell in json.loads(file.read_bytes())["cells"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
    unchanged = {_gist(cell.source): cell for cell in ours}
    asked = {_grade_id(c) for c in ours if _is(c, "solution") and c.cell_type == "code"}
    work: list[Work] = []
    passed: set[str] = set()
    for cell in _rejoined(cells):
        cell.follows = set(passed)
        if own := unchanged.get(_gist(cell.source)):
            passed.add(_grade_id(own))
        elif cell.source.strip():
            cell.is_code |= cell.grade_id in asked or bool(cell.defines & asked)
            passed.add(cell.grade_id)
            work.append(cell)
    return work


def _rejoined(cells: list[Work]) -> list[Work]:
    """Code that was split in the middle of a function or a statement, made whole."""
    whole: list[Work] = []
    for cell in cells:
        if whole and whole[-1].is_code and cell.is_code:
            last = whole[-1]
            both = Work(f"{last.source}\n{cell.source}", True, last.grade_id)
            is_indented = cell.source.lstrip("\n").startswith((" ", "\t"))
            if (both.tree and (is_indented or not last.tree)) or (
                is_indented and not last.tree
            ):
                whole[-1] = both
                continue
        whole.append(cell)
    return whole


def _attempts(work: list[Work], name: str) -> list[Work]:
    """The cells that may be the answer to a question."""
    defining = [cell for cell in work if cell.is_code and name in cell.defines]
    return defining or [cell for cell in work if cell.grade_id == name]


def _answer(work: list[Work], name: str, test: str) -> Work | None:
    """The last attempt. Below its test, a variable's name may just be used again."""
    attempts = _attempts(work, name)
    meant = [
        cell
        for cell in attempts
        if test not in cell.follows or f"def {name}(" in cell.source
    ]
    labelled = [cell for cell in attempts if cell.grade_id == name]
    return next(reversed(meant or labelled or attempts[:1]), None)


def _in_running_order(code: list[Work], given: set[str]) -> list[Work]:
    """The student's order, but a cell waits for those that define what it needs."""
    ordered: list[Work] = []
    waiting, known = list(code), {*given, *dir(builtins)}
    while waiting:
        to_come = set().union(*(cell.defines for cell in waiting)) - known
        cell = next((c for c in waiting if not c.needs & to_come), waiting[0])
        waiting.remove(cell)
        ordered.append(cell)
        known |= cell.defines
    return ordered


def _assemble(work: list[Work], blank: NotebookNode) -> NotebookNode:
    """Our opening; each answer between its question and its tests; then all prose."""
    questions, closing = _questions(blank.cells)
    opening = questions[0].before if questions else []
    given = set().union(*(Work(cell.source, True, "").defines for cell in opening))
    answers = [_answer(work, q.name, q.first_test) for q in questions]
    code = [cell for cell in work if (cell.is_code and cell.tree) or cell in answers]
    cells = list(opening)
    for cell in [*_in_running_order(code, given), None]:  # None: for the unanswered
        answered = [q for q, a in zip(questions, answers, strict=True) if a is cell]
        own = cell.as_cell() if cell else None
        for question in answered:
            cells += [] if question.before is opening else question.before
            if own is None:
                cells += [question.stub, *question.tests]
            elif own.cell_type == question.stub.cell_type:
                own.metadata = question.stub.metadata
        if own is not None:
            cells += [own, *(test for q in answered for test in q.tests)]
    prose = [cell.as_cell() for cell in work if cell not in code]
    if prose and closing and not closing[-1].metadata:
        closing.pop()  # "YOUR ANSWER HERE"
    return new_notebook(cells=[*cells, *closing, *prose], metadata=blank.metadata)


@dataclass
class _Question:
    """A cell for an answer, with the released cells above it and its tests."""

    before: list[NotebookNode]
    stub: NotebookNode
    tests: list[NotebookNode] = field(default_factory=list)

    @property
    def name(self) -> str:
        return _grade_id(self.stub)

    @property
    def first_test(self) -> str:
        return _grade_id(self.tests[0]) if self.tests else "no test"


def _questions(cells: list[NotebookNode]) -> tuple[list[_Question], list[NotebookNode]]:
    """The questions of a released notebook, and the cells after the last."""
    questions: list[_Question] = []
    before: list[NotebookNode] = []
    for cell in cells:
        if _is(cell, "solution"):
            questions.append(_Question(before, cell))
            before = []
        elif _is(cell, "grade") and questions:
            questions[-1].tests += [*before, cell]
            before = []
        else:
            before.append(cell)
    return questions, before
