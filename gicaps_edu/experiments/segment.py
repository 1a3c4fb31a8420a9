"""Everything that happens on one segment, worked out for a picture."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gicaps_edu._types import Floats, Fractions, Mask, Points
from gicaps_edu.article import Scene, counts_for_land, lay_points, recipe_table, space_v
from gicaps_edu.geometry import (
    add_margin,
    foot,
    in_lens,
    no_mans_land,
    point_at,
    skip_land,
    spread_evenly,
)
from gicaps_edu.geometry.crossings import crossing
from gicaps_edu.geometry.lands import find_classmates, find_lands

__all__ = ["crossing_segment", "gicaps_segment", "intruder_regions", "recipe_segment"]


class Segment(NamedTuple):
    """A segment, another class's rows around it, and what a method makes of them."""

    a: Points
    b: Points
    others: Points
    intrudes: Mask  # for each of `others`
    feet: Points  # of the intruders; by the crossing rule, the crossings
    lines: Points  # pairs of points: intruder and foot, or t1 and t2
    land: Fractions  # its start and end; NaN if there is none
    new: Points
    region: Points  # the outline of the lens, or of V
    method: str  # "recipe", "projection" or "crossing"

    @property
    def land_ends(self) -> Points:
        """The no man's land's start and end, as points."""
        return point_at(self.a, self.b, self.land)


def gicaps_segment(
    a: ArrayLike, b: ArrayLike, others: ArrayLike, margin: float = 0.1, n_new: int = 12
) -> Segment:
    """GICaPS on one segment in the plane: lens, no man's land and samples."""
    a, b, others = (np.asarray(points, dtype=float) for points in (a, b, others))
    if np.array_equal(a, b):
        raise ValueError("a and b are the same point, so there is no segment.")
    intrudes = in_lens(a, b, others)
    feet, lines = _dropped(a, b, others[intrudes])
    land = np.array(add_margin(*no_mans_land(a, b, others), margin))
    new, lens = _placed(a, b, land, n_new), intruder_regions(a, b)["lens"]
    return Segment(a, b, others, intrudes, feet, lines, land, new, lens, "projection")


def crossing_segment(
    a: ArrayLike, b: ArrayLike, others: ArrayLike, margin: float = 0.1, n_new: int = 12
) -> Segment:
    """The same as `gicaps_segment`, by the crossing rule."""
    base = gicaps_segment(a, b, others, margin, n_new)
    points = np.vstack([base.a, base.b, base.others])
    is_other = np.arange(len(points)) > 1
    mates = find_classmates(points, is_other.astype(np.intp))
    ends = np.array([0]), np.array([1])
    u_min, u_max = find_lands(points, is_other, *ends, classmates=mates)
    land = np.concatenate(add_margin(u_min, u_max, margin))
    intruders = np.flatnonzero(base.intrudes) + 2
    pairs = [(t1, t2) for t1 in intruders for t2 in mates[t1] if t2 >= 0]
    lines = points[np.array(pairs, dtype=int).reshape(-1, 2)]
    u = crossing(base.a, base.b, lines[:, 0], lines[:, 1])
    return base._replace(
        feet=point_at(base.a, base.b, u[~np.isnan(u)]),
        lines=lines[~np.isnan(u)],
        land=land,
        new=_placed(base.a, base.b, land, n_new),
        method="crossing",
    )


def recipe_segment(scene: Scene, a: int, b: int, k: int = 5, Nv: float = 0) -> Segment:
    """The article's GICaPS on the segment from row a to row b, with Nv samples."""
    X, y = scene.X, scene.y
    in_v = np.isin(np.arange(len(X)), space_v(X, y, a, k))
    intrudes = (in_v & counts_for_land(X[a], X[b], X))[y != y[a]]
    feet, lines = _dropped(X[a], X[b], scene.majority[intrudes])
    row = recipe_table(X, y, k=k).set_index(["a", "b"]).loc[(a, b)]
    land = row[["land_start", "land_end"]].to_numpy(dtype=float)
    reach = np.sort(np.linalg.norm(X - X[a], axis=1))[min(k, len(X) - 1)]
    V = X[a] + reach * _arc(0, 360)
    new = lay_points(X[a], X[b], Nv)
    return Segment(
        X[a], X[b], scene.majority, intrudes, feet, lines, land, new, V, "recipe"
    )


def intruder_regions(a: Points, b: Points) -> dict[str, Points]:
    """Where a point counts: by the article's prose, by its code, and by the lens."""
    along, across = b - a, (b - a)[::-1] * [-1, 1]
    outlines = {
        "prose": np.array([[0, -2], [1, -2], [1, 2], [0, 2]]),  # it has no end
        "code": _arc(-90, 90),
        "lens": np.vstack([_arc(-60, 60), _arc(120, 240) + np.array([1, 0])]),
    }
    return {name: a + shape @ [along, across] for name, shape in outlines.items()}


def _arc(first_degrees: float, last_degrees: float) -> Floats:
    angles = np.radians(np.linspace(first_degrees, last_degrees, 61))
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _dropped(a: Points, b: Points, t: Points) -> tuple[Points, Points]:
    feet = point_at(a, b, foot(a, b, t))
    return feet, np.stack([t, feet], axis=1)


def _placed(a: Points, b: Points, land: Fractions, n: int) -> Points:
    _, through = spread_evenly(np.ones(1), n, np.random.default_rng(0))
    return point_at(a, b, skip_land(through, *land))
