"""The geometry of GICaPS: arrays in, arrays out."""

from gicaps_edu.geometry.angles import angular_spread, pick_by_angle
from gicaps_edu.geometry.crossings import crossing
from gicaps_edu.geometry.placement import (
    free_fraction,
    segment_weights,
    skip_land,
    spread_evenly,
)
from gicaps_edu.geometry.projection import (
    add_margin,
    dot,
    foot,
    in_lens,
    no_mans_land,
    point_at,
)

__all__ = [
    "add_margin",
    "angular_spread",
    "crossing",
    "dot",
    "foot",
    "free_fraction",
    "in_lens",
    "no_mans_land",
    "pick_by_angle",
    "point_at",
    "segment_weights",
    "skip_land",
    "spread_evenly",
]
