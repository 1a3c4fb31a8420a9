"""Distances from a tile's rows to segments' ends, by one quick matrix product."""

import numpy as np
from numpy.typing import NDArray

from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.geometry._search.tiles import Segments
from gicaps_edu.geometry.projection import EDGE, dot


class Tile:
    """`row_terms @ end_terms.T` is |t|² - 2 c·t + |c|², for each row t and end c.

    Rounding blurs that |ct|², but by less than `blur` near each segment. So a row may
    be in the lens if both ends are below `maybe`, and is if both are below `surely`.
    """

    def __init__(self, points: Points, rows: Indices, segments: Segments) -> None:
        self.rows, self.segments = rows, segments
        ends, a, b, ab_ab, _ = segments
        origin = points[rows[len(rows) // 2]]  # small terms blur less
        c, t = ends - origin, points.take(rows, axis=0) - origin
        cc, tt = dot(c, c), dot(t, t)
        roundings = 2 * points.shape[1] + 8
        size = roundings * (4 * np.maximum(cc.take(a), cc.take(b)) + ab_ab)
        dtype = np.float32 if _single_serves(size, ab_ab, tt) else np.float64
        blur = size * float(np.finfo(dtype).eps) + 2 * EDGE * ab_ab
        self.blur = blur.astype(dtype)
        self.maybe, self.surely = np.array([ab_ab + blur, ab_ab - blur], dtype)
        self.end_terms = _columns(-2 * c, cc, 1, dtype)
        self.row_terms = _columns(t, 1, tt, dtype)
        self.reach = np.zeros(len(ends), dtype)  # of each end's longest segment as a
        np.maximum.at(self.reach, a, self.maybe)

    def share_in_reach(self) -> float:
        """An estimate of how many pairs of a row and an end are within reach."""
        sample = self.row_terms[:: max(1, len(self.rows) // 32)]
        in_reach = sample @ self.end_terms.T < self.reach
        return np.count_nonzero(in_reach) / in_reach.size


def _single_serves(size: Floats, ab_ab: Floats, tt: Floats) -> bool:
    """Single precision is twice as quick. Is its blur small beside lenses and tile?"""
    if ab_ab.min() < 1e-20 or max(size.max(), tt.max()) > 1e30:
        return False
    sample = np.sort(tt[::8])
    detail = np.sqrt(ab_ab * np.minimum(ab_ab, sample[len(sample) // 2]))
    return bool(np.mean(size * np.finfo(np.float32).eps < 0.01 * detail) > 0.9)


def _columns(x: Points, y: Floats | int, z: Floats | int, dtype: type) -> NDArray:
    terms: NDArray = np.empty((len(x), x.shape[1] + 2), dtype, order="F")
    terms[:, :-2], terms[:, -2], terms[:, -1] = x, y, z
    return terms
