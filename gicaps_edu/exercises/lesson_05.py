"""Exercises of lesson 5: the article's GICaPS."""

import numpy as np

from gicaps_edu import article
from gicaps_edu.exercises.answers import Inputs, as_number
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Predict,
    Write,
)

LEAST_H = 10


def _segments() -> list[Inputs]:
    cases = [([10, 30], [0, 0], 8), ([10, 30], [0, 20], 8), ([5, 9, 7], [1, 0, 3], 300)]
    return [
        {"length": np.array(length, float), "land": np.array(land, float), "H": H}
        for length, land, H in cases
    ]


def _judge_no_points(answer: float) -> Fault:
    H = as_number(answer)
    if not LEAST_H <= H <= 10_000:
        return f"H = {H:g}", f"Choose H from {LEAST_H} to 10,000."
    scene = article.scenes().overlap
    Nv = article.recipe_table(scene.X, scene.y, int(H))["Nv"]
    if made := int(Nv.round().sum()):
        return f"{made} sample(s)", (
            "Each segment rounds its own Nv, and even the largest must round to 0. "
            "Try a smaller H."
        )
    return None


EXERCISES: list[Exercise] = [
    Predict(
        name="double_p",
        question="Nv = 4 with p = 1, and p becomes 2",
        solution="""
            # p doubles this segment's S, and the sum of all S too. So it cancels out.
            Nv = 4
            check("double_p", Nv)
        """,
        hint="Write out Nv = H · S / (the sum of all S). Where does p appear?",
        mistakes=[
            (8, "S does double. But what happens to the sum of all S?"),
            (2, "The sum of all S does double. But what happens to this S?"),
        ],
    ),
    Write(
        name="share_out",
        solution="""
            # Each segment's part of H is its part of all the free length.
            def share_out(length, land, H):
                S = length - land
                return H * S / S.sum()


            check("share_out", share_out)
        """,
        cases=_segments,
        hint="S is length - land for each segment. The shares must add up to H.",
        mistakes=[
            (
                lambda length, land, H: H * length / length.sum(),
                "You share by the whole length. Subtract `land` first.",
            ),
            (
                lambda length, land, H: H * (length - land) / length.sum(),
                "Your shares add up to less than H. Divide by the sum of S.",
            ),
            (
                lambda length, land, H: np.round(
                    H * (length - land) / np.sum(length - land)
                ),
                "Leave the shares unrounded. Rounding belongs to step 6.",
            ),
        ],
    ),
    Choose(
        name="why_no_hole",
        solution="""
            # All pairs are joined, so some segments cross the middle. They are long,
            # and so they get many samples.
            answer = "b"
            check("why_no_hole", answer)
        """,
        wrong={
            "a": "A no man's land only takes weight from a segment. It sends nothing "
            "to a place that has no segment.",
            "c": "The noise is under 1, in a minority that is about 300 wide.",
            "d": "Ten more samples would only thicken SMOTE's lines. The hole is "
            "where it has none.",
        },
    ),
    Choose(
        name="credit_to_the_land",
        solution="""
            # The two methods differ in their pairs, their shares and the no man's land.
            # Any of these could be the cause. Remove just one to find out: with k=0,
            # article.oversample ignores the majority.
            answer = "d"
            check("credit_to_the_land", answer)
        """,
        wrong={
            "a": "That is not the only difference: the article's GICaPS also joins "
            "other pairs, and shares by length.",
            "b": "A small difference does not say which part made it. One part may "
            "even hide the work of another.",
            "c": "More runs would narrow the confidence interval. They would not say "
            "which part makes the difference.",
        },
    ),
    Challenge(
        name="no_points_at_all",
        solution="""
            # Ten samples among 90 segments leave every Nv under a half, which rounds
            # to 0. With many segments this happens for a large H too.
            answer = 10
            check("no_points_at_all", answer)
        """,
        judge=_judge_no_points,
        hint="Give H as one whole number.",
    ),
]
