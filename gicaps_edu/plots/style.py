"""The course's look: one colour and one marker for each role."""

from base64 import b64encode
from collections.abc import Callable
from functools import cache, wraps
from html import escape
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from textwrap import fill
from typing import Any, NamedTuple, ParamSpec, TypeVar

import matplotlib as mpl
import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.image import AxesImage
from numpy.typing import ArrayLike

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


@cache
def _settings() -> dict[Any, Any]:
    # Importing matplotlib_fontja would change every figure's font, so only find it.
    package = find_spec("matplotlib_fontja")
    assert package is not None and package.origin is not None
    fontManager.addfont(Path(package.origin).parent / "fonts" / "ipaexg.ttf")
    return {
        **sns.axes_style("ticks"),
        **sns.plotting_context("talk", font_scale=0.85),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "font.family": ["DejaVu Sans", "IPAexGothic"],
        "legend.frameon": False,
        "text.parse_math": False,  # a "$" in a user's column name is no formula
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
        super().savefig(*args, **kwargs)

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
    picture = Picture(figsize=size, dpi=80, layout="constrained")
    picture.alt = alt
    # Matplotlib's own wrap=True would read a "$" in the title as a formula.
    picture.suptitle(fill(title, width=int(7.5 * size[0])))
    return picture, picture.subplots(rows, columns, sharex=share, sharey=share)


def scatter(ax: Axes, points: ArrayLike, role: str, **changes: Any) -> None:
    """Draw the first two features of some points in their role's colour and marker."""
    look, points = ROLES[role], np.atleast_2d(points)
    options: dict[str, Any] = {
        "label": look.label,
        "color": look.colour,
        "marker": look.marker,
        "s": look.size,
        "zorder": look.layer,
        "edgecolors": look.edge,
        "linewidths": 1,
    }
    ax.scatter(points[:, 0], points[:, 1], **options | changes)


def plane(ax: Axes, limits: tuple[float, float] | None = None) -> None:
    """Make axes fit for geometry: equal aspect, and the article's feature names."""
    ax.set(xlabel="a0", ylabel="a1", aspect="equal")
    if limits is not None:
        ax.set(xlim=limits, ylim=limits)


def correlation_map(ax: Axes, cells: ArrayLike, limit: float) -> AxesImage:
    """Correlations or their changes as colours: blue at -limit, red at +limit."""
    return ax.imshow(cells, cmap="RdBu_r", vmin=-limit, vmax=limit, aspect="auto")


def legend_beside(ax: Axes, **options: Any) -> None:
    """A panel's legend, to its right, where it covers no data."""
    ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), **options)


def legend_below(picture: Picture, columns: int = 4) -> None:
    """One legend for all panels, under them, where it covers no data."""
    entries = {
        label: handle
        for ax in picture.axes
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    picture.legend(entries.values(), entries, loc="outside lower center", ncols=columns)
