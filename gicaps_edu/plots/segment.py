"""One segment, close up."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle

from gicaps_edu._types import Points
from gicaps_edu.experiments.segment import Segment
from gicaps_edu.plots.scenes import titled
from gicaps_edu.plots.style import (
    FEATURES,
    INK,
    LAND,
    LENS,
    ROLES,
    Picture,
    frame,
    in_view,
    legend_below,
    legend_beside,
    new_picture,
    scatter,
    styled,
)

__all__ = ["plot_regions", "plot_segment", "plot_segment_panels"]

SHORT_LAND = 0.15  # of the segment: markers would hide a shorter no man's land


@styled
def plot_segment(
    segment: Segment, picked: bool = False, features: Sequence[str] = FEATURES
) -> Picture:
    """A segment with its intruders, its no man's land and its synthetic samples.

    A short no man's land also gets a close-up.
    """
    title, alt = titled(describe_land(segment), picked), describe(segment)
    if not np.ptp(segment.land) < SHORT_LAND:
        picture, ax = new_picture(title, alt, size=(10, 5.2))
        _draw(ax, segment, features, *_whole(segment))
        legend_beside(ax)
        return picture
    picture, (whole, close) = new_picture(
        title, alt, columns=2, size=(11, 5.8), share=False
    )
    _draw(whole, segment, features, *_whole(segment))
    _draw(close, segment, features, *_around_land(segment))
    box = Rectangle(close.viewLim.min, *close.viewLim.size, fill=False, zorder=9)
    box.set(edgecolor=INK, linewidth=1)
    whole.add_patch(box)
    whole.set_title("The whole segment")
    close.set(title="Close-up of the box", ylabel="")
    close.spines[:].set_visible(True)
    legend_below(picture, columns=3)
    return picture


@styled
def plot_segment_panels(
    segments: Mapping[str, Segment], title: str, features: Sequence[str] = FEATURES
) -> Picture:
    """The same segment under several rules, a named panel for each."""
    alt = " ".join(f"{name}: {describe(one)}" for name, one in segments.items())
    picture, _ = new_picture(title, alt, columns=len(segments), size=(12, 5.5))
    for ax, (name, segment) in zip(picture.axes, segments.items(), strict=True):
        _draw(ax, segment, features, *_whole(segment))
        ax.set_title(name)
        ax.label_outer()
    legend_below(picture)
    return picture


@styled
def plot_regions(
    a: Points,
    b: Points,
    regions: Mapping[str, Points],
    features: Sequence[str] = FEATURES,
) -> Picture:
    """The three outlines of `intruder_regions`, one on top of another."""
    picture, ax = new_picture(
        "Three answers to “is t between a and b?”",
        "The article's prose admits an endless strip across the segment, its code a "
        "half disc around a inside that strip, and our lens a part of the half disc.",
    )
    looks = {
        "prose": ("The article's prose:\nt projects on ab", "#f1f1f1", ":"),
        "code": ("The article's code:\nahead of a, |at| < |ab|", "#fbdcb4", "--"),
        "lens": ("Our lens:\n|at| < |ab| and |bt| < |ab|", LENS, "-"),
    }
    for name, (label, colour, line) in looks.items():
        ax.fill(*regions[name].T, label=label, fc=colour, ec=INK, ls=line, lw=1.5)
    frame(ax, regions["code"], 0.25 * float(np.linalg.norm(b - a)), features)
    _draw_ends(ax, a, b)
    legend_beside(ax, labelspacing=1)
    return picture


def describe_land(segment: Segment) -> str:
    """Where the no man's land is, in a few words."""
    start, end = segment.land
    if np.isnan(start):
        return "The whole segment is free"
    return f"No man's land from u = {start:.2f} to {end:.2f}"


def describe(segment: Segment) -> str:
    """The whole picture in words."""
    return (
        f"{describe_land(segment)}. Intruders: {segment.intrudes.sum()}. "
        f"Synthetic samples: {len(segment.new)}."
    )


def _whole(segment: Segment) -> tuple[Points, float]:
    """The points to show, and the margin. A whole lens would dwarf the segment."""
    length = float(np.linalg.norm(segment.b - segment.a))
    from_middle = np.linalg.norm(segment.others - (segment.a + segment.b) / 2, axis=1)
    near = segment.others[segment.intrudes | (from_middle < 0.75 * length)]
    around = segment.region if segment.method == "recipe" else near
    shown = np.vstack([around, segment.a, segment.b])
    return shown, 0.2 * max(length, np.ptp(shown, axis=0).max() / 2)


def _around_land(segment: Segment) -> tuple[Points, float]:
    """The same for a close-up: the no man's land, and the intruders that make it."""
    shown = np.vstack([segment.land_ends, *segment.lines])
    length = float(np.linalg.norm(segment.b - segment.a))
    return shown, max(np.ptp(shown, axis=0).max(), 0.02 * length)


def _draw(
    ax: Axes, segment: Segment, features: Sequence[str], shown: Points, margin: float
) -> None:
    frame(ax, shown, margin, features)
    by_recipe, by_crossing = segment.method == "recipe", segment.method == "crossing"
    ax.fill(*segment.region.T, color=LENS, label="V" if by_recipe else "Lens")
    _draw_ends(ax, segment.a, segment.b)
    scatter(ax, in_view(ax, segment.others[~segment.intrudes]), "majority", s=45)
    scatter(
        ax, in_view(ax, segment.others[segment.intrudes]), "intruder", label="Intruder"
    )
    ax.add_collection(LineCollection(list(segment.lines), colors=INK, lw=1, ls=":"))
    scatter(
        ax, segment.feet, "foot", label="Crossing" if by_crossing else "Projected point"
    )
    land = dict(color=LAND, lw=20, solid_capstyle="butt", label="No man's land")
    ax.plot(*segment.land_ends.T, **land)  # type: ignore[arg-type]
    if len(segment.new):
        role = "recipe" if by_recipe else "gicaps"
        scatter(
            ax,
            in_view(ax, segment.new),
            role,
            s=70,
            zorder=8,
            edgecolors=INK,
            label="Synthetic",
        )


def _draw_ends(ax: Axes, a: Points, b: Points) -> None:
    ax.plot(*np.transpose([a, b]), color=INK, lw=1.5)
    scatter(ax, in_view(ax, [a, b]), "end", label=None)
    outwards = 20 * (b - a) / np.linalg.norm(b - a)
    for name, point, offset in [("a", a, -outwards), ("b", b, outwards)]:
        ax.annotate(
            name,
            tuple(point),
            tuple(offset),
            textcoords="offset points",
            ha="center",
            va="center",
            size="large",
            zorder=ROLES["end"].layer,
        )
