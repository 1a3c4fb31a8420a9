"""A learner changes a lesson's settings: it runs to its end, and says nothing false.

Each lesson's changes are in settings/lesson_NN.py. Choose one with `-k lesson_NN`.
"""

import re
from functools import cache
from importlib import import_module
from pathlib import Path

import nbformat
import pytest

from checks.rerun import Change, Lesson, as_in_a_notebook
from tests.lessons import LESSONS

FILES = sorted(Path(__file__).with_name("settings").glob("lesson_*.py"))
CHANGES = [
    pytest.param(file.stem, change, id=f"{file.stem} {edit}")
    for file in FILES
    for change in import_module(f"checks.settings.{file.stem}").CHANGES
    for edit in list(change.edits.values())[:1] or ["as it stands"]
]
NONSENSE = r"\b(nan|inf)\b|\b(?:from|between) (-?[\d.]*\d%?) (?:to|and) \2(?![.,]?\d)"


@cache
def lesson(stem):
    (name,) = (n for n in LESSONS if n.startswith(stem.removeprefix("lesson_")))
    return Lesson(LESSONS[name])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path):
    with as_in_a_notebook(tmp_path):
        yield


@pytest.mark.parametrize(("stem", "change"), CHANGES)
def test_sentences_follow_the_settings(stem, change: Change):
    run = lesson(stem).run(change.edits)
    print(run.said, run.retracted, sep="\n\n")  # shown if the test fails
    assert not re.search(NONSENSE, run.said)
    for pattern in change.says:
        assert re.search(pattern, run.said)
    for words in change.retracts:
        assert words in run.retracted and words not in run.said
    if change.check:
        change.check(run)


def test_the_runner_repeats_just_what_an_edit_reaches():
    sources = [
        "from gicaps_edu.lesson import claim\nrows = []",
        "def total():\n    return sum(rows) * k",
        "n, k = 1, 1",
        "rows.append(n)",
        "with hidden_answer():\n    claim(total() < 5, f'It is {total()}.')",
    ]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    small = Lesson(nbformat.v4.new_notebook(cells=cells))
    for new, total in ("1, 1", 1), ("2, 1", 2), ("2, 2", 4), ("1, 1", 1):
        assert small.run({"1, 1": new}).said == f"It is {total}."
    assert len(small.results) == 6 + 3 + 2
    assert "It is 9." in small.run({"1, 1": "3, 3"}).retracted
