"""Exercises of lesson 5: the article's recipe."""

import numpy as np

from gicaps_edu import article
from gicaps_edu._types import Floats
from gicaps_edu.exercises.kinds import Challenge, Inputs, Predict, Write

LEAST_H = 10


def double_p() -> float:
    """p doubles this segment's S, and the sum of all S too. So it cancels out."""
    H, S, all_S, p = 300, 40, 3000, 2  # with p = 1, these give Nv = 4
    return H * (p * S) / (p * all_S)


def share_out(length: Floats, land: Floats, H: int) -> Floats:
    """Each segment's part of H is its part of all the free length."""
    S = length - land
    return H * S / S.sum()


def no_points_at_all() -> int:
    """Ten points among 90 segments leave every Nv under a half, which rounds to 0.

    With many segments this happens for a large H too. Lesson 6 mends it.
    """
    return 10


def _segments() -> list[Inputs]:
    cases = [([10, 30], [0, 0], 8), ([10, 30], [0, 20], 8), ([5, 9, 7], [1, 0, 3], 300)]
    return [
        {"length": np.array(length, float), "land": np.array(land, float), "H": H}
        for length, land, H in cases
    ]


def _judge_no_points(H: float) -> tuple[str, str] | None:
    if not LEAST_H <= H <= 10_000:
        return f"H = {H}", f"Choose H from {LEAST_H} to 10,000."
    scene = article.scenes().overlap
    if made := len(article.oversample(scene.X, scene.y, int(H))):
        return f"{made} point(s)", "Each segment rounds its own Nv. When is that 0?"
    return None


EXERCISES = [
    Predict(
        name="double_p",
        question="Nv = 4 with p = 1, and p becomes 2",
        solution=double_p,
        hint="Write out Nv = H · S / (the sum of all S). Where does p appear?",
        mistakes=[
            (8, "S does double. But what happens to the sum of all S?"),
            (2, "The sum of all S does double. But what happens to this S?"),
        ],
    ),
    Write(
        name="share_out",
        solution=share_out,
        cases=_segments,
        hint="S is the length without the land. The shares must add up to H.",
        mistakes=[
            (
                lambda length, land, H: H * length / length.sum(),
                "You share by the whole length. Take the land off first.",
            ),
            (
                lambda length, land, H: H * (length - land) / length.sum(),
                "Your shares add up to less than H. Divide by the sum of S.",
            ),
            (
                lambda length, land, H: np.round(share_out(length, land, H)),
                "Leave the shares unrounded. Rounding belongs to step 6.",
            ),
        ],
    ),
    Challenge(
        name="no_points_at_all",
        solution=no_points_at_all,
        judge=_judge_no_points,
        hint="Give H as one whole number.",
    ),
]
