"""Cut the other classes' rows into tiles, each with the segments that come near it."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.geometry.projection import squared_distance

FEWEST_ROWS, MOST_ROWS = 256, 8192
FEWEST_PAIRS = 2**19  # of a row and a segment: a tile must repay setting it up


class Segments(NamedTuple):
    """Some segments, in the order of a. Both a and b are places in `ends`."""

    ends: Points
    a: Indices
    b: Indices
    ab_ab: Floats
    number: Indices  # each one's place among all segments

    def near(self, low: Points, high: Points) -> Self:
        """Those whose lens may reach a box: it lies within |ab| of both ends."""
        gap = squared_distance(self.ends, np.minimum(np.maximum(self.ends, low), high))
        farther = np.maximum(gap.take(self.a), gap.take(self.b))
        kept = np.flatnonzero(farther < self.ab_ab * (1 + 1e-9))
        if len(kept) == len(self.a):
            return self
        a, b = self.a.take(kept), self.b.take(kept)
        ab_ab, number = self.ab_ab.take(kept), self.number.take(kept)
        used = np.zeros(len(self.ends), dtype=bool)
        used[a] = used[b] = True
        place = used.cumsum() - 1
        ends = self.ends.compress(used, axis=0)
        return type(self)(ends, place.take(a), place.take(b), ab_ab, number)


def tiles(
    points: Points, rows: Indices, a: Indices, b: Indices, ab_ab: Floats
) -> Iterator[tuple[Indices, Segments]]:
    """Tiles of `rows`, such that each row meets every segment whose lens holds it."""
    order = np.argsort(a, kind="stable")
    ends, places = np.unique(np.append(a[order], b[order]), return_inverse=True)
    a, b = places.reshape(2, -1)
    everywhere = np.repeat([[-np.inf], [np.inf]], points.shape[1], axis=1)
    return _halve(
        points, rows, Segments(points[ends], a, b, ab_ab[order], order), everywhere
    )


def _halve(
    points: Points, rows: Indices, segments: Segments, box: Points
) -> Iterator[tuple[Indices, Segments]]:
    """Halve the rows as a k-d tree does. `box` holds their low and high corners."""
    if not len(segments.a) or not len(rows):
        return
    if len(rows) > FEWEST_ROWS and len(rows) * len(segments.a) > FEWEST_PAIRS:
        sample = np.sort(points.take(rows[:: len(rows) // 64], axis=0), axis=0)
        axis = (sample[-8] - sample[8]).argmax()  # outliers do not choose the axis
        values, middle = points[:, axis][rows], len(rows) // 2
        order = values.argpartition(middle)
        lower, upper = box.copy(), box.copy()
        lower[1, axis] = upper[0, axis] = values[order[middle]]
        below, above = segments.near(*lower), segments.near(*upper)
        # In many dimensions lenses are as wide as the data, and halving sheds few.
        sheds = len(below.a) + len(above.a) < 1.5 * len(segments.a)
        if sheds or len(rows) > MOST_ROWS:
            yield from _halve(points, rows.take(order[:middle]), below, lower)
            yield from _halve(points, rows.take(order[middle:]), above, upper)
            return
    yield rows, segments
