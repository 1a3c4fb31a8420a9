"""A deck as one HTML file, with reveal.js and every picture inside it."""

import re
from base64 import b64decode, b64encode
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL import Image, ImageOps

from gicaps_edu.classroom.slides.slide import Slide
from gicaps_edu.widgets.standalone import live_html

SIGNATURE = '<meta name="generator" content="gicaps-edu slides">'


def _reveal_folder() -> Path:
    # Importing sphinx_revealjs would load Sphinx, so only find it.
    package = find_spec("sphinx_revealjs")
    assert package is not None and package.origin is not None
    return Path(package.origin).parent / "_static" / "revealjs"


@cache  # the website holds the decks too
def _cropped(image_tag: str) -> str:
    """A stored figure without its white margins, so that it can be shown larger."""

    def crop(png: re.Match[str]) -> str:
        picture, file = Image.open(BytesIO(b64decode(png[0]))), BytesIO()
        ink = ImageOps.invert(picture.convert("L")).point(lambda dark: dark > 16)
        picture.crop(ink.getbbox()).save(file, "png")
        return b64encode(file.getvalue()).decode()

    return re.sub(r'(?<=base64,)[^"]+', crop, image_tag, count=1)


def page(slides: list[Slide]) -> str:
    """The whole page. The first slide's heading is its title."""
    files = FileSystemLoader([Path(__file__).parent, _reveal_folder()])
    templates = Environment(loader=files, autoescape=True, undefined=StrictUndefined)
    return templates.get_template("deck.html").render(
        slides=slides,
        signature=SIGNATURE,
        live_html=live_html,
        cropped=_cropped,
        text_of=lambda name: files.get_source(templates, name)[0],
    )


def is_deck(file: Path) -> bool:
    """Was this file written by `page`?"""
    with file.open("rb") as opened:
        return SIGNATURE.encode() in opened.read(500)
