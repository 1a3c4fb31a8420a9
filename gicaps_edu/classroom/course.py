"""Where the lessons are, and a learner's copy of them."""

from pathlib import Path

GLOSSARY = "glossary.md"


def lesson_files() -> list[Path]:
    """The lessons and the glossary: in an installed package, or in a checkout."""
    package = Path(__file__).parents[1]
    folder = package / "notebooks"
    if not folder.is_dir():
        folder = package.parent / "notebooks"
    return [*sorted(folder.glob("*.ipynb")), folder / GLOSSARY]


def enclosing_copy() -> Path | None:
    """The copy of the lessons that the working folder is, or lies within."""
    here, names = Path.cwd(), [file.name for file in lesson_files()]
    for folder in [here, *here.parents]:
        held = [name for name in names if (folder / name).is_file()]
        if len(held) > len(names) / 3:  # a stray download or two is no copy
            return folder
    return None
