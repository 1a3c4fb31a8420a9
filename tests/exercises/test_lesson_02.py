import math
import re
from itertools import product

import numpy as np

from gicaps_edu.exercises import find
from gicaps_edu.experiments.doughnut import smote_trial
from gicaps_edu.sampling import smote
from tests.exercises.cases import Edit, follow, graded

ANGLES = np.linspace(0, 2 * np.pi, 10, endpoint=False)
RING = 2 * np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def by_longest_coordinate(a, b, new):
    j = np.abs(b - a).argmax()
    return (new[j] - a[j]) / (b[j] - a[j])


RIGHT = [
    ("count_segments", len(smote_trial(0, k=7, n_minority=8).pairs)),
    ("find_position", lambda a, b, p: math.dist(a, p) / math.dist(a, b)),
    ("find_position", lambda a, b, p: (p - a) @ (b - a) / ((b - a) @ (b - a))),
    ("find_position", by_longest_coordinate),
    ("fill_the_lake", np.array([[0, 2], [0, -2]] * 3)),
    ("fill_the_lake", [(x, side) for x in (0, 0.1, 0.2) for side in (2.1, -2.1)]),
    *(
        ("size_of_the_hole", Edit({"hole > 0": "True", "2000": n, "=0": f"={seed}"}))
        for n, seed in [("5000", 1), *(("290", seed) for seed in range(10))]
    ),
    ("fill_the_middle", "b"),
    ("judge_the_measure", "d"),
]
WRONG = [
    ("judge_the_measure", "c", "whether lower is better"),
    ("count_segments", 7, "how many others"),
    ("find_position", lambda a, b, p: (p - a) / (b - a), "one number"),
    ("find_position", lambda a, b, p: (p - a)[1] / (b - a)[1], "lengths"),
    ("fill_the_lake", RING, "just 6 points"),
    ("fill_the_lake", RING[:6], "tight groups"),
    ("fill_the_lake", RING / 4, "at least 2"),
    ("fill_the_lake", [[-2, 0], [2, 0]], "6 to 100"),
    ("fill_the_lake", RING * np.nan, "ordinary numbers"),
    ("size_of_the_hole", Edit({"hole > 0": "hole >= 0"}), "Every data set"),
    ("size_of_the_hole", Edit({"len(holes)": "len(minorities)"}), "Every data set"),
    (
        "size_of_the_hole",
        Edit({"hole > 0": "True", "append(hole)": "append(abs(hole))"}),
        "own sign",
    ),
    (
        "size_of_the_hole",
        Edit({"hole > 0": "True", "sum(holes)": "abs(sum(holes))"}),
        "own sign",
    ),
    ("fill_the_middle", "a", "same segments"),
]
test_answers = graded(RIGHT, WRONG)


def test_adding_up_the_features_fails_on_a_falling_diagonal():
    feedback = find("find_position").grade(lambda a, b, new: sum(new - a) / sum(b - a))
    assert feedback.status == "wrong"


def test_fill_the_lake():
    def at_two(points, _):
        return np.round(2 * points / np.linalg.norm(points, axis=1, keepdims=True), 3)

    moves = {
        "at least 2": at_two,
        "Bring all in to 2": at_two,
        "just 6 points": lambda points, _: points[:6],
        "two tight groups of three": lambda p, _: np.repeat([p[0], -p[0]], 3, axis=0),
    }
    rng = np.random.default_rng(0)
    for n, spread in product([6, 7, 20, 100], [1, 5, 50]):
        follow("fill_the_lake", rng.normal(0, spread, (n, 2)), moves)


def test_a_distance_is_refused_only_if_it_prints_as_less_than_2():
    def diagonal(x):
        return find("fill_the_lake").grade([[x, x], [-x, -x]] * 3)

    assert diagonal(1.414).status == "right"
    for x in 1.4, 1.41, 1.4106:
        assert float(re.search(r"point (\S+) from", diagonal(x).text)[1]) < 2


def test_only_a_larger_k_fills_a_rings_middle():
    angles = np.linspace(0, 2 * np.pi, 10, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    nearest = {
        k: np.linalg.norm(smote(ring, 29_000, k, seed=k).points, axis=1).min()
        for k in (1, 3, 9)
    }
    assert nearest[9] < 0.1 and 0.8 < nearest[3] < nearest[1]
