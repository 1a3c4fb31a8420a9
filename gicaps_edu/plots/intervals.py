"""Means with their confidence intervals."""

from collections.abc import Mapping
from textwrap import fill
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from gicaps_edu.experiments.overlap import STEP_LABELS
from gicaps_edu.plots.style import FAINT, LAND, ROLES, Picture, new_picture, styled

__all__ = ["plot_intervals", "plot_lands_by_dimension"]

AXIS_LABELS = {
    "overlap": "Synthetic samples in the overlap",
    "gap": "Mean gap",
    "drift": "Correlation drift",
    "novelty": "Novelty",
}
SHARES = {"overlap", "intrusion", "recall", "precision", "average precision"}
METHOD_ROLES = {"SMOTE": "smote", "Recipe": "recipe", "GICaPS": "gicaps"}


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
def plot_intervals(summaries: Mapping[str, pd.DataFrame], title: str) -> Picture:
    """A panel for each measure's `summarise` table, and a line for each method."""
    labels = {name: AXIS_LABELS.get(name, name.capitalize()) for name in summaries}
    alt = " ".join(
        f"{labels[name]}: "
        + ", ".join(
            f"{m} {x:.3g}" for m, x in table["mean"].rename(STEP_LABELS).items()
        )
        + "."
        for name, table in summaries.items()
    )
    methods = next(iter(summaries.values())).index
    picture, _ = new_picture(
        title,
        f"Means with 95% confidence intervals. {alt}",
        columns=len(summaries),
        size=(10, 2.1 + 0.42 * len(methods)),
        share=False,
    )
    picture.set_layout_engine("constrained", wspace=0.06, w_pad=0.1)
    for ax, (name, table) in zip(picture.axes, summaries.items(), strict=True):
        draw_intervals(ax, table.loc[methods], named=ax is picture.axes[0])
        ax.set(xlabel=fill(labels[name], 54 // len(summaries)))
        low, high = min(0, table["low"].min()), max(0, table["high"].max())
        ax.set(xlim=(1.1 * low, 1.1 * high or 0.1 * -low or 1))
        ax.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        if name in SHARES:
            ax.xaxis.set_major_formatter(
                PercentFormatter(1, decimals=0 if high > 0.03 else None)
            )
    return picture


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
