"""Where the classes meet: where SMOTE and GICaPS put their synthetic samples."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from gicaps_edu._types import Points
from gicaps_edu.article import Scene
from gicaps_edu.plots.scenes import (
    finish,
    frame_scene,
    name_panel,
    new_panels,
    titled,
)
from gicaps_edu.plots.style import INK, ROLES, Picture, in_view, scatter, styled

__all__ = ["plot_overlap", "plot_overlay", "plot_side_by_side"]


@styled
def plot_overlap(scene: Scene) -> Picture:
    """The minority before and after SMOTE, counted in any square that is shared."""
    before = _counted(scene, scene.real)
    after = before + _counted(scene, scene.smote_points)
    alt = "Two classes that share a square. Minority samples in it"
    picture = new_panels(
        titled("SMOTE never looks at the majority", scene.picked),
        f"{alt if scene.square else 'Two classes. Minority samples'}: {before:,} "
        f"before SMOTE and {after:,} after.",
        n_panels=2,
    )
    what = "in the square" if scene.square else "minority samples"
    names = f"Before: {before:,} {what}", f"After: {after:,} {what}"
    for ax, name in zip(picture.axes, names, strict=True):
        draw_overlap(ax, scene, scene.X)
        name_panel(ax, name)
    scatter(picture.axes[1], scene.smote_points, "smote")
    finish(picture, scene)
    return picture


@styled
def plot_side_by_side(
    scene: Scene, new: Mapping[str, Points], note: str = ""
) -> Picture:
    """A panel for each method in `new`, keyed by role: "smote", "recipe", "gicaps".

    A `note` stands under the title.
    """
    picture = _methods_picture("Where the synthetic samples go", scene, new, note, True)
    for ax, (role, points) in zip(picture.axes, new.items(), strict=False):
        draw_overlap(ax, scene, *new.values())
        scatter(ax, points, role, label=None)  # the panel's title names them
        what = "in the square" if scene.square else "samples"
        gap = "\n" if scene.square and len(new) > 2 else " "
        name_panel(ax, f"{ROLES[role].label}\n{_count(scene, points)}{gap}{what}")
    finish(picture, scene)
    return picture


@styled
def plot_overlay(scene: Scene, new: Mapping[str, Points], note: str = "") -> Picture:
    """All methods in `new` in one panel, as for `plot_side_by_side`."""
    title = "The synthetic samples, one method over another"
    picture = _methods_picture(title, scene, new, note, False)
    draw_overlap(picture.axes[0], scene, *new.values())
    for role, points in new.items():
        scatter(picture.axes[0], points, role)
    finish(picture, scene, columns=3)
    return picture


def draw_overlap(ax: Axes, scene: Scene, *also_shown: Points) -> None:
    """The minority, any square that the classes share, and the majority around them."""
    corners = np.repeat(scene.square or [], 2).reshape(-1, 2)
    frame_scene(ax, scene, scene.real, corners, *also_shown)
    scatter(ax, in_view(ax, scene.majority), "majority")
    scatter(ax, scene.real, "minority")
    if scene.square:
        square = Rectangle(corners[0], *np.ptp(corners, axis=0), label="Shared square")
        square.set(fill=False, edgecolor=INK, linestyle="--", linewidth=1.5, zorder=4)
        ax.add_patch(square)


def _methods_picture(
    title: str, scene: Scene, new: Mapping[str, Points], note: str, apart: bool
) -> Picture:
    counts = (f"{ROLES[role].label} {_count(scene, new[role])}" for role in new)
    layout = (
        "A panel for each method on the same data."
        if apart
        else "The synthetic samples of all methods in one panel."
    )
    where = " in the shared square" if scene.square else ""
    return new_panels(
        f"{titled(title, scene.picked)}\n{note}".strip(),
        f"{layout} Synthetic samples{where}: {', '.join(counts)}. {note}".strip(),
        n_panels=len(new) if apart else 1,
    )


def _counted(scene: Scene, points: Points) -> int:
    """How many points are in the square. Without a square, all count."""
    low, high = scene.square or (-np.inf, np.inf)
    return int(((low <= points) & (points <= high)).all(axis=1).sum())


def _count(scene: Scene, points: Points) -> str:
    return f"{_counted(scene, points):,} of " * bool(scene.square) + f"{len(points):,}"
