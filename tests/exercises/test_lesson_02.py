import math

import numpy as np
import pytest

from gicaps_edu.exercises import find
from gicaps_edu.experiments.doughnut import smote_trial

ANGLES = np.linspace(0, 2 * np.pi, 10, endpoint=False)
RING = 2 * np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def by_longest_coordinate(a, b, new):
    j = np.abs(b - a).argmax()
    return (new[j] - a[j]) / (b[j] - a[j])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("count_segments", len(smote_trial(0, k=7, n_minority=8).pairs)),
        ("find_position", lambda a, b, p: math.dist(a, p) / math.dist(a, b)),
        ("find_position", lambda a, b, p: (p - a) @ (b - a) / ((b - a) @ (b - a))),
        ("find_position", by_longest_coordinate),
        ("fill_the_lake", np.array([[0, 2], [0, -2]] * 3)),
        ("fill_the_lake", [(x, side) for x in (0, 0.1, 0.2) for side in (2.1, -2.1)]),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert find(name).grade(answer).status == "right"


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("count_segments", 7, "how many others"),
        ("find_position", lambda a, b, p: (p - a) / (b - a), "one number"),
        ("find_position", lambda a, b, p: (p - a)[1] / (b - a)[1], "lengths"),
        ("fill_the_lake", RING, "just 6 points"),
        ("fill_the_lake", RING[:6], "tight groups"),
        ("fill_the_lake", RING / 4, "at least 2"),
        ("fill_the_lake", [[-2, 0], [2, 0]], "6 to 100"),
        ("fill_the_lake", RING * np.nan, "ordinary numbers"),
    ],
)
def test_plausible_wrong_answers_get_a_hint(name, answer, hint):
    feedback = find(name).grade(answer)
    assert feedback.status == "wrong" and hint in feedback.text


def test_adding_up_the_features_fails_on_a_falling_diagonal():
    feedback = find("find_position").grade(lambda a, b, new: sum(new - a) / sum(b - a))
    assert feedback.status == "wrong"
