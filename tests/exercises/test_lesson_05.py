import numpy as np
import pytest

from tests.exercises.cases import follow, graded

RIGHT = [
    ("double_p", 4),
    ("share_out", lambda L, land, H: [H * s / sum(L - land) for s in L - land]),
    ("no_points_at_all", 20),
]
WRONG = [
    ("double_p", 16, "Where does p appear"),
    ("share_out", lambda L, land, H: H * land / land.sum(), "without the land"),
    ("no_points_at_all", 0, "from 10"),
    ("no_points_at_all", 50, "rounds its own"),
]
test_answers = graded(RIGHT, WRONG)


@pytest.mark.parametrize("start", [-5, 300, 1e6])
def test_no_points_at_all(start):
    moves = {
        "from 10 to": lambda H, _: np.clip(H, 10, 10_000),
        "smaller H": lambda H, _: H // 4,
    }
    follow("no_points_at_all", start, moves)
