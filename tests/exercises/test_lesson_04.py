import numpy as np
import pytest

from gicaps_edu.exercises import find


def by_pythagoras(a, b, t):
    along = (t - a) @ (b - a) / np.linalg.norm(b - a)
    return np.sqrt(np.sum((t - a) ** 2) - along**2)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("where_is_the_foot", 3 / 4),
        ("height", by_pythagoras),
        ("words_against_code", (9, -5)),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert find(name).grade(answer).status == "right"


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("where_is_the_foot", 12, "divide"),
        ("height", lambda a, b, t: abs(t[1] - a[1]), "Find the foot"),
        ("words_against_code", [3, 1], "accepts t too"),
        ("words_against_code", [12, 1], "between a and b"),
        ("words_against_code", [5, 20, 0], "one point"),
    ],
)
def test_plausible_wrong_answers_get_a_hint(name, answer, hint):
    feedback = find(name).grade(answer)
    assert feedback.status == "wrong" and hint in feedback.text
