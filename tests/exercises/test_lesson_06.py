import math

import numpy as np
import pytest

from gicaps_edu import GICaPS
from gicaps_edu.exercises import find
from gicaps_edu.experiments.overlap import new_points
from gicaps_edu.geometry import in_lens
from gicaps_edu.measures import distance_to_nearest, intrusion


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


def test_two_wrong_labels_get_a_fifth_of_the_points_only_by_row():
    rng = np.random.default_rng(0)
    majority, wrong = rng.uniform(0, 10, (400, 2)), np.array([[3, 3], [7, 5]])
    real = np.vstack([wrong, rng.normal([5, 15], 1, (8, 2))])
    X, y = np.vstack([majority, real]), np.repeat([0, 1], [400, 10])
    by_row, by_length = (
        new_points(GICaPS(shares=shares, random_state=0), X, y)
        for shares in ("row", "length")
    )
    assert np.mean(distance_to_nearest(by_row, wrong) < 1) == pytest.approx(0.2)
    assert np.mean(distance_to_nearest(by_length, wrong) < 1) < 0.05
    assert intrusion(real, by_row, majority) < 0.1
