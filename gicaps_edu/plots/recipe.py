"""The steps of the article's GICaPS, on all segments at once."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from gicaps_edu._types import Indices, Points
from gicaps_edu.article import Scene
from gicaps_edu.geometry import point_at
from gicaps_edu.plots.overlap import draw_overlap
from gicaps_edu.plots.scenes import titled
from gicaps_edu.plots.style import (
    FAINT,
    INK,
    LAND,
    ROLES,
    Picture,
    legend_beside,
    new_picture,
    scatter,
    styled,
)

__all__ = ["plot_lands", "plot_shares", "plot_spaces"]

MOST_NAMED = 15  # with more minority rows, their numbers would cover the picture


@styled
def plot_spaces(scene: Scene, V: Mapping[int, Indices]) -> Picture:
    """Each minority row, by its number, joined to the majority rows in its V."""
    sizes = ", ".join(f"row {a}: {len(V[a])}" for a in list(V)[:MOST_NAMED])
    sizes += ", and so on" * (len(V) > MOST_NAMED)
    pairs = np.array([(a, t) for a in V for t in V[a]], dtype=int).reshape(-1, 2)
    picture, ax = _scene_picture(
        scene,
        f"V is empty for {sum(len(rows) == 0 for rows in V.values())} of {len(V)} rows",
        f"The number of majority samples in each minority sample's V. {sizes}.",
        scene.X[pairs[:, 1]],
    )
    ax.add_collection(LineCollection(list(scene.X[pairs, :2]), colors=INK, lw=1))
    scatter(ax, scene.X[pairs[:, 1]], "intruder", label="In a V", s=70)
    return _finished(picture, scene)


@styled
def plot_lands(scene: Scene, table: pd.DataFrame) -> Picture:
    """Each segment of `recipe_table` or `segments_`, with its no man's land."""
    count = f"{table['land_start'].count()} of {len(table)} segments"
    picture, ax = _scene_picture(
        scene,
        f"{count} have a no man's land",
        f"Thick lines mark the no man's land on {count}.",
    )
    a, b = scene.X[table["a"], :2], scene.X[table["b"], :2]
    ends = [point_at(a, b, table[end].to_numpy()) for end in ("land_start", "land_end")]
    for lines, colour, width, label in [
        (np.stack([a, b], axis=1), FAINT, 0.8, "Segment"),
        (np.stack(ends, axis=1), LAND, 6, "No man's land"),
    ]:
        ax.add_collection(
            LineCollection(list(lines), colors=colour, lw=width, label=label)
        )
    return _finished(picture, scene)


@styled
def plot_shares(table: pd.DataFrame) -> Picture:
    """Nv against length for each segment of `recipe_table`."""
    has_land = table["l"] > 0
    picture, ax = new_picture(
        "A longer segment gets more samples; a no man's land takes some away",
        f"Nv against the segment's length. {(~has_land).sum()} segments lie on a "
        f"straight line, and the {has_land.sum()} with a no man's land lie below it.",
    )
    points = table[["length", "Nv"]]
    scatter(ax, points[~has_land], "recipe", s=50, label="Free segment")
    scatter(ax, points[has_land], "foot", s=70, label="With a no man's land")
    ax.set(xlabel="Length |ab|", ylabel="Synthetic samples Nv")
    ax.set(xlim=(0, None), ylim=(0, None))
    ax.legend(loc="upper left")
    return picture


def _scene_picture(
    scene: Scene, title: str, alt: str, *also_shown: Points
) -> tuple[Picture, Axes]:
    picture, ax = new_picture(titled(title, scene.picked), alt, size=(11, 5.5))
    draw_overlap(ax, scene, *also_shown)
    return picture, ax


def _finished(picture: Picture, scene: Scene) -> Picture:
    ax = picture.axes[0]
    rows = np.flatnonzero(scene.is_minority)
    for row in rows if len(rows) <= MOST_NAMED else []:
        ax.annotate(
            str(row),
            tuple(scene.X[row, :2]),
            (-7, 7),
            textcoords="offset points",
            ha="right",
            size="small",
            color=ROLES["minority"].colour,
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.7, "pad": 0},
            zorder=9,
        )
    legend_beside(ax)
    return picture
