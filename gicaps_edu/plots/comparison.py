"""Each method's paired difference from doing nothing."""

from textwrap import fill

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from gicaps_edu.evaluation.comparison.scores import SCORES
from gicaps_edu.plots.style import (
    FAINT,
    INK,
    LAND,
    ROLES,
    Picture,
    new_picture,
    styled,
)

__all__ = ["plot_differences"]

LOOKS = {"SMOTE": ROLES["smote"], "GICaPS": ROLES["gicaps"]}


@styled
def plot_differences(differences: pd.DataFrame, title: str | None = None) -> Picture:
    """Draw the table from `paired_differences`, with a panel for each score."""
    if "difference" not in differences:
        raise ValueError("Pass paired_differences(results), not the results.")
    methods = list(differences["method"].unique())
    panels = differences.groupby("score", sort=False)
    first = differences.iloc[0]
    baseline, positive = _short(first["baseline"]), _short(first["positive"])
    picture, _ = new_picture(
        title or f"Does any method beat “{baseline}”? Positive: {positive}",
        f"For {len(methods)} methods, the difference from {baseline} with its 95% "
        f"interval, in {', '.join(SCORES[score] for score, _ in panels)}.",
        columns=len(panels),
        size=(max(9, 3 + 3 * len(panels)), max(3.6, 2.2 + 0.33 * len(methods))),
        share=False,
    )
    for ax, (score, rows) in zip(picture.axes, panels, strict=True):
        for row in rows.to_dict("records"):
            _draw_row(ax, methods.index(row["method"]), row)
        ax.axvline(0, color=INK, linewidth=1)
        ax.set_title(SCORES[score])
        ax.set_xlabel("← better" if score == "brier" else "better →")
        list_methods(ax, methods, named=ax is picture.axes[0])
    key = f"Difference from “{baseline}”, with its 95% interval. Hollow: may be zero."
    picture.supxlabel(fill(key, int(10 * picture.get_figwidth())), fontsize="small")
    return picture


def method_look(method: str) -> tuple[str, str]:
    """A method's colour and marker."""
    look = LOOKS.get(method)
    return (look.colour, look.marker) if look else (LAND, "o")


def draw_interval(
    ax: Axes, place: int, method: str, mean: float, low: float, high: float
) -> None:
    """A difference and its interval, with a hollow marker if that includes zero."""
    colour, marker = method_look(method)
    face = "white" if low <= 0 <= high else colour
    ax.hlines(place, low, high, color=colour, linewidth=2.5)
    ax.plot(mean, place, marker, color=colour, mfc=face, ms=10, mew=1.5)


def list_methods(ax: Axes, methods: list[str], *, named: bool) -> None:
    """Give each method a line, from the top down."""
    ax.set_ylim(len(methods) - 0.5, -0.5)
    ax.set_yticks(range(len(methods)), [_short(method) for method in methods])
    ax.tick_params(labelleft=named, left=False)
    ax.xaxis.set_major_locator(MaxNLocator(3))
    ax.grid(axis="y", color=FAINT, linewidth=0.4)


def _draw_row(ax: Axes, place: int, row: dict) -> None:
    if pd.isna(row["difference"]):
        cause = row["reason"].split(":")[0]
        box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        style: dict = {"ha": "center", "va": "center", "size": "x-small", "bbox": box}
        ax.text(0.5, place, cause, transform=ax.get_yaxis_transform(), **style)
        return
    draw_interval(ax, place, row["method"], row["difference"], row["low"], row["high"])


def _short(name: object) -> str:
    text = " ".join(str(name).split())
    return text if len(text) <= 32 else f"{text[:20]}…{text[-11:]}"
