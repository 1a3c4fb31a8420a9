"""The course's look: one colour and one marker for each role."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import wraps
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar

import matplotlib as mpl
import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.legend import Legend
from matplotlib.text import Text
from numpy.typing import ArrayLike

from gicaps_edu._writing import create
from gicaps_edu.plots.fonts import with_fallbacks
from gicaps_edu.plots.layout import PlaneLayout
from gicaps_edu.plots.names import short_names, wrap
from gicaps_edu.plots.printing import as_file
from gicaps_edu.plots.ticks import fit_ticks

__all__ = ["Picture"]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Role(NamedTuple):
    """How one kind of point is drawn, wherever it appears."""

    label: str
    colour: str
    marker: str
    size: float
    layer: int
    edge: str = "none"


# The article's hues. Lightness and marker differ too, for colour-blind readers.
ROLES = {
    "majority": Role("Majority", "#bcbd6a", "s", 22, 2),
    "minority": Role("Real minority", "#c8102e", "o", 95, 5, "white"),
    "smote": Role("SMOTE", "#14216b", "X", 30, 3),
    "recipe": Role("Article's GICaPS", "#e07b00", "D", 16, 3),
    "gicaps": Role("Our GICaPS", "#0a8fa0", "^", 30, 3),
    "new": Role("Synthetic", "#5b4b8a", "v", 26, 3),  # by any other sampler
    "copies": Role("Copies", "#8c564b", "p", 40, 3),
    "fresh": Role("Real samples", "#e8799b", "o", 22, 3),  # of the true minority
    "own": Role("Your sampler", "#1b7a2f", ">", 30, 3),
    "end": Role("Ends a and b", "#e600e6", "*", 380, 7, "black"),
    "intruder": Role("Majority between a and b", "#7dff3c", "P", 150, 6, "black"),
    "foot": Role("Projected point", "white", "o", 55, 6, "black"),
}
LAND, LENS, INK, FAINT = "#6b6b6b", "#dbe9f6", "#222222", "#b0b0b0"
FEATURES = ("a0", "a1")  # the article's names
CROWD = 400  # more points than this get smaller markers
MOST_SHAPES = 2000  # more points than this are pixels, even in SVG and PDF
FLATTEST = 3.6  # a plane's longer side over its shorter one


def _settings() -> dict[Any, Any]:
    look = sns.axes_style("ticks")
    return {
        **{name: look[name] for name in look if not name.startswith("font.")},
        **sns.plotting_context("talk", font_scale=0.85),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "font.family": with_fallbacks(mpl.rcParams["font.family"]),
        "legend.frameon": False,
        # A "$" in a user's column name is no formula.
        "text.parse_math": False,
        "text.usetex": False,
        "axes.formatter.use_mathtext": False,
    }


def styled(draw: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Run a drawing function in the course's style, leaving the user's alone."""

    @wraps(draw)
    def draw_in_style(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with mpl.rc_context(_settings()):
            return draw(*args, **kwargs)

    return draw_in_style


class Picture(Figure):
    """A matplotlib Figure with alternative text in `alt`. pyplot does not track it."""

    alt = ""

    @styled
    def savefig(self, *args: Any, **kwargs: Any) -> None:
        """Save in the course's style, since tick labels are made only now."""
        for text in self.findobj(Text):  # the user may have added some
            text.set_fontfamily(with_fallbacks(text.get_fontfamily()))
        super().savefig(*args, **kwargs)

    def save(self, path: str | Path, width: float | None = None) -> None:
        """Write a .png, .svg or .pdf file that is `width` centimetres wide."""
        path = Path(path).expanduser()
        content = as_file(self, self.alt, path.suffix[1:].lower(), width)
        create(path, content, replace=True)

    def png(self, zoom: int = 1) -> bytes:
        """The picture as a PNG file's content, `zoom` times as wide and high."""
        file = BytesIO()
        self.savefig(
            file, format="png", dpi=zoom * self.dpi, metadata={"Software": None}
        )
        return file.getvalue()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        png = self.png(zoom=2)  # sharp on a projector, and on a dense screen
        width = round(self.get_figwidth() * self.dpi)
        # JupyterLab gives a screen reader the alternative text only from HTML.
        forms = {"image/png": png, "text/html": image_tag(png, self.alt, width)}
        metadata = {"image/png": {"alt": self.alt, "width": width}}
        display(forms | {"text/plain": self.alt}, metadata=metadata, raw=True)


def image_tag(png: bytes, alt: str, width: int | None = None) -> str:
    """HTML that holds a picture, with its alternative text."""
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    size = f' width="{width}"' if width else ""
    return f'<img src="{source}" alt="{escape(alt)}"{size} style="max-width: 100%">'


def new_picture(
    title: str,
    alt: str,
    *,
    rows: int = 1,
    columns: int = 1,
    size: tuple[float, float] = (10, 5.5),
    share: bool = True,
) -> tuple[Picture, Any]:
    """A titled picture and its axes. Call it from a `styled` function."""
    picture = Picture(figsize=size, dpi=80, layout=PlaneLayout())
    picture.alt = alt
    # Matplotlib's own wrap=True would read a "$" in the title as a formula.
    picture.suptitle(wrap(title, int(7.5 * size[0])))
    return picture, picture.subplots(rows, columns, sharex=share, sharey=share)


def scatter(ax: Axes, points: ArrayLike, role: str, **changes: Any) -> None:
    """Draw the first two features of some points in their role's colour and marker."""
    look, points = ROLES[role], np.atleast_2d(points)
    crowd = CROWD / 20 if role == "minority" else CROWD  # its markers are large
    shrink = np.clip((crowd / max(len(points), 1)) ** 0.6, 0.08, 1)
    options: dict[str, Any] = {
        "label": look.label,
        "color": look.colour,
        "marker": look.marker,
        "s": look.size * shrink,
        "zorder": look.layer,
        "edgecolors": look.edge,
        "linewidths": shrink,
        "rasterized": len(points) > MOST_SHAPES,
    }
    ax.scatter(points[:, 0], points[:, 1], **options | changes)


def plane(
    ax: Axes,
    limits: tuple[float, float] | None = None,
    features: Sequence[str] = FEATURES,
) -> None:
    """Make axes fit for geometry: equal aspect, and the first two features' names."""
    across, up = (wrap(name, 20) for name in short_names(features[:2], 36))
    ax.set(xlabel=across, ylabel=up, aspect="equal")
    if limits is not None:
        ax.set(xlim=limits, ylim=limits)


def frame(
    ax: Axes,
    points: ArrayLike,
    margin: float | None = None,
    features: Sequence[str] = FEATURES,
    unit: ArrayLike = 1,
) -> None:
    """A `plane` that shows just these points, with a margin around them.

    One `unit` of each feature is drawn equally long, unless that would squeeze the
    points into a strip. Then each axis takes its own scale.
    """
    unit = np.resize(unit, 2)
    points = np.asarray(points, dtype=float)[:, :2] / unit
    low, high = points.min(axis=0), points.max(axis=0)
    spans = high - low
    sides = spans + 2 * (margin or 0.06 * spans.max() or 1)
    if spans.min() > 0 and sides.max() > FLATTEST * sides.min():
        sides = 1.12 * spans
        aspect = sides[0] / sides[1]
    else:
        sides, aspect = np.maximum(sides, sides.max() / 2), 1
    x, y = np.transpose(np.array([low + high - sides, low + high + sides]) * unit / 2)
    plane(ax, features=features)
    ax.set(xlim=x, ylim=y, aspect=aspect * unit[0] / unit[1])
    fit_ticks(ax.xaxis)
    fit_ticks(ax.yaxis)


def in_view(ax: Axes, points: ArrayLike) -> np.ndarray:
    """Those of the points that lie within the axes' limits."""
    points, (low, high) = np.asarray(points), ax.viewLim.get_points()
    return points[((low <= points[:, :2]) & (points[:, :2] <= high)).all(axis=1)]


def correlation_map(ax: Axes, cells: ArrayLike, limit: float) -> AxesImage:
    """Correlations or their changes as colours: blue at -limit, red at +limit."""
    return ax.imshow(cells, cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto")


def legend_beside(ax: Axes, **options: Any) -> None:
    """A panel's legend, to its right, where it covers no data."""
    _enlarge(ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), **options))


def legend_below(picture: Picture, columns: int = 4, note: str = "") -> None:
    """One legend for all panels, under them, where it covers no data."""
    entries = {
        label: handle
        for ax in picture.axes
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    legend = picture.legend(
        entries.values(), entries, loc="outside lower center", ncols=columns
    )
    if note:
        width = int(8.5 * picture.get_figwidth())
        legend.set_title(wrap(note, width))
        size = mpl.rcParams["legend.fontsize"]
        legend.get_title().set(multialignment="center", color=LAND, size=size)
    _enlarge(legend)


def _enlarge(legend: Legend) -> None:
    """A crowd's markers are too small to tell apart in a legend."""
    for handle in legend.legend_handles:
        if isinstance(handle, PathCollection):
            handle.set_sizes(np.maximum(handle.get_sizes(), 30))
