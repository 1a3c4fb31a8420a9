"""Share new points among segments, and place them outside no man's land."""

import numpy as np

from gicaps_edu._types import Floats, Fractions, Indices
from gicaps_edu.geometry.projection import Land

TINY = np.finfo(float).eps


def free_fraction(start: Fractions, end: Fractions) -> Fractions:
    """How much of a segment lies outside its no man's land."""
    return np.where(np.isnan(start), 1, start + (1 - end))


def segment_weights(
    length: Floats, free: Fractions, length_cap: float | None
) -> Floats:
    """The free length, where no segment counts as more than `length_cap` medians."""
    if length_cap is not None:
        length = np.minimum(length, length_cap * np.median(length))
    return free * length


def spread_evenly(
    weights: Floats, n: int, rng: np.random.Generator
) -> tuple[Indices, Fractions]:
    """Lay the weights end to end, and draw one place in each of n equal slices.

    Returns each place's segment, and how far through that segment's weight it is.
    """
    edges = np.append(0, np.cumsum(weights))
    places = (np.arange(n) + rng.random(n)) / n * edges[-1] * (1 - TINY)
    segment = np.searchsorted(edges, places, side="right") - 1
    return segment, (places - edges[segment]) / np.diff(edges)[segment]


def skip_land(through: Fractions, start: Fractions, end: Fractions) -> Fractions:
    """Walk the fraction `through` of the free length, jumping over no man's land."""
    walked = through * free_fraction(start, end)
    position = np.where(walked >= start, end + (walked - start) + TINY, walked)
    return np.clip(position, TINY**2, 1 - TINY / 2)  # never exactly on an end


def place_by_row(
    a: Indices, b: Indices, capped: Floats, land: Land, n: int, rng: np.random.Generator
) -> tuple[Indices, Fractions]:
    """Each row gets an equal share of n points, on the free pieces beside it."""
    start, end = land
    owner = np.append(a, b)  # each segment has a piece at a, and one at b
    reach = np.fmin(np.append(start, 1 - end), 0.5)  # to the land, or to the middle
    weights = equal_shares(owner, np.tile(capped, 2) * reach.clip(TINY**2), n, rng)
    order = np.argsort(owner, kind="stable")  # a row's pieces lie side by side
    piece, through = spread_evenly(weights[order], n, rng)
    at_b, segment = np.divmod(order[piece], len(a))
    walked = through * reach[order[piece]]
    return segment, np.where(at_b, 1 - walked, walked).clip(TINY**2, 1 - TINY / 2)


def equal_shares(
    owner: Indices, weights: Floats, n: int, rng: np.random.Generator
) -> Floats:
    """Scale the weights so that every owner's add up to the same part of n."""
    rows, owner = np.unique(owner, return_inverse=True)
    each, left_over = divmod(n, len(rows))
    share = each + (rng.permutation(len(rows)) < left_over)
    return weights / np.bincount(owner, weights)[owner] * share[owner]
