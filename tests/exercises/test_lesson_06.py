import math

import numpy as np
import pytest

from gicaps_edu import GICaPS
from gicaps_edu.experiments.overlap import new_points
from gicaps_edu.geometry import in_lens
from gicaps_edu.measures import distance_to_nearest, intrusion
from tests.exercises.cases import Edit, follow, graded

NO_LAND = "smote(X[y == article.MINORITY], 300, seed=0).points"

RIGHT = [
    ("lone_intruder", [0.3, 0.55]),
    ("is_intruder", in_lens),
    (
        "is_intruder",
        lambda a, b, t: max(math.dist(t, a), math.dist(t, b)) < math.dist(a, b),
    ),
    ("force_near_copies", [(9.2, -3), (0.8, 3)]),
    ("effect_of_the_land", Edit({NO_LAND: "article.oversample(X, y, 300, 7, k=0)"})),
    ("cause_of_the_drift", "a"),
    ("two_wrong_labels", "b"),
    ("better_points", "c"),
]
WRONG = [
    ("lone_intruder", (0.55, 0.3), "free piece"),
    ("is_intruder", lambda a, b, t: (t - a) @ (t - b) < 0, "Compare both"),
    ("force_near_copies", [[4, 3], [6, -3]], "towards the ends"),
    ("force_near_copies", [[1, 0], [9, 0]], "at least 3"),
    ("force_near_copies", [[0, 3], [10, 3]], "outside the lens"),
    ("effect_of_the_land", Edit({NO_LAND: "with_land"}), "V empty"),
    ("effect_of_the_land", Edit({NO_LAND: "article.oversample(X, y, p=2)"}), "V empty"),
    ("cause_of_the_drift", "c", "the same number"),
    ("two_wrong_labels", "a", "shares by length"),
    ("better_points", "d", "doing nothing"),
]
test_answers = graded(RIGHT, WRONG)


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


def named(points, text):
    """Which of the points does the feedback name as outside the lens?"""
    return [f"{point.tolist()} is outside" in text for point in points].index(True)


@pytest.mark.parametrize("step", [0.3, 2])
def test_force_near_copies(step):
    def off_the_line(points, _):
        points[:, 1] = np.copysign(np.maximum(abs(points[:, 1]), 3), points[:, 1])
        return points

    def into_the_lens(points, text):
        i = named(points, text)
        points[i] = np.clip(points[i, 0], 0.5, 9.5), 3
        return points

    def outwards(points, text):
        way = -1 if "nearer to a" in text else 1
        points[np.argmax(way * points[:, 0]), 0] += way * step
        return points

    moves = {
        "at least 3": off_the_line,
        "from 0.5 to 9.5": into_the_lens,
        "move it that way": outwards,
    }
    starts = np.random.default_rng(0).uniform([-3, -9], [13, 9], (20, 2, 2))
    for start in [*starts, np.array([[1.0, 3], [1, 3]])]:
        follow("force_near_copies", start, moves, steps=100)
