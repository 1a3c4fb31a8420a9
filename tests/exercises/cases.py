"""How each test_lesson_NN.py tries its exercises.

It lists, for every exercise, at least one of each:

    RIGHT = [(name, a right answer that owes nothing to our solution), ...]
    WRONG = [(name, a plausible wrong answer, words that its feedback must have), ...]
    test_answers = graded(RIGHT, WRONG)
"""

import linecache
from typing import NamedTuple

import pytest

from gicaps_edu.exercises import find
from gicaps_edu.exercises.kinds import starter_text

IMPORTS = """
import numpy as np
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import *
from sklearn.preprocessing import *
from gicaps_edu.experiments.risk import correct_risk
"""


class Edit(NamedTuple):
    """An answer to a find-the-mistake exercise: replacements in the lesson's cell."""

    replacements: dict[str, str]

    def function(self, name):
        """Edit the cell, and run it as a notebook would."""
        cell = starter_text(name)
        for old, new in self.replacements.items():
            assert old in cell
            cell = cell.replace(old, new.replace("\n", "\n    "))
        cell, file, given = IMPORTS + cell, f"<{name} {self}>", {}
        linecache.cache[file] = len(cell), None, cell.splitlines(keepends=True), file
        exec(compile(cell, file, "exec"), {"check": given.__setitem__})
        return given[name]


def grade(name, answer):
    return find(name).grade(
        answer.function(name) if isinstance(answer, Edit) else answer
    )


def graded(right, wrong):
    """A test that the right answers pass, and that each wrong one gets its hint."""
    cases = [(*case, None) for case in right] + list(wrong)
    ids = [f"{name}-{'wrong' if words else 'right'}" for name, _, words in cases]

    @pytest.mark.parametrize(("name", "answer", "words"), cases, ids=ids)
    def test_answers(name, answer, words):
        feedback = grade(name, answer)
        assert feedback.status == ("wrong" if words else "right"), feedback
        assert words is None or words in feedback.text, feedback

    return test_answers


def follow(name, answer, moves, steps=60):
    """`moves` maps a hint's words to what a learner does on reading them."""
    for _ in range(steps):
        feedback = find(name).grade(answer)
        if feedback.status == "right":
            return
        (move,) = (move for words, move in moves.items() if words in feedback.text)
        answer = move(answer, feedback.text)
    pytest.fail(f"Still not there:\n{feedback}")
