"""Nearest rows, with ties broken by row order, and the segments that join them."""

import numpy as np

from gicaps_edu._types import Floats, Indices, Mask, Points
from gicaps_edu.geometry._search.blocks import blocks
from gicaps_edu.geometry._search.nearest import may_be_nearest
from gicaps_edu.geometry.projection import squared_distance

SMALLEST = 1e-130  # counts as zero, as -0.0 does: squares of differences would vanish
TIE_BITS = 36  # squared distances that agree in this many binary digits are a tie


def join_neighbours(
    points: Points, in_class: Mask, k: int | None
) -> tuple[Indices, Indices]:
    """Join each distinct row of a class to its k nearest, each pair once.

    In each pair (a, b), b is one of a's neighbours. `None` joins all pairs.
    """
    rows = np.flatnonzero(in_class)
    rows = rows[distinct_rows(points[rows])[0]]
    n = len(rows)
    if k is None or k >= n - 1:
        a, b = np.triu_indices(n, k=1)
        return rows[a], rows[b]
    a = np.repeat(np.arange(n), k)
    b = nearest_rows(points[rows], np.arange(n), k).ravel()
    _, first = np.unique(np.minimum(a, b) * n + np.maximum(a, b), return_index=True)
    return rows[a[first]], rows[b[first]]


def nearest_rows(points: Points, rows: Indices, k: int) -> Indices:
    """For each of `rows`, its k nearest other rows; of tied rows, the earliest."""
    k = min(k, len(points) - 1)
    nearest = np.empty((len(rows), k), dtype=np.intp)
    for asked, candidates in may_be_nearest(points, rows, k):
        own = rows[asked, np.newaxis]
        squared = without_rounding(squared_distance(points[own], points[candidates]))
        squared[candidates == own] = np.inf  # a row is not its own neighbour
        order = np.lexsort((candidates, squared))
        nearest[asked] = np.take_along_axis(candidates, order[:, :k], axis=1)
    return nearest


def distinct_rows(points: Points) -> tuple[Indices, Indices]:
    """Each distinct row's first position, in order; and which of them each row is."""
    rows = np.ascontiguousarray(np.where(np.abs(points) < SMALLEST, 0.0, points))
    as_bytes = rows.view(f"V{rows.itemsize * rows.shape[1]}").ravel()
    _, first, which = np.unique(as_bytes, return_index=True, return_inverse=True)
    in_order = np.sort(first)
    return in_order, np.searchsorted(in_order, first)[which]


def row_distances(points: Points, a: Indices, b: Indices) -> Floats:
    """|ab| for many pairs of row positions."""
    squared = np.empty(len(a))
    for s in blocks(len(a), points.shape[1]):
        squared[s] = squared_distance(points.take(a[s], 0), points.take(b[s], 0))
    return np.sqrt(squared)


def without_rounding(values: Floats) -> Floats:
    """Drop the last binary digits, which differ between machines, so that ties tie."""
    mantissa, exponent = np.frexp(values)
    return np.ldexp(np.rint(np.ldexp(mantissa, TIE_BITS)), exponent - TIE_BITS)
