"""Pictures drawn ahead, one for each combination of a few settings."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from io import BytesIO
from itertools import product
from math import prod
from typing import Any, NamedTuple

from gicaps_edu.plots.style import Picture
from gicaps_edu.widgets.base import TEMPLATES

WIDTH = 1200  # pixels: sharp across a slide
MOST_FRAMES = 200  # each takes about 0.1 s and 30 kB


class Setting(NamedTuple):
    """A slider or a list, with the values for which pictures are drawn."""

    description: str
    labels: dict[Any, str]  # of each value, in order
    first: Any
    slides: bool


def frames_html(draw: Callable[..., Picture], settings: Mapping[str, Setting]) -> str:
    """Controls that choose among the pictures `draw(name=value, …)`."""
    grid = [setting.labels for setting in settings.values()]
    if (n_frames := prod(map(len, grid))) > MOST_FRAMES:
        raise ValueError(f"At most {MOST_FRAMES} frames are drawn, not {n_frames}.")
    frames = {
        values: _frame(draw, dict(zip(settings, values, strict=True)))
        for values in product(*grid)
    }
    return TEMPLATES.get_template("frames.html").render(
        settings=settings.values(),
        frames=list(frames.values()),
        first=frames[tuple(setting.first for setting in settings.values())],
    )


def _frame(draw: Callable[..., Picture], values: dict[str, Any]) -> dict[str, str]:
    try:
        picture = draw(**values)
    except ValueError as refusal:
        return {"source": "", "caption": str(refusal)}
    file, dpi = BytesIO(), WIDTH / picture.get_figwidth()
    picture.savefig(file, format="webp", dpi=dpi, pil_kwargs={"method": 1})
    source = f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}"
    return {"source": source, "caption": picture.alt}
