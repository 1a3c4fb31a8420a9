"""The geometry of GICaPS: arrays in, arrays out."""

from gicaps_edu.geometry.angles import pick_by_angle
from gicaps_edu.geometry.crossings import crossing
from gicaps_edu.geometry.method import grow_class
from gicaps_edu.geometry.placement import (
    place_by_row,
    segment_weights,
    skip_land,
    spread_evenly,
)
from gicaps_edu.geometry.projection import (
    add_margin,
    dot,
    foot,
    in_lens,
    near_both_ends,
    no_mans_land,
    point_at,
)

__all__ = [
    "add_margin",
    "crossing",
    "dot",
    "foot",
    "grow_class",
    "in_lens",
    "near_both_ends",
    "no_mans_land",
    "pick_by_angle",
    "place_by_row",
    "point_at",
    "segment_weights",
    "skip_land",
    "spread_evenly",
]
