"""The rows that may shape each segment's land, found from blurred distances.

This is a sieve. It may pass a row that does not matter, but never drops one that does.
"""

from collections.abc import Callable, Iterator
from functools import partial
from operator import call
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.geometry._search.blocks import BLOCK, blocks, in_threads
from gicaps_edu.geometry._search.blurred import Tile
from gicaps_edu.geometry._search.nearest import first_copies
from gicaps_edu.geometry._search.tiles import tiles

CROWDED = 0.03  # with more of a tile within reach, it is quicker to try all of it
JOB_PAIRS = 2**22  # of a segment and a row: the most that a job may have to return
THREAD_FEATURES = 7  # with fewer, jobs are so small that threads only queue


class Found(NamedTuple):
    """Rows that may intrude, with their feet u - ½ ± blur, or NaN if in doubt."""

    segment: Indices
    row: Indices
    foot: NDArray
    blur: NDArray


def may_intrude(
    points: Points,
    rows: Indices,
    a: Indices,
    b: Indices,
    ab_ab: Floats,
    outermost: bool,
) -> Iterator[tuple[Indices, Indices]]:
    """Pairs (segment, row) that hold every intruder, or at least the outermost two."""
    first, last = np.full(len(a), np.inf), np.full(len(a), -np.inf)
    jobs = _jobs(points, rows, a, b, ab_ab, outermost)
    run = in_threads if points.shape[1] >= THREAD_FEATURES else map
    for segment, row, foot, blur in _in_batches(run(call, jobs)):
        if outermost:  # drop rows that are clearly between two sure intruders
            low, high = foot - blur, foot + blur
            np.fmin.at(first, segment, high)
            np.fmax.at(last, segment, low)
            between = (low > first.take(segment)) & (high < last.take(segment))
            segment, row = segment[~between], row[~between]
        yield segment, row


def _jobs(
    points: Points,
    rows: Indices,
    a: Indices,
    b: Indices,
    ab_ab: Floats,
    outermost: bool,
) -> Iterator[Callable[[], Found]]:
    for near, segments in tiles(points, rows, a, b, ab_ab):
        sample = points[near[:: 1 + len(near) // 32]]
        if outermost and len(first_copies(sample, 1)) < len(sample):
            near = near[first_copies(points[near], 1)]  # copies have the same foot
        tile = Tile(points, near, segments)
        share = tile.share_in_reach()
        if share > CROWDED:
            for block in blocks(len(near), len(segments.a), JOB_PAIRS):
                yield partial(_try_all, tile, block, outermost)
        else:
            for block in blocks(len(near), int(share * len(segments.a)), JOB_PAIRS):
                yield partial(_try_within_reach, tile, block)


def _try_within_reach(tile: Tile, rows: slice) -> Found:
    """Find the few rows within reach of each a, and try them on a's segments."""
    ends, a, b, _, _ = tile.segments
    # A column for each end, listing the segments that leave it.
    rank = np.arange(len(a)) - np.searchsorted(a, a)
    leaving = np.zeros((rank.max() + 1, len(ends)), dtype=np.intp)
    maybe = np.full(leaving.shape, -np.inf, dtype=tile.maybe.dtype)
    leaving[rank, a], maybe[rank, a] = np.arange(len(a)), tile.maybe
    partner, terms, found = b.take(leaving), tile.row_terms[rows], []
    size = max(BLOCK, 64 * len(ends))  # a product with fewer rows is slow
    for block in blocks(len(terms), max(len(ends), leaving.size // 16), size):
        squared = terms[block] @ tile.end_terms.T
        hits = (squared < tile.reach).ravel().nonzero()[0]
        row, end = np.divmod(hits, len(ends))
        at, bt = squared.take(hits), squared.take(partner.take(end, 1) + (hits - end))
        kept = (np.maximum(at, bt) < maybe.take(end, 1)).ravel().nonzero()[0]
        rank, hit = np.divmod(kept, len(hits))
        segment = leaving.take(rank * len(ends) + end.take(hit))
        found.append(
            (segment, block.start + row.take(hit), at.take(hit), bt.take(kept))
        )
    return _feet(tile, rows, *map(np.concatenate, zip(*found, strict=True)))


def _try_all(tile: Tile, rows: slice, outermost: bool) -> Found:
    """Try every row on every segment, and keep only what may be outermost here."""
    _, a, b, _, _ = tile.segments
    squared = tile.end_terms @ tile.row_terms[rows].T
    nearest, width = squared.min(axis=1), squared.shape[1]
    live = np.flatnonzero(np.maximum(nearest[a], nearest[b]) < tile.maybe)
    places = [live[:0]]
    for block in blocks(len(live), 2 * width):
        s = live[block]
        at, bt = squared.take(a[s], axis=0), squared.take(b[s], axis=0)
        farther = np.maximum(at, bt)
        kept = farther < tile.maybe[s, None]
        if outermost:
            along = np.subtract(at, bt, out=at)  # grows with the foot
            doubt = np.greater_equal(farther, tile.surely[s, None], out=farther)
            doubt *= np.finfo(doubt.dtype).max / 2  # so that only sure rows can win
            first = np.add(along, doubt, out=bt).min(axis=1) + 4 * tile.blur[s]
            last = np.subtract(along, doubt, out=bt).max(axis=1) - 4 * tile.blur[s]
            kept &= (along <= first[:, None]) | (along >= last[:, None])
        places.append(block.start * width + kept.ravel().nonzero()[0])
    s, row = np.divmod(np.concatenate(places), width)
    s = live[s]
    return _feet(tile, rows, s, row, squared[a[s], row], squared[b[s], row])


def _feet(
    tile: Tile, rows: slice, s: Indices, row: Indices, at: NDArray, bt: NDArray
) -> Found:
    """By the law of cosines, from |at|² and |bt|²."""
    ab_ab = tile.segments.ab_ab.take(s)
    foot = (at - bt) / (2 * ab_ab)
    foot[np.maximum(at, bt) >= tile.surely.take(s)] = np.nan
    blur = tile.blur.take(s) / ab_ab
    return Found(tile.segments.number.take(s), tile.rows[rows].take(row), foot, blur)


def _in_batches(results: Iterator[Found]) -> Iterator[Found]:
    """Join small results, since each batch passes on two rows or so of a segment."""
    batch, size = [], 0
    for found in results:
        batch.append(found)
        if (size := size + len(found.row)) > BLOCK:
            yield Found(*map(np.concatenate, zip(*batch, strict=True)))
            batch, size = [], 0
    if size:
        yield Found(*map(np.concatenate, zip(*batch, strict=True)))
