"""The `gicaps-edu` command."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path

from gicaps_edu._writing import create, holds
from gicaps_edu.classroom.course import (
    DEFAULT_COPY,
    are_originals,
    learners_copy,
    lesson_files,
)

__all__ = ["main"]

FIRST_LESSON = "00_start_here.ipynb"


def start(folder: Path, no_launch: bool) -> None:
    """Copy the lessons, never over your files, and open JupyterLab."""
    folder = learners_copy(folder).resolve()
    if are_originals(folder):
        raise SystemExit(
            f"gicaps-edu: {folder} holds the original lessons, which an update would "
            "replace. Name another folder, or none."
        )
    add_files(folder, {file.name: file.read_bytes() for file in lesson_files()})
    if not no_launch:
        open_jupyterlab(folder)


def add_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """Copy the lessons that the folder lacks, and say which files were kept."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, differing = 0, 0
    for name, content in files.items():
        target = folder / name
        try:
            create(target, content)
            copied += 1
        except FileExistsError:
            same = holds(target, content)
            differing += not same
            print(f"Kept {name} ({'unchanged' if same else 'your version'})")
    print(f"Copied {copied} file(s) to {folder.resolve()}")
    if differing:
        print("For a fresh copy of a lesson, rename yours and run this again.")


def open_jupyterlab(folder: Path) -> None:
    """Run JupyterLab on the folder, at the first lesson, until the user stops it."""
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    options = [
        "--ServerApp.root_dir=.",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        options.append("--allow-root")
    LabApp.launch_instance(options)


def figures(folder: Path, seed: int | None) -> None:
    """Write every figure (PNG) and table (CSV) of the article."""
    from gicaps_edu.article_figures import write_figures

    written = write_figures(folder, seed)
    source = "data picked to resemble the article" if seed is None else f"seed {seed}"
    print(f"Wrote {len(written)} files to {folder.resolve()}, from {source}.")


def slides(folder: Path) -> None:
    """Write the demonstration and the lessons' decks, which need only a browser."""
    if not find_spec("sphinx_revealjs"):
        raise SystemExit(
            "gicaps-edu: decks need the slides extra. In a clone, run\n"
            "  uv run --extra slides gicaps-edu slides FOLDER\n"
            'With pip, first run there: pip install ".[slides]"'
        )
    from gicaps_edu.classroom.slides import write_decks

    print("Drawing the live figures ahead. This can take a minute.", flush=True)
    written = write_decks(folder)
    print(f"Wrote {len(written)} decks to {folder.resolve()}")
    print(f"Open {written[0].name} in a browser. S shows the speaker's notes.")


def colab(folder: Path, install_from: str) -> None:
    """Write lessons that each stand alone, for Google Colab, never over your files."""
    from gicaps_edu.classroom.colab import colab_lessons

    try:
        lessons = colab_lessons(install_from)
    except ValueError as error:
        raise SystemExit(f"gicaps-edu: {error}") from None
    add_files(folder, lessons)


def homework(folder: Path, seed: int) -> None:
    """Write three assignments for nbgrader, never over your files."""
    from gicaps_edu.classroom.homework import find_assignments, write_homework

    if not (assignments := find_assignments()):
        raise SystemExit(
            "gicaps-edu: the assignments hold their answers, so they are not installed "
            "with the course.\nClone its repository, and run this in the clone:\n"
            "  uv run --extra homework gicaps-edu homework FOLDER"
        )
    written = write_homework(folder, seed, assignments)
    print(f"Wrote {len(written)} file(s) to {folder.resolve()}, and changed no other.")
    print("source/ holds the answers, so keep it from students. For their version,")
    print("run this in the folder: uv run nbgrader generate_assignment scores")


def make_parser() -> argparse.ArgumentParser:
    """Each command is a function above, and its options are that function's."""
    parser = argparse.ArgumentParser(
        prog="gicaps-edu", description="A course on resampling imbalanced data."
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def add(run: Callable[..., None]) -> argparse.ArgumentParser:
        about = run.__doc__
        command = commands.add_parser(run.__name__, help=about, description=about)
        command.set_defaults(run=run)
        return command

    command = add(start)
    command.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=DEFAULT_COPY,
        help="where your copy goes (default: your earlier copy, or else %(default)s)",
    )
    command.add_argument("--no-launch", action="store_true", help="only copy them")

    command = add(figures)
    command.add_argument("folder", type=Path, help="earlier figures there are replaced")
    command.add_argument(
        "--seed", type=int, help="simulate other data (default: like the article's)"
    )

    command = add(slides)
    command.add_argument("folder", type=Path, help="earlier decks there are replaced")

    command = add(colab)
    command.add_argument("folder", type=Path, help="where the notebooks go")
    command.add_argument(
        "--install-from",
        required=True,
        metavar="URL",
        help="where students get this package: a wheel's address, or a git address",
    )

    command = add(homework)
    command.add_argument("folder", type=Path, help="the course's folder for nbgrader")
    command.add_argument(
        "--seed", type=int, default=0, help="the data follow it (default: %(default)s)"
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line."""
    # Redirected output may have a legacy encoding, which cannot spell every name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = make_parser()
    options = vars(parser.parse_args(arguments))
    run, folder = options.pop("run"), options.pop("folder").expanduser()
    try:
        run(folder, **options)
    except OSError as error:
        parser.exit(1, f"gicaps-edu: cannot write to {folder}: {error}\n")
