"""What holds for every exercise."""

import re

import numpy as np
import pandas as pd
import pytest

from gicaps_edu import exercises
from gicaps_edu.exercises.answers import apart
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Mend,
    Predict,
    Write,
    cell_text,
)
from tests.lessons import LESSONS, tagged

ALL = [e for n in exercises.LESSONS for e in exercises.exercises_of(n).values()]
every_exercise = pytest.mark.parametrize("exercise", ALL, ids=lambda e: e.name)


def test_there_are_enough_and_their_names_differ():
    assert len({exercise.name for exercise in ALL}) == len(ALL) >= 58


def test_the_notebooks_set_every_exercise_once_and_untried():
    names = []
    for cell in (cell for lesson in LESSONS for cell in tagged(lesson, "exercise")):
        names.append(re.match(r'check\("(.+?)"', cell.source.splitlines()[-1])[1])
        # nbval shows that running the cell gives this stored output.
        assert "not tried yet" in cell.outputs[-1].data["text/plain"]
        if isinstance(exercise := exercises.find(names[-1]), Mend):
            assert cell_text(cell.source) == cell_text(exercise.starter)
    assert sorted(names) == sorted(exercise.name for exercise in ALL)


@every_exercise
def test_the_shown_solution_passes_in_an_empty_notebook_and_explains_itself(exercise):
    # `answer` comes from running the solution with no name defined but `check`.
    assert exercise.grade(exercise.answer).status == "right"
    text = exercises.solution_text(exercise.name)
    assert text == cell_text(exercise.solution) and "# " in text
    assert text.splitlines()[-1].startswith(f'check("{exercise.name}", ')


def test_solution_shows_the_cell(capsys):
    exercises.solution("height")
    assert (
        f"```python\n{exercises.solution_text('height')}```" in capsys.readouterr().out
    )


@every_exercise
def test_each_usual_mistake_gets_its_own_hint(exercise):
    for mistake, hint in getattr(exercise, "mistakes", []):
        feedback = exercise.grade(mistake)
        assert feedback.status == "wrong"
        assert "Input: " in feedback.text and hint in feedback.text
    assert exercise.grade(...).status == "untried"


@pytest.mark.parametrize(
    "question", [e for e in ALL if isinstance(e, Choose)], ids=lambda e: e.name
)
def test_each_wrong_choice_has_its_reason(question):
    letters = sorted([question.answer, *question.wrong])
    assert letters == list("abcdef"[: len(letters)]) and len(letters) > 2
    for letter, reason in question.wrong.items():
        assert f"Hint: {reason}" in question.grade(letter).text
    assert question.grade(f" ({question.answer.upper()})").status == "right"
    assert "letter of one choice" in question.grade("".join(letters)).text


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
    solution='check("double", lambda x: 2 * x)',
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
    pair = dict(name="pair", solution='check("pair", (1, 2))', hint="Count.")
    assert Predict(question="?", **pair).grade((1, ...)).status == "untried"
    assert Challenge(judge=lambda _: None, **pair).grade({"a": ...}).status == "untried"


def test_a_mistyped_name_suggests_the_right_one():
    with pytest.raises(ValueError, match=f"Did you mean '{ALL[0].name}'"):
        exercises.check(ALL[0].name + "x", 1)


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ((1.5, 2, 2), "1.50"),
        ((1.9996, 2, 2), "1.9996"),
        ((2, 2, 2), "2.00"),
        ((0.79996, 0.8, 1, "%"), "79.996%"),
    ],
)
def test_a_near_miss_is_never_printed_as_the_limit(arguments, text):
    assert apart(*arguments) == text


def test_checking_leaves_the_learners_random_numbers_alone():
    before = repr(np.random.get_state())  # noqa: NPY002
    DOUBLE.grade(lambda x: x * np.random.rand())  # noqa: NPY002
    assert repr(np.random.get_state()) == before  # noqa: NPY002
