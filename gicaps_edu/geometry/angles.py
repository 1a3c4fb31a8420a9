"""Choose rows that point in different directions."""

import numpy as np

from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.geometry.neighbours import without_rounding
from gicaps_edu.geometry.projection import squared_distance

DECIMALS = 9  # cosines that agree this far are a tie


def directions(points: Points, centre: Points) -> Points:
    """Arrows of length 1 from the centre towards each point; zero at the centre."""
    arrows = points - centre
    lengths = np.linalg.norm(arrows, axis=-1, keepdims=True)
    return arrows / np.where(lengths > 0, lengths, 1)


def angular_spread(points: Points, centre: Points) -> float:
    """The widest angle between two points, seen from the centre, in radians.

    Hopping three times to the most opposite point needs no table of all pairs. It
    finds at least half of the widest angle, and usually nearly all of it.
    """
    arrows = directions(points, centre)
    arrows = arrows[arrows.any(axis=1)]
    if len(arrows) < 2:
        return 0.0
    current = arrows[0]
    for _ in range(3):
        cosines = np.round(arrows @ current, DECIMALS)
        current = arrows[cosines.argmin()]
    return float(np.arccos(cosines.min().clip(-1, 1)))


def quotas(spreads: Floats, sizes: Indices, total: int) -> Indices:
    """Share out exactly `total` rows: one a cluster, and the rest by spread."""
    quota = np.ones_like(sizes)
    while (left := total - quota.sum()) > 0:  # what a full cluster cannot take goes on
        room = sizes - quota
        weights = np.where(room > 0, spreads, 0)
        weights = weights if weights.any() else room
        edges = np.rint(left * np.cumsum(weights) / weights.sum()).astype(int)
        quota += np.minimum(np.diff(edges, prepend=0), room)
    return quota


def pick_by_angle(points: Points, n: int) -> Indices:
    """The most central row, then always the row at the widest angle to those kept."""
    centre = points.mean(axis=0)
    arrows = directions(points, centre)
    kept = [without_rounding(squared_distance(centre, points)).argmin()]
    cosine = np.full(len(points), -1.0)  # with the most similar kept direction
    gap = np.full(len(points), np.inf)  # |distance|² to the nearest kept row
    while len(kept) < n:
        cosine = np.maximum(cosine, np.round(arrows @ arrows[kept[-1]], DECIMALS))
        gap = np.minimum(gap, squared_distance(points[kept[-1]], points))
        cosine[kept[-1]] = np.inf  # no row is kept twice
        widest = np.flatnonzero(cosine == cosine.min())
        farthest = without_rounding(gap[widest]).argmax()  # breaks a tie
        kept.append(widest[farthest])
    return np.array(kept)
