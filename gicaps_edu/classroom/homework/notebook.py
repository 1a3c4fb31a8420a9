"""Turn a script in a clone's `homework/` into the lecturer's notebook, for nbgrader.

A line `# %% KIND NAME MARKS` starts each cell. Markdown is written as one string.

    text                  Markdown
    given NAME            code that students cannot change
    function NAME         the student's function, with a model answer
    test NAME MARKS       its tests: some open, and some hidden
    number NAME MARKS     the student's number; the model answer's value is its test
    judgement NAME MARKS  a question and its marking guide, where {name} is a number
"""

import ast
import re
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
HIDDEN = re.compile(r"(?<=# BEGIN HIDDEN TESTS\n).*(?=# END HIDDEN TESTS)", re.DOTALL)
RULES = """\
Write your code in place of each `raise NotImplementedError()`. Keep this notebook's
name, and keep `data.csv` beside it. You may add cells, and use NumPy, pandas, SciPy,
scikit-learn and the course's package. Do not round your numbers.

The cell under each answer tries an example. Hidden tests will try other cases that the
question describes, and the marks need all of them to pass. Before you hand in, restart
the kernel and run every cell."""
NUMBER_TEST = """\
assert np.ndim({name}) == 0 and np.isfinite({name}), "Give one number."
# BEGIN HIDDEN TESTS
assert_allclose({name}, {value:.10g}, rtol=1e-4, atol=1e-9)
# END HIDDEN TESTS"""


def source_notebook(assignment: Path, data: bytes) -> NotebookNode:
    """The assignment with its model answers, hidden tests and marking guide."""
    script = assignment.read_text(encoding="utf-8")
    answers = _run(script, data)
    parts = re.split(r"^# %% (.*)\n", script, flags=re.MULTILINE)[1:]
    cells = [
        cell
        for header, body in zip(parts[::2], parts[1::2], strict=True)
        for cell in _cells(body.strip(), answers, *header.split())
    ]
    cells.insert(1, new_markdown_cell(RULES))
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # or each writing would differ
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def _run(script: str, data: bytes) -> dict[str, Any]:
    """Every name that the model answers define, on this data."""
    names: dict[str, Any] = {}
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(StringIO()):
        Path("data.csv").write_bytes(data)
        exec(script, names)
    return names


def _cells(
    body: str, answers: dict[str, Any], kind: str, name: str = "", marks: str = "0"
) -> Iterator[NotebookNode]:
    points = int(marks)
    match kind:
        case "text":
            yield new_markdown_cell(ast.literal_eval(body).strip())
        case "given":
            yield _marked(new_code_cell(body), name, locked=True)
        case "function":
            yield _marked(new_code_cell(body), name, solution=True)
        case "test":
            cell = new_code_cell(HIDDEN.sub(_in_a_function, body))
            yield _marked(cell, f"test_{name}", grade=True, locked=True, points=points)
        case "number":
            yield from _cells(body, answers, "function", name)
            test = NUMBER_TEST.format(name=name, value=answers[name])
            yield from _cells(test, answers, "test", name, marks)
        case "judgement":
            # A task gets its guide back for marking, just above the student's answer.
            cell = new_markdown_cell(ast.literal_eval(body).strip().format_map(answers))
            yield _marked(cell, name, task=True, locked=True, points=points)
            yield new_markdown_cell("YOUR ANSWER HERE")
        case _:
            raise ValueError(f"There is no kind of cell called {kind!r}.")


def _in_a_function(tests: re.Match[str]) -> str:
    """So that no name which students cannot see replaces one of theirs."""
    return f"def hidden_tests():\n{indent(tests[0], '    ')}\n\nhidden_tests()\n"


def _marked(cell: NotebookNode, grade_id: str, **roles: int) -> NotebookNode:
    plain = dict.fromkeys(["grade", "solution", "locked", "task"], False)
    cell.metadata.nbgrader = plain | roles | {"grade_id": grade_id, "schema_version": 3}
    return cell
