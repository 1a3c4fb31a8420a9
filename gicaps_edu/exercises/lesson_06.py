"""Exercises of lesson 6: the lens, the margin, and their price."""

import numpy as np
from numpy.typing import ArrayLike

from gicaps_edu._types import Points
from gicaps_edu.exercises.kinds import Challenge, Inputs, Predict, Write, as_points
from gicaps_edu.experiments.segment import gicaps_segment
from gicaps_edu.geometry import foot
from gicaps_edu.geometry.crossings import distance

A, B = np.array([0.0, 0]), np.array([10.0, 0])
KEEP_AWAY, NEAR = 3, 1


def lone_intruder() -> tuple[float, float]:
    """The free pieces are 0.4 and 0.6 long, and the land takes a quarter of each."""
    u, margin = 0.4, 0.25
    return u - margin * u, u + margin * (1 - u)


def is_intruder(a: Points, b: Points, t: Points) -> bool:
    """t must be nearer to each end than the ends are to each other."""
    length = np.linalg.norm(b - a)
    return bool(np.linalg.norm(t - a) < length and np.linalg.norm(t - b) < length)


def force_near_copies() -> list[list[float]]:
    """Put one intruder's foot close to a, and the other's close to b.

    The land covers all between the two feet, although that ground is empty. Two rows
    well off the segment are enough to turn GICaPS into little more than copying.
    """
    return [[1, 3], [9, 3]]


def _points_around_a_segment() -> list[Inputs]:
    around = [[5, 2], [-1, 1], [0, 0], [5, 20], [1, 8], [9, 8], [5, -8], [6, 8], [4, 8]]
    cases = [{"a": A, "b": B, "t": np.array(t, dtype=float)} for t in around]
    a, b = np.array([[7.0, 7, 7], [7, 7, 3]])
    return [*cases, *({"a": a, "b": b, "t": np.array([8, 6, z])} for z in (5.0, 0.0))]


def _judge_near_copies(answer: ArrayLike) -> tuple[str, str] | None:
    majority = as_points(answer, (2, 2))
    if np.abs(majority[:, 1]).min() < KEEP_AWAY:
        return "a point too near the line", f"Keep a1 at least {KEEP_AWAY} from 0."
    segment = gicaps_segment(A, B, majority, n_new=1000)
    if not segment.intrudes.all():
        return (
            "a point outside the lens",
            "Both must be less than 10 from a and from b.",
        )
    farthest = np.minimum(distance(A, segment.new), distance(B, segment.new)).max()
    if farthest > NEAR:
        outcome = f"a new point {farthest:.2f} from the nearest real one"
        return (
            outcome,
            "The land runs from foot to foot. Move the feet towards the ends.",
        )
    return None


EXERCISES = [
    Predict(
        name="lone_intruder",
        question="one foot at u = 0.4, margin = 0.25",
        solution=lone_intruder,
        hint="How long is the free piece on each side? The land takes a quarter of it.",
        mistakes=[
            ((0.15, 0.65), "The margin is a fraction of each free piece, not of ab."),
            ((0.3, 0.5), "The start is right. The piece after the foot is 0.6 long."),
            ((0.4, 0.4), "That is the land before the margin widens it."),
        ],
    ),
    Write(
        name="is_intruder",
        solution=is_intruder,
        cases=_points_around_a_segment,
        hint="Compare both |at| and |bt| with |ab|.",
        mistakes=[
            (
                lambda a, b, t: distance(a, t) < distance(a, b),
                "t is near a, but is it near b too? Both conditions must hold.",
            ),
            (
                lambda a, b, t: 0 < foot(a, b, t) < 1,
                "The foot is on the segment, but t is too far aside for the lens.",
            ),
            (
                lambda a, b, t: max(distance(a, t), distance(b, t)) <= distance(a, b),
                "This t is on the edge, which is outside. Use < and not <=.",
            ),
        ],
    ),
    Challenge(
        name="force_near_copies",
        solution=force_near_copies,
        judge=_judge_near_copies,
        hint="Give two points, as [[a0, a1], [a0, a1]].",
    ),
]
