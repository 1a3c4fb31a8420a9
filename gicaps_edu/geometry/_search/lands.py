"""The lands of many segments in a large table.

Trying every row against every segment would be right, and slow. This module only
narrows down which rows to try: `no_mans_land` and `crossing_land` still decide.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from gicaps_edu._types import Floats, Indices, Mask, Points
from gicaps_edu.geometry._search.balls import Cell, cells
from gicaps_edu.geometry._search.blocks import blocks, in_threads
from gicaps_edu.geometry.crossings import CLASSMATES, crossing_land
from gicaps_edu.geometry.neighbours import nearest_rows, row_distances
from gicaps_edu.geometry.projection import (
    Land,
    dot,
    first_and_last,
    in_lens,
    near_both_ends,
    no_mans_land,
)

STAR = 10  # segments that leave one row are tried together, up to this many
BATCH = 96  # against this many rows at a time
FEW_FEATURES = 12  # so few make a slow inner loop, and go outermost in memory

# Row positions a (n), b (n × segments) and t (n × rows) → lands (n × segments)
Rule = Callable[[Indices, Indices, Indices], Land]
# Some segments, and the land that some of the rows make on them
Piece = tuple[Indices, Land]


def find_lands(
    points: Points,
    is_other: Mask,
    a: Indices,
    b: Indices,
    m: int | None = None,
    classmates: Indices | None = None,
) -> Land:
    """The land, before any margin, of each segment from row a to row b.

    With `classmates`, from `find_classmates`, the crossing rule applies.
    """
    rule: Rule = partial(_by_projection, points)
    if classmates is not None:
        rule = partial(_by_crossing, points, classmates)
    if m is None:
        pieces = _from_all_rows(rule, points, is_other, a, b)
    else:
        pieces = _from_nearest_rows(rule, points, is_other, a, b, m)
    u_min, u_max = np.full((2, len(a)), np.nan)
    for segments, (start, end) in pieces:
        np.fmin.at(u_min, segments.ravel(), start.ravel())
        np.fmax.at(u_max, segments.ravel(), end.ravel())
    return u_min, u_max


def find_classmates(points: Points, classes: Indices) -> Indices:
    """Each row's nearest rows of its own class; -1 where the class has too few."""
    classmates = np.full((len(points), CLASSMATES), -1)
    for label in np.unique(classes):
        rows = np.flatnonzero(classes == label)
        nearest = nearest_rows(points[rows], np.arange(len(rows)), CLASSMATES)
        classmates[rows, : nearest.shape[1]] = rows[nearest]
    return classmates


