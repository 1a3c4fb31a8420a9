"""Exercises of lesson 7: coverage, the crossing rule, and many classes."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from gicaps_edu.exercises.answers import as_points
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Predict,
    Write,
)
from gicaps_edu.geometry import crossing, in_lens

A, B = np.array([0.0, 0, 0]), np.array([10.0, 0, 0])
LINE = np.array([[0.0, 0], [1, 0], [4, 0], [9, 0]])
PLANE = np.array([[0.0, 1], [7, 2], [3, 5], [6, 9], [1, 1]])
CLOUD = np.random.default_rng(0).integers(0, 9, size=(6, 3)).astype(float)


def _judge_triangle(answer: ArrayLike) -> Fault:
    corners = as_points(answer, (3, 3))
    following = np.roll(corners, 1, axis=0)
    if len(outside := corners[~in_lens(A, B, corners)]):
        return f"{outside[0].tolist()} is outside the lens", (
            "It must be less than 10 from a and from b. The lens is widest at a0 = 5, "
            "where it reaches 8.6 from ab."
        )
    # Seen along ab, every side must turn the same way around it.
    turns = np.cross(corners, following)[:, 0]
    if not (all(turns > 0) or all(turns < 0)):
        return "ab misses the triangle", "In a1 and a2, the three must surround (0, 0)."
    if crossings := np.isfinite(crossing(A, B, corners, following)).sum():
        return f"{crossings} crossing(s)", (
            "A side that comes within 1 of ab can cross it. Spread them out: evenly "
            "around ab, and each 3 or more from it."
        )
    return None


EXERCISES: list[Exercise] = [
    Write(
        name="worst_distance",
        solution="""
            import numpy as np


            # For each row take the nearest kept row, then the largest such distance.
            def worst_distance(rows, kept):
                return max(np.linalg.norm(kept - row, axis=1).min() for row in rows)


            check("worst_distance", worst_distance)
        """,
        cases=lambda: [
            {"rows": LINE, "kept": LINE[[0, 2]]},
            {"rows": PLANE, "kept": PLANE[:2]},
        ],
        in_space=[{"rows": CLOUD, "kept": CLOUD[:2]}],
        hint="Take the smallest distance for each row, then the largest of those.",
        mistakes=[
            (
                lambda rows, kept: cdist(rows, kept).max(),
                "That is the farthest kept row. Each row needs only its nearest.",
            ),
            (
                lambda rows, kept: 0,
                "That is always 0, like a kept row's distance from itself. Find the "
                "nearest kept row for each of `rows`, then the largest such distance.",
            ),
            (
                lambda rows, kept: cdist(rows, kept).min(axis=1).mean(),
                "That is the mean distance. The worst is the largest.",
            ),
        ],
    ),
    Choose(
        name="share_of_villagers",
        solution="""
            # Choosing by angle favours rows that differ from the rest. The kept rows
            # show where the class lies, and not how many live in each place.
            answer = "b"
            check("share_of_villagers", answer)
        """,
        wrong={
            "a": "Real rows can still be an unfair sample. Had a village row and a "
            "town row the same chance to be kept?",
            "c": "It is random undersampling that tends to lose a village. Choosing by "
            "angle seeks them out.",
            "d": "More seeds average out chance. This sampler leans the same way with "
            "every seed.",
        },
    ),
    Predict(
        name="where_they_cross",
        question="a = (0, 0), b = (10, 0), t1 = (2, 1), t2 = (6, −3)",
        solution="""
            # t1 is three times nearer to ab than t2: O is a quarter of the way to t2.
            u1, u2, d1, d2 = 0.2, 0.6, 1, 3
            u = u1 + (u2 - u1) * d1 / (d1 + d2)
            check("where_they_cross", u)
        """,
        hint="Read off u1, u2, d1 and d2, and put them in the formula.",
        mistakes=[
            (0.4, "That is midway between u1 and u2. But t1 is nearer to ab than t2."),
            (0.5, "Swapping d1 and d2 gives that. O is nearer to u1 than to u2."),
            (3, "That is O's distance from a. Give it as a fraction of |ab|."),
            (0, "d2 = −3 gives that. A distance is never negative: d2 is 3."),
        ],
    ),
    Predict(
        name="meet_in_the_middle",
        question="classes of 200, 80, 30, 20 and 10 rows; shrink_to(), then GICaPS",
        solution="""
            # Every class ends at the median size, 30.
            dropped = (200 - 30) + (80 - 30)
            generated = (30 - 20) + (30 - 10)
            check("meet_in_the_middle", (dropped, generated))
        """,
        hint="What is the median class's size? Larger classes shrink to it, and "
        "smaller ones grow to it. Give two totals: dropped, then generated.",
        mistakes=[
            (
                (144, 144),
                "That meets at the mean size, 68. shrink_to() takes the median.",
            ),
            ((220, 660), "The oversampler comes second. The largest class is then 30."),
            ((170, 30), "The class of 80 is above the median too."),
            ((30, 220), "Give the dropped rows first."),
        ],
    ),
    Choose(
        name="no_clear_winner",
        solution="""
            # The means differ little, beside the changes from one repeat to the next.
            # That shows no gain, and it does not prove that there is none.
            answer = "d"
            check("no_clear_winner", answer)
        """,
        wrong={
            "a": "Some method always has the highest mean. Is 0.01 much, when a new "
            "repeat moves a score by 0.08?",
            "b": "Finding no clear difference is not finding that there is none. "
            "A small gain could hide here.",
            "c": "That sets one method's best repeat against the other's worst. "
            "Compare them on the same folds.",
        },
    ),
    Challenge(
        name="slip_through",
        solution="""
            # Make the triangle wide, so that each side misses ab by over |ab| / 10.
            # In a room it takes a surface to block a line. The rule sees only lines.
            triangle = [[5, 6, 0], [5, -3, 5], [5, -3, -5]]
            check("slip_through", triangle)
        """,
        judge=_judge_triangle,
        hint="Give three points, each as [a0, a1, a2].",
    ),
]
