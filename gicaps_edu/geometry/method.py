"""GICaPS's five steps, joined. The sampler runs this for each class that grows."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from gicaps_edu._types import Floats, Fractions, Indices, Mask, Points
from gicaps_edu.geometry.lands import find_lands
from gicaps_edu.geometry.neighbours import join_neighbours, row_distances
from gicaps_edu.geometry.placement import (
    free_fraction,
    place_by_row,
    segment_weights,
    skip_land,
    spread_evenly,
)
from gicaps_edu.geometry.projection import Land, add_margin

LandFinder = Callable[[Points, Mask, Indices, Indices], Land]


class Growth(NamedTuple):
    """A class's segments, from row a to row b; then each new point's place on them."""

    a: Indices
    b: Indices
    length: Floats
    land_start: Fractions
    land_end: Fractions
    segment: Indices
    position: Fractions


def grow_class(
    points: Points,
    in_class: Mask,
    n: int,
    rng: np.random.Generator,
    k_neighbors: int | None = 10,
    margin: float = 0.1,
    length_cap: float | None = 3.0,
    shares: Literal["length", "row"] = "length",
    find_lands: LandFinder = find_lands,
) -> Growth:
    """GICaPS for one class: segments, and n new places on them."""
    # 1. Segments
    a, b = join_neighbours(points, in_class, k_neighbors)
    length = row_distances(points, a, b)
    # 2. Intruders
    u_min, u_max = find_lands(points, ~in_class, a, b)
    # 3. No man's land
    start, end = land = add_margin(u_min, u_max, margin)
    if shares == "length":
        # 4. Weights
        free = free_fraction(start, end)
        weights = segment_weights(length, free, length_cap)
        # 5. Placement
        segment, through = spread_evenly(weights, n, rng)
        position = skip_land(through, start[segment], end[segment])
    else:
        capped = segment_weights(length, np.ones(len(a)), length_cap)
        segment, position = place_by_row(a, b, capped, land, n, rng)
    return Growth(a, b, length, start, end, segment, position)
