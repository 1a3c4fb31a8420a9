"""The article's diagrams of SMOTE, no man's land and projection, on made-up points."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Rectangle
from numpy.typing import ArrayLike

from gicaps_edu._types import Points
from gicaps_edu.geometry import foot, point_at
from gicaps_edu.plots.printing import PAGE_WIDTH
from gicaps_edu.plots.style import (
    INK,
    LAND,
    Picture,
    frame,
    legend_below,
    legend_beside,
    new_picture,
    scatter,
    styled,
)

__all__ = ["plot_no_mans_land", "plot_projection_diagram", "plot_smote_principle"]


@styled
def plot_smote_principle(a: Points, b: Points, position: float) -> Picture:
    """Two real samples, and a synthetic one at λ = `position` from a to b."""
    new = point_at(a, b, position)
    picture, ax = new_picture(
        "SMOTE puts a synthetic sample a fraction λ of the way from a to b",
        f"A segment from a to b, with a synthetic sample on it at λ = {position}.",
        size=(PAGE_WIDTH, 5),
    )
    join(ax, a, b, linestyle="--", linewidth=1.5)
    arrow(ax, a, new)
    scatter(ax, [a, b], "minority", s=200)
    scatter(ax, new, "smote", s=260, label="Synthetic sample")
    name(ax, a, "a", (-8, 16))
    name(ax, b, "b", (-8, 16))
    name(ax, new, "a + λ · ab", (48, -18))
    name(ax, (a + new) / 2, f"λ = {position}", (-30, 20))
    frame(ax, [a, b, new], margin=0.2 * np.abs(b - a).max())
    legend_below(picture)
    return picture


@styled
def plot_no_mans_land() -> Picture:
    """V, Xm, Xv, the majority samples Q between them, and their rectangle."""
    Xm, Xv = np.array([0.0, 0]), np.array([6.0, 0])
    Q = np.array([[1.6, 2.3], [2.6, 1.3], [3.4, 3.0], [4.4, 1.9]])
    others = [[-3.9, 2.6], [-2.7, -1.5], [7.4, 3.9], [8.4, -0.9], [6.9, -4.0]]
    picture, ax = new_picture(
        "No man's land: where the majority lies between two minority samples",
        "Minority samples Xm and Xv are joined inside a circle V around Xm. Four "
        "majority samples Q lie beside the segment. A grey rectangle on it is "
        "as wide as the stretch that Q covers, and reaches up to the nearest Q.",
        size=(PAGE_WIDTH, 5.6),
    )
    V = Circle((0, 0), 6.7, facecolor="#f3f3f3", edgecolor=INK, linestyle=":", zorder=0)
    ax.add_patch(V)
    name(ax, [0, -4.2], "V: the space of Xm's\nk nearest neighbours", (0, 0), size=15)
    land = Rectangle((Q[:, 0].min(), 0), np.ptp(Q[:, 0]), Q[:, 1].min())
    land.set(color=LAND, alpha=0.5, linewidth=0, label="No man's land")
    join(ax, Xm, Xv)
    scatter(ax, [Xm, Xv], "end", label="Minority")
    scatter(ax, Q, "intruder", label="Majority\nbetween them")
    scatter(ax, others, "majority", s=90, label="Other majority")
    ax.add_patch(land)
    name(ax, Xm, "Xm", (0, -24))
    name(ax, Xv, "Xv", (-8, -24))
    name(ax, Q.mean(axis=0), "Q", (-22, 36))
    ax.set(xlim=(-7, 9), ylim=(-7, 7), aspect="equal")
    ax.set_axis_off()
    legend_beside(ax)
    return picture


@styled
def plot_projection_diagram() -> Picture:
    """Majority samples projected on ab, and the no man's land's length l."""
    a, b = np.array([0.0, 0]), np.array([8.0, 2])
    t = np.array([[2.0, 2.2], [3.5, 1.9], [4.9, 3.2]])
    feet = point_at(a, b, foot(a, b, t))
    picture, ax = new_picture(
        "The no man's land runs from the first projected point to the last",
        "Three majority samples are projected on the segment from a to b. The stretch "
        "between the outermost projected points is no man's land, of length l.",
        size=(PAGE_WIDTH, 5),
    )
    join(ax, a, b)
    for point, its_foot in zip(t, feet, strict=True):
        join(ax, point, its_foot, linestyle=":", linewidth=2)
    scatter(ax, [a, b], "end")
    scatter(ax, t, "intruder", label="Majority t")
    scatter(ax, feet, "foot", label="Projected point pt", s=90)
    land = {"color": LAND, "linewidth": 12, "solid_capstyle": "butt"}
    join(ax, feet[0], feet[-1], label="No man's land", **land)
    start, end = feet[[0, -1]] + [0.1, -0.4]
    arrow(ax, start, end, style="<|-|>")
    name(
        ax, (start + end) / 2, "l", (6, -18), fontstyle="italic", family="DejaVu Serif"
    )
    name(ax, a, "a", (0, -26))
    name(ax, b, "b", (0, -26))
    ax.set(xlim=(-0.7, 8.7), ylim=(-0.8, 3.6), aspect="equal")
    ax.set_axis_off()
    legend_below(picture, columns=2)
    return picture


def join(ax: Axes, start: ArrayLike, end: ArrayLike, **look: object) -> None:
    """A straight line between two points."""
    options: dict = {"color": INK, "linewidth": 2, "zorder": 1} | look
    ax.plot(*np.column_stack([start, end]), **options)


def arrow(
    ax: Axes, start: Points, end: Points, colour: str = INK, style: str = "-|>"
) -> None:
    """An arrow between two points, which stops short of their markers."""
    look = {"arrowstyle": style, "color": colour, "linewidth": 3, "shrinkB": 5}
    ax.annotate("", tuple(end), tuple(start), arrowprops=look, zorder=4)


def name(
    ax: Axes, point: ArrayLike, text: str, offset: ArrayLike, **look: object
) -> None:
    """Write a name beside a point, `offset` typographic points from it."""
    options: dict = {"ha": "center", "va": "center", "size": 18, "zorder": 9} | look
    at, beside = tuple(np.asarray(point)), tuple(np.asarray(offset))
    ax.annotate(text, at, beside, textcoords="offset points", **options)
