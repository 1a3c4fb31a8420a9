"""A model's decision boundary, and the points that it was trained on."""

from collections.abc import Mapping, Sequence
from math import ceil

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes

from gicaps_edu._intake.wording import counted
from gicaps_edu.experiments.boundary import Learnt
from gicaps_edu.experiments.shapes import LIMITS
from gicaps_edu.plots.intervals import METHOD_ROLES
from gicaps_edu.plots.margins import fix_margins
from gicaps_edu.plots.style import (
    INK,
    LAND,
    ROLES,
    Picture,
    legend_below,
    new_picture,
    scatter,
    styled,
)

__all__ = ["plot_boundaries"]

SHADE, EDGE = "#fbdde0", ROLES["minority"].colour


def _draw_regions(ax: Axes, learnt: Learnt, limits: tuple[float, float]) -> float:
    """Shade the predicted minority region, and return its share of the picture."""
    ticks, p, ratio = learnt.regions(limits)
    flagged = p > learnt.threshold
    if flagged.any():
        ax.contourf(ticks, ticks, p, [learnt.threshold + 1e-9, 2], colors=[SHADE])
    if flagged.any() and not flagged.all():
        levels = [learnt.threshold + 1e-9]
        ax.contour(ticks, ticks, p, levels, colors=[EDGE], linewidths=1.5, zorder=4)
    ax.fill([], [], facecolor=SHADE, edgecolor=EDGE, label="Predicted minority")
    if ratio is not None:
        best = ax.contour(ticks, ticks, np.log(ratio), [0], colors=[INK], zorder=4)
        best.set(linestyle="--", linewidth=1.8)
        ax.plot([], [], "--", color=INK, linewidth=1.8, label="Best boundary")
    return flagged.mean()


def _draw_points(ax: Axes, learnt: Learnt, name: str, size: float) -> None:
    X, y, dropped = learnt.X, learnt.y, learnt.dropped
    words = name.replace(",", " ").replace(":", " ").split()
    new = next((METHOD_ROLES[word] for word in words if word in METHOD_ROLES), "new")
    groups = {"majority": X[(y == 0) & ~dropped], "minority": X[(y == 1) & ~dropped]}
    for role, points in (groups | {new: learnt.new}).items():
        if len(points):
            scatter(ax, points, role, s=size * ROLES[role].size)
    if dropped.any():
        hollow = {"color": "none", "edgecolors": LAND, "linewidths": 1.5, "zorder": 6}
        scatter(ax, X[dropped], "foot", label="Dropped", **hollow)


def _draw_jittered(ax: Axes, learnt: Learnt, jitter: float) -> None:
    """Every row that the model learnt from, each moved a little at random."""
    rows = learnt.X_fitted
    rows = rows + np.random.default_rng(0).uniform(-jitter, jitter, rows.shape)
    for label, role in enumerate(["majority", "minority"]):
        look = {"label": role.capitalize(), "edgecolors": "white", "linewidths": 0.3}
        scatter(ax, rows[learnt.y_fitted == label], role, s=14 + 8 * label, **look)


@styled
def plot_boundaries(
    panels: Mapping[str, Learnt],
    title: str,
    *,
    columns: int | None = None,
    limits: tuple[float, float] = LIMITS,
    features: Sequence[str] = ("a0", "a1"),
    square: tuple[float, float] | None = None,
    jitter: float = 0,
) -> Picture:
    """A panel for each named result of `learn`, in rows of `columns`.

    A shape's panel also has its best boundary, and its test scores. `square`
    outlines the region where both features lie between its two values. `jitter`
    moves each training row by up to that much, so that equal rows can all be seen.
    """
    columns = columns or len(panels)
    rows = ceil(len(panels) / columns)
    side = min(3.6, 10.8 / columns)
    scored = any(learnt.shape for learnt in panels.values())
    heading = 0.4 + 0.25 * scored
    size = (12 if columns > 2 else 10, 1.9 + rows * (side + heading))
    picture, _ = new_picture(title, "", rows=rows, columns=columns, size=size)
    fix_margins(picture, top=0.55 + heading, bottom=1.35)
    picture.subplots_adjust(hspace=heading / side)
    for spare in picture.axes[len(panels) :]:
        spare.remove()
    sentences = []
    for ax, (name, learnt) in zip(picture.axes, panels.items(), strict=True):
        share = _draw_regions(ax, learnt, limits)
        if jitter:
            _draw_jittered(ax, learnt, jitter)
            name += f": {len(learnt.X_fitted)} rows"
        else:
            _draw_points(ax, learnt, name, size=side / 4)
        if square:
            low, high = square
            corners = [low, high, high, low], [low, low, high, high]
            ax.fill(*corners, fill=False, edgecolor=INK, zorder=4, label="Overlap")
        added = counted(len(learnt.new), "synthetic sample")
        facts = f"{added}, {share:.0%} of the picture is shaded"
        rates = ""
        if learnt.shape:
            recall, fpr = learnt.rates()
            facts += f", recall {recall:.0%}, false positive rate {fpr:.1%}"
            rates = f"\nrecall {recall:.0%}, FPR {fpr:.0%}"
        ax.set_title(name + rates, y=1, size=15)
        sentences.append(f"{name}: {facts}.")
        ax.set(xlim=limits, ylim=limits, aspect="equal")
        ax.set(xlabel=features[0], ylabel=features[1])
        ax.locator_params(nbins=3)
        ax.spines[:].set_visible(True)
        ax.label_outer(remove_inner_ticks=True)
    picture.alt = f"The region predicted as minority is shaded. {' '.join(sentences)}"
    with rc_context({"legend.columnspacing": 1, "legend.handletextpad": 0.4}):
        legend_below(picture, columns=7 if columns > 2 else 5)
    return picture
