"""Try a tile's rows on many segments at once, by one quick matrix product."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.geometry._search.blocks import BLOCK, Pairs, blocks
from gicaps_edu.geometry.projection import EDGE, Land, dot, squared_distance

CROWDED = 0.03  # with more of a tile within reach, it is quicker to try all of it
JOB_PAIRS = 2**23  # the most that a job may have to return


class Segments(NamedTuple):
    """Some segments, in the order of a. Both a and b are places in `ends`."""

    ends: Points
    a: Indices
    b: Indices
    ab_ab: Floats
    number: Indices  # each one's place among all segments

    def take(self, kept: Indices) -> Self:
        """These segments, and only their ends."""
        a, b = self.a.take(kept), self.b.take(kept)
        used = np.zeros(len(self.ends), dtype=bool)
        used[a] = used[b] = True
        ends, place = self.ends.compress(used, axis=0), used.cumsum() - 1
        return type(self)(ends, place[a], place[b], self.ab_ab[kept], self.number[kept])

    def near(self, t: Points) -> Self:
        """Those whose lens may reach the box around t: within |ab| of both ends."""
        features = t.T.copy()
        nearest = self.ends.clip(features.min(axis=1), features.max(axis=1))
        gap = squared_distance(self.ends, nearest)
        farther = np.maximum(gap.take(self.a), gap.take(self.b))
        return self.take(np.flatnonzero(farther < self.ab_ab * (1 + 1e-9)))


class Sieve:
    """`row_terms @ end_terms.T` is |t|² - 2 c·t + |c|², for each row t and end c.

    A row passes if |at|² and |bt|² are below `inside`, and if their difference, which
    grows along ab, is below `first` or above `last`. Rounding blurs the product,
    so all three limits are loosened by a bound on its error.
    """

    def __init__(
        self, rows: Indices, t: Points, segments: Segments, land: Land | None
    ) -> None:
        self.rows, self.segments = rows, segments
        ends, a, b, ab_ab, number = segments
        c, t = ends - t[len(t) // 2], t - t[len(t) // 2]  # small terms blur less
        cc, tt = dot(c, c), dot(t, t)
        roundings = 2 * t.shape[1] + 8
        size = roundings * (4 * np.maximum(cc.take(a), cc.take(b)) + ab_ab)
        dtype = np.float32 if _single_serves(size, ab_ab, tt) else np.float64
        blur = size * float(np.finfo(dtype).eps) + 2 * EDGE * ab_ab
        u_min, u_max = (u[number] for u in land) if land else (np.nan, np.nan)
        self.inside = (ab_ab + blur).astype(dtype)
        self.first = np.fmin((2 * u_min - 1) * ab_ab + 3 * blur, np.inf).astype(dtype)
        self.last = np.fmax((2 * u_max - 1) * ab_ab - 3 * blur, -np.inf).astype(dtype)
        self.end_terms = _columns(-2 * c, cc, 1, dtype)
        self.row_terms = _columns(t, 1, tt, dtype)
        self.reach = np.zeros(len(ends), dtype)  # of each end's longest segment as a
        np.maximum.at(self.reach, a, self.inside)

    def jobs(self) -> Iterator[Callable[[], Pairs]]:
        """The work in blocks of rows, by the quicker of two ways."""
        sample = self.row_terms[:: max(1, len(self.rows) // 32)]
        share = np.mean(sample @ self.end_terms.T < self.reach)
        way, share = (self._try_all, 1) if share > CROWDED else (self._try_near, share)
        n_tried = 2 ** int(share * len(self.inside)).bit_length()  # suits SIMD
        return (partial(way, s) for s in blocks(len(self.rows), n_tried, JOB_PAIRS))

    def _try_near(self, rows: slice) -> Pairs:
        """Find the few rows within reach of each a, and try them on a's segments."""
        ends, a, b, _, number = self.segments
        # A column for each end, listing the segments that leave it.
        rank = np.arange(len(a)) - np.searchsorted(a, a)
        leaving = np.zeros((rank.max() + 1, len(ends)), dtype=np.intp)
        inside = np.full(leaving.shape, -np.inf, dtype=self.inside.dtype)
        leaving[rank, a], inside[rank, a] = np.arange(len(a)), self.inside
        partner, terms, found = b.take(leaving), self.row_terms[rows], []
        size = max(BLOCK, 64 * len(ends))  # a product with fewer rows is slow
        for block in blocks(len(terms), max(len(ends), leaving.size // 16), size):
            squared = terms[block] @ self.end_terms.T
            hits = np.flatnonzero(squared < self.reach)
            row, end = np.divmod(hits, len(ends))
            at, bt = squared.take(hits), squared.take(partner.take(end, 1) + hits - end)
            in_lens = np.flatnonzero(np.maximum(at, bt) < inside.take(end, 1))
            rank, hit = np.divmod(in_lens, len(hits))
            s = leaving.take(rank * len(ends) + end.take(hit))
            kept = np.flatnonzero(self._widens(s, at.take(hit) - bt.take(in_lens)))
            found.append((s[kept], block.start + row[hit[kept]]))
        s, row = map(np.concatenate, zip(*found, strict=True))
        return number[s], self.rows[rows][row]

    def _try_all(self, rows: slice) -> Pairs:
        """Rule out most segments by the block's extremes; try all rows on the rest."""
        _, a, b, _, number = self.segments
        squared = self.end_terms @ self.row_terms[rows].T
        nearest, width = _extreme(squared, np.argmin), squared.shape[1]
        at, bt = nearest.take(a), nearest.take(b)
        earlier, later = at - self.inside < self.first, self.inside - bt > self.last
        live = np.flatnonzero((np.maximum(at, bt) < self.inside) & (earlier | later))
        low, high = np.full((2, len(a)), np.nan, squared.dtype)
        for s in (live[block] for block in blocks(len(live), 4 * width)):
            along = squared.take(a[s], axis=0)
            along -= squared.take(b[s], axis=0)
            low[s], high[s] = _extreme(along, np.argmin), _extreme(along, np.argmax)
        live = np.flatnonzero(earlier & (low < self.first) | later & (high > self.last))
        places = [live[:0]]
        for block in blocks(len(live), 4 * width):
            s = live[block]
            at, bt = squared.take(a[s], axis=0), squared.take(b[s], axis=0)
            in_lens = np.maximum(at, bt) < self.inside[s, np.newaxis]
            kept = in_lens & self._widens(s[:, np.newaxis], at - bt)
            places.append(block.start * width + np.flatnonzero(kept))
        i, row = np.divmod(np.concatenate(places), width)
        return number[live[i]], self.rows[rows][row]

    def _widens(self, s: Indices, along: NDArray) -> NDArray:
        return (along < self.first.take(s)) | (along > self.last.take(s))


def _extreme(x: NDArray, arg: Callable[..., Indices]) -> NDArray:
    """Each row's least or greatest value: on short rows, `argmin` outruns `min`."""
    return x.take(arg(x, axis=1) + np.arange(0, x.size, x.shape[1]))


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
