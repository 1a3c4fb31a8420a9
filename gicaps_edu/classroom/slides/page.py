"""A deck as one HTML file, with reveal.js and every picture inside it."""

from importlib.util import find_spec
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gicaps_edu.classroom.slides.slide import Slide
from gicaps_edu.widgets.standalone import live_html

SIGNATURE = '<meta name="generator" content="gicaps-edu slides">'


def _reveal_folder() -> Path:
    # Importing sphinx_revealjs would load Sphinx, so only find it.
    package = find_spec("sphinx_revealjs")
    assert package is not None and package.origin is not None
    return Path(package.origin).parent / "_static" / "revealjs"


def page(slides: list[Slide]) -> str:
    """The whole page. The first slide's heading is its title."""
    files = FileSystemLoader([Path(__file__).parent, _reveal_folder()])
    templates = Environment(loader=files, autoescape=True, undefined=StrictUndefined)
    return templates.get_template("deck.html").render(
        slides=slides,
        signature=SIGNATURE,
        live_html=live_html,
        text_of=lambda name: files.get_source(templates, name)[0],
    )


def is_deck(file: Path) -> bool:
    """Was this file written by `page`?"""
    with file.open("rb") as opened:
        return SIGNATURE.encode() in opened.read(500)
