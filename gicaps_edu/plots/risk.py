"""Predicted risk against what happened, and the cost of each threshold."""

import pandas as pd
from matplotlib.ticker import PercentFormatter

from gicaps_edu.plots.comparison import method_look
from gicaps_edu.plots.style import (
    FAINT,
    INK,
    Picture,
    legend_below,
    new_picture,
    styled,
)

__all__ = ["plot_cost_curves", "plot_reliability"]


@styled
def plot_reliability(bands: pd.DataFrame) -> Picture:
    """A reliability diagram for each method in the table from `reliability`."""
    methods = bands.groupby("method", sort=False)
    picture, _ = new_picture(
        "Below the diagonal, a model overstates the risk",
        "Reliability diagrams, with the share who are ill against the predicted risk, "
        f"for: {'; '.join(bands['method'].unique())}.",
        columns=len(methods),
        size=(max(7, 3.8 * len(methods)), 4.7),
    )
    for ax, (method, rows) in zip(picture.axes, methods, strict=True):
        colour, marker = method_look(method.split(",")[0])
        ax.plot(rows["predicted"], rows["observed"], marker=marker, color=colour)
        ax.axline((0, 0), slope=1, color=FAINT, linestyle="--", zorder=0)
        ax.set(title=method, xlabel="Predicted risk", aspect="equal")
        ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
        for axis in ax.xaxis, ax.yaxis:
            axis.set_ticks([0, 0.5, 1])
            axis.set_major_formatter(PercentFormatter(1))
    picture.axes[0].set_ylabel("Share who are ill")
    return picture


@styled
def plot_cost_curves(curves: pd.DataFrame, threshold: float) -> Picture:
    """The table from `cost_curves`, with a line at the threshold that cost suggests."""
    picture, ax = new_picture(
        "Compare how low each curve goes, and where",
        f"Cost per 100 people against the threshold, for: {'; '.join(curves)}.",
        size=(10, 5.2),
    )
    for method, costs in curves.items():
        colour, marker = method_look(method)
        ax.plot(costs, color=colour, marker=marker, markevery=10, label=method)
    label = f"Threshold by cost: {threshold:.2g}"
    ax.axvline(threshold, color=INK, linestyle=":", label=label)
    ax.set(xlabel="Threshold", ylabel="Cost per 100 people", xlim=(0, 1))
    ax.set_ylim(bottom=0)
    legend_below(picture)
    return picture
