"""Finding a student's answers. `checks/test_homework.py` does it through nbgrader."""

import builtins
import json
import random
import re
from contextlib import chdir
from copy import deepcopy
from textwrap import dedent

import nbformat
import pytest
from nbformat.v4 import (
    new_code_cell,
    new_markdown_cell,
    new_notebook,
    new_output,
    new_raw_cell,
)

from gicaps_edu.classroom.homework import find_assignments, write_homework
from gicaps_edu.classroom.homework.marked import NO_JUDGEMENT, marked_notebook
from gicaps_edu.classroom.homework.submission import read_submission
from gicaps_edu.classroom.homework.trial import Trial
from tests.classroom.homework_answers import RIGHT, WRONG, answer
from tests.classroom.mishaps import (
    MISHAPS,
    copied,
    data_pasted_again,
    old_tries_switched_off,
    retyped,
    role,
    split,
    stripped,
)

pytestmark = pytest.mark.filterwarnings("ignore:divide by zero")  # a student's
JUDGEMENT = "I would ask for new people."
STUB = r"# YOUR CODE HERE\n\1raise NotImplementedError()"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Its notebooks lack the model answers, and keep the hidden tests."""
    folder = tmp_path_factory.mktemp("course")
    write_homework(folder, 0, find_assignments())
    for file in folder.glob("source/*/*.ipynb"):
        notebook = nbformat.read(file, as_version=4)
        for cell in notebook.cells:
            region = r"(?sm)^( *)# BEGIN SOLUTION.*# END SOLUTION"
            cell.source = re.sub(region, rf"\1{STUB}", cell.source)
        nbformat.write(notebook, file)
    yield folder / "source"
    vars(builtins).pop("_run_test", None)


def answered(course, name="scores", answers=RIGHT):
    notebook = nbformat.read(course / name / f"{name}.ipynb", as_version=4)
    notebook.cells[-1].source = JUDGEMENT
    return answer(notebook, answers).cells


def hand_in(file, cells, encoding="utf-8"):
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps({"cells": cells}), encoding=encoding)


def new_kernel():
    """Runs code in this process, and reports an error as a kernel does."""
    names = {}

    def run(source, name=""):
        try:
            exec(dedent(source), names)
        except Exception as error:
            name = type(error).__name__
            return [new_output("error", ename=name, evalue="", traceback=[])]
        return []

    return run


def mark(course, folder, name="scores"):
    """The tests that fail, the cells under the marking guide, and the notes."""
    file = course / name / f"{name}.ipynb"
    ours = nbformat.read(file, as_version=4)
    work, notes = read_submission(folder, file)
    with chdir(file.parent):
        notebook, more = marked_notebook(Trial(work, ours.cells, new_kernel()), ours)
    ids, all_ids = ([role(c, "grade_id") for c in n.cells] for n in (notebook, ours))
    assert sorted(filter(None, ids)) == sorted(set(all_ids) - {None, "data"})
    tests = [cell for cell in notebook.cells if role(cell, "grade")]
    failed = {role(cell, "grade_id") for cell in tests if cell.outputs}
    under_the_guide = [c.source for c in notebook.cells[ids.index("judgement") + 1 :]]
    return failed, under_the_guide, notes + more


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("name", ["scores", "decisions"])
def test_right_answers_keep_their_marks(course, tmp_path, name, mishap):
    hand_in(tmp_path / f"{name}.ipynb", mishap(answered(course, name)))
    failed, under_the_guide, notes = mark(course, tmp_path, name)
    assert not failed
    assert JUDGEMENT in under_the_guide or NO_JUDGEMENT in notes


def edit(cells, rng):
    """One thing that a student might do, anywhere. No answer is changed or lost."""
    at = rng.choice([n for n, cell in enumerate(cells) if cell.cell_type == "code"])
    cell, anywhere = cells[at], rng.randint(0, len(cells))
    asked = [name for name in RIGHT if any(name in c.source for c in cells)]
    wrong = WRONG[rng.choice([name for name in asked if name in WRONG])]
    number = rng.choice([name for name in asked if name not in WRONG])
    (data, *_) = (c for c in cells if "read_csv" in c.source)
    match rng.randrange(12):
        case 0:
            cells.insert(anywhere, deepcopy(rng.choice([cell, data])))
        case 1:
            cells.insert(anywhere, cells.pop(at))
        case 2:
            cells[at : at + 1] = split([cell])
        case 3:
            cells[at : at + 1] = retyped([cell])
        case 4:
            cells[:] = stripped(cells)
        case 5:
            cells[:] = [c for c in cells if not role(c, "grade") or rng.random() < 0.5]
        case 6:
            cells.insert(anywhere, rng.choice([new_raw_cell, new_markdown_cell])(wrong))
        case 7:  # before the data, a name is free; and at the end it is done with
            cells.insert(rng.choice([0, len(cells)]), new_code_cell(wrong))
        case 8:
            loop = new_code_cell(f"for {number} in [50, 55]:\n    pass")
            cells.insert(rng.choice([0, len(cells)]), loop)
        case 9:  # the names that our tests use
            cells.append(new_code_cell("assert_allclose = who = max = None"))
        case 10:
            cells.insert(anywhere, new_code_cell(rng.choice(["1 / 0", "So (I think"])))
        case 11:
            if cells[at - 1].cell_type == "code" and role(cell, "grade"):
                cells[at - 1].source += f"\n{cells.pop(at).source}"


@pytest.mark.parametrize("seed", range(30))
def test_a_notebook_that_runs_gets_its_marks_and_any_other_a_note(
    course, tmp_path, seed
):
    rng = random.Random(seed)
    name = ["scores", "decisions"][seed % 2]
    slip = rng.choice(
        [None, {"scores": "precision_at", "decisions": "break_even"}[name]]
    )
    cells = answered(course, name, RIGHT | ({slip: WRONG[slip]} if slip else {}))
    hand_in(tmp_path / f"{name}.ipynb", cells)
    deserved = mark(course, tmp_path, name)[0]
    assert (f"test_{slip}" in deserved) if slip else not deserved

    for _ in range(rng.randint(1, 4)):
        edit(cells, rng)
    hand_in(tmp_path / f"{name}.ipynb", cells)
    failed, _, notes = mark(course, tmp_path, name)
    assert failed >= deserved
    for test in failed - deserved:
        assert test.removeprefix("test_") in " ".join(notes)
    code, run = [c.source for c in cells if c.cell_type == "code"], new_kernel()
    with chdir(course / name):
        runs = not any(run(source.split("# BEGIN HIDDEN")[0]) for source in code)
    if runs and not any(c.cell_type != "code" and role(c, "solution") for c in cells):
        assert failed == deserved


def test_a_repair_is_noted_and_a_notebook_that_runs_needs_none(course, tmp_path):
    file, cells = tmp_path / "scores.ipynb", answered(course)
    hand_in(file, old_tries_switched_off(data_pasted_again(cells)))
    assert mark(course, tmp_path)[::2] == (set(), [])
    (last,) = (c for c in cells if role(c, "grade_id") == "synthetic_recall")
    last.cell_type = "raw"
    hand_in(file, cells)
    failed, _, (note,) = mark(course, tmp_path)
    assert not failed and note.startswith("Marked synthetic_recall only after a repair")
    hand_in(file, [*cells, new_code_cell("synthetic_recall = 0.5")])
    failed, _, (note,) = mark(course, tmp_path)
    assert failed == {"test_synthetic_recall"} and "Raw cell" in note


def test_our_tests_and_the_students_names_leave_each_other_alone(course, tmp_path):
    cells = [cell for cell in answered(course) if not role(cell, "grade")]
    cells.insert(3, new_code_cell("who, assert_allclose = 0.9, None"))
    mine = {"threshold": RIGHT["threshold"].replace(".9", "who")}
    hand_in(tmp_path / "scores.ipynb", answer(new_notebook(cells=cells), mine).cells)
    assert mark(course, tmp_path)[::2] == (set(), [])


def test_a_judgement_is_under_the_guide_or_else_noted(course, tmp_path):
    *cells, _ = answered(course)
    comments, blank = "# I would ask\n# for new people.", "YOUR ANSWER HERE"
    hand_in(tmp_path / "scores.ipynb", [*cells, new_code_cell(comments)])
    assert mark(course, tmp_path)[1:] == ([comments], [])
    remark = new_markdown_cell("This one was hard.")
    hand_in(tmp_path / "scores.ipynb", [remark, *cells, new_markdown_cell(blank)])
    assert mark(course, tmp_path)[1:] == ([blank], [NO_JUDGEMENT])


@pytest.mark.parametrize("seed", range(5))
def test_in_any_order_only_the_wrong_answer_fails(course, tmp_path, seed):
    slip = {"break_even": WRONG["break_even"]}
    cells = stripped(copied(answered(course, "decisions", RIGHT | slip)))
    random.Random(seed).shuffle(cells)
    hand_in(tmp_path / "decisions.ipynb", cells)
    assert mark(course, tmp_path, "decisions")[0] == {"test_break_even"}


def test_an_emptied_test_is_put_back_and_what_is_lacking_is_noted(course, tmp_path):
    answers = RIGHT | {"precision_at": "def precision_at(:", "test_precision_at": "0"}
    del answers["synthetic_recall"]
    hand_in(tmp_path / "scores.ipynb", answered(course, answers=answers))
    failed, _, notes = mark(course, tmp_path)
    lost = ["precision_at", "precision_in_clinic", "synthetic_recall"]
    assert failed == {f"test_{name}" for name in lost}
    assert notes == [
        "The code for precision_at, precision_in_clinic fails to run.",
        "Found no answer for synthetic_recall.",
    ]


def test_of_two_attempts_the_best_counts_and_a_blank_is_none(course, tmp_path):
    cells = answered(course, answers=RIGHT | {"share_flagged": WRONG["share_flagged"]})
    blanks = [cell for cell in answered(course, answers={}) if role(cell, "solution")]
    cells += [new_code_cell(RIGHT["share_flagged"]), *blanks]
    hand_in(tmp_path / "scores.ipynb", cells)
    failed, _, notes = mark(course, tmp_path)
    assert not failed
    assert notes == ["Several cells define share_flagged: the best counts."]


def test_the_file_with_the_answers_is_marked_whatever_its_name(course, tmp_path):
    hand_in(tmp_path / "scores.ipynb", answered(course, answers={}))
    hand_in(tmp_path / "宿題 (1).txt", answered(course), encoding="utf-16")
    hand_in(tmp_path / ".ipynb_checkpoints" / "scores.ipynb", answered(course))
    failed, _, notes = mark(course, tmp_path)
    assert not failed
    assert notes == [
        "Marked the file 宿題 (1).txt.",
        "Did not mark the other notebook, scores.ipynb.",
    ]


@pytest.mark.parametrize(
    "content", [b"", b'{"cells": [{"so', b"[1]", b'{"cells": [3]}', b"\xff%PDF"]
)
def test_a_broken_file_earns_nothing_and_is_noted(course, tmp_path, content):
    (tmp_path / "scores.ipynb").write_bytes(content)
    failed, _, (note, *_) = mark(course, tmp_path)
    assert len(failed) == 7
    assert note.startswith("NOT MARKED") and "scores.ipynb" in note
