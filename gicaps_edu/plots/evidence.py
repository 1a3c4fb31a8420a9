"""Figures for the question of whether resampling helps."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from gicaps_edu._types import Indices
from gicaps_edu.plots.intervals import draw_intervals, list_methods, method_look
from gicaps_edu.plots.style import INK, LENS, Picture, new_picture, scatter, styled

__all__ = ["plot_folds", "plot_gains", "plot_leakage", "plot_new_rows"]


@styled
def plot_folds(ill: Indices, splits: Iterable[tuple[Indices, Indices]]) -> Picture:
    """A line of patients for each round of cross-validation, with its test fold."""
    tests, patients = [test for _, test in splits], np.arange(1, len(ill) + 1)
    picture, ax = new_picture(
        "Each patient is tested once, by a model that learnt from the other folds",
        f"{len(tests)} rounds of cross-validation on {len(ill)} patients, of whom "
        f"{np.sum(ill)} are ill. In each round another fold is shaded as the test "
        "fold, and the other patients are the training rows.",
        size=(10, 4.4),
    )
    for line, test in enumerate(tests):
        ax.barh(line, 1, 0.8, patients[test] - 0.5, color=LENS, edgecolor=LENS)
        points = np.column_stack([patients, np.full(len(ill), line)])
        scatter(ax, points[ill == 0], "majority", s=80, label="Healthy")
        scatter(ax, points[ill == 1], "minority", s=150, label="Ill")
    ax.set_yticks(range(len(tests)), [f"Round {n + 1}" for n in range(len(tests))])
    ax.set(xlabel="Patient", xlim=(0, len(ill) + 1), ylim=(len(tests) - 0.5, -0.5))
    keys = [
        *ax.collections[:2],
        Patch(facecolor=LENS, edgecolor=INK, label="Test fold"),
        Patch(facecolor="white", edgecolor=INK, label="Training rows"),
    ]
    picture.legend(handles=keys, loc="outside lower center", ncols=4)
    return picture


@styled
def plot_leakage(draws: pd.DataFrame) -> Picture:
    """Every run's score from `leakage_draws`, by when the resampling was done."""
    picture, axes = new_picture(
        "On pure noise, an honest score is 0.5. Each mark is one run.",
        "ROC AUC on pure noise for each oversampler, in two panels: resampled before "
        "the split, and resampled inside the folds.",
        columns=2,
        size=(11, 4),
    )
    methods = list(draws["method"].unique())
    for ax, (when, rows) in zip(axes, draws.groupby("when", sort=False), strict=True):
        for place, method in enumerate(methods):
            scores = rows.loc[rows["method"] == method, "roc_auc"]
            colour, marker = method_look(method)
            heights = place + np.linspace(-0.25, 0.25, len(scores))
            ax.scatter(scores, heights, color=colour, marker=marker, s=35, lw=0)
        ax.axvline(0.5, color=INK, linewidth=1)
        ax.set(title=f"Resampled {when}", xlabel="ROC AUC")
        list_methods(ax, methods, named=ax is axes[0])
    axes[0].set_xticks([0.25, 0.5, 0.75, 1])
    return picture


@styled
def plot_gains(
    gains: Mapping[str, pd.DataFrame], title: str, *, one_scale: bool = True
) -> Picture:
    """A panel for each named table of differences: their mean, low and high, or NaN."""
    picture, _ = new_picture(
        title,
        f"{title}: each method's mean difference and 95% confidence interval, "
        f"for {', '.join(gains)}.",
        columns=len(gains),
        size=(12, 5.5) if len(gains) > 2 else (9.5, 5.2),
        share=one_scale,
    )
    methods = next(iter(gains.values())).index
    for ax, (name, table) in zip(picture.axes, gains.items(), strict=True):
        table = table.reindex(methods)
        draw_intervals(ax, table, named=ax is picture.axes[0])
        for line in np.flatnonzero(table["mean"].isna()).tolist():
            place: dict = {"transform": ax.get_yaxis_transform(), "va": "center"}
            ax.text(0.02, line, "not compared", size="small", **place)
        ax.axvline(0, color=INK, linewidth=1)
        ax.set_title(name)
    key = "Mean difference, with its 95% confidence interval. Hollow: it includes zero."
    picture.supxlabel(key, fontsize="small")
    return picture


@styled
def plot_new_rows(means: pd.DataFrame) -> Picture:
    """Each method's `intrusion` beside its `novelty`, as bars."""
    picture, axes = new_picture(
        "Do synthetic samples avoid the other class, and are they new?",
        "Bars of mean intrusion and mean novelty for each oversampler.",
        columns=2,
        size=(9.5, 4.8),
        share=False,
    )
    colours = [method_look(method)[0] for method in means.index]
    labels = {"intrusion": "{:.1%}", "novelty": "{:.2f}"}
    for ax, (measure, label) in zip(axes, labels.items(), strict=True):
        bars = ax.barh(range(len(means)), means[measure], color=colours, height=0.65)
        ax.bar_label(bars, fmt=label, padding=4)
        ax.margins(x=0.33)
        list_methods(ax, list(means.index), named=ax is axes[0])
        ax.grid(False)
    axes[0].set(xlabel="Intrusion (share of synthetic samples)")
    axes[0].xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes[1].set(xlabel="Novelty (0 is a copy)")
    return picture
