"""SMOTE's neighbour graph, and the hole that it leaves."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Circle
from matplotlib.ticker import PercentFormatter

from gicaps_edu._types import Points
from gicaps_edu.experiments.doughnut import Trial
from gicaps_edu.measures import centre_share
from gicaps_edu.plots.intervals import error_bars
from gicaps_edu.plots.margins import fix_margins
from gicaps_edu.plots.names import short_names, wrap
from gicaps_edu.plots.scenes import titled
from gicaps_edu.plots.style import (
    FAINT,
    FEATURES,
    INK,
    ROLES,
    Picture,
    frame,
    legend_below,
    new_picture,
    scatter,
    styled,
)

__all__ = [
    "plot_centre",
    "plot_centre_by_k",
    "plot_centre_draws",
    "plot_neighbour_graphs",
    "plot_trial",
]

SMOTE_COLOUR = ROLES["smote"].colour


@styled
def plot_neighbour_graphs(
    trials: Sequence[Trial], picked: bool = False, features: Sequence[str] = FEATURES
) -> Picture:
    """A panel for each trial: the segments that SMOTE may use, and its points."""
    words = [f"k = {t.k}: {len(t.pairs)} of {t.n_all_pairs} pairs" for t in trials]
    picture, _ = new_picture(
        titled("Synthetic samples lie only on the graph", picked),
        "Real samples joined to their neighbours, with synthetic samples on the "
        f"segments. {'; '.join(words)}.",
        columns=len(trials),
        size=(12, 5) if len(trials) > 1 else (10, 5.5),
    )
    all_real = np.vstack([trial.real[:, :2] for trial in trials])
    for ax, trial, title in zip(picture.axes, trials, words, strict=True):
        _draw_graph(ax, trial)
        frame(ax, all_real, features=features)
        ax.set_title(title)
        ax.label_outer()
    legend_below(picture)
    return picture


@styled
def plot_trial(trial: Trial, features: Sequence[str] = FEATURES) -> Picture:
    """The neighbour graph in two features, beside their r before and after."""
    (n, n_features), (before, after) = trial.real.shape, trial.r
    setting = f"{n} real samples, {n_features} features, k = {trial.k}"
    picture, (graph, bars) = new_picture(
        "The neighbour graph, and how r moves",
        f"{setting}: {len(trial.pairs)} of {trial.n_all_pairs} pairs joined, centre "
        f"share {trial.centre_share:.0%}, r from {before:.3f} to {after:.3f}, drift "
        f"{trial.drift:.3f}.",
        columns=2,
        size=(9.5, 4.2),
        share=False,
    )
    fix_margins(picture, left=0.7, top=0.55, bottom=0.65, between=0.2)
    _draw_graph(graph, trial)
    frame(graph, trial.real, features=features)
    graph.set(xticks=[], yticks=[])  # ticks are slow to draw, and this figure is live
    colours = [ROLES["minority"].colour, SMOTE_COLOUR]
    drawn = bars.bar([0, 1], [before, after], 0.6, color=colours)
    bars.bar_label(drawn, fmt="{:.3f}", padding=4)
    bars.axhline(0, color=INK, linewidth=1)
    bars.set(xticks=[0, 1], xticklabels=["Real", "After SMOTE"])
    pair = " and ".join(short_names(features[:2], 18))
    bars.set(ylabel=wrap(f"r of {pair}", 24), yticks=[], ylim=(-1.15, 1.15))
    return picture


def _draw_graph(ax: Axes, trial: Trial) -> None:
    segments = list(trial.real[trial.pairs][..., :2])
    look: dict = {"colors": FAINT, "linewidths": 1.5, "label": "Joined pair"}
    ax.add_collection(LineCollection(segments, zorder=1, **look))
    scatter(ax, trial.real, "minority")
    scatter(ax, trial.new, "smote")


@styled
def plot_centre(
    real: Points,
    new: Points,
    even: Points,
    picked: bool = False,
    features: Sequence[str] = FEATURES,
) -> Picture:
    """The circle that the centre share counts in, for SMOTE and for an even fill."""
    shares = [centre_share(real, points) for points in (new, even)]
    picture, axes = new_picture(
        titled("How many samples fall in the middle?", picked),
        f"A circle around the real samples' mean holds {shares[0]:.0%} of SMOTE's "
        f"samples and {shares[1]:.0%} of an even fill.",
        columns=2,
        size=(12, 5.5),
    )
    scatter(axes[0], new, "smote")
    scatter(axes[1], even, "new", label="Even fill")
    centre = real.mean(axis=0)
    radius = np.median(np.linalg.norm(real - centre, axis=1)) / 2
    for ax, name, share in zip(axes, ["SMOTE", "Even fill"], shares, strict=True):
        scatter(ax, real, "minority")
        circle = Circle(tuple(centre), radius, fill=False, label="The middle")
        circle.set(edgecolor=INK, linewidth=2.5, linestyle="--", zorder=4)
        ax.add_patch(circle)
        frame(ax, np.vstack([real, new, even]), features=features)
        ax.set_title(f"{name}: {share:.0%} in the circle")
        ax.label_outer()
    legend_below(picture)
    return picture


@styled
def plot_centre_draws(draws: pd.DataFrame) -> Picture:
    """SMOTE's centre share against an even fill's, for one k of `doughnut_draws`."""
    below = f"{(draws['smote'] < draws['even']).mean():.0%} of {len(draws):,} data sets"
    picture, ax = new_picture(
        f"SMOTE's middle is the emptier one in {below}",
        f"A dot for each data set. SMOTE's share is below an even fill's in {below}.",
    )
    ax.scatter(draws["even"], draws["smote"], s=14, color=SMOTE_COLOUR, alpha=0.5)
    ax.axline((0, 0), slope=1, color=INK, linestyle="--", label="Equally full")
    ax.set(xlabel="Centre share of an even fill", ylabel="Centre share of SMOTE")
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_below(picture)
    return picture


@styled
def plot_centre_by_k(summary: pd.DataFrame, even: float) -> Picture:
    """SMOTE's mean centre share for each k, from `summarise`, beside an even fill's."""
    words = ", ".join(f"{mean:.0%} at k = {k}" for k, mean in summary["mean"].items())
    picture, ax = new_picture(
        "How full the middle is, for each k",
        f"SMOTE's mean centre share is {words}. An even fill's is {even:.0%}.",
        size=(10, 5),
    )
    label = "SMOTE, with 95% confidence interval"
    error_bars(ax, summary.index, summary, marker="X", label=label)
    ax.axhline(even, color=ROLES["new"].colour, linestyle="--", label="Even fill")
    ax.set(xlabel="k", ylabel="Mean centre share", xticks=summary.index)
    ax.set_ylim(0, 1.15 * max(even, summary["high"].max()))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    legend_below(picture)
    return picture
