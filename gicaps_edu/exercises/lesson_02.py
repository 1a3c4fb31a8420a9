"""Exercises of lesson 2: SMOTE and its neighbour graph."""

import numpy as np
from numpy.typing import ArrayLike

from gicaps_edu import article
from gicaps_edu.exercises.answers import Function, Inputs, apart, as_number, run
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Fix,
    Predict,
    Write,
)
from gicaps_edu.geometry import point_at
from gicaps_edu.measures import centre_share, fill_hull
from gicaps_edu.sampling import smote

LAKE_RADIUS, KEEP_AWAY, GOAL = 1, 2, 0.25
FEWEST, MOST = 6, 100  # real points
# Seeds picked for their extreme middles, so that a mistake outweighs the luck of
# a learner's own seed and number of samples.
HOLLOW, CROWDED, LUCK = [80, 142, 255, 289], [74, 106, 140, 218], 0.06
ROUNDING = 0.005  # whoever types (1.414, 1.414) means a distance of 2


def _on_segment(start: ArrayLike, end: ArrayLike, position: float) -> Inputs:
    a, b = np.array([start, end], dtype=float)
    return {"a": a, "b": b, "new": point_at(a, b, position)}


def _judge_hole(size_of_the_hole: Function) -> Fault:
    minorities = [
        X[y == article.MINORITY] for X, y in map(article.draw, HOLLOW + CROWDED)
    ]
    holes = np.array(
        [
            centre_share(real, fill_hull(real, 2000))
            - centre_share(real, smote(real, 2000, seed=0).points)
            for real in minorities
        ]
    )
    # Mostly hollow, then mostly crowded: the mean changes its sign.
    for chosen in slice(None, len(HOLLOW) + 2), slice(len(HOLLOW) - 2, None):
        reported = as_number(run(size_of_the_hole, minorities[chosen]))
        if abs(reported - (true := holes[chosen].mean())) > LUCK:
            return f"{reported:.2f}, for data sets whose mean is {true:.2f}", (
                "Take the even fill's share minus SMOTE's. Every data set must count "
                "in the mean, with its own sign: those without a hole are evidence too."
            )
    return None


def _judge_lake(answer: ArrayLike) -> Fault:
    real = np.asarray(answer, dtype=float)
    if real.ndim != 2 or real.shape[1] != 2 or not FEWEST <= len(real) <= MOST:
        return f"the shape {real.shape}", f"Give {FEWEST} to {MOST} points [a0, a1]."
    if not np.isfinite(real).all():
        return "a missing or infinite value", "Use ordinary numbers."
    radii = np.linalg.norm(real, axis=1)
    if radii.min() < KEEP_AWAY - ROUNDING:
        outcome = f"a real point {apart(radii.min(), KEEP_AWAY, 2)} from (0, 0)"
        return outcome, f"Every real point must be at least {KEEP_AWAY} from (0, 0)."
    new = smote(real, 20_000, seed=0).points
    wet = np.mean(np.linalg.norm(new, axis=1) < LAKE_RADIUS)
    if wet >= GOAL:
        return None
    outcome = f"{apart(wet, GOAL, 1, '%')} of the synthetic samples in the lake"
    if len(real) > FEWEST:
        return outcome, (
            "A point is joined across the lake only if it lacks 5 neighbours on its "
            f"own side. Try just {FEWEST} points."
        )
    if radii.max() > 1.1 * KEEP_AWAY:
        hint = (
            f"Long segments lie mostly outside the lake. Bring all in to {KEEP_AWAY}."
        )
        return outcome, hint
    return outcome, (
        "Too few segments pass over the lake's middle. Try two tight groups of three, "
        "exactly opposite each other."
    )


