"""Decks that need only a browser, made from the stored lessons."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from gicaps_edu._writing import create
from gicaps_edu.classroom.course import lesson_files
from gicaps_edu.classroom.slides.deck import has_slides, lesson_deck
from gicaps_edu.classroom.slides.demonstration import demonstration
from gicaps_edu.classroom.slides.page import is_deck, page
from gicaps_edu.classroom.slides.parts import read_lesson
from gicaps_edu.classroom.slides.slide import Slide


def all_decks() -> dict[str, Callable[[], list[Slide]]]:
    """What makes each deck, by the deck's name."""
    notebooks = [file for file in lesson_files() if file.suffix == ".ipynb"]
    lessons = {file.stem: read_lesson(file) for file in notebooks}
    every_part = [part for lesson in lessons.values() for part in lesson]
    return {"demonstration": partial(demonstration, every_part)} | {
        name: partial(lesson_deck, lesson)
        for name, lesson in lessons.items()
        if has_slides(lesson)
    }


def write_decks(folder: Path) -> list[Path]:
    """Write the demonstration and each lesson's deck, in place of earlier ones."""
    files = {folder / f"{name}.html": make() for name, make in all_decks().items()}
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        if file.exists() and not is_deck(file):  # such as a learner's exported lesson
            raise FileExistsError(f"{file.name} is there already, and is not a deck")
    for file, deck in files.items():
        content = page(deck).encode()
        file.unlink(missing_ok=True)
        create(file, content)
    return list(files)
