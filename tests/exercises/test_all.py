"""What holds for every exercise."""

import inspect
import re

import numpy as np
import pandas as pd
import pytest

from gicaps_edu import exercises
from gicaps_edu.exercises.kinds import Challenge, Predict, Write
from tests.lessons import LESSONS, tagged

ALL = [e for n in exercises.LESSONS for e in exercises.exercises_of(n).values()]
every_exercise = pytest.mark.parametrize("exercise", ALL, ids=lambda e: e.name)


def test_there_are_enough_and_their_names_differ():
    assert len({exercise.name for exercise in ALL}) == len(ALL) >= 25


@pytest.mark.parametrize("number", exercises.LESSONS)
def test_a_lesson_sets_its_exercises_and_each_starter_is_untried(number):
    # nbval shows that running the cell gives this stored output.
    starters = tagged(list(LESSONS)[number], "exercise")
    calls = [re.match(r'check\("(.+?)"', c.source.splitlines()[-1]) for c in starters]
    assert [call[1] for call in calls] == list(exercises.exercises_of(number))
    for cell in starters:
        assert "not tried yet" in cell.outputs[-1].data["text/plain"]


@every_exercise
def test_the_solution_passes_and_explains_itself(exercise):
    answer = exercise.solution if isinstance(exercise, Write) else exercise.solution()
    assert exercise.grade(answer).status == "right"
    assert inspect.getdoc(exercise.solution)


@every_exercise
def test_each_usual_mistake_gets_its_own_hint(exercise):
    for mistake, hint in getattr(exercise, "mistakes", []):
        feedback = exercise.grade(mistake)
        assert feedback.status == "wrong"
        assert "Input: " in feedback.text and hint in feedback.text
    assert exercise.grade(...).status == "untried"


@every_exercise
@pytest.mark.parametrize(
    "nonsense",
    [
        None,
        "no idea",
        [],
        {},
        np.nan,
        lambda *_: None,
        lambda *_: 1 / 0,
        lambda *_: "?",
    ],
)
def test_nonsense_gets_a_hint_and_no_traceback(exercise, nonsense):
    feedback = exercise.grade(nonsense)
    assert feedback.status == "wrong" and "Hint: " in feedback.text


DOUBLE = Write(
    name="double",
    solution=lambda x: 2 * x,
    cases=lambda: [{"x": np.array([1.0, 2.0])}],
    hint="Multiply.",
)


@pytest.mark.parametrize(
    "answer",
    [
        lambda other_name: [v + v for v in other_name],
        lambda x: pd.Series(x) * 2,
        lambda x: np.multiply(x, 2, out=x),
    ],
)
def test_a_right_answer_passes_however_it_is_written(answer):
    assert DOUBLE.grade(answer).status == "right"


def test_a_wrong_answer_shows_the_input_the_result_and_a_hint():
    assert DOUBLE.grade(lambda x: x**2).text.splitlines()[1:5] == [
        "Input: x = array([1., 2.])",
        "Came back: array([1., 4.])",
        "Expected: array([2., 4.])",
        "Hint: Multiply.",
    ]


def test_a_half_filled_answer_is_untried():
    pair = dict(name="pair", solution=lambda: (1, 2), hint="Count.")
    assert Predict(question="?", **pair).grade((1, ...)).status == "untried"
    assert Challenge(judge=lambda _: None, **pair).grade({"a": ...}).status == "untried"


def test_a_mistyped_name_suggests_the_right_one():
    with pytest.raises(ValueError, match=f"Did you mean '{ALL[0].name}'"):
        exercises.check(ALL[0].name + "x", 1)
