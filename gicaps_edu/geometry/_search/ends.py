"""In few dimensions, the outermost intruders are among the rows nearest to the ends.

A lens narrows towards its ends: an intruder t has |at|² < 2 at·ab. So once one is
known, only rows that near to a can have an earlier foot. The same holds for b.
"""

from collections.abc import Generator
from functools import partial

import numpy as np
from scipy.spatial import KDTree

from gicaps_edu._types import Indices, Points
from gicaps_edu.geometry._search.blocks import BLOCK, Pairs, blocks, in_threads

MOST_NEAREST = 1024  # where an end needs more, tiles are cheaper


def near_ends(
    points: Points, rows: Indices, a: Indices, b: Indices
) -> Generator[Pairs, None, Indices]:
    """Pairs that hold the outermost intruders. Returns the segments left unsettled."""
    tree = KDTree(points.take(rows, axis=0), leafsize=32, balanced_tree=False)
    unsettled = np.zeros(len(a), dtype=bool)
    a, b = np.append(a, b), np.append(b, a)  # each segment in both directions
    order = np.argsort(points[a, 0])  # the tree is quicker when queries lie close
    jobs = (order[block] for block in blocks(len(a), 32))
    for s, row, left in in_threads(partial(_earliest, tree, points, a, b), jobs):
        unsettled[left % len(unsettled)] = True
        yield s % len(unsettled), rows[row]
    return np.flatnonzero(unsettled)


def _earliest(
    tree: KDTree, points: Points, a: Indices, b: Indices, s: Indices
) -> tuple[Indices, Indices, Indices]:
    """For the segments s, go outwards from a until no row can have an earlier foot."""
    ab = (points.take(b[s], axis=0) - points.take(a[s], axis=0)).T.copy()
    ab_ab, best = (ab**2).sum(axis=0), np.full(len(s), np.inf)
    found, k = [], 16
    while 0 < len(s) * k <= 2 * BLOCK and k <= MOST_NEAREST:
        ends, end = np.unique(a[s], return_inverse=True)
        distance, nearest = tree.query(points[ends], k)
        arrows = (tree.data.take(nearest, axis=0) - points[ends, np.newaxis]).T
        for ranks in np.split(np.arange(k), [k // 4, k // 2]):
            at_at = (distance.T[ranks] ** 2).take(end, axis=1)
            along = 2 * np.einsum("frs,fs->rs", arrows[:, ranks].take(end, axis=2), ab)
            depth = np.minimum(along, ab_ab) - at_at  # above 0 inside the lens
            blur = 1e-9 * ab_ab
            best = np.minimum(best, np.where(depth > blur, along, np.inf).min(axis=0))
            kept = (depth > -blur) & (along < best + blur)
            rank, i = np.divmod(np.flatnonzero(kept), len(s))
            found.append((s[i], nearest[end[i], ranks[rank]]))
            go_on = np.flatnonzero(at_at[-1] < np.minimum(best, ab_ab) + 2 * blur)
            s, end, ab_ab, best = s[go_on], end[go_on], ab_ab[go_on], best[go_on]
            ab = ab.take(go_on, axis=1)
        k *= 4
    segment, row = map(np.concatenate, zip(*found, strict=True))
    return segment, row, s
