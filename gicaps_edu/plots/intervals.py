"""Means with their confidence intervals."""

from collections.abc import Mapping
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from gicaps_edu.experiments.overlap import STEP_LABELS
from gicaps_edu.plots.style import FAINT, LAND, ROLES, Picture, new_picture, styled
from gicaps_edu.simulation.methods import COPIES, REAL_SAMPLES

__all__ = ["plot_intervals", "plot_lands_by_dimension"]

AXIS_LABELS = {
    "overlap": "Share in the overlap",
    "gap": "Mean gap",
    "drift": "Correlation drift",
    "gap_to_truth": "Gap to the truth",
    "error_of_r": "Error of r",
    "change_in_r": "Change in r",
}
SHARES = {
    "overlap",
    "intrusion",
    "intrusion_without_parents",
    "recall",
    "precision",
    "average precision",
}
METHOD_ROLES = {
    "SMOTE": "smote",
    "Recipe": "recipe",
    "Article's": "recipe",
    "GICaPS": "gicaps",
    "Ours": "gicaps",
}


def method_look(method: str) -> tuple[str, str]:
    """A method's colour and marker. "SMOTE, corrected" is SMOTE; "ADASYN" is grey."""
    for look in ROLES.values():
        if look.label == method:
            return look.colour, look.marker
    for word in method.replace(",", " ").split():
        if word in METHOD_ROLES:
            look = ROLES[METHOD_ROLES[word]]
            return look.colour, look.marker
    return LAND, "o"


def list_methods(ax: Axes, methods: list[str], *, named: bool) -> None:
    """Give each method a line, from the top down."""
    ax.set_ylim(len(methods) - 0.5, -0.5)
    ax.set_yticks(range(len(methods)), [STEP_LABELS.get(m, m) for m in methods])
    ax.tick_params(labelleft=named, left=False)
    ax.xaxis.set_major_locator(MaxNLocator(3))
    ax.grid(axis="y", color=FAINT, linewidth=0.4)


def error_bars(ax: Axes, x: ArrayLike, summary: pd.DataFrame, **look: Any) -> None:
    """SMOTE's means from `summarise`, joined by a line, with confidence intervals."""
    style: dict[str, Any] = {"color": ROLES["smote"].colour, "capsize": 6} | look
    ax.errorbar(x, summary["mean"], summary["high"] - summary["mean"], **style)


def draw_intervals(ax: Axes, table: pd.DataFrame, *, named: bool) -> None:
    """A line for each method's mean, low and high; hollow if the mean may be zero."""
    for place, (method, row) in enumerate(table.iterrows()):
        colour, marker = method_look(str(method))
        face = "white" if row["low"] <= 0 <= row["high"] else colour
        ends = row[["low", "high"]]
        ax.plot(ends, [place, place], "|-", color=colour, lw=2.5, ms=14, mew=1.5)
        ax.plot(row["mean"], place, marker, color=colour, mfc=face, ms=12, mew=1)
    list_methods(ax, list(table.index), named=named)


@styled
def plot_intervals(
    summaries: Mapping[str, pd.DataFrame], title: str, measure: str | None = None
) -> Picture:
    """A panel for each measure's `summarise` table, and a line for each method.

    With `measure`, the tables are that one measure's, in several named scenarios.
    """
    labels = {name: name if measure else _label(name) for name in summaries}
    alt = " ".join(
        f"{labels[name]}: "
        + ", ".join(
            f"{m} {round(x, 3):z.3g}"
            for m, x in table["mean"].rename(STEP_LABELS).dropna().items()
        )
        + "."
        for name, table in summaries.items()
    )
    methods = next(iter(summaries.values())).index
    picture, _ = new_picture(
        title,
        f"Means with 95% confidence intervals. {alt}",
        columns=len(summaries),
        size=(10, 2.1 + 0.7 * bool(measure) + 0.42 * len(methods)),
        share=False,
    )
    picture.set_layout_engine("constrained", wspace=0.06, w_pad=0.1)
    for ax, (name, table) in zip(picture.axes, summaries.items(), strict=True):
        draw_intervals(ax, table.loc[methods], named=ax is picture.axes[0])
        _mark_lines(ax, table.loc[methods, "mean"])
        _scale(ax, pd.concat(summaries) if measure else table, measure or name)
        words = fill(labels[name], 54 // len(summaries))
        ax.set(**{"title" if measure else "xlabel": words})
    if measure:
        picture.supxlabel(_label(measure), size="medium")
    return picture


def _label(measure: str) -> str:
    return AXIS_LABELS.get(measure, measure.replace("_", " ").capitalize())


def _mark_lines(ax: Axes, means: pd.Series) -> None:
    """Shade the controls, and say where a method has no value."""
    for place, (method, mean) in enumerate(means.items()):
        if method in (COPIES, REAL_SAMPLES):
            ax.axhspan(place - 0.5, place + 0.5, color=FAINT, alpha=0.2, lw=0)
        if pd.isna(mean):
            across = ax.get_yaxis_transform()
            ax.text(0.05, place, "no value", transform=across, va="center", color=LAND)


def _scale(ax: Axes, table: pd.DataFrame, measure: str) -> None:
    """An axis that holds zero, and every confidence interval."""
    low, high = np.fmin(table["low"].min(), 0), np.fmax(table["high"].max(), 0)
    room = 0.08 * (high - low) or 1
    ax.set_xlim(low - room, high + room)
    ax.vlines(0, *ax.get_ylim(), color=FAINT, lw=1, zorder=0)
    n_ticks = 2 + 6 // len(ax.figure.axes)
    ax.xaxis.set_major_locator(MaxNLocator(n_ticks, steps=[1, 2, 5, 10]))
    if measure in SHARES or measure.endswith("share"):
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


@styled
def plot_lands_by_dimension(summary: pd.DataFrame) -> Picture:
    """The share of segments with a no man's land, by rule and features."""
    words = ", ".join(f"{r} in {n}: {m:.0%}" for (r, n), m in summary["mean"].items())
    picture, ax = new_picture(
        "How often each rule finds a no man's land, as dimensions grow",
        f"The share of segments with a no man's land, by rule and features. {words}.",
    )
    looks = {"projection": ROLES["gicaps"], "crossing": ROLES["new"]}
    for rule, look in looks.items():
        table = summary.loc[rule]
        x = table.index.astype(str)
        ax.fill_between(x, table["low"], table["high"], color=look.colour, alpha=0.2)
        ax.plot(
            x, table["mean"], marker=look.marker, color=look.colour, ms=11, label=rule
        )
    ax.set(xlabel="Features", ylabel="Share of segments", ylim=(-0.04, 1.04))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5))
    return picture
