from itertools import product

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE

from gicaps_edu import article
from gicaps_edu.exercises import find
from gicaps_edu.geometry import foot
from tests.exercises.cases import follow, graded


def by_pythagoras(a, b, t):
    along = (t - a) @ (b - a) / np.linalg.norm(b - a)
    return np.sqrt(np.sum((t - a) ** 2) - along**2)


def what_smote_does_when_the_majority_moves():
    X, y = article.draw(0)
    moved = np.where(y[:, None] == article.MAJORITY, 350, X)
    new = [SMOTE(random_state=0).fit_resample(rows, y)[0][310:] for rows in (X, moved)]
    return "a" if np.array_equal(*new) else "another"


def land_length(minority, majority):
    """By the article's code, from the first minority sample to the second."""
    y = [0] * len(minority) + [1] * len(majority)
    return article.recipe_table(minority + majority, y)["l"][0]


AROUND_A = [[0, 0], [100, 0], [-1, 0], [0, 1], [0, -1], [-1, 1], [-1, -1]]
CROWD = [[x, 1] for x in range(60, 70)]
V = [[-2, 1], [2, 1], [3, -2], [6, 4]]
RIGHT = [
    ("what_smote_sees", what_smote_does_when_the_majority_moves()),
    ("land_length", land_length([[0, 0], [10, 0]], V)),
    ("beyond_v", "a" if land_length(AROUND_A, CROWD) else "c"),
    ("where_is_the_foot", 3 / 4),
    ("height", by_pythagoras),
    ("words_against_code", (9, -5)),
]
WRONG = [
    ("what_smote_sees", "b", "look at the majority"),
    ("land_length", 8, "behind a"),
    ("beyond_v", "a", "in a's V"),
    ("where_is_the_foot", 12, "divide"),
    ("height", lambda a, b, t: abs(t[1] - a[1]), "Find the projected point"),
    ("words_against_code", [3, 1], "t is an intruder"),
    ("words_against_code", [12, 1], "between a and b"),
    ("words_against_code", [5, 20, 0], "one point"),
]
test_answers = graded(RIGHT, WRONG)


def test_words_against_code():
    moves = {
        "0 < a0 < 10": lambda t, _: (t[0] + np.sign(5 - t[0]), t[1]),
        "farther from a": lambda t, _: (t[0], t[1] + np.copysign(2, t[1])),
    }
    for start in product([-20, 0, 0.1, 5, 10, 30], [-50, 0, 1]):
        follow("words_against_code", start, moves)


@pytest.mark.parametrize(
    "flat",
    [
        lambda a, b, t: abs(np.linalg.det([b - a, t - a])) / np.hypot(*(b - a)),
        lambda a, b, t: np.hypot(*(t - a - foot(a, b, t) * (b - a))[:2]),
    ],
)
def test_a_height_for_the_plane_is_told_of_the_third_feature(flat):
    assert "three features" in find("height").grade(flat).text
