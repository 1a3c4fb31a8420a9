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


# fmt: off
def grow_class(
    points: Points, in_class: Mask, n: int, rng: np.random.Generator,
    k_neighbors: int | None = 10, margin: float = 0.1, length_cap: float | None = 3.0,
    shares: Literal["length", "row"] = "length", find_lands: LandFinder = find_lands,
) -> Growth:
    """GICaPS for one class: its segments, and the places of n new points on them."""
    a, b = join_neighbours(points, in_class, k_neighbors)           # 1. segments
    u_min, u_max = find_lands(points, ~in_class, a, b)              # 2. intruders
    start, end = add_margin(u_min, u_max, margin)                   # 3. no man's land
    length = row_distances(points, a, b)
    if shares == "length":
        free = free_fraction(start, end)
        weights = segment_weights(length, free, length_cap)         # 4. weights
        segment, through = spread_evenly(weights, n, rng)           # 5. placement
        position = skip_land(through, start[segment], end[segment])
    else:
        capped = segment_weights(length, np.ones(len(a)), length_cap)
        segment, position = place_by_row(a, b, capped, (start, end), n, rng)
    return Growth(a, b, length, start, end, segment, position)
# fmt: on
