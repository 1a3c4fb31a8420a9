"""The article's example of projection, on its data."""

import numpy as np
from matplotlib.axes import Axes

from gicaps_edu._types import Points
from gicaps_edu.article import Scene
from gicaps_edu.article.example import ProjectionExample
from gicaps_edu.geometry import foot, point_at
from gicaps_edu.plots.diagrams import arrow, join, name
from gicaps_edu.plots.scenes import ALL_DATA, titled
from gicaps_edu.plots.style import (
    FAINT,
    INK,
    LAND,
    Picture,
    legend_beside,
    new_picture,
    plane,
    scatter,
    styled,
)

__all__ = ["plot_projection_feet", "plot_projection_points"]

NAME_DISTANCE = 22  # from a point to its name, in typographic points
ON_WHITE = {"facecolor": "white", "edgecolor": "none", "alpha": 0.5, "pad": 0}


@styled
def plot_projection_points(scene: Scene, example: ProjectionExample) -> Picture:
    """The data, with a, b, t1 and t2 marked."""
    picture, ax = new_picture(
        titled("Which of t1 and t2 is between a and b?", scene.picked),
        "Both classes, with two minority samples a and b joined by a segment and two "
        "majority samples t1 and t2 marked.",
    )
    scatter(ax, scene.majority, "majority")
    scatter(ax, scene.real, "minority")
    _draw_example(ax, example)
    legend_beside(ax)
    return picture


@styled
def plot_projection_feet(example: ProjectionExample) -> Picture:
    """a, b, t1 and t2 alone, with arrows from a to the projections pt1 and pt2."""
    a, b, t1, t2 = example
    u1, u2 = foot(a, b, np.array([t1, t2]))
    picture, ax = new_picture(
        "t1 projects between a and b, so it counts. t2 projects behind a",
        "Arrows from a to the projected points of t1 and t2 on the line ab. t1's is at "
        f"u = {u1:.2f}, between a and b; t2's is at u = {u2:.2f}, behind a.",
    )
    ax.axline(tuple(a), tuple(b), color=FAINT, linewidth=1, zorder=0)
    _draw_example(ax, example)
    for t, u, text, colour in [(t1, u1, "pt1", INK), (t2, u2, "pt2", LAND)]:
        pt = point_at(a, b, u)
        join(ax, t, pt, linestyle=":")
        arrow(ax, a, pt, colour)
        scatter(ax, pt, "foot", label=f"{text}: u = {u:.2f}")
        name(ax, pt, text, 1.2 * _away(t, pt))
    legend_beside(ax)
    return picture


def _draw_example(ax: Axes, example: ProjectionExample) -> None:
    a, b, t1, t2 = example
    pt1, pt2 = point_at(a, b, foot(a, b, np.array([t1, t2])))
    join(ax, a, b, linewidth=1.5)
    scatter(ax, [a, b], "end")
    scatter(ax, [t1, t2], "intruder", label="Majority t1 and t2")
    name(ax, a, "a", _away(pt1, t1), bbox=ON_WHITE)
    name(ax, b, "b", _away(pt1, t1), bbox=ON_WHITE)
    name(ax, t1, "t1", _away(pt1, t1), bbox=ON_WHITE)
    name(ax, t2, "t2", _away(pt2, t2), bbox=ON_WHITE)
    plane(ax, ALL_DATA)


def _away(start: Points, end: Points) -> Points:
    """An offset for a name, in the direction from start to end."""
    angle = np.arctan2(*(end - start)[::-1])
    return NAME_DISTANCE * np.array([np.cos(angle), np.sin(angle)])
