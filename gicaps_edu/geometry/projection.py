"""Where a point falls along a segment, and the no man's land that intruders make.

Every function broadcasts: one segment or a million is the same call.
"""

import numpy as np

from gicaps_edu._types import Floats, Fractions, Mask, Points

Land = tuple[Fractions, Fractions]  # its start and its end; NaN where there is none

# Rounding must not decide a tie (as floats, 0.3 - 0.1 and 0.5 - 0.3 differ), so a
# point counts as inside the lens only if it is inside by more than this fraction.
EDGE = 1e-11


def dot(p: Points, q: Points) -> Floats:
    """The dot product p·q: multiply matching features, and add up."""
    return np.einsum("...f,...f->...", p, q)


def squared_distance(p: Points, q: Points) -> Floats:
    """|pq|², which orders distances as |pq| does and needs no square root."""
    pq = q - p
    return dot(pq, pq)


def point_at(a: Points, b: Points, u: Fractions | float) -> Points:
    """The point a fraction u of the way from a to b."""
    return a + np.expand_dims(u, -1) * (b - a)


def foot(a: Points, b: Points, t: Points) -> Fractions:
    """The fraction u of the way from a to b at which t projects on their line."""
    at, ab = t - a, b - a
    return dot(at, ab) / dot(ab, ab)


def in_lens(a: Points, b: Points, t: Points) -> Mask:
    """Is t nearer to both a and b than they are to each other?"""
    at, ab = t - a, b - a
    return near_both_ends(dot(at, at), dot(at, ab), dot(ab, ab))


def near_both_ends(at_at: Floats, at_ab: Floats, ab_ab: Floats) -> Mask:
    """The lens's two conditions, from the dot products at·at, at·ab and ab·ab."""
    at_at = at_at * (1 + EDGE)  # the lens's edge is outside
    near_a = at_at < ab_ab  # |at| < |ab|
    near_b = at_at / 2 < at_ab  # |bt| < |ab|, multiplied out
    return near_a & near_b


def first_and_last(u: Fractions) -> Land:
    """The smallest and the largest u along the last axis, ignoring NaN."""
    return (
        np.fmin.reduce(u, axis=-1, initial=np.nan),
        np.fmax.reduce(u, axis=-1, initial=np.nan),
    )


def no_mans_land(a: Points, b: Points, others: Points) -> Land:
    """From the first intruder's projection to the last one's; NaN if none intrudes."""
    a, b = a[..., np.newaxis, :], b[..., np.newaxis, :]  # each segment meets every row
    u = np.where(in_lens(a, b, others), foot(a, b, others), np.nan)
    return first_and_last(u)


def add_margin(u_min: Fractions, u_max: Fractions, margin: float) -> Land:
    """Widen no man's land by the fraction `margin` of the free piece on each side."""
    return u_min - margin * u_min, u_max + margin * (1 - u_max)
