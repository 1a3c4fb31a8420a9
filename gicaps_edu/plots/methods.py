"""Oversamplers, and settings of GICaPS, side by side."""

from collections.abc import Mapping
from dataclasses import replace

from gicaps_edu._types import Points
from gicaps_edu.article import Scene
from gicaps_edu.article.scenario import MINORITY_LOW
from gicaps_edu.experiments.overlap import OverlapTrial
from gicaps_edu.plots.margins import fix_margins
from gicaps_edu.plots.overlap import draw_overlap
from gicaps_edu.plots.scenes import finish, name_panel, new_panels
from gicaps_edu.plots.style import (
    ROLES,
    Picture,
    new_picture,
    scatter,
    styled,
)

__all__ = ["plot_overlap_trial", "plot_settings"]

LARGE = 21  # points: on a slide, the figure shares its room with sliders
MEASURES = (
    "{inside} of {n} inside,\n"
    "mean gap {gap:.1f},\n"
    "drift {drift:.2f}, novelty {novelty:.2f}"
)


@styled
def plot_overlap_trial(trial: OverlapTrial) -> Picture:
    """SMOTE, the article's GICaPS and ours on one data set, under their measures."""
    words = {}
    for role, values in trial.measures.items():
        n = len(trial.new[role])
        words[role] = MEASURES.format(
            inside=round(values["overlap"] * n), n=n, **values
        )
    alt = " ".join(f"{ROLES[role].label}: {words[role]}." for role in words)
    picture, axes = new_picture(
        f"The classes share the dashed square, {MINORITY_LOW} to {trial.majority_high}",
        alt.replace("\n", " "),
        columns=3,
        size=(12, 5.4),
    )
    picture.suptitle(picture.get_suptitle(), size=LARGE)
    fix_margins(picture, top=2, bottom=0.7)
    scene = replace(trial.scene, square=(MINORITY_LOW, trial.majority_high))
    for ax, (role, new) in zip(axes, trial.new.items(), strict=True):
        draw_overlap(ax, scene, *trial.new.values())
        scatter(ax, new, role)
        # Each tick slows a live figure.
        ax.set(xticks=[MINORITY_LOW, 400], yticks=[MINORITY_LOW, 400])
        ax.set_title(f"{ROLES[role].label}\n{words[role]}", y=1, size=LARGE)
        ax.label_outer()
    return picture


@styled
def plot_settings(
    scene: Scene, new: Mapping[str, Points], title: str, square: bool = False
) -> Picture:
    """A panel for the synthetic samples of each named setting of GICaPS.

    With `square`, it closes in on the minority and the square that the classes share.
    """
    picture = new_panels(
        title,
        f"{title}. Synthetic samples among the real ones. Panels: {'; '.join(new)}.",
        len(new),
    )
    whole = [] if square else [scene.X]
    scene = scene if square else replace(scene, square=None)
    for ax, (name, points) in zip(picture.axes, new.items(), strict=False):
        draw_overlap(ax, scene, *whole, *new.values())
        scatter(ax, points, "gicaps")
        name_panel(ax, name)
    finish(picture, scene)
    return picture
