"""The no man's lands of many segments in a large table.

Trying every row against every segment would be right, and slow. So a search says which
rows are worth trying, and `no_mans_land` or `crossing_land` decides.
"""

from collections.abc import Iterator

import numpy as np

from gicaps_edu._types import Indices, Mask, Points
from gicaps_edu.geometry._search.blocks import Pairs, blocks
from gicaps_edu.geometry._search.intruders import may_intrude
from gicaps_edu.geometry.crossings import CLASSMATES, crossing_land
from gicaps_edu.geometry.neighbours import nearest_rows, row_distances
from gicaps_edu.geometry.projection import Land, in_lens, no_mans_land

FEW_FEATURES = 12  # so few make a slow inner loop, and go outermost in memory


def find_lands(
    points: Points,
    is_other: Mask,
    a: Indices,
    b: Indices,
    m: int | None = None,
    classmates: Indices | None = None,
) -> Land:
    """The no man's land, before any margin, of each segment from row a to row b.

    With m, only rows among either end's m nearest count. With `classmates`, from
    `find_classmates`, the crossing rule applies.
    """
    u_min, u_max = np.full((2, len(a)), np.nan)
    if m is None:
        others, ab_ab = np.flatnonzero(is_other), row_distances(points, a, b) ** 2
        # Only the two outermost intruders count, but any may be part of a crossing.
        so_far = (u_min, u_max) if classmates is None else None
        pairs = may_intrude(points, others, a, b, ab_ab, so_far)
    else:
        pairs = _among_nearest(points, is_other, a, b, m)
    for segments, rows in pairs:
        for block in blocks(len(rows), 4 * points.shape[1]):
            s, t = segments[block], rows[block]
            A, B, T = (_take(points, row) for row in (a[s], b[s], t))
            if classmates is None:
                start, end = no_mans_land(A, B, T[:, np.newaxis])
            else:
                inside = in_lens(A, B, T)
                s, mates = s[inside], classmates[t[inside]]
                t2 = np.where(mates[..., np.newaxis] < 0, np.nan, points[mates])
                start, end = crossing_land(
                    A[inside], B[inside], T[inside, np.newaxis], t2
                )
            np.fmin.at(u_min, s, start)
            np.fmax.at(u_max, s, end)
    return u_min, u_max


def no_lands(points: Points, is_other: Mask, a: Indices, b: Indices) -> Land:
    """In place of `find_lands`: every segment is free."""
    return np.full(len(a), np.nan), np.full(len(a), np.nan)


def find_classmates(points: Points, classes: Indices) -> Indices:
    """Each row's nearest rows of its own class; -1 where the class has too few."""
    classmates = np.full((len(points), CLASSMATES), -1)
    for label in np.unique(classes):
        rows = np.flatnonzero(classes == label)
        nearest = nearest_rows(points[rows], np.arange(len(rows)), CLASSMATES)
        classmates[rows, : nearest.shape[1]] = rows[nearest]
    return classmates


def _among_nearest(
    points: Points, is_other: Mask, a: Indices, b: Indices, m: int
) -> Iterator[Pairs]:
    """Pairs (segment, row), for other classes' rows among an end's m nearest."""
    ends = np.union1d(a, b)
    nearest = nearest_rows(points, ends, m)
    for block in blocks(len(a), 2 * nearest.shape[1]):
        t = np.hstack([nearest[np.searchsorted(ends, end[block])] for end in (a, b)])
        segment, rank = np.nonzero(is_other[t])
        yield block.start + segment, t[segment, rank]


def _take(points: Points, rows: Indices) -> Points:
    taken = points.take(rows, axis=0)
    return np.asfortranarray(taken) if points.shape[1] <= FEW_FEATURES else taken
