"""Build the website from the README, the lessons, the manual and the docstrings.

uv run --group site python -m tools.build_site

It goes to build/site, and works offline. A warning is an error.
"""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from hatchling.builders.wheel import WheelBuilder
from jinja2 import Template
from sphinx.cmd.build import build_main

from gicaps_edu.classroom.course import lesson_files
from gicaps_edu.classroom.slides import write_decks
from tools.website.lessons import for_reading, main_terms
from tools.website.reference import api_reference

ROOT = Path(__file__).parents[1]
CREDITS, GLOSSARY = "gicaps_edu/datasets/SOURCES.md", "notebooks/glossary.md"
CHANGELOG = "CHANGELOG.md"
NOTEBOOKS = [file for file in lesson_files() if file.suffix == ".ipynb"]
INVITATION = (
    "Read **[the article in one notebook](notebooks/article_walkthrough.ipynb)** "
    "or **[the first lesson](notebooks/00_start_here.ipynb)**, "
    "or **[get the course](get.md)** to run it."
)


def build_site(site: Path) -> None:
    """Write the pages, and beside them the decks, the notebooks and the wheel."""
    decks = [deck.stem for deck in write_decks(site / "slides")]
    wheel = _write_downloads(site / "downloads")
    with TemporaryDirectory() as scratch:
        pages = Path(scratch, "pages")
        _gather(pages, decks, wheel)
        options = ["-W", "-q", "-c", pages / "docs", "-d", Path(scratch, "trees")]
        if failure := build_main([str(part) for part in [*options, pages, site]]):
            raise SystemExit(failure)


def _write_downloads(folder: Path) -> str:
    """Write the notebooks, the glossary and the wheel, and return the wheel's name."""
    folder.mkdir(parents=True)
    with ZipFile(folder / "gicaps-lessons.zip", "w", ZIP_DEFLATED) as archive:
        for file in lesson_files():
            archive.write(file, file.name)
    builder = WheelBuilder(str(ROOT))
    (wheel,) = builder.build(directory=str(folder), versions=["standard"])
    return Path(wheel).name


def _gather(pages: Path, decks: list[str], wheel: str) -> None:
    """Lay the pages out as the repository is, so that their links hold."""
    shutil.copytree(ROOT / "docs", pages / "docs")
    for file in [CREDITS, GLOSSARY, CHANGELOG]:
        (pages / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, pages / file)
    lessons = {file.stem: nbformat.read(file, as_version=4) for file in NOTEBOOKS}
    terms = main_terms(lessons, _text(GLOSSARY))
    for file in NOTEBOOKS:
        page = for_reading(file, file.stem in decks, terms[file.stem])
        nbformat.write(page, pages / "notebooks" / file.name)
    titles = {
        name: lesson.cells[0].source.splitlines()[0].lstrip("# ")
        for name, lesson in lessons.items()
    }
    get = Template(_text("tools/website/get.md"))
    for name, text in {
        "index.md": _front_page(),
        "get.md": get.render(wheel=wheel, titles=titles, decks=decks),
        "api.rst": api_reference(),
    }.items():
        (pages / name).write_text(text, encoding="utf-8")


def _front_page() -> str:
    """The README, and a menu with the manual's pages in the README's order."""
    readme = _text("README.md")
    notebooks = [f"notebooks/{file.stem}" for file in NOTEBOOKS]
    article = [name for name in notebooks if "walkthrough" in name]
    contents = {
        "The article": article,
        "Course": ["get", *(n for n in notebooks if n not in article), GLOSSARY],
        "Manual": re.findall(r"^\| \[.+?\]\((docs/[\w-]+)\.md\)", readme, re.MULTILINE),
        "Reference": ["api", CREDITS, CHANGELOG],
    }
    title, summary, rest = readme.split("\n\n", 2)
    lines = [title, "", summary, "", INVITATION, "", rest]
    for caption, names in contents.items():
        lines += ["```{toctree}", ":hidden:", f":caption: {caption}", *names, "```"]
    return "\n".join(lines)


def _text(file: str) -> str:
    return (ROOT / file).read_text(encoding="utf-8")


if __name__ == "__main__":
    site = ROOT / "build" / "site"
    shutil.rmtree(site, ignore_errors=True)
    build_site(site)
    print(f"Open {site / 'index.html'}")