def _from_all_rows(
    rule: Rule, points: Points, is_other: Mask, a: Indices, b: Indices
) -> Iterator[Piece]:
    """Every intruder on a star of segments is within the longest of them from a."""
    length = row_distances(points, a, b)
    stars, sizes = _stars(a, length)

    def lands_in(cell: Cell) -> Piece:
        ball, t = _batches(*cell.sieve())
        star = cell.balls[ball]
        # Stars of like size go together, so that few repeated segments are tried.
        order = np.argsort(sizes[star])
        star, t = star[order], cell.rows.take(t[order])
        start, end = np.full((2, *stars[star].shape), np.nan)
        for s in blocks(len(t), BATCH * max(STAR, points.shape[1] // 2)):
            width = sizes[star[s]].max()
            segments = stars[star[s], :width]
            land = rule(a[segments[:, 0]], b[segments], t[s])
            start[s, :width], end[s, :width] = land
        return stars[star], (start, end)

    longest, others = stars[:, 0], np.flatnonzero(is_other)
    return in_threads(
        lands_in, cells(points[a[longest]], length[longest], points, others)
    )


def _from_nearest_rows(
    rule: Rule, points: Points, is_other: Mask, a: Indices, b: Indices, m: int
) -> Iterator[Piece]:
    ends = np.union1d(a, b)
    nearest = nearest_rows(points, ends, m)
    segments = np.arange(len(a))[:, None]
    for s in blocks(len(a), 2 * nearest.shape[1] * points.shape[1]):
        t = np.hstack([nearest[np.searchsorted(ends, end[s])] for end in (a, b)])
        # a never intrudes on ab, so it can stand in for the rows of its own class.
        yield segments[s], rule(a[s], b[s, None], np.where(is_other[t], t, a[s, None]))


def _stars(a: Indices, length: Floats) -> tuple[Indices, Indices]:
    """Segments that share their a, longest first, the last repeated; and how many."""
    order = np.lexsort((-length, a))
    rank = np.arange(len(a)) - np.searchsorted(a[order], a[order])
    first = np.flatnonzero(rank % STAR == 0)
    sizes = np.diff(first, append=len(a))
    places = np.minimum(np.arange(sizes.max()), sizes[:, None] - 1)
    return order[first[:, None] + places], sizes


def _batches(counts: Indices, found: Indices) -> tuple[Indices, Indices]:
    """Cut each ball's rows into equal batches: the ball of each batch, and its rows.

    A ball's last batch runs on into the next ball's rows. Trying those does no harm.
    """
    n_batches = -(-counts // BATCH)
    ball = np.repeat(np.arange(len(counts)), n_batches)
    number = np.arange(len(ball)) - (n_batches.cumsum() - n_batches)[ball]
    start = (counts.cumsum() - counts)[ball] + number * BATCH
    return ball, found.take(start[:, None] + np.arange(BATCH), mode="clip")


def _by_projection(points: Points, a: Indices, b: Indices, t: Indices) -> Land:
    """Only the first and the last intruder shape a land, so pick those out first."""
    A, B = points.take(a[:, None], axis=0), points.take(b, axis=0)
    at, ab = _gather(points, t), B - A
    at -= A
    at_ab = ab @ at.swapaxes(1, 2)  # grows with the foot, and is positive in the lens
    at_ab *= near_both_ends(dot(at, at)[:, None], at_ab, dot(ab, ab)[..., None])
    last = at_ab.argmax(axis=-1)
    # Positive floats are in the order of their bits, and minus 1 sends 0 to the top.
    bits = at_ab.view(np.uint64)
    bits -= 1
    first = bits.argmin(axis=-1)
    batch = np.arange(len(t))[:, None]
    outermost = points.take([t[batch, first], t[batch, last]], axis=0)
    ends_and_rows = [A, B, np.moveaxis(outermost, 0, -2)]
    if points.shape[1] <= FEW_FEATURES:
        ends_and_rows = [np.asfortranarray(array) for array in ends_and_rows]
    return no_mans_land(*ends_and_rows)


def _by_crossing(
    points: Points, classmates: Indices, a: Indices, b: Indices, t: Indices
) -> Land:
    intrudes = in_lens(
        points[a, None, None], points[b][:, :, None], _gather(points, t)[:, None]
    )
    start, end = np.full((2, *intrudes.shape), np.nan)
    intruders = np.argwhere(intrudes)
    for block in blocks(len(intruders), CLASSMATES * points.shape[1]):
        star, segment, row = where = tuple(intruders[block].T)
        t1, mates = points[t[star, row], None], classmates[t[star, row]]
        t2 = np.where(mates[..., None] < 0, np.nan, points[mates])
        ends = points[a[star]], points[b[star, segment]]
        start[where], end[where] = crossing_land(*ends, t1, t2)
    return first_and_last(start)[0], first_and_last(end)[1]


def _gather(points: Points, rows: Indices) -> Points:
    """points[rows], laid out in memory so that NumPy's inner loops are long."""
    gathered = points.take(rows, axis=0)
    if points.shape[1] > FEW_FEATURES:
        return gathered
    return np.ascontiguousarray(gathered.swapaxes(1, 2)).swapaxes(1, 2)
