"""Where the lessons are: the originals, the clone that holds them, and a copy."""

from pathlib import Path

GLOSSARY = "glossary.md"
DEFAULT_COPY = Path("gicaps-lessons")
_PACKAGE = Path(__file__).parents[1]


def lesson_files() -> list[Path]:
    """The notebooks and the glossary: in an installed package, or in a clone."""
    folder = _PACKAGE / "notebooks"
    if not folder.is_dir():
        folder = _PACKAGE.parent / "notebooks"
    return [*sorted(folder.glob("*.ipynb")), folder / GLOSSARY]


def clone_around(folder: Path) -> Path | None:
    """The clone of the course's repository that a folder is, or lies within."""
    marks = ["pyproject.toml", "gicaps_edu/cli.py", f"notebooks/{GLOSSARY}"]
    for parent in [folder, *folder.parents]:
        if all((parent / mark).is_file() for mark in marks):
            return parent
    return None


def are_originals(folder: Path) -> bool:
    """Is this a clone's own `notebooks/`, which git would update?"""
    return folder.name == "notebooks" and clone_around(folder) == folder.parent


def learners_copy(typed: Path) -> Path:
    """The folder that `start` means: a copy that is there already, or a new one."""
    here = Path.cwd()
    clone = clone_around(here)
    folders = [here, *here.parents]
    if typed != DEFAULT_COPY:
        folders.insert(0, here / typed)
    if clone:
        inside = [*clone.glob(f"[!.]*/{GLOSSARY}"), *clone.glob(f"[!.]*/*/{GLOSSARY}")]
        inside = [file.parent for file in inside if clone / "build" not in file.parents]
        folders += [clone / typed, *sorted(inside, key=_last_saved, reverse=True)]
    else:
        folders.append(here / typed)
    for folder in filter(_is_a_copy, folders):
        if typed == DEFAULT_COPY or folder.parts[-len(typed.parts) :] == typed.parts:
            return folder
    return (clone if clone and typed == DEFAULT_COPY else here) / typed


def _is_a_copy(folder: Path) -> bool:
    """A stray download or two is no copy."""
    held = [(folder / file.name).is_file() for file in lesson_files()]
    return sum(held) > len(held) / 3 and not are_originals(folder)


def _last_saved(folder: Path) -> float:
    return max((file.stat().st_mtime for file in folder.glob("*.ipynb")), default=0)
