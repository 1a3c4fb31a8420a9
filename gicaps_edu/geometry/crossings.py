"""The crossing rule: where the line between two close rows passes through a segment."""

import numpy as np

from gicaps_edu._types import Floats, Fractions, Points
from gicaps_edu.geometry.projection import (
    Land,
    dot,
    first_and_last,
    foot,
    point_at,
)

CLASSMATES = 5  # each intruder t1 is paired with this many nearest rows of its class
TOLERANCE = 0.1  # of |ab|, so that units do not matter
ZERO = 1e-9  # of |ab|: what rounding leaves of a true zero


def distance(p: Points, q: Points) -> Floats:
    """|pq|."""
    pq = q - p
    return np.sqrt(dot(pq, pq))


def distance_to_segment(t1: Points, t2: Points, point: Points) -> Floats:
    """How far a point is from the nearest place between t1 and t2."""
    with np.errstate(invalid="ignore"):  # a repeated row makes t1 = t2
        nearest = np.clip(np.nan_to_num(foot(t1, t2, point)), 0, 1)
    return distance(point, point_at(t1, t2, nearest))


def crossing(a: Points, b: Points, t1: Points, t2: Points) -> Fractions:
    """Where t1t2 crosses ab, or nearly does, as a fraction of ab; otherwise NaN."""
    u1, u2, length = foot(a, b, t1), foot(a, b, t2), distance(a, b)
    d1, d2 = distance(t1, point_at(a, b, u1)), distance(t2, point_at(a, b, u2))
    along_ab = d1 + d2 <= ZERO * length  # then t1 itself is the crossing
    u = np.where(along_ab, u1, u1 + (u2 - u1) * d1 / np.where(along_ab, 1, d1 + d2))
    miss = distance_to_segment(t1, t2, point_at(a, b, u)) / length
    return np.where((u > ZERO) & (u < 1 - ZERO) & (miss <= TOLERANCE + ZERO), u, np.nan)


def crossing_land(a: Points, b: Points, t1: Points, t2: Points) -> Land:
    """From the first crossing of the pairs (t1, t2) to the last, or NaN."""
    a, b = a[..., np.newaxis, :], b[..., np.newaxis, :]
    # The order matters only for a pair that lies along ab, where both feet count.
    both_ways = [crossing(a, b, t1, t2), crossing(a, b, t2, t1)]
    return first_and_last(np.concatenate(both_ways, axis=-1))
