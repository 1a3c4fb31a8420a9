"""What the count of new rows does to a score, and what their place does."""

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from gicaps_edu.plots.intervals import list_methods, method_look
from gicaps_edu.plots.style import (
    FAINT,
    INK,
    Picture,
    legend_below,
    new_picture,
    styled,
)

__all__ = ["plot_count_and_place"]


@styled
def plot_count_and_place(effects: pd.DataFrame, measure: str) -> Picture:
    """The table of `count_and_place`: a panel for each model, a band for each shape."""
    names, models, shapes = (list(effects.index.unique(level)) for level in range(3))
    points = 100 * effects
    words = "; ".join(
        f"{', '.join(key)}: {round(mean):+d}" for key, mean in points["mean"].items()
    )
    picture, _ = new_picture(
        f"The change in {measure} from the count, and from each place",
        f"Mean changes in {measure}, in percentage points, with 95% confidence "
        f"intervals. {words}.",
        columns=len(models),
        size=(12, 5.6),
    )
    for ax, model in zip(picture.axes, models, strict=True):
        for name, shift in zip(names, (-0.27, 0, 0.27), strict=True):
            mean, low, high = points.loc[[(name, model, s) for s in shapes]].T.values
            colour, marker = method_look(name.removesuffix("'s place"))
            lines = np.arange(len(shapes)) + shift
            ax.hlines(lines, low, high, color=colour, linewidth=2.5)
            ax.plot(mean, lines, marker, color=colour, ms=9, label=name)
        list_methods(ax, shapes, named=ax is picture.axes[0])
        ax.grid(False)
        for edge in np.arange(len(shapes) - 1) + 0.5:
            ax.axhline(edge, color=FAINT, linewidth=0.6)
        ax.axvline(0, color=INK, linewidth=1, zorder=0)
        ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        ax.set(title=model, xlabel="Percentage points")
    legend_below(picture)
    return picture
