"""The article's example of projection: one point that counts, and one that does not."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from gicaps_edu._types import Points
from gicaps_edu.article.scenario import MINORITY_HIGH
from gicaps_edu.article.story import Scene
from gicaps_edu.geometry.projection import foot, point_at, squared_distance

READABLE_LENGTH = 170  # of ab, on axes from 0 to 500
MOST_ENDS = 25  # minority points to try, since every pair is tried


class ProjectionExample(NamedTuple):
    """Minority points a and b; t1 projects between them, and t2 behind a."""

    a: Points
    b: Points
    t1: Points
    t2: Points


def projection_example(scene: Scene) -> ProjectionExample:
    """Choose points that show both cases clearly, in the first two features."""
    unit = scene.unit[:2]
    ends = np.unique(scene.real[:, :2] / unit, axis=0)
    ends = ends[:: -(-len(ends) // MOST_ENDS)]
    majority = scene.majority[:, :2] / unit
    examples = [_nearest_to_ideal(a, b, majority) for a, b in permutations(ends, 2)]
    usable = list(filter(_shows_both_cases, examples))
    if not usable:
        raise ValueError("No segment has majority points both beside it and behind it.")
    everything = scene.X[:, :2] / unit
    limits = min(0, everything.min()), max(MINORITY_HIGH, everything.max())
    best = min(usable, key=lambda example: _awkwardness(example, *limits))
    return ProjectionExample(*np.array(best) * unit)


def _ideal(a: Points, b: Points) -> Points:
    """Where t1 and t2 would be easiest to see: on opposite sides of the line."""
    sideways = (b - a)[::-1] * [-1, 1]
    return point_at(a, b, np.array([0.55, -0.55])) + np.outer([0.45, -0.45], sideways)


def _nearest_to_ideal(a: Points, b: Points, majority: Points) -> ProjectionExample:
    t1, t2 = (majority[squared_distance(t, majority).argmin()] for t in _ideal(a, b))
    return ProjectionExample(a, b, t1, t2)


def _shows_both_cases(example: ProjectionExample) -> bool:
    a, b, t1, t2 = example
    return bool(foot(a, b, t2) < 0 < foot(a, b, t1) < 1)


def _awkwardness(
    example: ProjectionExample, low: float, high: float
) -> tuple[bool, float]:
    """A projection outside the data is worst; then distance from the ideal counts."""
    a, b, t1, t2 = example
    feet = point_at(a, b, foot(a, b, np.array([t1, t2])))
    outside = bool(feet.min() < low or feet.max() > high)
    misplaced = np.linalg.norm(_ideal(a, b) - [t1, t2])
    return outside, float(misplaced + abs(np.linalg.norm(b - a) - READABLE_LENGTH))
