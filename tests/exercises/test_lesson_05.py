import numpy as np
import pytest

from gicaps_edu import article
from gicaps_edu.measures import centre_share
from tests.exercises.cases import follow, graded


def what_fills_the_hole():
    """Only joining all pairs is left without the no man's land, noise and H = 300."""
    scene = article.scenes().overlap
    table = article.recipe_table(scene.X, scene.y, H=290, k=0)
    segments = zip(scene.X[table["a"]], scene.X[table["b"]], table["Nv"], strict=True)
    new = np.vstack([article.lay_points(*segment) for segment in segments])
    full, holed = (centre_share(scene.real, p) for p in (new, scene.smote_points))
    return "b" if full > 2 * holed else "another"


RIGHT = [
    ("why_no_hole", what_fills_the_hole()),
    ("credit_to_the_land", "(D)"),
    ("double_p", 4),
    ("share_out", lambda L, land, H: [H * s / sum(L - land) for s in L - land]),
    ("no_points_at_all", 20),
]
WRONG = [
    ("why_no_hole", "a", "only takes weight"),
    ("credit_to_the_land", "a", "not the only difference"),
    ("no_points_at_all", 228**240, "one number"),
    ("double_p", 16, "Where does p appear"),
    ("share_out", lambda L, land, H: H * land / land.sum(), "length - land"),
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
