"""Sliders that redraw a picture."""

from collections.abc import Callable
from html import escape
from io import BytesIO

from ipywidgets import HTML, HBox, Layout, ValueWidget, VBox

from gicaps_edu.plots.style import Picture, image_tag


def live_figure(draw: Callable[..., Picture], **sliders: ValueWidget) -> VBox:
    """Show `draw(name=value, …)`, and draw it again whenever a slider is let go.

    The box holds the sliders, the picture, and its alternative text as a caption.
    """
    image, caption = HTML(), HTML()
    caption.add_class("gicaps-caption")

    def redraw(_change: object = None) -> None:
        try:
            picture = draw(**{name: slider.value for name, slider in sliders.items()})
        except ValueError as refusal:
            # Jupyter would hide it in a log, and leave the old picture standing.
            image.value, caption.value = "", escape(str(refusal))
        else:
            image.value, caption.value = _quick_image(picture), escape(picture.alt)

    for slider in sliders.values():
        slider.continuous_update = False  # or a drag would queue dozens of pictures
        slider.style.description_width = "initial"
        slider.observe(redraw, names="value")
    redraw()
    controls = HBox(list(sliders.values()), layout=Layout(flex_flow="row wrap"))
    return VBox([controls, image, caption])


def _quick_image(picture: Picture) -> str:
    """ipywidgets' own Image has no alternative text."""
    png = BytesIO()
    picture.savefig(png, format="png", pil_kwargs={"compress_level": 1})  # the quickest
    return image_tag(png.getvalue(), picture.alt)
