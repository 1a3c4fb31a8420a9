"""Which rows an undersampler keeps, and what a model then confuses."""

from collections.abc import Mapping
from math import ceil

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from gicaps_edu._types import Indices, Points
from gicaps_edu.plots.margins import fix_margins
from gicaps_edu.plots.style import (
    FAINT,
    INK,
    Picture,
    frame,
    legend_below,
    new_picture,
    scatter,
    styled,
)

__all__ = ["plot_confusions", "plot_kept", "plot_picks"]


@styled
def plot_kept(
    majority: Points, minority: Points, kept: Mapping[str, Points], title: str
) -> Picture:
    """A named panel for each choice of majority rows to keep."""
    picture, _ = new_picture(
        title,
        f"{title}. The kept rows among {len(majority)} majority rows. Panels: "
        f"{'; '.join(kept)}.",
        columns=len(kept),
        size=(12, 5.5),
    )
    fix_margins(picture)
    for ax, (name, points) in zip(picture.axes, kept.items(), strict=True):
        scatter(ax, majority, "majority")
        scatter(ax, minority, "minority", s=50)
        _draw_kept(ax, points)
        frame(ax, np.vstack([majority, minority]))
        ax.set_title(name)
        ax.label_outer()
    legend_below(picture)
    return picture


@styled
def plot_picks(cluster: Points, picks: Indices) -> Picture:
    """One cluster, with its kept rows numbered in the order of `pick_by_angle`."""
    picture, ax = new_picture(
        "Each pick points into the widest gap between those before it",
        f"A cluster of {len(cluster)} rows, with lines from its centre to {len(picks)} "
        "kept rows in different directions.",
    )
    scatter(ax, cluster, "majority", s=45)
    _draw_kept(ax, cluster[picks])
    rays = [[cluster.mean(axis=0), point] for point in cluster[picks]]
    ax.add_collection(LineCollection(rays, colors=INK, lw=1, label="From the centre"))
    for number, point in enumerate(cluster[picks], start=1):
        ax.annotate(str(number), point, (7, 7), textcoords="offset points", zorder=9)
    frame(ax, cluster, margin=0.1 * np.ptp(cluster, axis=0).max())
    ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5))
    return picture


@styled
def plot_confusions(matrices: Mapping[str, pd.DataFrame]) -> Picture:
    """Confusion matrices, two to a row, shaded by the share of each true class."""
    right = (f"{name} {np.trace(counts):.0f}" for name, counts in matrices.items())
    classes = next(iter(matrices.values())).index
    rows = ceil(len(matrices) / 2)
    picture, _ = new_picture(
        "Right answers lie on the diagonal (darker: more of that true class)",
        f"Confusion matrices for {len(classes)} classes. Rows classified correctly: "
        f"{', '.join(right)}.",
        rows=rows,
        columns=min(2, len(matrices)),
        size=(10, 1 + 2.5 * rows),
    )
    for spare in picture.axes[len(matrices) :]:
        spare.remove()
    numbers = [str(number) for number in range(1, len(classes) + 1)]
    for ax, (name, counts) in zip(picture.axes, matrices.items(), strict=True):
        sns.heatmap(
            counts.div(counts.sum(axis=1), axis=0),
            annot=counts,
            fmt=".0f",
            annot_kws={"size": 17},
            vmin=0,
            vmax=1,
            cmap="Blues",
            cbar=False,
            linewidths=0.5,
            linecolor=FAINT,
            xticklabels=numbers,
            yticklabels=[f"{c} {n}" for c, n in zip(classes, numbers, strict=True)],
            ax=ax,
        )
        ax.set(title=name, xlabel="Predicted", ylabel="True")
        ax.tick_params(length=0, labelrotation=0, labelsize=15)
        ax.label_outer()
    return picture


def _draw_kept(ax: Axes, points: Points) -> None:
    scatter(ax, points, "majority", s=80, color="#4a4b10", zorder=6, label="Kept")
