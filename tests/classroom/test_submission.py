"""Finding a student's answers. `checks/test_homework.py` does it through nbgrader."""

import json
import random
import re
from contextlib import chdir, suppress

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from gicaps_edu.classroom.homework import find_assignments, write_homework
from gicaps_edu.classroom.homework.submission import for_marking
from tests.classroom.homework_answers import RIGHT, WRONG, answer
from tests.classroom.mishaps import MISHAPS, copied, role, stripped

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
    return folder / "source"


def answered(course, name="scores", answers=RIGHT):
    notebook = nbformat.read(course / name / f"{name}.ipynb", as_version=4)
    notebook.cells[-1].source = JUDGEMENT
    return answer(notebook, answers).cells


def hand_in(file, cells, encoding="utf-8"):
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps({"cells": cells}), encoding=encoding)


def mark(course, folder, name="scores"):
    """The tests that fail, the last text of the notebook, and the notes."""
    notebook, notes = for_marking(folder, course / name / f"{name}.ipynb")
    tests = [role(cell, "grade_id") for cell in notebook.cells if role(cell, "grade")]
    assert len(tests) == len(set(tests)) >= 7
    names, failed = {}, set(tests)
    with chdir(course / name):
        for cell in notebook.cells:
            with suppress(Exception):
                exec(cell.source if cell.cell_type == "code" else "", names)
                failed.discard(role(cell, "grade_id"))
    (task,) = (n for n, cell in enumerate(notebook.cells) if role(cell, "task"))
    return failed, [cell.source for cell in notebook.cells[task + 1 :]], notes


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("name", ["scores", "decisions"])
def test_right_answers_keep_their_marks(course, tmp_path, name, mishap):
    hand_in(tmp_path / f"{name}.ipynb", mishap(answered(course, name)))
    failed, under_the_guide, _ = mark(course, tmp_path, name)
    assert not failed and JUDGEMENT in under_the_guide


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
        "Found no answer for synthetic_recall.",
        "The cell for precision_at is not valid Python.",
    ]


def test_of_two_attempts_the_last_counts_and_a_blank_is_none(course, tmp_path):
    cells = answered(course, answers=RIGHT | {"share_flagged": WRONG["share_flagged"]})
    blanks = [cell for cell in answered(course, answers={}) if role(cell, "solution")]
    cells += [new_code_cell(RIGHT["share_flagged"]), *blanks]
    hand_in(tmp_path / "scores.ipynb", cells)
    failed, _, notes = mark(course, tmp_path)
    assert not failed
    assert notes == ["Several cells define share_flagged: check which was meant."]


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
    failed, _, (note,) = mark(course, tmp_path)
    assert len(failed) == 7
    assert note.startswith("NOT MARKED") and "scores.ipynb" in note
