"""Run a student's cells as Jupyter would, and try our tests beside them.

A test is tried after each cell that defines its answer, where the student has that
test, and at the end. Its best result counts, so nothing decides which cell was meant.
Repairs come after all that, and so can only add marks.
"""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from nbformat import NotebookNode

from gicaps_edu.classroom.homework.submission import Cell, as_python, role

Run = Callable[[str, str], list[NotebookNode]]  # code and its cell's name, to outputs

# A test works on a copy of the student's names, with ours and Python's put back. So
# neither side can spoil the other's. It is kept in builtins, which %reset leaves alone.
SET_UP = """\
def _set_up(given):
    import ast, builtins, linecache

    ours = dict(vars(builtins))
    exec(given, ours)

    def run_test(name, source, theirs=globals()):
        linecache.cache[name] = 0, None, source.splitlines(True), name  # for tracebacks
        tree, names = ast.parse(source), theirs | ours
        is_value = tree.body and type(tree.body[-1]) is ast.Expr  # a partial mark
        last = ast.Expression(tree.body.pop().value) if is_value else "None"
        builtins.exec(builtins.compile(tree, name, "exec"), names)
        return builtins.eval(builtins.compile(last, name, "eval"), names)

    builtins._run_test = run_test

_set_up({given!r})"""


class Result(IntEnum):
    MISSING = 0
    FAILS_TO_RUN = 1
    WRONG = 2
    RIGHT = 3


class Step(NamedTuple):
    """A cell of the student's, and what it showed."""

    cell: Cell
    outputs: list[NotebookNode]


class Verdict(NamedTuple):
    result: Result
    outputs: list[NotebookNode]
    n_steps: int  # that had run by then


def _error(outputs: list[NotebookNode]) -> str | None:
    return next((out.ename for out in outputs if out.output_type == "error"), None)


def _given_and_tests(
    ours: list[NotebookNode],
) -> tuple[str, dict[str, tuple[str, str]]]:
    """The code above the first answer; and each test's answer and code, by its name."""
    answer, given, tests = "", "", {}
    for cell in ours:
        if role(cell, "solution"):
            answer = role(cell, "grade_id")
        elif role(cell, "grade"):
            tests[role(cell, "grade_id")] = answer, as_python(cell.source)
        elif cell.cell_type == "code" and not answer:
            given += as_python(cell.source)
    return given, tests


class Trial:
    """One notebook's run. `ours` are the assignment's cells, with the hidden tests."""

    def __init__(self, work: list[Cell], ours: list[NotebookNode], run: Run) -> None:
        self.work, self.run = work, run
        self.steps: list[Step] = []  # one for each cell of `work`, and then the repairs
        self.verdicts: dict[str, Verdict] = {}  # by the test's name
        self.given, self.tests = _given_and_tests(ours)
        run(SET_UP.format(given=self.given), "data")
        run(self.given, "data")
        for cell in work:
            self._step(cell)
        self._try_tests()
        self.unrepaired = dict(self.verdicts)
        self._repair()

    def _step(self, cell: Cell) -> bool:
        """Run a cell, and the tests that it concerns. Did it end without an error?"""
        is_code = cell.kind == "code"
        outputs = self.run(cell.source, cell.grade_id) if is_code else []
        self.steps.append(Step(cell, outputs))
        if is_code:
            self._try_tests({*cell.defines, cell.grade_id})
        return not _error(outputs)

    def _try_tests(self, only: set[str] | None = None) -> None:
        results = {None: Result.RIGHT, "AssertionError": Result.WRONG}
        results["NameError"] = Result.MISSING
        for test, (answer, source) in self.tests.items():
            best = self.verdicts.get(test)
            if best and best.result is Result.RIGHT:
                continue
            if only is None or only & {test, answer}:
                # Code that never ended is not run again, but a new attempt may end.
                attempts = {s.cell.gist for s in self.steps if answer in s.cell.defines}
                code = f"_run_test({test!r}, {source!r})  # attempt {len(attempts)}"
                outputs = self.run(code, test)
                result = results.get(_error(outputs), Result.FAILS_TO_RUN)
                if not best or result > best.result:
                    self.verdicts[test] = Verdict(result, outputs, len(self.steps))

    def _repair(self) -> None:
        """Run the student's own cells again, repaired, and each when it can run."""
        worst = min((v.result for v in self.verdicts.values()), default=Result.RIGHT)
        stopped = any(_error(out) for cell, out in self.steps if not cell.is_ours)
        if worst is Result.RIGHT or (worst is Result.WRONG and not stopped):
            return
        self.run(self.given, "data")
        waiting = _repaired(self.work, {answer for answer, _ in self.tests.values()})
        while len(failed := [c for c in waiting if not self._step(c)]) < len(waiting):
            waiting = failed
        self._try_tests()
        if self.verdicts == self.unrepaired:
            del self.steps[len(self.work) :]

    def notes(self) -> list[str]:
        """What a teacher should look at."""
        notes: dict[str, list[str]] = {}
        for test, (answer, _) in self.tests.items():
            for note in self._notes_on(test, answer):
                notes.setdefault(note, []).append(answer)
        return [note.format(", ".join(names)) for note, names in notes.items()]

    def _notes_on(self, test: str, answer: str) -> list[str]:
        result, notes = self.verdicts[test].result, []
        attempts = [s for s in self.steps[: len(self.work)] if s.cell.attempts(answer)]
        code = [cell for cell, _ in attempts if cell.kind == "code"]
        if len({cell.gist for cell in code if answer in cell.defines}) > 1:
            notes.append("Several cells define {}: the best counts.")
        if result > self.unrepaired[test].result:
            notes.append("Marked {} only after a repair, shown at the notebook's end.")
        elif result is Result.RIGHT:
            pass
        elif not attempts:
            notes.append("Found no answer for {}.")
        elif result < Result.WRONG or any(_error(out) for _, out in attempts):
            notes.append("The code for {} fails to run.")
        elif len(code) < len(attempts):
            notes.append("Did not mark a Markdown or Raw cell that defines {}.")
        return notes


def _repaired(work: list[Cell], asked: set[str]) -> list[Cell]:
    """The student's own code, with split cells joined, and text that alone answers."""
    own = [cell for cell in work if not cell.is_ours]
    unanswered = asked.difference(*(c.defines for c in own if c.kind == "code"))
    whole: list[Cell] = []
    for cell in own:
        if cell.kind != "code" and not any(map(cell.attempts, unanswered)):
            continue
        cell = Cell(cell.source, "code", cell.grade_id)
        if whole:
            last = whole[-1]
            both = Cell(f"{last.source}\n{cell.source}", "code", last.grade_id)
            is_indented = cell.source.lstrip("\n").startswith((" ", "\t"))
            if sum([bool(both.tree), is_indented, not last.tree]) >= 2:
                whole[-1] = both
                continue
        whole.append(cell)
    return whole
