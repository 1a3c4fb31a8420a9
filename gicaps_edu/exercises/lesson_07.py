"""Exercises of lesson 7: coverage and the crossing rule."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from gicaps_edu._types import Points
from gicaps_edu.exercises.kinds import Challenge, Inputs, Predict, Write, as_points
from gicaps_edu.geometry import crossing, in_lens

A, B = np.array([0.0, 0, 0]), np.array([10.0, 0, 0])


def where_they_cross() -> float:
    """t1 is three times nearer to ab than t2, so O is a quarter of the way to t2."""
    u1, u2, d1, d2 = 0.2, 0.6, 1, 3
    return u1 + (u2 - u1) * d1 / (d1 + d2)


def worst_distance(rows: Points, kept: Points) -> float:
    """For each row take the nearest kept row, and then the largest such distance."""
    return max(float(np.linalg.norm(kept - row, axis=1).min()) for row in rows)


def slip_through() -> list[list[float]]:
    """Make the triangle wide, so that each side misses ab by more than |ab| / 10.

    A line can block a line in the plane. In a room it takes a surface, and the rule
    looks only at lines.
    """
    return [[5, 6, 0], [5, -3, 5], [5, -3, -5]]


def _classes() -> list[Inputs]:
    line = np.array([[0.0, 0], [1, 0], [4, 0], [9, 0]])
    cloud = np.random.default_rng(0).integers(0, 9, size=(6, 3)).astype(float)
    return [{"rows": line, "kept": line[[0, 2]]}, {"rows": cloud, "kept": cloud[:2]}]


def _judge_triangle(answer: ArrayLike) -> tuple[str, str] | None:
    corners = as_points(answer, (3, 3))
    following = np.roll(corners, 1, axis=0)
    if not in_lens(A, B, corners).all():
        return (
            "a point outside the lens",
            "Each must be less than 10 from a and from b.",
        )
    # Seen along ab, every side must turn the same way around it.
    turns = np.cross(corners, following)[:, 0]
    if not (all(turns > 0) or all(turns < 0)):
        return "ab misses the triangle", "In a1 and a2, the three must surround (0, 0)."
    if crossings := np.isfinite(crossing(A, B, corners, following)).sum():
        return f"{crossings} crossing(s)", "A side passes close to ab. Spread them out."
    return None


EXERCISES = [
    Predict(
        name="where_they_cross",
        question="a = (0, 0), b = (10, 0), t1 = (2, 1), t2 = (6, −3)",
        solution=where_they_cross,
        hint="Read off u1, u2, d1 and d2, and put them in the formula.",
        mistakes=[
            (0.4, "That is midway between the feet. But t1 is nearer to ab than t2."),
            (0.5, "d1 and d2 are swapped: O lies nearer to the nearer point's foot."),
            (3, "That is O's distance from a. Give it as a fraction of |ab|."),
            (0, "A distance is never negative: d2 is 3."),
        ],
    ),
    Write(
        name="worst_distance",
        solution=worst_distance,
        cases=_classes,
        hint="Take the smallest distance for each row, then the largest of those.",
        mistakes=[
            (
                lambda rows, kept: cdist(rows, kept).max(),
                "That is the farthest kept row. Each row needs only its nearest.",
            ),
            (
                lambda rows, kept: cdist(rows, kept).min(axis=0).max(),
                "A kept row is 0 from itself. Take the minimum along the other axis.",
            ),
            (
                lambda rows, kept: cdist(rows, kept).min(axis=1).mean(),
                "That is the mean distance. The worst is the largest.",
            ),
        ],
    ),
    Challenge(
        name="slip_through",
        solution=slip_through,
        judge=_judge_triangle,
        hint="Give three points, each as [a0, a1, a2].",
    ),
]
