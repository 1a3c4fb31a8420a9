import math

import pytest

from gicaps_edu.exercises import find
from gicaps_edu.geometry import in_lens


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("lone_intruder", [0.3, 0.55]),
        ("is_intruder", in_lens),
        (
            "is_intruder",
            lambda a, b, t: max(math.dist(t, a), math.dist(t, b)) < math.dist(a, b),
        ),
        ("force_near_copies", [(9.2, -3), (0.8, 3)]),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert find(name).grade(answer).status == "right"


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("lone_intruder", (0.55, 0.3), "free piece"),
        ("is_intruder", lambda a, b, t: (t - a) @ (t - b) < 0, "Compare both"),
        ("force_near_copies", [[4, 3], [6, -3]], "towards the ends"),
        ("force_near_copies", [[1, 0], [9, 0]], "at least 3"),
        ("force_near_copies", [[0, 3], [10, 3]], "outside the lens"),
    ],
)
def test_plausible_wrong_answers_get_a_hint(name, answer, hint):
    feedback = find(name).grade(answer)
    assert feedback.status == "wrong" and hint in feedback.text
