"""The article's example of projection."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from gicaps_edu._types import Floats, Points
from gicaps_edu.article import Scene
from gicaps_edu.article.example import ProjectionExample
from gicaps_edu.geometry import foot, point_at
from gicaps_edu.plots.diagrams import arrow, join, name
from gicaps_edu.plots.layout import fit_height
from gicaps_edu.plots.scenes import finish, frame_scene, new_panels, titled
from gicaps_edu.plots.style import (
    FAINT,
    FEATURES,
    INK,
    LAND,
    Picture,
    frame,
    legend_below,
    scatter,
    styled,
)

__all__ = ["plot_projection_feet", "plot_projection_points"]

NAME_DISTANCE = 22  # from a point to its name, in typographic points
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
    ax = picture.axes[0]
    scatter(ax, scene.majority, "majority")
    scatter(ax, scene.real, "minority")
    _draw_example(ax, example, scene.unit[:2])
    frame_scene(ax, scene, scene.X, _around(example, scene.unit[:2]))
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
    _draw_example(ax, example, unit)
    for t, u, text, colour in [(t1, u1, "pt1", INK), (t2, u2, "pt2", LAND)]:
        pt = point_at(a, b, u)
        join(ax, t, pt, linestyle=":")
        arrow(ax, a, pt, colour)
        scatter(ax, pt, "foot", label=f"{text}: u = {u:.2f}")
        name(ax, pt, text, 1.2 * _away(t / unit, pt / unit))
    shown = _around(example, unit)
    frame(ax, shown, 0.15 * np.ptp(shown / unit, axis=0).max(), features, unit)
    legend_below(picture, columns=2)
    fit_height(picture, tallest=3.9)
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


def _draw_example(ax: Axes, example: ProjectionExample, unit: Floats) -> None:
    a, b, t1, t2 = example
    pt1, pt2 = _around(example, unit)[4:] / unit
    join(ax, a, b, linewidth=1.5)
    scatter(ax, [a, b], "end")
    scatter(ax, [t1, t2], "intruder", label="Majority t1 and t2")
    name(ax, a, "a", _away(pt1, t1 / unit), bbox=ON_WHITE)
    name(ax, b, "b", _away(pt1, t1 / unit), bbox=ON_WHITE)
    name(ax, t1, "t1", _away(pt1, t1 / unit), bbox=ON_WHITE)
    name(ax, t2, "t2", _away(pt2, t2 / unit), bbox=ON_WHITE)


def _away(start: Points, end: Points) -> Points:
    """An offset for a name, in the direction from start to end."""
    angle = np.arctan2(*(end - start)[::-1])
    return NAME_DISTANCE * np.array([np.cos(angle), np.sin(angle)])
