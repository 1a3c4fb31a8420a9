"""The `gicaps-edu` command."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

__all__ = ["main"]

FIRST_LESSON = "00_start_here.ipynb"


def lesson_files() -> list[Path]:
    """The lessons and the glossary: in an installed package, or in a checkout."""
    package = Path(__file__).parent
    folder = package / "notebooks"
    if not folder.is_dir():
        folder = package.parent / "notebooks"
    return [*sorted(folder.glob("*.ipynb")), folder / "glossary.md"]


def copy_lessons(folder: Path) -> None:
    """Copy the lessons that the folder lacks, and say which files were kept."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, differing = 0, 0
    for source in lesson_files():
        target, content = folder / source.name, source.read_bytes()
        try:
            with target.open("xb") as file:  # "x" refuses a file that exists
                file.write(content)
            copied += 1
        except FileExistsError:
            same = target.is_file() and target.read_bytes() == content
            differing += not same
            print(f"Kept {source.name} ({'unchanged' if same else 'your version'})")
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


def export_figures(folder: Path, seed: int | None) -> None:
    """Write the article's figures and tables."""
    from gicaps_edu.article_figures import write_figures

    written = write_figures(folder, seed)
    draw = "draws picked to resemble the article" if seed is None else f"seed {seed}"
    print(f"Wrote {len(written)} files to {folder.resolve()}, from {draw}.")


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line."""
    parser = argparse.ArgumentParser(
        prog="gicaps-edu", description="A course on resampling imbalanced data."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    start = commands.add_parser(
        "start", help="copy the lessons, never over your files, and open JupyterLab"
    )
    start.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("gicaps-lessons"),
        help="where your copy goes (default: %(default)s)",
    )
    start.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    figures = commands.add_parser(
        "figures", help="write every figure (PNG) and table (CSV) of the article"
    )
    figures.add_argument("folder", type=Path, help="earlier figures there are replaced")
    figures.add_argument(
        "--seed", type=int, help="an ordinary draw (default: the article's look-alike)"
    )
    options = parser.parse_args(arguments)
    folder = options.folder.expanduser()
    try:
        if options.command == "figures":
            export_figures(folder, options.seed)
        else:
            copy_lessons(folder)
    except OSError as error:
        parser.exit(1, f"gicaps-edu: cannot write to {folder}: {error}\n")
    if options.command == "start" and not options.no_launch:
        open_jupyterlab(folder)
