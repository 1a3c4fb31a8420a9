"""Screening: people, thresholds, and the trade between recall and precision."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_curve

from gicaps_edu.experiments.screening import (
    HEALTHY_READING,
    ILL_READING,
    READING_SPREAD,
    Screening,
    scores,
)
from gicaps_edu.plots.intervals import plot_intervals
from gicaps_edu.plots.margins import fix_margins
from gicaps_edu.plots.style import (
    INK,
    ROLES,
    Picture,
    legend_below,
    new_picture,
    scatter,
    styled,
)

__all__ = ["plot_means", "plot_people", "plot_precision_recall", "plot_screening"]

PEOPLE_IN_A_LINE = 10
LINES = [(INK, "-", "o"), (ROLES["new"].colour, "--", "v"), ("#a0522d", ":", "s")]


@styled
def plot_people(groups: Mapping[str, ArrayLike], n_real_ill: int) -> Picture:
    """A grid of people for each group's labels. Ill rows past `n_real_ill` are new."""
    counts = {name: (np.size(ill), np.sum(ill)) for name, ill in groups.items()}
    words = [f"{name}: {n_ill} ill of {n}" for name, (n, n_ill) in counts.items()]
    picture, _ = new_picture(
        "Each mark is one row of the table",
        f"Grids with a mark for each person. {'. '.join(words)}.",
        columns=len(groups),
        size=(12, 5.5) if len(groups) > 1 else (10, 4.5),
    )
    for ax, title, (n, n_ill) in zip(picture.axes, words, counts.values(), strict=True):
        seats = np.column_stack(np.divmod(np.arange(n), PEOPLE_IN_A_LINE)[::-1])
        real, added, healthy = np.split(seats, [min(n_ill, n_real_ill), n_ill])
        scatter(ax, healthy, "majority", s=130, label="Healthy")
        scatter(ax, real, "minority", s=190, label="Has cancer")
        if len(added):
            scatter(ax, added, "new", s=130, label="Has cancer, added")
        ax.set(title=title, xlim=(-1, PEOPLE_IN_A_LINE), aspect="equal")
        ax.set_axis_off()
    picture.axes[0].invert_yaxis()
    legend_below(picture)
    return picture


@styled
def plot_screening(result: Screening) -> Picture:
    """The readings of the healthy and the ill, the threshold, and the three scores."""
    values = {
        name: getattr(result, name) for name in ("accuracy", "recall", "precision")
    }
    prevalence = f"{100 * result.prevalence:g}%"
    picture, (readings, bars) = new_picture(
        f"{prevalence} are ill; a reading above {result.threshold:g} tests positive",
        f"Prevalence {prevalence}, threshold {result.threshold:g}: "
        + ", ".join(f"{name} {value:.1%}" for name, value in values.items())
        + ".",
        columns=2,
        size=(10, 4),
        share=False,
    )
    fix_margins(picture, left=0.6, top=0.85, bottom=0.8, between=0.15)
    _draw_readings(readings, result)
    drawn = bars.bar(range(3), list(values.values()), color=ROLES["new"].colour)
    bars.bar_label(drawn, fmt="{:.1%}")
    bars.set(xticks=range(3), xticklabels=list(values), yticks=[], ylim=(0, 1.12))
    bars.spines["left"].set_visible(False)
    return picture


def _draw_readings(ax: Axes, result: Screening) -> None:
    reading = np.linspace(0, 100, 101)
    for role, name, mean, share in [
        ("majority", "Healthy", HEALTHY_READING, 1 - result.prevalence),
        ("minority", "Has cancer", ILL_READING, result.prevalence),
    ]:
        people = share * np.exp(-(((reading - mean) / READING_SPREAD) ** 2) / 2)
        ax.fill_between(
            reading, people, color=ROLES[role].colour, alpha=0.8, label=name
        )
    # Above the axes, where no threshold can reach it.
    ax.legend(loc=(0.02, 1.01), ncols=2, fontsize="small", handlelength=1)
    ax.axvline(result.threshold, color=INK, linestyle="--")
    ax.set(xlabel="Reading", ylabel="People", xticks=[0, 50, 100], yticks=[])
    ax.xaxis.set_label_coords(0.5, -0.15)  # quicker than measuring the ticks
    ax.set(xlim=(-1, 101), ylim=(0, 1.04))


@styled
def plot_precision_recall(ill: ArrayLike, risks: Mapping[str, ArrayLike]) -> Picture:
    """The precision–recall curves of up to three models, marked at threshold 0.5."""
    if len(risks) > len(LINES):
        raise ValueError(f"Give at most {len(LINES)} models, not {len(risks)}.")
    picture, ax = new_picture(
        "Each threshold is a point on the curve; the marks are at 0.5",
        f"Precision against recall as the threshold falls, for: {', '.join(risks)}.",
    )
    for (name, risk), (colour, line, marker) in zip(risks.items(), LINES, strict=False):
        precision, recall, _ = precision_recall_curve(ill, risk)
        ax.step(recall, precision, line, where="post", color=colour)
        at_half = scores(ill, np.asarray(risk) > 0.5)
        look = {"color": colour, "linestyle": line, "marker": marker, "markersize": 14}
        ax.plot(at_half["recall"], at_half["precision"], label=name, **look)
    prevalence = np.mean(np.asarray(ill))
    ax.axhline(prevalence, color=ROLES["majority"].colour, label="chance level")
    ax.set(xlabel="Recall", ylabel="Precision", xlim=(-0.02, 1.02), ylim=(0, 1.05))
    legend_below(picture)
    return picture


def plot_means(summaries: Mapping[str, pd.DataFrame]) -> Picture:
    """`plot_intervals` for scores from 0 to 1, all on that scale."""
    picture = plot_intervals(
        summaries, "Mean scores over all runs, with 95% confidence intervals"
    )
    for ax in picture.axes:
        ax.set(xlim=(0, 1.05), xticks=[0, 0.5, 1])
    return picture
