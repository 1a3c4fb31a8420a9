"""Exercises of lesson 2: SMOTE and its neighbour graph."""

import numpy as np
from numpy.typing import ArrayLike

from gicaps_edu._types import Points
from gicaps_edu.exercises.kinds import Challenge, Inputs, Predict, Write
from gicaps_edu.geometry import point_at
from gicaps_edu.sampling import smote

LAKE_RADIUS, KEEP_AWAY, GOAL = 1, 2, 0.25
FEWEST, MOST = 6, 100  # real points


def count_segments() -> int:
    """With k = 7 each of 8 points is joined to all the others.

    That counts every segment twice, once from each end.
    """
    return 8 * 7 // 2


def find_position(a: Points, b: Points, new: Points) -> float:
    """λ is the distance from a to the new point, as a share of the whole segment.

    Dividing a single coordinate would fail where a and b share that coordinate.
    """
    return float(np.linalg.norm(new - a) / np.linalg.norm(b - a))


def fill_the_lake() -> list[list[float]]:
    """Put three points on each side of the lake.

    Each has only two neighbours on its own side. SMOTE needs five, so three of its five
    segments cross the lake, and half of each crossing is over water.
    """
    return [[-2, -0.1], [-2, 0], [-2, 0.1], [2, -0.1], [2, 0], [2, 0.1]]


def _points_on_segments() -> list[Inputs]:
    segments = [
        ([0, 0], [10, 10], 0.2),
        ([4, 1], [-2, 9], 0.75),
        ([3, 1], [3, 5], 0.25),
        ([5, 2], [1, 2], 0.9),
        ([0, 4], [4, 0], 0.25),
        ([1, 2, 3], [1, 2, 8], 0.4),
    ]
    cases = []
    for start, end, position in segments:
        a, b = np.array([start, end], dtype=float)
        cases.append({"a": a, "b": b, "new": point_at(a, b, position)})
    return cases


def _judge_lake(answer: ArrayLike) -> tuple[str, str] | None:
    real = np.asarray(answer, dtype=float)
    if real.ndim != 2 or real.shape[1] != 2 or not FEWEST <= len(real) <= MOST:
        return f"the shape {real.shape}", f"Give {FEWEST} to {MOST} points [a0, a1]."
    if not np.isfinite(real).all():
        return "a missing or infinite value", "Use ordinary numbers."
    nearest = np.linalg.norm(real, axis=1).min()
    if nearest < KEEP_AWAY and not np.isclose(nearest, KEEP_AWAY):
        outcome = f"a real point {nearest:.3g} from the lake's centre"
        return outcome, f"Every real point must be at least {KEEP_AWAY} from (0, 0)."
    new = smote(real, 20_000, seed=0).points
    wet = np.mean(np.linalg.norm(new, axis=1) < LAKE_RADIUS)
    if wet >= GOAL:
        return None
    return (
        f"{wet:.1%} of SMOTE's points in the lake",
        "SMOTE crosses the lake when a point has fewer than 5 neighbours on its own "
        "side. Try small groups that face each other, as near the lake as is allowed.",
    )


EXERCISES = [
    Predict(
        name="count_segments",
        question="8 minority points, k = 7",
        solution=count_segments,
        hint="To how many others is each point joined? How many ends has a segment?",
        mistakes=[
            (56, "You counted ab and ba as two segments."),
            (64, "A point is not its own neighbour, and ab is the same segment as ba."),
            (8, "That is only the rim. With k = 7 the diagonals are joined too."),
        ],
    ),
    Write(
        name="find_position",
        solution=find_position,
        cases=_points_on_segments,
        hint="Compare two lengths with np.linalg.norm, and return one number.",
        mistakes=[
            (
                lambda a, b, new: find_position(b, a, new),
                "You measured from b. λ is 0 at a and 1 at b.",
            ),
            (
                lambda a, b, new: np.linalg.norm(new - a),
                "That is a distance. Divide it by the length of the segment.",
            ),
            (
                lambda a, b, new: (new - a)[0] / (b - a)[0],
                "Here a and b share a coordinate, so you divided 0 by 0. Use lengths.",
            ),
        ],
    ),
    Challenge(
        name="fill_the_lake",
        solution=fill_the_lake,
        judge=_judge_lake,
        hint="Give a list of points, such as [[3, 0], [0, 3], …].",
    ),
]
