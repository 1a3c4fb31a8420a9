"""The article's example of projection."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from gicaps_edu._types import Floats, Points
from gicaps_edu.article import Scene
from gicaps_edu.article.example import ProjectionExample
from gicaps_edu.geometry import foot, point_at
from gicaps_edu.plots.diagrams import arrow, join, name
from gicaps_edu.plots.layout import fit_height
from gicaps_edu.plots.scenes import TALLEST, finish, frame_scene, new_panels, titled
from gicaps_edu.plots.style import (
    FAINT,
    FEATURES,
    INK,
    LAND,
    Picture,
    frame,
    in_view,
    legend_below,
    scatter,
    styled,
)

__all__ = ["plot_projection_feet", "plot_projection_points"]

NAME_DISTANCE = 24  # from a point to its name, in typographic points
ON_WHITE = {"facecolor": "white", "edgecolor": "none", "alpha": 0.5, "pad": 0}


@styled
def plot_projection_points(scene: Scene, example: ProjectionExample) -> Picture:
    """The data, with a, b, t1 and t2 marked."""
    picture = new_panels(
        titled("Which of t1 and t2 is between a and b?", scene.picked),
        "Both classes, with two minority samples a and b joined by a segment and two "
        "majority samples t1 and t2 marked.",
        n_panels=1,
    )
    ax, unit = picture.axes[0], scene.unit[:2]
    shown = _around(example, unit)
    if _width(scene.X[:, :2] / unit) < 3 * _width(shown / unit):
        frame_scene(ax, scene, scene.X, shown)
    else:  # among all the data, the four points would be one spot
        frame(ax, shown, 0.6 * _width(shown / unit), scene.features, unit)
    scatter(ax, in_view(ax, scene.majority), "majority")
    scatter(ax, in_view(ax, scene.real), "minority")
    _draw_example(ax, example)
    _name_points(ax, example._asdict(), bbox=ON_WHITE)
    finish(picture, scene, columns=2)
    return picture


@styled
def plot_projection_feet(
    example: ProjectionExample, features: Sequence[str] = FEATURES, unit: ArrayLike = 1
) -> Picture:
    """a, b, t1 and t2 alone, with arrows from a to the projections pt1 and pt2.

    For a scene of your own, give its `features` and its `unit`.
    """
    a, b, t1, t2 = example
    unit = np.resize(unit, 2)
    u1, u2 = _feet(example, unit)
    picture = new_panels(
        f"t1 projects {_place(u1)}{', so it counts' * int(0 < u1 < 1)}. "
        f"t2 projects {_place(u2)}",
        "Arrows from a to the projected points of t1 and t2 on the line ab. t1's is at "
        f"u = {u1:.2f}, {_place(u1)}; t2's is at u = {u2:.2f}, {_place(u2)}.",
        n_panels=1,
    )
    ax = picture.axes[0]
    ax.axline(tuple(a), tuple(b), color=FAINT, linewidth=1, zorder=0)
    shown = _around(example, unit)
    frame(ax, shown, 0.22 * _width(shown / unit), features, unit)
    _draw_example(ax, example)
    for t, u, text, colour in [(t1, u1, "pt1", INK), (t2, u2, "pt2", LAND)]:
        pt = point_at(a, b, u)
        join(ax, t, pt, linestyle=":")
        arrow(ax, a, pt, colour)
        scatter(ax, pt, "foot", label=f"{text}: u = {u:.2f}")
    _name_points(ax, example._asdict() | {"pt1": shown[4], "pt2": shown[5]})
    legend_below(picture, columns=2)
    fit_height(picture, TALLEST)
    return picture


def _feet(example: ProjectionExample, unit: Floats) -> Floats:
    """u of t1 and of t2."""
    a, b, *t = np.array(example) / unit
    return foot(a, b, np.array(t))


def _around(example: ProjectionExample, unit: Floats) -> Points:
    """The four points, and the two projected ones."""
    return np.vstack([example, point_at(example.a, example.b, _feet(example, unit))])


def _place(u: float) -> str:
    return "behind a" if u <= 0 else "between a and b" if u < 1 else "beyond b"


def _width(points: Points) -> float:
    return float(np.ptp(points, axis=0).max())


def _draw_example(ax: Axes, example: ProjectionExample) -> None:
    a, b, t1, t2 = example
    join(ax, a, b, linewidth=1.5)
    scatter(ax, [a, b], "end")
    scatter(ax, [t1, t2], "intruder", label="Majority t1 and t2")


def _name_points(ax: Axes, points: Mapping[str, Points], **look: object) -> None:
    """Write each name on the side of its point that has the most room."""
    shape = ax.get_data_ratio() * float(ax.get_aspect())
    size = 72 * TALLEST * np.array([1 / shape, 1])  # in typographic points
    at = {text: size * ax.transLimits.transform(p) for text, p in points.items()}
    lines = [("a", "b"), ("a", "pt2"), ("t1", "pt1"), ("t2", "pt2")]
    taken = [*at.values()]
    for start, end in lines:
        taken += [*np.linspace(at[start], at[end], 12)] if end in at else []
    angles = np.radians(np.arange(0, 360, 30))
    offsets = NAME_DISTANCE * np.column_stack([np.cos(angles), np.sin(angles)])
    for text, point in points.items():
        places = at[text] + offsets
        others = [other for other in taken if not np.allclose(other, at[text])]
        to_others = cdist(places, others).min(axis=1)
        to_edge = np.minimum(places, size - places).min(axis=1)
        best = np.minimum(to_others, 2 * to_edge).argmax()
        name(ax, point, text, offsets[best], **look)
        taken += [places[best] + [across, 0] for across in (-14, 0, 14)]
