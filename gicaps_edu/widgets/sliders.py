"""Sliders and lists that redraw a picture."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from io import BytesIO
from typing import Any

from ipywidgets import HTML, HBox, Layout, ValueWidget, VBox

from gicaps_edu.plots.style import Picture, image_tag
from gicaps_edu.widgets.base import Live
from gicaps_edu.widgets.frames import Setting, frames_html


class LiveFigure(Live, VBox):
    """Shows `draw(name=value, …)`, and draws it again whenever a control is let go.

    The box holds the controls, the picture, and its alternative text as a caption.
    Where there is no kernel, a control offers only its values in `ahead`; one that
    has options offers them all, unless `ahead` names it.
    """

    def __init__(
        self,
        draw: Callable[..., Picture],
        ahead: Mapping[str, Iterable[Any]] | None = None,
        **controls: ValueWidget,
    ) -> None:
        self._draw, self._ahead, self._controls = draw, ahead or {}, controls
        self._image, self._caption = HTML(), HTML()
        row = HBox(list(controls.values()), layout=Layout(flex_flow="row wrap"))
        super().__init__([row, self._image, self._caption])
        self.add_class("gicaps-sliders")
        self._caption.add_class("gicaps-caption")
        for control in controls.values():
            control.continuous_update = False  # or a drag would queue many pictures
            control.style.description_width = "initial"
            control.observe(self._redraw, names="value")
        self._redraw()

    def html(self) -> str:
        """The same controls, over pictures that are drawn now."""
        settings = {
            name: _setting(control, self._ahead.get(name))
            for name, control in self._controls.items()
        }
        return frames_html(self._draw, settings)

    def _redraw(self, _change: object = None) -> None:
        values = {name: control.value for name, control in self._controls.items()}
        try:
            picture = self._draw(**values)
        except ValueError as refusal:
            # Jupyter would hide it in a log, and leave the old picture standing.
            image, caption = "", str(refusal)
        else:
            image, caption = _quick_image(picture), picture.alt
        self._image.value, self._caption.value = image, escape(caption)


def _setting(control: ValueWidget, ahead: Iterable[Any] | None) -> Setting:
    if hasattr(control, "options"):
        pairs = [o if isinstance(o, tuple) else (str(o), o) for o in control.options]
        offered = None if ahead is None else {*ahead, control.value}
        labels = {v: label for label, v in pairs if offered is None or v in offered}
    elif ahead is None:
        raise ValueError(f"`ahead` lists no values for “{control.description}”.")
    else:
        labels = {value: f"{value:g}" for value in sorted({*ahead, control.value})}
    slides = control.has_trait("continuous_update")
    return Setting(control.description, labels, control.value, slides)


def _quick_image(picture: Picture) -> str:
    """ipywidgets' own Image has no alternative text."""
    png = BytesIO()
    picture.savefig(png, format="png", pil_kwargs={"compress_level": 1})  # the quickest
    return image_tag(png.getvalue(), picture.alt)
