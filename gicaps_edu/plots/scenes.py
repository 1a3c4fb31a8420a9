"""The article's data, and what SMOTE adds to it."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from gicaps_edu._types import Points
from gicaps_edu.article import Scene
from gicaps_edu.plots.margins import fix_margins
from gicaps_edu.plots.style import (
    Picture,
    legend_below,
    new_picture,
    plane,
    scatter,
    styled,
)

__all__ = ["plot_classes", "plot_smote", "plot_smote_minority", "plot_smote_panels"]

ALL_DATA = (-15, 515)  # axis limits


def titled(title: str, picked: bool) -> str:
    """A title that says so if the data set was picked."""
    return f"{title} (picked to resemble the article)" if picked else title


def frame(ax: Axes, points: Points, margin: float = 20) -> None:
    """Show just the part of the plane that holds these points."""
    plane(ax)
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))


@styled
def plot_classes(scene: Scene) -> Picture:
    """The two classes, before any resampling."""
    counts = f"{len(scene.real)} minority and {len(scene.majority)} majority samples"
    a0, a1 = scene.real.mean(axis=0)[:2]
    picture, ax = new_picture(
        titled(counts, scene.picked),
        f"Scatter plot of {counts}. The minority centres on {a0:.0f}, {a1:.0f}.",
    )
    scatter(ax, scene.majority, "majority")
    scatter(ax, scene.real, "minority")
    plane(ax, ALL_DATA)
    legend_below(picture)
    return picture


@styled
def plot_smote(scene: Scene) -> Picture:
    """Both classes and SMOTE's samples."""
    n_new = len(scene.smote_points)
    picture, ax = new_picture(
        titled(f"SMOTE adds {n_new} synthetic samples along lines", scene.picked),
        f"Scatter plot of both classes. SMOTE's {n_new} synthetic samples lie on "
        "straight lines between minority samples.",
    )
    scatter(ax, scene.majority, "majority")
    scatter(ax, scene.real, "minority")
    scatter(ax, scene.smote_points, "smote")
    plane(ax, ALL_DATA)
    legend_below(picture)
    return picture


def plot_smote_minority(scene: Scene) -> Picture:
    """The real minority and SMOTE's samples, without the majority."""
    return plot_smote_panels({"": scene}, "SMOTE draws lines and leaves empty areas")


@styled
def plot_smote_panels(scenes: Mapping[str, Scene], title: str) -> Picture:
    """A panel for each named scene: its real minority and SMOTE's samples."""
    names = f" Panels: {'; '.join(scenes)}." if len(scenes) > 1 else ""
    picture, _ = new_picture(
        titled(title, any(scene.picked for scene in scenes.values())),
        "a0 against a1 for the real minority and SMOTE's samples, which lie on lines "
        f"between real ones with empty space between the lines.{names}",
        columns=len(scenes),
        size=(12, 5.2) if len(scenes) > 1 else (10, 5.5),
    )
    fix_margins(picture, top=0.9 if any(scenes) else 0.55)
    all_real = np.vstack([scene.real[:, :2] for scene in scenes.values()])
    for ax, (name, scene) in zip(picture.axes, scenes.items(), strict=True):
        scatter(ax, scene.real, "minority")
        scatter(ax, scene.smote_points, "smote")
        frame(ax, all_real)
        ax.set_title(name)
        ax.label_outer()
    legend_below(picture)
    return picture
