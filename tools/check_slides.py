"""Present lessons with jupyterlab-deck at 1280 × 720, and report slides that overflow.

uv run python -m tools.check_slides [LESSON ...] [--screenshots FOLDER]
"""

import argparse
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.browser import chromium, new_window
from tools.lab import OpenLesson, running_lab

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
# In pixels: how far the slide runs below the screen, and how much is hidden sideways.
OVERFLOW = """(expected) => {
    const cells = [...document.querySelectorAll(".jp-Cell.jp-deck-mod-visible")];
    if (cells.length !== expected) throw new Error("A cell of the slide is missing.");
    const parts = cells.flatMap((cell) => [...cell.querySelectorAll(
        ".jp-RenderedHTMLCommon, .jp-RenderedText, .cm-scroller, pre"
    )]);
    const boxes = cells.map((cell) => cell.getBoundingClientRect());
    const height = boxes.at(-1).bottom - Math.min(0, boxes[0].top);
    const hidden = parts.map((part) => part.scrollWidth - part.clientWidth);
    return [Math.round(height - innerHeight), Math.max(0, ...hidden)];
}"""


def slides(lesson: OpenLesson) -> Iterator[list[int]]:
    """Show each slide in turn, and yield the positions of its cells."""
    found: list[list[int]] = []
    for index, cell in enumerate(lesson.cells):
        match cell["metadata"]["slideshow"]["slide_type"]:
            case "slide":
                found.append([index])
            case "" | "fragment":
                found[-1].append(index)
    lesson.select(0)
    lesson.command("deck:start")
    for cells in found:
        lesson.page.evaluate(f"lesson.content.activeCellIndex = {cells[-1]}")
        lesson.page.wait_for_timeout(500)  # slides fade in
        yield cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", type=Path, help="default: 1 to 9")
    parser.add_argument("--screenshots", type=Path, help="also save each slide here")
    arguments = parser.parse_args()
    shown, overflowing = 0, 0
    with (
        TemporaryDirectory() as home,
        running_lab(Path(home)) as lab,
        chromium() as browser,
    ):
        for path in arguments.lessons or sorted(NOTEBOOKS.glob("0[1-9]*.ipynb")):
            page = new_window(browser).new_page()
            with closing(OpenLesson(page, lab, path.stem)) as lesson:
                lesson.run()
                for cells in slides(lesson):
                    below, beside = page.evaluate(OVERFLOW, len(cells))
                    shown, index = shown + 1, cells[0]
                    if below > 0 or beside > 1:
                        overflowing += 1
                        print(f"{path.stem}, cell {index}: {below} px ↓ {beside} px →")
                    if folder := arguments.screenshots:
                        page.screenshot(path=folder / f"{path.stem}-{index:03}.png")
    print(f"{overflowing} of {shown} slides overflow.")
    raise SystemExit(overflowing > 0)


if __name__ == "__main__":
    main()
