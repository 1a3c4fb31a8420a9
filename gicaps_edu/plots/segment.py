"""One segment, close up."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from gicaps_edu._types import Points
from gicaps_edu.experiments.segment import Segment
from gicaps_edu.plots.margins import fix_margins
from gicaps_edu.plots.scenes import frame, titled
from gicaps_edu.plots.style import (
    INK,
    LAND,
    LENS,
    ROLES,
    Picture,
    legend_below,
    legend_beside,
    new_picture,
    scatter,
    styled,
)

__all__ = ["plot_regions", "plot_segment", "plot_segment_panels"]


@styled
def plot_segment(segment: Segment, picked: bool = False) -> Picture:
    """A segment with its intruders, its no man's land and its synthetic samples."""
    title = titled(describe_land(segment), picked)
    picture, ax = new_picture(title, describe(segment), size=(10, 5.2))
    fix_margins(picture, right=3, top=0.55, bottom=0.75)
    _draw(ax, segment)
    legend_beside(ax)
    return picture


@styled
def plot_segment_panels(segments: Mapping[str, Segment], title: str) -> Picture:
    """The same segment under several rules, a named panel for each."""
    alt = " ".join(f"{name}: {describe(one)}" for name, one in segments.items())
    picture, _ = new_picture(title, alt, columns=len(segments), size=(12, 5.5))
    fix_margins(picture, top=0.85, bottom=1.5)
    for ax, (name, segment) in zip(picture.axes, segments.items(), strict=True):
        _draw(ax, segment)
        ax.set_title(name)
        ax.label_outer()
    legend_below(picture)
    return picture


@styled
def plot_regions(a: Points, b: Points, regions: Mapping[str, Points]) -> Picture:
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
    _draw_ends(ax, a, b)
    frame(ax, regions["code"], margin=0.25 * float(np.linalg.norm(b - a)))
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


def _draw(ax: Axes, segment: Segment) -> None:
    by_recipe, by_crossing = segment.method == "recipe", segment.method == "crossing"
    ax.fill(*segment.region.T, color=LENS, label="V" if by_recipe else "Lens")
    _draw_ends(ax, segment.a, segment.b)
    scatter(ax, segment.others[~segment.intrudes], "majority", s=45)
    scatter(ax, segment.others[segment.intrudes], "intruder", label="Intruder")
    ax.add_collection(LineCollection(list(segment.lines), colors=INK, lw=1, ls=":"))
    scatter(
        ax, segment.feet, "foot", label="Crossing" if by_crossing else "Projected point"
    )
    land = dict(color=LAND, lw=14, solid_capstyle="butt", label="No man's land")
    ax.plot(*segment.land_ends.T, **land)  # type: ignore[arg-type]
    if len(segment.new):
        role = "recipe" if by_recipe else "gicaps"
        scatter(
            ax, segment.new, role, s=70, zorder=8, edgecolors=INK, label="Synthetic"
        )
    # A whole lens is so tall that the segment would be too small to read.
    length = float(np.linalg.norm(segment.b - segment.a))
    from_middle = np.linalg.norm(segment.others - (segment.a + segment.b) / 2, axis=1)
    near = segment.others[segment.intrudes | (from_middle < 0.75 * length)]
    shown = [segment.region if by_recipe else near, segment.a, segment.b]
    frame(ax, np.vstack(shown), margin=0.2 * length)


def _draw_ends(ax: Axes, a: Points, b: Points) -> None:
    ax.plot(*np.transpose([a, b]), color=INK, lw=1.5)
    scatter(ax, [a, b], "end", label=None)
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
