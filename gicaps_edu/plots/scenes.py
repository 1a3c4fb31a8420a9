"""A scene's data, and what SMOTE adds to it."""

from collections.abc import Mapping
from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection

from gicaps_edu._types import Points
from gicaps_edu.article import Scene
from gicaps_edu.plots.layout import fit_height
from gicaps_edu.plots.names import short, wrap
from gicaps_edu.plots.printing import PAGE_WIDTH
from gicaps_edu.plots.style import (
    Picture,
    frame,
    legend_below,
    new_picture,
    scatter,
    styled,
)

__all__ = ["plot_classes", "plot_smote", "plot_smote_minority", "plot_smote_panels"]

TALLEST = 3.9  # a panel, in inches


def titled(title: str, picked: bool) -> str:
    """A title that says so if the data set was picked."""
    return f"{title} (picked to resemble the article)" if picked else title


def new_panels(title: str, alt: str, n_panels: int) -> Picture:
    """A picture as wide as a page, with up to three planes in a row. `finish` it."""
    if len(title.split("\n")[0]) > 70:
        title = title.replace(" (picked", "\n(picked")
    rows = ceil(n_panels / 3)
    columns, size = ceil(n_panels / rows), (PAGE_WIDTH, 3 + 3.5 * rows)
    picture, _ = new_picture(title, alt, rows=rows, columns=columns, size=size)
    for spare in picture.axes[n_panels:]:
        spare.set_visible(False)
    return picture


def name_panel(ax: Axes, name: str) -> None:
    """Head one of `new_panels` once it is drawn, and label only the outer axes."""
    grid = ax.get_gridspec()
    assert grid is not None
    ax.set_title(wrap(name, 66 // grid.ncols))
    name_across, panels = ax.get_xlabel(), ax.figure.axes
    ax.label_outer()
    below = panels[panels.index(ax) + grid.ncols :][:1]
    if below and not below[0].get_visible():
        ax.set_xlabel(name_across)
        ax.tick_params(labelbottom=True)
    if grid.ncols == 3:  # small panels
        for points in ax.findobj(PathCollection):
            points.set_sizes(0.6 * points.get_sizes())


def frame_scene(ax: Axes, scene: Scene, *shown: Points) -> None:
    """Show these points in the scene's plane, under its columns' names."""
    points = np.vstack([some[:, :2] for some in shown])
    frame(ax, points, features=scene.features, unit=scene.unit)


def finish(picture: Picture, scene: Scene, columns: int = 4) -> None:
    """Add the legend, under what a reader must know about a user's table."""
    notes = []
    if scene.label is not None:
        notes.append(f"The minority is “{short(scene.label)}”.")
    if scene.sd is not None:
        notes.append("Distances are in standard deviations.")
    legend_below(picture, columns, " ".join(notes))
    fit_height(picture, TALLEST)


@styled
def plot_classes(scene: Scene) -> Picture:
    """The two classes, before any resampling."""
    n, m = len(scene.real), len(scene.majority)
    counts = f"{n:,} minority and {m:,} majority samples"
    a0, a1 = scene.real.mean(axis=0)[:2]
    picture = new_panels(
        titled(counts, scene.picked),
        f"Scatter plot of {counts}. The minority centres on {a0:.3g}, {a1:.3g}.",
        n_panels=1,
    )
    ax = picture.axes[0]
    scatter(ax, scene.majority, "majority")
    scatter(ax, scene.real, "minority")
    frame_scene(ax, scene, scene.X)
    finish(picture, scene)
    return picture


@styled
def plot_smote(scene: Scene) -> Picture:
    """Both classes and SMOTE's samples."""
    n_new = len(scene.smote_points)
    picture = new_panels(
        titled(f"SMOTE adds {n_new:,} synthetic samples along lines", scene.picked),
        f"Scatter plot of both classes. SMOTE's {n_new:,} synthetic samples lie on "
        "straight lines between minority samples.",
        n_panels=1,
    )
    ax = picture.axes[0]
    scatter(ax, scene.majority, "majority")
    scatter(ax, scene.real, "minority")
    scatter(ax, scene.smote_points, "smote")
    frame_scene(ax, scene, scene.X)
    finish(picture, scene)
    return picture


def plot_smote_minority(scene: Scene) -> Picture:
    """The real minority and SMOTE's samples, without the majority."""
    return plot_smote_panels({"": scene}, "SMOTE draws lines between real samples")


@styled
def plot_smote_panels(scenes: Mapping[str, Scene], title: str) -> Picture:
    """A panel for each named scene: its real minority and SMOTE's samples."""
    first = next(iter(scenes.values()))
    names = f" Panels: {'; '.join(scenes)}." if len(scenes) > 1 else ""
    picture = new_panels(
        titled(title, any(scene.picked for scene in scenes.values())),
        f"{' against '.join(first.features[:2])} for the real minority and SMOTE's "
        f"samples, which lie on lines between real ones.{names}",
        len(scenes),
    )
    for ax, (name, scene) in zip(picture.axes, scenes.items(), strict=False):
        scatter(ax, scene.real, "minority")
        scatter(ax, scene.smote_points, "smote")
        frame_scene(ax, first, *(each.real for each in scenes.values()))
        name_panel(ax, name)
    finish(picture, first)
    return picture
