"""Exercises of lesson 4: projection, and the no man's land."""

import numpy as np
from numpy.typing import ArrayLike

from gicaps_edu._types import Points
from gicaps_edu.article import counts_for_land
from gicaps_edu.exercises.answers import Inputs, as_points
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Predict,
    Write,
)
from gicaps_edu.geometry import foot, point_at

A, B = np.array([0.0, 0]), np.array([10.0, 0])


def _triangle(*corners: ArrayLike) -> Inputs:
    return dict(zip("abt", np.array(corners, dtype=float), strict=True))


def _pt(a: Points, b: Points, t: Points) -> Points:
    return point_at(a, b, foot(a, b, t))


def _judge_disagreement(answer: ArrayLike) -> Fault:
    t = as_points(answer, (2,))
    u = foot(A, B, t)
    if not 0 < u < 1:
        return f"u = {u:.3g}", "t must project between a and b: try 0 < a0 < 10."
    if counts_for_land(A, B, t):
        return "t is an intruder", "Keep a0, and move t farther from a."
    return None


EXERCISES: list[Exercise] = [
    Choose(
        name="what_smote_sees",
        solution="""
            # SMOTE reads only the minority's rows. From the majority it takes one
            # number, its size, and that has not changed.
            answer = "a"
            check("what_smote_sees", answer)
        """,
        wrong={
            "b": "To keep away, SMOTE would have to look at the majority's rows.",
            "c": "SMOTE's neighbours are minority samples, and none of those moved.",
            "d": "Their number follows the classes' sizes, which are as they were.",
        },
    ),
    Predict(
        name="where_is_the_foot",
        question="a = (2, 1), b = (6, 1), t = (5, 7)",
        solution="""
            # at = (3, 6) and ab = (4, 0). The height of t plays no part.
            u = (3 * 4 + 6 * 0) / (4 * 4 + 0 * 0)
            check("where_is_the_foot", u)
        """,
        hint="Work out at = t − a and ab = b − a. Then divide at·ab by ab·ab.",
        mistakes=[
            (3, "That is the distance from a to pt. u is a fraction of |ab|."),
            (0.25, "That is the fraction from b. u is 0 at a, and 1 at b."),
            ([5, 1], "That is the point pt itself. What fraction of the way is it?"),
        ],
    ),
    Write(
        name="height",
        solution="""
            import numpy as np

            from gicaps_edu.geometry import foot, point_at


            # The projected point is the nearest place on the line, so measure to it.
            def height(a, b, t):
                pt = point_at(a, b, foot(a, b, t))
                return np.linalg.norm(t - pt)


            check("height", height)
        """,
        cases=lambda: [
            _triangle([0, 0], [4, 0], [1, 3]),
            _triangle([1, 1], [4, 5], [6, 1]),
            _triangle([1, 1], [4, 5], [-9, 2]),
        ],
        in_space=[_triangle([1, 0, 2], [3, 1, 0], [2, 5, 5])],
        hint="Find the projected point pt, and then np.linalg.norm(t - pt).",
        mistakes=[
            (
                lambda a, b, t: np.sum((t - _pt(a, b, t)) ** 2),
                "That is the squared distance. Take its square root.",
            ),
            (
                lambda a, b, t: t - _pt(a, b, t),
                "That is the vector from pt to t. Return its length.",
            ),
            (
                lambda a, b, t: np.linalg.norm(t - foot(a, b, t)),
                "`foot` gives the fraction u, not a point. point_at makes it one.",
            ),
            (
                lambda a, b, t: np.linalg.norm(t - foot(a, b, t) * (b - a)),
                "u · ab is a vector from a. Add a to it, to get the projected point.",
            ),
        ],
    ),
    Predict(
        name="land_length",
        question="a = (0, 0), b = (10, 0); V holds (−2, 1), (2, 1), (3, −2) and (6, 4)",
        solution="""
            # (−2, 1) is behind a, so it is no intruder. The others project at 2, 3
            # and 6, and the no man's land runs from the first to the last.
            answer = 6 - 2
            check("land_length", answer)
        """,
        hint="Which points project between a and b? Measure from the first such "
        "projected point to the last.",
        mistakes=[
            (8, "That counts (−2, 1), which projects behind a."),
            (6, "That is measured from a. Start at the first projected point."),
            (5, "That is from (2, 1) to (6, 4). Project them first."),
            (0.4, "That is a fraction of ab. Give the length."),
        ],
    ),
    Choose(
        name="beyond_v",
        solution="""
            # V holds the majority samples among a's five nearest neighbours. Here it is
            # empty, so the article never tests the crowd.
            answer = "c"
            check("beyond_v", answer)
        """,
        wrong={
            "a": "That is what we would want. But is the crowd in a's V?",
            "b": "Only samples in V can make a no man's land. Who is in V?",
            "d": "It starts where an intruder projects, never at a. Who is in V?",
        },
    ),
    Challenge(
        name="words_against_code",
        solution="""
            # Go far to the side. pt stays on the segment, but |at| outgrows |ab|.
            t = [5, 100]
            check("words_against_code", t)
        """,
        judge=_judge_disagreement,
        hint="Give one point, as [a0, a1].",
    ),
]
