"""One segment whose points can be dragged.

The browser does the geometry too, in `browser/geometry.js`, so it needs no kernel.
"""

from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget
from matplotlib.markers import MarkerStyle
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from gicaps_edu._types import Points
from gicaps_edu.experiments.segment import intruder_regions
from gicaps_edu.geometry import point_at, spread_evenly
from gicaps_edu.geometry.projection import EDGE
from gicaps_edu.plots.style import INK, LAND, LENS, ROLES, Role
from gicaps_edu.widgets.base import BROWSER, TEMPLATES, Live

__all__ = ["live_segment"]

SIZE = np.array([720, 440])  # of the plane on the screen, in pixels
MOST_OTHERS = 500
N_NEW = 12


def live_segment(
    a: ArrayLike, b: ArrayLike, others: ArrayLike, margin: float = 0.1
) -> AnyWidget:
    """`plot_segment`, with points that move by mouse, touch or keyboard.

    The widget's `points` (a, b, then the others) and `margin` follow the screen.
    """
    points = _as_points(a, b, others)
    if not 0 <= margin < 1:
        raise ValueError(f"margin must be at least 0 and below 1, not {margin}.")
    fixed = {"view": _view(points), "looks": _looks(), "rules": _rules()}
    return LiveSegment(points=points.tolist(), margin=margin, fixed=fixed)


class LiveSegment(Live, AnyWidget):
    """The browser and Python both may set `points` and `margin`."""

    _esm = "\n".join(
        (BROWSER / name).read_text(encoding="utf-8")
        for name in ("geometry.js", "segment.js")
    )
    _esm += "export default { render };\n"
    _css = BROWSER / "segment.css"

    points: Any = traitlets.List().tag(sync=True)
    margin = traitlets.Float().tag(sync=True)
    fixed = traitlets.Dict().tag(sync=True)

    def html(self) -> str:
        """The same figure, drawn by the same script."""
        state = self.get_state(["points", "margin", "fixed"])
        return TEMPLATES.get_template("segment.html").render(state=state)

    def arguments(self) -> dict[str, Any]:
        """Those of `live_segment`."""
        a, b, *others = self.points
        return {"a": a, "b": b, "others": others, "margin": self.margin}

    def _view_metadata(self) -> dict[str, Any]:
        """In Colab, anywidget names the custom widget manager here."""
        _, metadata = self._repr_mimebundle_() or ({}, {})
        return metadata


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


def _rules() -> dict[str, Any]:
    """What the browser's geometry takes from the package's."""
    lens = intruder_regions(np.zeros(2), np.array([1.0, 0.0]))["lens"]
    _, through = spread_evenly(np.ones(1), N_NEW, np.random.default_rng(0))
    return {"edge": EDGE, "lens": lens.tolist(), "through": through.tolist()}


def _view(points: Points) -> dict[str, Any]:
    """A window of equal aspect that holds the points and most of their first lens."""
    a, b = points[:2]
    # A whole lens is so tall that the segment would be too small to read.
    lens = intruder_regions(point_at(a, b, 0.15), point_at(a, b, 0.85))["lens"]
    shown = np.vstack([points, lens])
    centre = (shown.min(axis=0) + shown.max(axis=0)) / 2
    units_per_pixel = 1.15 * (np.ptp(shown, axis=0) / SIZE).max() or 1 / SIZE[1]
    low, high = centre + np.outer([-0.5, 0.5], SIZE * units_per_pixel)
    ticks = [
        MaxNLocator(pixels // 80, steps=[1, 2, 5, 10]).tick_values(first, last)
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
        "new": ROLES["gicaps"]._replace(label="Synthetic", size=70, edge=INK),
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
