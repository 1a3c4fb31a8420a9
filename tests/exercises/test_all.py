"""What holds for every exercise."""

import inspect
import re
import sys
from importlib import import_module

import numpy as np
import pandas as pd
import pytest

from gicaps_edu import exercises
from gicaps_edu.exercises import kinds
from gicaps_edu.exercises.answers import agree, apart, attempt, is_blank, run
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Fix,
    Predict,
    Write,
)
from tests.exercises.cases import Edit, grade
from tests.lessons import LESSONS, tagged

ALL = [e for n in exercises.LESSONS for e in exercises.exercises_of(n).values()]
WRITES = [e for e in ALL if isinstance(e, Write) and e.mistakes]
every_exercise = pytest.mark.parametrize("exercise", ALL, ids=lambda e: e.name)


def test_there_are_enough_and_their_names_differ():
    assert len({exercise.name for exercise in ALL}) == len(ALL) >= 58


def test_the_notebooks_set_every_exercise_once_and_untried():
    names = []
    for cell in (cell for lesson in LESSONS for cell in tagged(lesson, "exercise")):
        names.append(re.match(r'check\("(.+?)"', cell.source.splitlines()[-1])[1])
        # nbval shows that running the cell gives this stored output.
        assert "not tried yet" in cell.outputs[-1].data["text/plain"]
    assert sorted(names) == sorted(exercise.name for exercise in ALL)


@pytest.mark.parametrize("lesson", exercises.LESSONS, ids="lesson_{:02}".format)
def test_every_exercise_has_an_independent_right_answer_and_a_wrong_one(lesson):
    # Answers are compared with the solution's, so these are what tests the solution.
    tests = import_module(f"tests.exercises.test_lesson_{lesson:02}")
    names = exercises.exercises_of(lesson).keys()
    assert {name for name, _ in tests.RIGHT} == names
    assert {name for name, _, words in tests.WRONG if words} == names
    assert callable(tests.test_answers)


@every_exercise
def test_a_solution_runs_in_an_empty_notebook_and_explains_itself(exercise):
    # `answer` comes from running the solution with no name defined but `check`.
    assert not is_blank(exercise.answer)
    text = exercises.solution_text(exercise.name)
    assert "# " in text
    assert text.splitlines()[-1].startswith(f'check("{exercise.name}", ')


@pytest.mark.parametrize(
    "exercise", [e for e in ALL if getattr(e, "judge", None)], ids=lambda e: e.name
)
def test_a_solution_has_the_property_that_its_judge_asks_for(exercise):
    feedback = exercise.grade(exercise.answer)
    assert feedback.status == "right", feedback


@pytest.mark.parametrize("name", [e.name for e in ALL if isinstance(e, Fix)])
def test_a_starter_is_untried_and_a_comment_fixes_nothing(name):
    assert grade(name, Edit({})).status == "untried"
    feedback = grade(name, Edit({"\n    return ": "\n# fixed\nreturn "}))
    assert feedback.status == "wrong" and exercises.find(name).hint not in feedback.text


def test_a_fix_passes_even_if_it_was_saved_into_the_shipped_lesson(monkeypatch):
    def halve(x):
        return x / 2

    monkeypatch.setattr(kinds, "starter_text", lambda _: inspect.getsource(halve))
    fix = Fix(name="halve", solution="", hint="", judge=lambda _: None)
    assert fix.grade(halve).status == "right"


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


@pytest.mark.parametrize("exercise", WRITES, ids=lambda e: e.name)
def test_a_mistake_is_not_named_unless_it_explains_every_case(exercise):
    last = [*exercise.cases(), *exercise.in_space][-1]
    for mistake, hint in exercise.mistakes:

        def lookalike(*inputs, mistake=mistake):
            is_last = repr(inputs) == repr(tuple(last.values()))
            return -123.0 if is_last else mistake(*inputs)

        feedback = exercise.grade(lookalike)
        assert feedback.status == "wrong" and hint not in feedback.text


@pytest.mark.parametrize("exercise", WRITES, ids=lambda e: e.name)
def test_the_cases_tell_the_usual_mistakes_apart(exercise):
    cases = [*exercise.cases(), *exercise.in_space]
    results = [[attempt(wrong, c) for c in cases] for wrong, _ in exercise.mistakes]
    for i, ours in enumerate(results):
        for theirs in results[:i]:
            assert not all(map(agree, ours, theirs, [1e-6] * len(cases)))


class Unprintable:
    def __repr__(self):
        raise RuntimeError


ENDLESS = []
ENDLESS.append(ENDLESS)
NONSENSE = [None, "no idea", [], {}, np.nan, [[1], [2, 3]], 1j, pd.NA]
NONSENSE += [228**240, -(10**5000), ENDLESS, Unprintable()]
CHECKERS_ERRORS = "OverflowError|AttributeError|IndexError|unpack|NoneType"


@every_exercise
def test_nonsense_gets_a_hint_and_no_traceback(exercise):
    functions = [lambda *_: 1 / 0, lambda *_: sys.exit()]
    functions += [lambda *_, v=value: v for value in (None, "?", 228**240)]
    for number, nonsense in enumerate(NONSENSE + functions):
        feedback = exercise.grade(nonsense)
        assert feedback.status == "wrong" and "Hint: " in feedback.text, number
        # The learner reads their own function's error, and never the checker's.
        assert not re.search(CHECKERS_ERRORS, feedback.text), feedback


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


def test_a_judge_quotes_the_learners_error_and_not_its_own():
    def judge(function):
        return {}[run(function)]

    challenge = Challenge(name="", solution="", hint="Return a key.", judge=judge)
    assert "ZeroDivisionError" in challenge.grade(lambda: 1 / 0).text
    text = challenge.grade(lambda: "a").text
    assert "KeyError" not in text and "Hint: Return a key." in text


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
