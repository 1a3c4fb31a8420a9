"""Exercises of lesson 6: the lens, the margin, and their price."""

from math import dist

import numpy as np
from numpy.typing import ArrayLike

from gicaps_edu import article
from gicaps_edu.exercises.answers import Function, Inputs, apart, as_points, run
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Fix,
    Predict,
    Write,
)
from gicaps_edu.experiments.segment import gicaps_segment
from gicaps_edu.geometry import foot

A, B = np.array([0.0, 0]), np.array([10.0, 0])
KEEP_AWAY, NEAR = 3, 1


def _around(a: ArrayLike, b: ArrayLike, points: list[ArrayLike]) -> list[Inputs]:
    return [dict(zip("abt", np.array([a, b, t], float), strict=True)) for t in points]


def _judge_land(effect_of_the_land: Function) -> Fault:
    for seed in 92, 63:  # picked: on most data sets the effect is too small to check
        X, y = article.draw(seed, majority_high=300)
        shares = as_points(run(effect_of_the_land, X, y), (2,))
        true = [
            article.in_overlap(article.oversample(X, y, k=k)).mean() for k in (5, 0)
        ]
        outcome = f"{shares[0]:.1%} with no man's land, and {shares[1]:.1%} without"
        if abs(shares[0] - true[0]) > 0.011:
            return outcome, "The first share must be that of H=300 and k=5."
        if abs(shares[1] - true[1]) > 0.011:
            return outcome, (
                "The two runs must differ in the no man's land and in nothing else. "
                "Which k leaves V empty?"
            )
    return None


def _judge_near_copies(answer: ArrayLike) -> Fault:
    majority = as_points(answer, (2, 2))
    if np.abs(majority[:, 1]).min() < KEEP_AWAY:
        return "a point too near the line", f"Keep a1 at least {KEEP_AWAY} from 0."
    segment = gicaps_segment(A, B, majority, n_new=1000)
    if not segment.intrudes.all():
        return f"{majority[~segment.intrudes][0].tolist()} is outside the lens", (
            "It must be less than 10 from a and from b. The lens is longest near the "
            f"line: at a1 = {KEEP_AWAY}, a0 can be from 0.5 to 9.5."
        )
    along = segment.new[:, 0]
    before = along < 10 * segment.land[0]
    for end, reach in ("a", along[before]), ("b", 10 - along[~before]):
        if reach.max(initial=0) > NEAR:
            return f"a synthetic sample {apart(reach.max(), NEAR, 2)} from {end}", (
                "The no man's land must reach towards the ends. Take the point that "
                f"projects nearer to {end}, and move it that way."
            )
    return None


EXERCISES: list[Exercise] = [
    Predict(
        name="lone_intruder",
        question="one intruder, projected to u = 0.4, margin = 0.25",
        solution="""
            # The free pieces are 0.4 and 0.6 long. The margin is a quarter of each.
            start, end = 0.4 - 0.25 * 0.4, 0.4 + 0.25 * 0.6
            check("lone_intruder", (start, end))
        """,
        hint="How long is the free piece on each side? The margin is a quarter of it.",
        mistakes=[
            ((0.15, 0.65), "The margin is a fraction of each free piece, not of ab."),
            ((0.3, 0.5), "The start is right. The piece towards b is 0.6 long."),
            ((0.4, 0.4), "That is the projected point. Now add the margin."),
        ],
    ),
    Write(
        name="is_intruder",
        solution="""
            import numpy as np


            # t must be nearer to each end than the ends are to each other.
            def is_intruder(a, b, t):
                length = np.linalg.norm(b - a)
                return np.linalg.norm(t - a) < length and np.linalg.norm(t - b) < length


            check("is_intruder", is_intruder)
        """,
        cases=lambda: _around(
            A,
            B,
            [[5, 2], [-1, 1], [0, 0], [5, 20], [1, 8], [9, 8], [5, -8], [6, 8], [4, 8]],
        ),
        in_space=_around([7, 7, 7], [7, 7, 3], [[8, 6, 5], [8, 6, 0]]),
        hint="Compare both |at| and |bt| with |ab|.",
        mistakes=[
            (
                lambda a, b, t: dist(a, t) < dist(a, b),
                "You test that t is near a. It must be near b too.",
            ),
            (
                lambda a, b, t: min(dist(a, t), dist(b, t)) < dist(a, b),
                "You accept a t that is near either end. It must be near both.",
            ),
            (
                lambda a, b, t: 0 < foot(a, b, t) < 1,
                "You accept any t that projects onto the segment, however far aside.",
            ),
            (
                lambda a, b, t: max(dist(a, t), dist(b, t)) <= dist(a, b),
                "The edge of the lens is outside it. Use < and not <=.",
            ),
        ],
    ),
    Fix(
        name="effect_of_the_land",
        solution="""
            from gicaps_edu import article


            def effect_of_the_land(X, y):
                with_land = article.oversample(X, y, H=300, k=5)
                # SMOTE would change the pairs and their weights as well.
                without = article.oversample(X, y, H=300, k=0)
                return [article.in_overlap(new).mean() for new in (with_land, without)]


            check("effect_of_the_land", effect_of_the_land)
        """,
        judge=_judge_land,
        hint="The function must run, and return two shares, each between 0 and 1.",
    ),
    Choose(
        name="cause_of_the_drift",
        solution="""
            # Real minority samples lie in the overlap too. Synthetic ones that avoid it
            # give the class another shape, and so another correlation.
            answer = "a"
            check("cause_of_the_drift", answer)
        """,
        wrong={
            "b": "GICaPS only adds rows. Every real row stays where it was.",
            "c": "Both add just enough rows to balance the classes: the same number.",
            "d": "Like SMOTE's, its samples lie on segments between real ones.",
        },
    ),
    Choose(
        name="two_wrong_labels",
        solution="""
            # Every row gets the same share, so two of ten get a fifth. Their free
            # pieces are short, so those points lie close by, and few of them intrude.
            answer = "b"
            check("two_wrong_labels", answer)
        """,
        wrong={
            "a": "That is so with shares by length. By row, a no man's land shortens "
            "a row's pieces, but does not lower its share.",
            "c": "A row's pieces still end where a no man's land begins.",
            "d": "Intrusion believes every label. A point beside a wrong label has a "
            "minority row as its nearest, so it does not count.",
        },
    ),
    Choose(
        name="better_points",
        solution="""
            # Where samples lie says nothing certain about a model. Score one on a real
            # test set, beside a baseline without resampling.
            answer = "c"
            check("better_points", answer)
        """,
        wrong={
            "a": "That measures the samples again, and not a model.",
            "b": "They are not real people, and the model was trained on them.",
            "d": "One sampler can beat another while both lose to doing nothing.",
        },
    ),
    Challenge(
        name="force_near_copies",
        solution="""
            # One point projects close to a, and the other close to b. The no man's land
            # covers all between them, although that space is empty.
            majority = [[1, 3], [9, 3]]
            check("force_near_copies", majority)
        """,
        judge=_judge_near_copies,
        hint="Give two points, as [[a0, a1], [a0, a1]].",
    ),
]
