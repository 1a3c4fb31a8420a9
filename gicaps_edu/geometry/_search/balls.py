"""Which rows may lie in which balls, without a table of all rows against all balls.

This is a sieve: it may pass a row that is outside a ball, but never drops one inside.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.geometry._search.blocks import blocks
from gicaps_edu.geometry.projection import dot

CELL_BALLS = 160
CELL_VALUES = 2**20  # of its rows: 8 MB. It also bounds how many can pass the sieve.


class Cell(NamedTuple):
    """A few balls, and the rows that come near them."""

    balls: Indices
    rows: Indices
    ball_terms: NDArray[np.floating]
    row_terms: NDArray[np.floating]

    def sieve(self) -> tuple[Indices, Indices]:
        """How many rows each ball may hold, and their places in `rows`, in turn."""
        inside = np.empty((len(self.balls), len(self.rows)), dtype=bool)
        for block in blocks(len(self.rows), len(self.balls)):
            np.less(self.ball_terms @ self.row_terms[block].T, 0, out=inside[:, block])
        found = np.flatnonzero(inside)
        starts = np.arange(len(self.balls) + 1) * len(self.rows)
        counts = np.diff(np.searchsorted(found, starts))
        return counts, found - np.repeat(starts[:-1], counts)


def cells(
    centres: Points, radii: Floats, points: Points, rows: Indices
) -> Iterator[Cell]:
    """Cells such that each of `rows` meets every ball that holds it."""
    for balls, near in _regions(centres, radii, points, np.arange(len(radii)), rows):
        origin = _middle(centres[balls])
        for block in blocks(len(near), max(points.shape[1], 32), CELL_VALUES):
            t = points.take(near[block], axis=0)
            t -= origin
            ball_terms, row_terms = _terms(centres[balls] - origin, radii[balls], t)
            for few in blocks(len(balls), size=CELL_BALLS):
                yield Cell(balls[few], near[block], ball_terms[few], row_terms)


def _regions(
    centres: Points, radii: Floats, points: Points, balls: Indices, rows: Indices
) -> Iterator[tuple[Indices, Indices]]:
    """Halve the balls as a k-d tree does, and give each half the rows in its reach."""
    if len(balls) > CELL_BALLS:
        tenth = len(balls) // 10  # so that outliers do not choose the axis
        low, high = np.sort(centres[balls], axis=0)[[tenth, -1 - tenth]]
        axis = np.argmax(high - low)
        # In many dimensions balls are as wide as the data, and halving sheds no rows.
        if high[axis] - low[axis] > 1.5 * _middle(radii[balls]):
            values = points[:, axis][rows]
            for half in np.array_split(balls[np.argsort(centres[balls, axis])], 2):
                middle, reach = centres[half, axis], radii[half]
                low, high = (middle - reach).min(), (middle + reach).max()
                near = (values >= low) & (values <= high)
                yield from _regions(centres, radii, points, half, rows.compress(near))
            return
    yield balls, rows


def _middle(values: Floats) -> Floats:
    """A median. np.median's own overhead would be a tenth of the sampler's time."""
    return np.sort(values, axis=0)[len(values) // 2]


def _terms(c: Points, radii: Floats, t: Points) -> tuple[NDArray, NDArray]:
    """Two matrices whose product is |t|² - 2 c·t + |c|² - r², less a safe slack.

    That is negative where row t is in ball c. Single precision is twice as quick,
    and serves wherever the slack that it needs is small beside the balls.
    """
    cc, tt, rr = dot(c, c), dot(t, t), radii**2
    roundings = 4 * (c.shape[1] + 4)
    in_range = rr.min() > 1e-20 and max(cc.max(), tt.max(), rr.max()) < 1e30
    precise = np.mean(roundings * np.finfo(np.float32).eps * cc < 0.05 * rr) > 0.9
    dtype = np.float32 if in_range and precise else np.float64
    slack = roundings * float(np.finfo(dtype).eps)
    ball_terms = np.column_stack([-2 * c, np.ones(len(c)), cc - rr - slack * (cc + rr)])
    row_terms = np.empty((len(t), t.shape[1] + 2), dtype=dtype)
    row_terms[:, :-2], row_terms[:, -2], row_terms[:, -1] = t, tt * (1 - slack), 1
    return ball_terms.astype(dtype), row_terms
