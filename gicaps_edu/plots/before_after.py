"""The pictures of an audit."""

from textwrap import fill
from typing import Any, cast

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from gicaps_edu._types import Points
from gicaps_edu.evaluation.change import View
from gicaps_edu.plots.names import short, short_names
from gicaps_edu.plots.style import (
    FAINT,
    INK,
    ROLES,
    Picture,
    correlation_map,
    legend_below,
    new_picture,
    scatter,
    styled,
)

BARS = 20
# Legends hold these fixed words: matplotlib hides a label that starts with "_".
KINDS = {
    "others": ("majority", "Real rows of other classes"),
    "real": ("minority", "Real rows of this class"),
    "new": ("new", "Synthetic samples"),
}


def audit_pictures(measures: pd.DataFrame, views: list[View]) -> list[Picture]:
    """All the pictures of an audit, in the order of its report."""
    pictures = [plot_counts(measures)]
    for view in views:
        pictures.append(plot_rows(view))
        if view.drift is not None:
            pictures.append(plot_drift(view.drift, view.label))
    return pictures


@styled
def plot_counts(measures: pd.DataFrame) -> Picture:
    """Each class's rows before and after, split into real and new."""
    shown = measures.sort_values("before", ascending=False, kind="stable")
    title = "Rows in each class"
    if len(shown) > BARS:
        shown = pd.concat([shown.head(BARS // 2), shown.tail(BARS // 2)])
        title = f"Rows in the {BARS // 2} largest and {BARS // 2} smallest classes"
    picture, (before, after) = new_picture(
        title,
        f"Bars of the rows in {len(shown)} classes, before and after resampling.",
        columns=2,
        size=(10, 2.3 + 0.35 * len(shown)),
    )
    places, kept = np.arange(len(shown)), shown["before"] - shown["dropped"]
    bars = before.barh(places, shown["before"], color=FAINT, label="Real")
    before.bar_label(bars, [f"{n:,}" for n in shown["before"]], padding=4)
    after.barh(places, kept, color=FAINT)
    colour = ROLES["new"].colour
    label = "Synthetic or copied" if shown["new"].any() else None
    bars = after.barh(places, shown["new"], left=kept, color=colour, label=label)
    after.bar_label(bars, [f"{n:,}" for n in shown["after"]], padding=4)
    before.set_yticks(places, short_names(shown.index))
    most = shown[["before", "after"]].max(axis=None)
    before.set(xlim=(0, 1.3 * most), ylim=(len(shown) - 0.5, -0.5))
    before.xaxis.set_major_locator(MaxNLocator(3, integer=True))
    before.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    before.set(title="Before", xlabel="Rows")
    after.set(title="After", xlabel="Rows")
    legend_below(picture)
    return picture


@styled
def plot_rows(view: View) -> Picture:
    """One class among the others, before and after, on each of the view's planes."""
    places = "; ".join(" and ".join(plane.axes) for plane in view.planes)
    picture, axes = new_picture(
        f"“{short(view.label)}” before and after",
        f"The rows of {short(view.label)} among the other classes, before and after "
        f"resampling, on these axes: {places}.",
        rows=len(view.planes),
        columns=2,
        size=(10, 1.2 + 3.6 * len(view.planes)),
        share=False,
    )
    for (before, after), plane in zip(axes.reshape(-1, 2), view.planes, strict=True):
        names = short_names(plane.axes, 36)
        after.sharex(before)
        after.sharey(before)
        after.tick_params(labelleft=False)
        for ax, kinds in [(before, plane.before), (after, plane.after)]:
            for kind, points in kinds.items():
                _draw_rows(ax, kind, points)
            ax.set_xlabel(names[0])
            ax.xaxis.set_major_locator(MaxNLocator(4))
        if len(plane.axes) == 2:
            before.set_ylabel(fill(names[1], 22))
        else:
            before.set_yticks(range(len(KINDS)), ["Others", "Real", "Synthetic"])
    picture.axes[0].set_title("Before")
    picture.axes[1].set_title("After")
    legend_below(picture)
    for handle in picture.legends[0].legend_handles:
        cast(PathCollection, handle).set_sizes([70])
    return picture


@styled
def plot_drift(drift: pd.DataFrame, label: Any) -> Picture:
    """The change in r for each pair of features, as a heat map."""
    lower = np.tri(len(drift), k=-1, dtype=bool)
    cells = np.where(lower, drift.to_numpy(), np.nan)[1:, :-1]
    picture, ax = new_picture(
        f"“{short(label)}”: how resampling moved the correlations",
        f"A heat map of the change in correlation within {short(label)}, among the "
        f"{len(drift)} features where it is largest.",
        size=(10, 3.6 + 0.4 * len(cells)),
    )
    limit = max(0.2, np.nanmax(np.abs(cells)))  # so that a small change looks small
    image = correlation_map(ax, cells, limit)
    picture.colorbar(image, label="Change in r")
    for i, j in np.argwhere(np.isfinite(cells)):
        colour = "white" if abs(cells[i, j]) > 0.6 * limit else INK
        text = f"{cells[i, j]:+z.2f}".replace("-", "−")
        ax.text(j, i, text, ha="center", va="center", color=colour, size="x-small")
    names = short_names(drift.index)
    slanted = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(cells)), names[:-1], size="small", **slanted)
    ax.set_yticks(range(len(cells)), names[1:], size="small")
    return picture


def _draw_rows(ax: Axes, kind: str, points: Points) -> None:
    role, label = KINDS[kind]
    if points.shape[1] == 1:  # a band for each kind, so that none hides another
        height = np.random.default_rng(0).uniform(-0.3, 0.3, len(points))
        points = np.column_stack([points, list(KINDS).index(kind) + height])
    size = min(ROLES[role].size, np.clip(3000 / len(points), 14, 60))
    scatter(ax, points, role, label=label, s=size, linewidths=0.4)
