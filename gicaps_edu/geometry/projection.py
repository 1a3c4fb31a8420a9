"""Where a point falls along a segment, and the no man's land that intruders make.

Every function broadcasts: one segment or a million is the same call.
"""

import numpy as np

from gicaps_edu._types import Floats, Fractions, Mask, Points

# A point this close to the lens's edge, relative to |ab|², counts as on it. Rounding
# must not decide a tie: 0.3 - 0.1 and 0.5 - 0.3 differ as floats.
EDGE = 1e-9


def squared_distance(p: Points, q: Points) -> Floats:
    """|pq|², which orders distances as |pq| does and needs no square root."""
    pq = q - p
    return np.vecdot(pq, pq)


def point_at(a: Points, b: Points, u: Fractions | float) -> Points:
    """The point a fraction u of the way from a to b."""
    return a + np.expand_dims(u, -1) * (b - a)


def foot(a: Points, b: Points, t: Points) -> Fractions:
    """The fraction u of the way from a to b at which t projects on their line."""
    at, ab = t - a, b - a
    return np.vecdot(at, ab) / np.vecdot(ab, ab)


def in_lens(a: Points, b: Points, t: Points) -> Mask:
    """Is t nearer to both a and b than they are to each other?"""
    limit = squared_distance(a, b) * (1 - EDGE)
    return (squared_distance(a, t) < limit) & (squared_distance(b, t) < limit)


def add_margin(
    u_min: Fractions, u_max: Fractions, margin: float
) -> tuple[Fractions, Fractions]:
    """Widen a land by the fraction `margin` of the free piece on each side."""
    return (1 - margin) * u_min, 1 - (1 - margin) * (1 - u_max)
