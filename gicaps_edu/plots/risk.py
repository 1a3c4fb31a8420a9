"""Predicted probabilities against what happened, as a ranking, and at a threshold."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FormatStrFormatter, PercentFormatter

from gicaps_edu.plots.comparison import short
from gicaps_edu.plots.intervals import error_bars, method_look
from gicaps_edu.plots.style import (
    FAINT,
    INK,
    LAND,
    ROLES,
    Picture,
    legend_below,
    new_picture,
    styled,
)

__all__ = ["plot_amounts", "plot_cost_curves", "plot_recalls", "plot_reliability"]

# For methods that have no look of their own.
SPARE = [(LAND, "o"), (ROLES["recipe"].colour, "D"), (ROLES["new"].colour, "v")]


@styled
def plot_reliability(bands: pd.DataFrame, ylabel: str = "Share who are ill") -> Picture:
    """A calibration curve for each method in the table from `reliability`."""
    methods = bands.groupby("method", sort=False)
    picture, _ = new_picture(
        "A calibrated model lies on the diagonal. Below it, probabilities are too high",
        f"Calibration curves: the {ylabel.lower()} against the predicted probability, "
        f"for: {'; '.join(map(str, bands['method'].unique()))}.",
        columns=len(methods),
        size=(max(7, 3.8 * len(methods)), 4.9),
    )
    for ax, (method, rows) in zip(picture.axes, methods, strict=True):
        colour, marker = method_look(str(method))
        ax.plot(rows["predicted"], rows["observed"], marker=marker, color=colour)
        if "low" in rows:
            ax.vlines(rows["predicted"], rows["low"], rows["high"], colour, alpha=0.5)
        ax.axline((0, 0), slope=1, color=FAINT, linestyle="--", zorder=0)
        ax.set(title=short(method), xlabel="Predicted probability")
        _unit_square(ax)
    picture.axes[0].set_ylabel(ylabel)
    if "low" in bands:
        picture.supxlabel(
            "Vertical lines are 95% confidence intervals.", fontsize="small"
        )
    return picture


@styled
def plot_ranking(curves: dict[str, dict], prevalence: float) -> Picture:
    """Precision against recall, and the ROC curve, from `ranking_curves`."""
    picture, (left, right) = new_picture(
        "The higher a curve, the better the method ranks the rows",
        f"Precision against recall, and the ROC curve, for: {'; '.join(curves)}.",
        columns=2,
        size=(10, 6),
        share=False,
    )
    dashes = cycle(["-", "--", "-."])
    for method, (colour, _) in _looks(list(curves)).items():
        look = {"color": colour, "linestyle": next(dashes), "linewidth": 2}
        left.step(*curves[method]["pr"], where="post", label=_label(method), **look)
        right.plot(*curves[method]["roc"], **look)
    guess = {"color": FAINT, "linestyle": ":", "zorder": 0}
    left.axhline(prevalence, label="Chance", **guess)
    right.axline((0, 0), slope=1, **guess)
    left.set(title="Precision against recall", xlabel="Recall", ylabel="Precision")
    right.set(title="ROC curve", xlabel="False positive rate", ylabel="Recall")
    for ax in left, right:
        _unit_square(ax)
    legend_below(picture, columns=2)
    return picture


@styled
def plot_cost_curves(
    curves: pd.DataFrame, threshold: float, unit: str = "people"
) -> Picture:
    """The table from `cost_curves`, with a line at the threshold that cost suggests."""
    picture, ax = new_picture(
        "Compare how low each curve goes, and where",
        f"Cost per 100 {unit} against the threshold, "
        f"for: {'; '.join(map(str, curves))}.",
        size=(10, 5.6),
    )
    for method, (colour, marker) in _looks(list(curves)).items():
        look = {"color": colour, "marker": marker, "markevery": 0.1}
        ax.plot(curves[method], label=_label(method), **look)
    ax.axvline(
        threshold,
        color=INK,
        linestyle=":",
        label=f"Threshold by cost: {threshold:.2g}",
    )
    for_scale = curves.attrs.get("for scale", {})
    for (name, cost), dash in zip(for_scale.items(), ["--", "-."], strict=False):
        label = f"{name}: {cost:,.{0 if cost >= 10 else 1}f}"
        ax.axhline(cost, color=FAINT, linestyle=dash, zorder=0, label=label)
    # Far above what having no model costs, the curves are of no interest.
    highest = max([curves.max(axis=None), *for_scale.values()])
    top = max(
        min([highest, *(3 * cost for cost in for_scale.values())]), curves.min().max()
    )
    ax.set(xlabel="Threshold", ylabel=f"Cost per 100 {unit}", ylim=(0, 1.05 * top or 1))
    if threshold < 0.05:
        ax.set(xscale="log", xlim=(max(np.min(curves.index), threshold / 100), 1))
        ax.xaxis.set_major_formatter(FormatStrFormatter("%g"))
    else:
        ax.set_xlim(0, 1)
    legend_below(picture, columns=3)
    return picture


@styled
def plot_amounts(ranking: pd.DataFrame, cost: pd.DataFrame, by_cost: float) -> Picture:
    """`summarise` tables by `sampling_strategy`, and a threshold by cost's cost."""
    picture, (left, right) = new_picture(
        "What does more SMOTE change: the ranking, or the cost at 0.5?",
        "Average precision, and the cost at a threshold of 0.5, against SMOTE's "
        f"sampling_strategy. The cost is lowest at {cost['mean'].idxmin():g}.",
        columns=2,
        size=(10, 5.2),
        share=False,
    )
    for ax, table in (left, ranking), (right, cost):
        error_bars(ax, table.index, table, marker=ROLES["smote"].marker, label="SMOTE")
        ax.set(xlabel="sampling_strategy", xlim=(0, 1.05))
        ax.set_ylim(0, 1.15 * table["high"].max())
    label = "No resampling, threshold by cost"
    right.axhline(by_cost, color=INK, linestyle="--", label=label)
    left.set(ylabel="Average precision")
    right.set(ylabel="Cost per 100 people")
    legend_below(picture)
    return picture


