"""The geometry of GICaPS: arrays in, arrays out."""

from gicaps_edu.geometry.projection import add_margin, foot, in_lens, point_at

__all__ = ["add_margin", "foot", "in_lens", "point_at"]
