"""How many real samples a sampler is worth."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from gicaps_edu.plots.intervals import list_methods, method_look
from gicaps_edu.plots.style import (
    FAINT,
    INK,
    LAND,
    Picture,
    legend_below,
    new_picture,
    styled,
)
from gicaps_edu.simulation.methods import COPIES, REAL_SAMPLES

__all__ = ["plot_learning_curve", "plot_worth"]


@styled
def plot_learning_curve(
    curve: pd.Series, means: pd.Series, worth: pd.Series
) -> Picture:
    """One model's mean score by the number of real samples, and each method's match.

    The curve's name is (model, score). `means` and `worth` are indexed by method.
    """
    model, score = curve.name
    worth = worth.drop(REAL_SAMPLES).dropna()
    words = ", ".join(f"{method} {n:.0f}" for method, n in worth.items())
    picture, ax = new_picture(
        f"How many real samples give {model} the same score?",
        f"{score} of {model}, against the number of real minority samples. Each "
        f"method's score meets this curve at its worth: {words}.",
    )
    ax.plot(curve, "o-", color=INK, label="Real samples, balanced by copies")
    for method, n in worth.items():
        colour, marker = method_look(str(method))
        ax.plot([n, n], [curve.min(), means[method]], ":", color=colour)
        label = f"{method}: {n:.0f}"
        ax.plot(n, means[method], marker, color=colour, ms=14, label=label)
    _count_axis(ax, curve.index.min(), curve.index.max())
    ax.set(xlabel="Real minority samples", ylabel=score)
    legend_below(picture, columns=3)
    return picture


@styled
def plot_worth(tables: Mapping[str, pd.DataFrame]) -> Picture:
    """A panel for each scenario's `real_equivalent`, with a line for each score."""
    samplers = {
        name: table.drop([COPIES, REAL_SAMPLES], level="method")
        for name, table in tables.items()
    }
    first = next(iter(samplers.values()))
    scores = list(first.index.droplevel("method").unique())
    methods = first.index.unique("method")
    words = "; ".join(
        f"{name}, {method}: "
        + ", ".join(f"{n:.0f}" for n in table["worth"].xs(method, level="method"))
        for name, table in samplers.items()
        for method in methods
    )
    words = words.replace(" nan", " no answer")
    order = "; ".join(map(", ".join, scores))
    picture, _ = new_picture(
        "Each sampler's worth in real samples. The dashed line is that of copies",
        f"Worth with 95% confidence intervals, for {order}. {words}.",
        columns=len(tables),
        size=(12, 2.6 + 0.3 * len(scores) * max(len(methods), 3)),
    )
    shifts = (np.arange(len(methods)) - (len(methods) - 1) / 2) * 0.7 / len(methods)
    every = pd.concat(tables)
    for ax, (name, table) in zip(picture.axes, samplers.items(), strict=True):
        for method, shift in zip(methods, shifts, strict=True):
            rows = table.xs(method, level="method")
            places, (colour, marker) = np.arange(len(rows)) + shift, method_look(method)
            ax.hlines(places, rows["low"], rows["high"], color=colour, lw=2.5)
            ax.plot(rows["worth"], places, marker, color=colour, ms=11, label=method)
        of_copies = tables[name]["worth"].xs(COPIES, level="method")
        for place in np.flatnonzero(of_copies.isna()).tolist():
            across = ax.get_yaxis_transform()
            ax.text(0.97, place, "no answer", transform=across, color=LAND, ha="right")
        ax.axvline(of_copies.max(), color=LAND, ls="--", lw=1.5)
        list_methods(ax, [",\n".join(s) for s in scores], named=ax is picture.axes[0])
        ax.grid(False, axis="y")
        for line in range(1, len(scores)):
            ax.axhline(line - 0.5, color=FAINT, lw=0.6)
        _count_axis(ax, every["low"].min(), every["high"].max())
        ax.set(title=name, xlabel="Real samples")
    legend_below(picture)
    return picture


def _count_axis(ax: Axes, fewest: float, most: float) -> None:
    """A logarithmic axis, with whole numbers at 1, 3, 10, 30 and so on."""
    ticks = np.outer(10 ** np.arange(8), [1, 3]).ravel()
    ax.set_xscale("log")
    ax.set_xticks(ticks, [f"{n:,}" for n in ticks])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set_xlim(np.fmax(fewest, 1) / 1.25, np.fmax(most, 10) * 1.25)
