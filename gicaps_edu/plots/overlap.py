"""The overlap scenario: where SMOTE and GICaPS put their synthetic samples."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from gicaps_edu._types import Points
from gicaps_edu.article import Scene, in_overlap
from gicaps_edu.article.scenario import MINORITY_LOW, NARROW_HIGH
from gicaps_edu.plots.margins import fix_margins
from gicaps_edu.plots.scenes import ALL_DATA, frame, titled
from gicaps_edu.plots.style import (
    INK,
    ROLES,
    Picture,
    legend_below,
    legend_beside,
    new_picture,
    plane,
    scatter,
    styled,
)

__all__ = ["plot_overlap", "plot_overlay", "plot_side_by_side"]

SQUARE = np.array([[MINORITY_LOW] * 2, [NARROW_HIGH] * 2])  # two opposite corners


@styled
def plot_overlap(scene: Scene) -> Picture:
    """The minority samples in the shared square, before and after SMOTE."""
    before = in_overlap(scene.real).sum()
    after = before + in_overlap(scene.smote_points).sum()
    picture, (left, right) = new_picture(
        titled("SMOTE never looks at the majority", scene.picked),
        f"Two classes that share a square. Minority samples in it: {before} before "
        f"SMOTE and {after} after.",
        columns=2,
    )
    for ax in (left, right):
        draw_overlap(ax, scene)
        plane(ax, ALL_DATA)
        ax.label_outer()
    scatter(right, scene.smote_points, "smote")
    left.set_title(f"Before: {before} in the square")
    right.set_title(f"After: {after} in the square")
    legend_below(picture)
    return picture


@styled
def plot_side_by_side(scene: Scene, new: Mapping[str, Points]) -> Picture:
    """A panel for each method in `new`, keyed "smote", "recipe" or "gicaps"."""
    picture, _ = new_picture(
        titled("Where the synthetic samples go", scene.picked),
        f"A panel for each method on the same data. {_counts_in_words(new)}",
        columns=len(new),
        size=(max(9, 4 * len(new)), 5),
    )
    fix_margins(picture, top=1.15)
    for ax, (role, points) in zip(picture.axes, new.items(), strict=True):
        draw_overlap(ax, scene)
        scatter(ax, points, role, label=None)  # the panel's title names them
        ax.set_title(f"{ROLES[role].label}\n{_count(points)} in the square")
    legend_below(picture)
    return picture


@styled
def plot_overlay(scene: Scene, new: Mapping[str, Points]) -> Picture:
    """All methods in `new` in one panel, keyed as for `plot_side_by_side`."""
    picture, ax = new_picture(
        titled("The synthetic samples, one method over another", scene.picked),
        f"The synthetic samples of all methods in one panel. {_counts_in_words(new)}",
        size=(11, 5.5),
    )
    draw_overlap(ax, scene)
    for role, points in new.items():
        scatter(ax, points, role)
    legend_beside(ax)
    return picture


def draw_overlap(ax: Axes, scene: Scene) -> None:
    """Both classes and the square that they share, framed around the minority."""
    scatter(ax, scene.majority, "majority")
    scatter(ax, scene.real, "minority")
    square = Rectangle(
        SQUARE[0], *np.ptp(SQUARE, axis=0), fill=False, label="Shared square"
    )
    square.set(edgecolor=INK, linestyle="--", linewidth=1.5, zorder=4)
    ax.add_patch(square)
    frame(ax, np.vstack([scene.real, SQUARE]))
    ax.label_outer()


def _count(points: Points) -> str:
    return f"{in_overlap(points).sum()} of {len(points)}"


def _counts_in_words(new: Mapping[str, Points]) -> str:
    counts = (f"{ROLES[role].label} {_count(points)}" for role, points in new.items())
    return f"Synthetic samples in the shared square: {', '.join(counts)}."