@styled
def plot_recalls(recalls: pd.DataFrame, min_recall: float) -> Picture:
    """For each column: a histogram of the recall that its runs reached on new data."""
    too_low = (recalls < min_recall).mean()
    titles = [f"{rule}: {share:.0%} fall short" for rule, share in too_low.items()]
    picture, _ = new_picture(
        f"Left of the line, recall on new data is under the required {min_recall:.0%}",
        f"Histograms of recall over {len(recalls):,} runs. {'. '.join(titles)}.",
        columns=len(titles),
        size=(10, 4.4),
    )
    width = np.ptp(recalls.to_numpy()) / 20 or 0.01
    edges = [min_recall + width * i for i in range(-40, 41)]  # no bar spans the line
    for ax, title, (_, runs) in zip(picture.axes, titles, recalls.items(), strict=True):
        ax.hist(runs[runs < min_recall], edges, color=ROLES["minority"].colour)
        ax.hist(runs[runs >= min_recall], edges, color=FAINT)
        ax.axvline(min_recall, color=INK, linestyle="--")
        ax.set(title=title, xlabel="Recall on the test set")
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    shown = np.append(recalls, min_recall)
    picture.axes[0].set(xlim=(shown.min() - width, shown.max() + width), ylabel="Runs")
    return picture


def _looks(methods: list) -> dict:
    """Each method's colour and marker, different from the others' as far as they go."""
    spare, looks = cycle(SPARE), {}  # type: ignore[var-annotated]
    for method in methods:
        look = method_look(str(method))
        looks[method] = (
            next(spare) if look[0] == LAND or look in looks.values() else look
        )
    return looks


def _label(method: object) -> str:
    label = short(method)
    return f" {label}" if label.startswith("_") else label  # or matplotlib hides it


def _unit_square(ax: Axes) -> None:
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), aspect="equal")
    for axis in ax.xaxis, ax.yaxis:
        axis.set_ticks([0, 0.5, 1])
        axis.set_major_formatter(PercentFormatter(1))
