"""Exercises of lesson 4: projection."""

import numpy as np
from numpy.typing import ArrayLike

from gicaps_edu._types import Points
from gicaps_edu.article import counts_for_land
from gicaps_edu.exercises.kinds import Challenge, Inputs, Predict, Write, as_points
from gicaps_edu.geometry import foot, point_at

A, B = np.array([0.0, 0]), np.array([10.0, 0])


def where_is_the_foot() -> float:
    """at = (3, 6) and ab = (4, 0), so u = 12 / 16. The height of t plays no part."""
    return float(foot(a=np.array([2, 1]), b=np.array([6, 1]), t=np.array([5, 7])))


def height(a: Points, b: Points, t: Points) -> float:
    """The foot is the nearest place on the line, so measure from t to its foot."""
    pt = point_at(a, b, foot(a, b, t))
    return float(np.linalg.norm(t - pt))


def words_against_code() -> list[float]:
    """Go far to the side. The foot stays on the segment, but |at| outgrows |ab|."""
    return [5, 100]


def _triangles() -> list[Inputs]:
    corners: list[ArrayLike] = [
        [[0, 0], [4, 0], [1, 3]],
        [[1, 1], [4, 5], [6, 1]],
        [[1, 1], [4, 5], [-9, 2]],
        [[1, 0, 2], [3, 1, 0], [2, 5, 5]],
    ]
    return [dict(zip("abt", np.array(c, dtype=float), strict=True)) for c in corners]


def _judge_disagreement(answer: ArrayLike) -> tuple[str, str] | None:
    t = as_points(answer, (2,))
    u = foot(A, B, t)
    if not 0 < u < 1:
        return f"u = {u:.3g}", "The foot must lie between a and b: try 0 < a0 < 10."
    if counts_for_land(A, B, t):
        return "the code accepts t too", "Keep the foot, and move t farther from a."
    return None


EXERCISES = [
    Predict(
        name="where_is_the_foot",
        question="a = (2, 1), b = (6, 1), t = (5, 7)",
        solution=where_is_the_foot,
        hint="Work out at = t − a and ab = b − a. Then divide at·ab by ab·ab.",
        mistakes=[
            (3, "That is the foot's distance from a. u is a fraction of |ab|."),
            (0.25, "That is measured from b. u is 0 at a, and 1 at b."),
            ([5, 1], "That is the foot pt itself. What fraction of the way is it?"),
        ],
    ),
    Write(
        name="height",
        solution=height,
        cases=_triangles,
        hint="Find the foot as a point, then its distance from t with np.linalg.norm.",
        mistakes=[
            (
                lambda a, b, t: height(a, b, t) ** 2,
                "That is the squared distance. Take its square root.",
            ),
            (
                lambda a, b, t: np.linalg.norm(t - foot(a, b, t)),
                "foot gives the fraction u, not a point. point_at makes it one.",
            ),
            (
                lambda a, b, t: np.linalg.norm(t - foot(a, b, t) * (b - a)),
                "u · ab is an arrow from a. Add a to it, to get the foot.",
            ),
        ],
    ),
    Challenge(
        name="words_against_code",
        solution=words_against_code,
        judge=_judge_disagreement,
        hint="Give one point, as [a0, a1].",
    ),
]
