"""Which rows are worth trying on which segments.

The search may pass a row that does not matter, but never drops one that does.
"""

from collections.abc import Callable, Iterator
from operator import call

import numpy as np

from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.geometry._search.blocks import Pairs, in_threads
from gicaps_edu.geometry._search.ends import MOST_NEAREST, near_ends
from gicaps_edu.geometry._search.nearest import first_copies
from gicaps_edu.geometry._search.sieve import Segments, Sieve
from gicaps_edu.geometry.projection import Land

TREE_FEATURES = 4  # with more, matrix products beat a k-d tree at this job
TILE_ROWS = 8192
SAMPLE_ENDS = 32 * 8 ** np.arange(9)


def may_intrude(
    points: Points,
    rows: Indices,
    a: Indices,
    b: Indices,
    ab_ab: Floats,
    land: Land | None,
) -> Iterator[Pairs]:
    """Pairs that hold every intruder; or, given a `land`, those that would widen it.

    The caller widens that land as the pairs arrive. Small random samples of the rows
    go first, so that most lands are nearly whole before the bulk is tried.
    """
    todo = np.arange(len(a))
    if land and points.shape[1] <= TREE_FEATURES and len(rows) > MOST_NEAREST:
        todo = yield from near_ends(points, rows, a, b)
    if not len(todo):
        return
    segments = Segments(points, a, b, ab_ab, np.arange(len(a)))
    segments = segments.take(todo[np.argsort(a[todo], kind="stable")])
    shuffled = np.random.default_rng(0).permutation(rows)
    for sample in np.split(shuffled, SAMPLE_ENDS[len(rows) / 8 > SAMPLE_ENDS]):
        yield from in_threads(call, _jobs(points, np.sort(sample), segments, land))


def _jobs(
    points: Points, rows: Indices, segments: Segments, land: Land | None
) -> Iterator[Callable[[], Pairs]]:
    for tile in _halves(points, rows):
        some = points[tile[:: 1 + len(tile) // 32]]
        if land and len(first_copies(some, 1)) < len(some):
            tile = tile[first_copies(points[tile], 1)]  # copies have the same foot
        t = points.take(tile, axis=0)
        near = segments.near(t)
        if len(near.a):
            yield from Sieve(tile, t, near, land).jobs()


def _halves(points: Points, rows: Indices) -> Iterator[Indices]:
    """Halve the rows as a k-d tree does, until they fit in a tile."""
    if len(rows) <= TILE_ROWS:
        yield rows
        return
    sample = np.sort(points[rows[:: len(rows) // 64]], axis=0)
    axis = (sample[-8] - sample[8]).argmax()  # outliers do not choose the axis
    order = points[:, axis][rows].argpartition(len(rows) // 2)
    for half in np.split(rows[order], [len(rows) // 2]):
        yield from _halves(points, half)
