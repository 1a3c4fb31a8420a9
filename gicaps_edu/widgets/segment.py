"""One segment whose points can be dragged.

The browser reports where the points are and draws what it is sent. All the geometry
is `gicaps_segment`'s.
"""

from pathlib import Path
from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget
from matplotlib.markers import MarkerStyle
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from gicaps_edu._types import Points
from gicaps_edu.experiments.segment import gicaps_segment
from gicaps_edu.plots.segment import describe
from gicaps_edu.plots.style import INK, LAND, LENS, ROLES, Role

__all__ = ["live_segment"]

SIZE = np.array([720, 380])  # of the plane on the screen, in pixels
MOST_OTHERS = 500


def live_segment(
    a: ArrayLike, b: ArrayLike, others: ArrayLike, margin: float = 0.1
) -> AnyWidget:
    """`plot_segment`, with points that move by mouse, touch or keyboard.

    The widget's `points` (a, b, then the others) and `margin` follow the screen.
    """
    points = _as_points(a, b, others)
    if not 0 <= margin < 1:
        raise ValueError(f"margin must be at least 0 and below 1, not {margin}.")
    return LiveSegment(
        points=points.tolist(), margin=margin, view=_view(points), looks=_looks()
    )


class LiveSegment(AnyWidget):
    """The browser sets `points` and `margin`, and is answered with `drawing`."""

    _esm = Path(__file__).with_suffix(".js")
    _css = Path(__file__).with_suffix(".css")

    points: Any = traitlets.List().tag(sync=True)
    margin = traitlets.Float().tag(sync=True)
    drawing = traitlets.Dict(read_only=True).tag(sync=True)
    view = traitlets.Dict().tag(sync=True)
    looks = traitlets.Dict().tag(sync=True)

    @traitlets.observe("points", "margin")
    def _redraw(self, _change: object) -> None:
        self.set_trait("drawing", _drawing(np.array(self.points), self.margin))


def _as_points(a: ArrayLike, b: ArrayLike, others: ArrayLike) -> Points:
    wanted = "a, b and each of others must be two finite numbers, such as [100, 250]."
    try:
        points = np.array([a, b, *np.asarray(others)], dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(wanted) from error
    if points.shape[1:] != (2,) or not np.isfinite(points).all():
        raise ValueError(wanted)
    if len(points) - 2 > MOST_OTHERS:
        raise ValueError(f"The live figure takes at most {MOST_OTHERS} other points.")
    return points


def _drawing(points: Points, margin: float) -> dict[str, Any]:
    try:
        segment = gicaps_segment(points[0], points[1], points[2:], margin)
    except ValueError as refusal:  # a lies on b
        return {"caption": str(refusal)}
    return {
        "caption": describe(segment),
        "lens": segment.region.tolist(),
        "intrudes": segment.intrudes.tolist(),
        "lines": segment.lines.tolist(),
        "feet": segment.feet.tolist(),
        "land": [] if np.isnan(segment.land).any() else segment.land_ends.tolist(),
        "new": segment.new.tolist(),
    }


def _view(points: Points) -> dict[str, Any]:
    """A window of equal aspect that holds the points and their first lens."""
    shown = np.vstack([points, *_drawing(points, margin=0).get("lens", [])])
    centre = (shown.min(axis=0) + shown.max(axis=0)) / 2
    units_per_pixel = 1.15 * (np.ptp(shown, axis=0) / SIZE).max() or 1 / SIZE[1]
    low, high = centre + np.outer([-0.5, 0.5], SIZE * units_per_pixel)
    ticks = [
        MaxNLocator(pixels // 55, steps=[1, 2, 5, 10]).tick_values(first, last)
        for first, last, pixels in zip(low, high, SIZE, strict=True)
    ]
    return {
        "size": SIZE.tolist(),
        "low": low.tolist(),
        "high": high.tolist(),
        "ticks": [np.asarray(values).tolist() for values in ticks],
        "step": float(ticks[1][1] - ticks[1][0]) / 10,  # of an arrow key
    }


def _looks() -> dict[str, Any]:
    """The colours and markers of `plot_segment`."""
    roles = {name: ROLES[name] for name in ("end", "intruder", "foot")} | {
        "majority": ROLES["majority"]._replace(size=90, edge=INK),
        "new": ROLES["gicaps"]._replace(label="New point", size=70, edge=INK),
    }
    markers = {name: _marker(role) for name, role in roles.items()}
    return {"markers": markers, "ink": INK, "land": LAND, "lens": LENS}


def _marker(role: Role) -> dict[str, Any]:
    marker, width = MarkerStyle(role.marker), 1.25 * np.sqrt(role.size)
    on_screen = marker.get_transform().frozen().scale(width, -width)  # type: ignore[attr-defined]
    outline = np.asarray(marker.get_path().to_polygons(on_screen)[0]).round(2)
    return {
        "label": role.label,
        "points": " ".join(f"{x},{y}" for x, y in outline),
        "fill": role.colour,
        "stroke": role.edge,
    }
