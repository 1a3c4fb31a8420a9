"""Correlations before and after SMOTE, and how they drift by dimension."""

from itertools import cycle

import numpy as np
import pandas as pd

from gicaps_edu.experiments.drift import AFTER, REAL
from gicaps_edu.plots.intervals import error_bars
from gicaps_edu.plots.names import short_names
from gicaps_edu.plots.scenes import titled
from gicaps_edu.plots.style import (
    FAINT,
    INK,
    ROLES,
    Picture,
    correlation_map,
    legend_below,
    new_picture,
    styled,
)

__all__ = [
    "plot_by_dimension",
    "plot_correlation_maps",
    "plot_drift_draws",
    "plot_printed_pairs",
]

SMOTE_COLOUR = ROLES["smote"].colour


@styled
def plot_correlation_maps(table: pd.DataFrame, picked: bool = False) -> Picture:
    """Heat maps of a `correlation_table`: real, after SMOTE, and the change."""
    real, after = table.loc[REAL], table.loc[AFTER]
    largest = np.nanmax(np.abs(after - real))
    picture, axes = new_picture(
        titled(f"Correlations move by up to {largest:.2f}", picked),
        f"Heat maps of the correlations of {len(real)} features before and after "
        f"SMOTE, and of the change, whose largest size is {largest:.3f}.",
        columns=3,
        size=(12, 5.4),
    )
    places = range(0, len(real), -(-len(real) // 12))  # about 12 names have room
    names = short_names(real.columns[places], 14)
    maps = {"Real": real, "After SMOTE": after, "Change": after - real}
    for ax, title, limit in zip(axes, maps, [1, 1, largest], strict=True):
        cells = maps[title].mask(np.eye(len(real), dtype=bool))  # r with itself is 1
        image = correlation_map(ax, cells, limit)
        ax.set_title(title)
        ax.set_xticks(places, names, size=13, rotation=90 * (len("".join(names)) > 24))
        ax.set_yticks(places, names, size=13)
        label = "Change in r" if title == "Change" else "r"
        picture.colorbar(image, ax=ax, location="bottom", shrink=0.85, label=label)
    return picture


@styled
def plot_printed_pairs(pairs: pd.DataFrame) -> Picture:
    """r after SMOTE against the real r, for rows of `article.printed_correlations`."""
    grew = pairs["after_smote"].abs() > pairs["real"].abs()
    count = f"{grew.sum()} of {len(pairs)} pairs"
    picture, ax = new_picture(
        f"The article's own numbers: r grew in size in {count}",
        f"r after SMOTE against the real r. It moved away from zero in {count}.",
    )
    ax.axline(
        (0, 0), slope=1, color=INK, linestyle="--", linewidth=1, label="No change"
    )
    for rows, label, look in [
        (pairs[grew], "Stronger", {"marker": "X", "color": SMOTE_COLOUR}),
        (pairs[~grew], "Weaker", {"facecolors": "white", "edgecolors": INK}),
    ]:
        ax.scatter(rows["real"], rows["after_smote"], s=70, label=label, **look)
    ax.axhline(0, color=FAINT, linewidth=1, zorder=0)
    ax.axvline(0, color=FAINT, linewidth=1, zorder=0)
    ax.set(xlabel="r in the real samples", ylabel="r after SMOTE")
    legend_below(picture)
    return picture


@styled
def plot_drift_draws(
    draws: pd.DataFrame, summary: pd.DataFrame, printed: pd.Series
) -> Picture:
    """Each data set's drift by dimension, the means, and the article's drifts."""
    means = ", ".join(f"{mean:.3f} with {n}" for n, mean in summary["mean"].items())
    picture, ax = new_picture(
        f"The article's data set beside {draws['seed'].nunique():,} simulated ones",
        f"A cloud of dots for each number of features. The mean drift is {means} "
        f"features. The article has {', '.join(f'{d:.3f}' for d in printed)}.",
    )
    place = pd.Series(range(len(summary)), summary.index)
    sideways = np.random.default_rng(0).uniform(-0.25, 0.25, len(draws))
    x = draws["features"].map(place) + sideways
    ax.scatter(x, draws["drift"], s=7, color=FAINT, linewidths=0, label="One data set")
    error_bars(ax, place, summary, capsize=14, label="Mean, 95% confidence interval")
    red = ROLES["minority"].colour
    ax.plot(place[printed.index], printed, "o--", color=red, label="The article")
    ax.set_xticks(place, summary.index)
    ax.set(xlabel="Features", ylabel="Drift of a0 and a1", ylim=(0, None))
    legend_below(picture)
    return picture


@styled
def plot_by_dimension(summary: pd.DataFrame, measure: str) -> Picture:
    """A line for each minority size, from `summarise` by minority and features."""
    words = [
        f"{size} samples, {n} features: {mean:.3f}"
        for (size, n), mean in summary["mean"].items()
    ]
    picture, ax = new_picture(
        f"{measure} by the number of features and of real samples",
        f"Mean {measure.lower()}. {'; '.join(words)}.",
        size=(10, 5),
    )
    looks = cycle(["X-", "o--", "s:", "^-."])
    for (size, rows), look in zip(summary.groupby("minority"), looks, strict=False):
        features = rows.index.get_level_values("features").astype(str)
        error_bars(ax, features, rows, fmt=look, label=f"{size} real samples")
    ax.set(xlabel="Features", ylabel="Mean, 95% confidence interval")
    ax.set_ylim(0, 1.1 * summary["high"].max())
    legend_below(picture)
    return picture