EXERCISES: list[Exercise] = [
    Predict(
        name="count_segments",
        question="8 minority samples, k = 7",
        solution="""
            # With k = 7 each of 8 points is joined to all the others.
            # That counts every segment twice, once from each end.
            answer = 8 * 7 // 2
            check("count_segments", answer)
        """,
        hint="To how many others is each point joined? How many ends has a segment?",
        mistakes=[
            (56, "8 × 7 counts ab and ba as two segments."),
            (64, "A point is not its own neighbour, and ab is the same segment as ba."),
            (8, "Eight make only a rim. With k = 7 the diagonals are joined too."),
        ],
    ),
    Write(
        name="find_position",
        solution="""
            import numpy as np


            # λ is the distance from a to the new sample, as a share of the segment.
            # Dividing one coordinate would fail where a and b share that coordinate.
            def find_position(a, b, new):
                return np.linalg.norm(new - a) / np.linalg.norm(b - a)


            check("find_position", find_position)
        """,
        cases=lambda: [
            _on_segment([0, 0], [10, 10], 0.2),
            _on_segment([4, 1], [-2, 9], 0.75),
            _on_segment([3, 1], [3, 5], 0.25),
            _on_segment([5, 2], [1, 2], 0.9),
            _on_segment([0, 4], [4, 0], 0.25),
        ],
        in_space=[_on_segment([1, 2, 3], [1, 2, 8], 0.4)],
        hint="Compare two lengths with np.linalg.norm, and return one number.",
        mistakes=[
            (
                lambda a, b, new: np.linalg.norm(new - b) / np.linalg.norm(a - b),
                "You measured from b. λ is 0 at a and 1 at b.",
            ),
            (
                lambda a, b, new: np.linalg.norm(new - a),
                "That is a distance. Divide it by the length of the segment.",
            ),
            (
                lambda a, b, new: (new - a)[0] / (b - a)[0],
                "Where a and b have the same a0, you divide 0 by 0. Use lengths.",
            ),
        ],
    ),
    Choose(
        name="fill_the_middle",
        solution="""
            # Synthetic samples lie only on the neighbour graph, so it must change.
            # With k = 9 every pair is joined, and the long segments cross the middle.
            answer = "b"
            check("fill_the_middle", answer)
        """,
        wrong={
            "a": "More samples thicken the same segments. None crosses the middle.",
            "c": "A seed chooses places on the segments. The real points and k choose "
            "the segments.",
            "d": "With k = 1 only the shortest segments remain, and the holes grow.",
        },
    ),
    Fix(
        name="size_of_the_hole",
        solution="""
            from gicaps_edu.measures import centre_share, fill_hull
            from gicaps_edu.sampling import smote


            def size_of_the_hole(minorities):
                holes = []
                for real in minorities:
                    new, even = smote(real, 2000, seed=0).points, fill_hull(real, 2000)
                    # Keeping only the cases that agree finds a hole in any sampler.
                    holes.append(centre_share(real, even) - centre_share(real, new))
                return sum(holes) / len(holes)


            check("size_of_the_hole", size_of_the_hole)
        """,
        judge=_judge_hole,
        hint="The function must run on any list of minorities, and return one number.",
    ),
    Challenge(
        name="fill_the_lake",
        solution="""
            # Each point has only two neighbours on its own side. SMOTE needs five, so
            # three of its segments cross the lake, and half of each is over water.
            points = [[-2, -0.1], [-2, 0], [-2, 0.1], [2, -0.1], [2, 0], [2, 0.1]]
            check("fill_the_lake", points)
        """,
        judge=_judge_lake,
        hint="Give a list of points, such as [[3, 0], [0, 3], …].",
    ),
    Choose(
        name="judge_the_measure",
        solution="""
            # The controls give the measure a scale, and test it: if real samples do
            # not score lower than copies, then lower does not mean more realistic.
            answer = "d"
            check("judge_the_measure", answer)
        """,
        wrong={
            "a": "That makes the 0.4 more precise, but does not say that it is good.",
            "b": "A picked data set illustrates, and proves nothing.",
            "c": "That says which scores lower, but not whether lower is better.",
        },
    ),
]
