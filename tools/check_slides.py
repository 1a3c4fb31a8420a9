"""Build decks, list the slides that a room could not follow, and draw contact sheets.

uv run python -m tools.check_slides [02 demonstration ...] [--sheets FOLDER]
"""

import argparse
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page

from gicaps_edu.classroom.slides import all_decks
from gicaps_edu.classroom.slides.markup import parse, words
from gicaps_edu.classroom.slides.page import page as deck_page
from gicaps_edu.classroom.slides.parts import PLAIN_CODE
from gicaps_edu.classroom.slides.slide import Slide, fits
from tools.browser import chromium, new_window

# What is wrong with the slide on the screen, as a list of sentences.
FAULTS = (Path(__file__).parent / "slide_faults.js").read_text(encoding="utf-8")
THUMB, ACROSS = (480, 270), 4


def lacks_context(slide: Slide) -> str | None:
    """Why someone who looks up only now could not follow a slide, if they could not."""
    if slide.picture and slide.picture.kind == "live":
        is_told = slide.notes and (slide.heading or slide.body)
        return None if is_told else "a live figure has no subject, or no notes"
    tree = parse("".join(slide.body[:1]))
    is_sentence = words(str(tree)).endswith(".")
    is_result = tree.select("table.dataframe") or (tree.samp and not is_sentence)
    has_room = fits(["<p>One line.</p>", *slide.body[:1]])
    if is_result and has_room and slide.heading != PLAIN_CODE:
        return f"nothing says what this is: {words(str(tree))[:50]}"
    return None


def open_deck(page: Page, file: Path, slide: int = 1) -> int:
    """Open a deck by a slide's address, and count its slides."""
    page.goto("about:blank")
    page.goto(f"{file.as_uri()}#/{slide}")
    page.wait_for_selector(".reveal.ready")
    return page.evaluate("Reveal.getTotalSlides()")


def contact_sheet(screens: list[bytes]) -> Image.Image:
    """Screenshots in rows, each as small as the back of a room sees it."""
    width, height = THUMB[0] + 6, THUMB[1] + 6
    rows = -(-len(screens) // ACROSS)
    sheet = Image.new("RGB", (ACROSS * width, rows * height), "grey")
    for index, screen in enumerate(screens):
        row, column = divmod(index, ACROSS)
        thumb = Image.open(BytesIO(screen)).resize(THUMB)
        sheet.paste(thumb, (column * width + 3, row * height + 3))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[""], help="how their names start")
    parser.add_argument("--sheets", type=Path, help="write contact sheets here")
    options = parser.parse_args()
    faults = 0
    with TemporaryDirectory() as folder, chromium() as browser:
        page = new_window(browser).new_page()
        for name, make in all_decks().items():
            if not name.startswith(tuple(options.names)):
                continue
            file, screens = Path(folder) / f"{name}.html", []
            slides = make()
            file.write_text(deck_page(slides), encoding="utf-8")
            for number in range(1, open_deck(page, file) + 1):
                found = [lacks_context(slides[number - 1]), *page.evaluate(FAULTS)]
                for fault in filter(None, found):
                    print(f"{name}, slide {number}: {fault}")
                    faults += 1
                if options.sheets:
                    screens.append(page.screenshot(type="jpeg"))
                page.keyboard.press("PageDown")
            if options.sheets:
                options.sheets.mkdir(parents=True, exist_ok=True)
                contact_sheet(screens).save(options.sheets / f"{name}.png")
    raise SystemExit(f"{faults} fault(s)." if faults else 0)


if __name__ == "__main__":
    main()
