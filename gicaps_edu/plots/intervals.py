"""Means over many draws, with their intervals."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gicaps_edu.plots.style import INK, ROLES, Picture, new_picture, styled

__all__ = ["plot_intervals", "plot_lands_by_dimension"]

AXIS_LABELS = {
    "overlap": "New points in the overlap",
    "gap": "Mean gap",
    "drift": "Correlation drift",
    "novelty": "Novelty",
}
METHOD_ROLES = {"SMOTE": "smote", "Recipe": "recipe", "GICaPS": "gicaps"}


@styled
def plot_intervals(summaries: Mapping[str, pd.DataFrame], title: str) -> Picture:
    """A panel for each measure's `summarise` table, and a line for each method."""
    alt = " ".join(
        f"{AXIS_LABELS.get(name, name)}: "
        + ", ".join(f"{method} {mean:.3g}" for method, mean in table["mean"].items())
        + "."
        for name, table in summaries.items()
    )
    methods = next(iter(summaries.values())).index
    picture, _ = new_picture(
        title,
        f"Means with 95% intervals. {alt}",
        columns=len(summaries),
        size=(12, 1.9 + 0.42 * len(methods)),
        share=False,
    )
    picture.set_layout_engine("constrained", wspace=0.06, w_pad=0.1)
    for ax, (name, table) in zip(picture.axes, summaries.items(), strict=True):
        for row, method in enumerate(methods):
            mean, low, high = table.loc[method]
            roles = (role for word, role in METHOD_ROLES.items() if word in method)
            look = ROLES[next(roles, "new")]
            ax.plot([low, high], [row, row], color=INK, lw=2)
            ax.plot(mean, row, marker=look.marker, color=look.colour, ms=11, mew=0)
        first = ax is picture.axes[0]
        ax.set_yticks(range(len(methods)), methods if first else [""] * len(methods))
        ax.set(xlabel=AXIS_LABELS.get(name, name), ylim=(len(methods) - 0.5, -0.5))
        ax.set_xlim(0, 1.1 * table["high"].max())
        ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        ax.grid(axis="y", lw=0.6)
        if name == "overlap":
            ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return picture


@styled
def plot_lands_by_dimension(summary: pd.DataFrame) -> Picture:
    """The share of segments with a land, summarised by rule and features."""
    words = ", ".join(f"{r} in {n}: {m:.0%}" for (r, n), m in summary["mean"].items())
    picture, ax = new_picture(
        "How often each rule finds any land, as dimensions grow",
        f"The share of segments with a land, by rule and number of features. {words}.",
    )
    looks = {"projection": ROLES["gicaps"], "crossing": ROLES["new"]}
    for rule, look in looks.items():
        table = summary.loc[rule]
        x = table.index.astype(str)
        ax.fill_between(x, table["low"], table["high"], color=look.colour, alpha=0.2)
        ax.plot(
            x, table["mean"], marker=look.marker, color=look.colour, ms=11, label=rule
        )
    ax.set(xlabel="Features", ylabel="Segments with a land", ylim=(-0.04, 1.04))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5))
    return picture
