"""Each method's paired difference from doing nothing."""

from textwrap import fill

import pandas as pd
from matplotlib.axes import Axes

from gicaps_edu.evaluation.scores import LOSSES, TITLES
from gicaps_edu.plots.intervals import draw_intervals
from gicaps_edu.plots.style import INK, Picture, new_picture, styled

__all__ = ["plot_differences"]


@styled
def plot_differences(differences: pd.DataFrame, title: str | None = None) -> Picture:
    """Draw the table from `paired_differences`, with a panel for each score."""
    if "difference" not in differences:
        raise ValueError("Pass paired_differences(results), not the results.")
    methods = list(differences["method"].unique())
    panels = differences.groupby("score", sort=False)
    first = differences.iloc[0]
    baseline, positive = short(first["baseline"]), short(first["positive"])
    picture, _ = new_picture(
        title or f"Does any method beat “{baseline}”? Positive: {positive}",
        f"For {len(methods)} methods, the difference from {baseline} with its 95% "
        f"confidence interval, in {', '.join(TITLES[score] for score, _ in panels)}.",
        columns=len(panels),
        size=(max(9, 3 + 3 * len(panels)), max(3.6, 2.2 + 0.33 * len(methods))),
        share=False,
    )
    for ax, (score, rows) in zip(picture.axes, panels, strict=True):
        table = rows.set_index("method").reindex(methods)
        table = table.rename(index=short, columns={"difference": "mean"})
        draw_intervals(ax, table[["mean", "low", "high"]], named=ax is picture.axes[0])
        for place, reason in enumerate(table["reason"].fillna("")):
            _explain(ax, place, reason)
        ax.axvline(0, color=INK, linewidth=1)
        ax.set_title(TITLES[score])
        ax.set_xlabel("← better" if score in LOSSES else "better →")
    key = (
        f"Difference from “{baseline}”, with its 95% confidence interval. "
        "Hollow: may be zero."
    )
    picture.supxlabel(fill(key, int(10 * picture.get_figwidth())), fontsize="small")
    return picture


def _explain(ax: Axes, place: int, reason: str) -> None:
    """Say why a method's line has no interval."""
    if reason:
        box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        style: dict = {"ha": "center", "va": "center", "size": "x-small", "bbox": box}
        ax.text(
            0.5,
            place,
            reason.split(":")[0],
            transform=ax.get_yaxis_transform(),
            **style,
        )


def short(name: object) -> str:
    """A user's name on one line, and short enough for an axis or a legend."""
    text = " ".join(str(name).split())
    return text if len(text) <= 32 else f"{text[:20]}…{text[-11:]}"
