"""The `gicaps-edu` command."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from gicaps_edu._writing import create, holds, write_new
from gicaps_edu.classroom.course import (
    DEFAULT_COPY,
    are_originals,
    learners_copy,
    lesson_files,
)

__all__ = ["main"]

FIRST_LESSON = "00_start_here.ipynb"
SIMULATED = ("n_minority", "n_majority", "shape", "correlation")
READING = ("sheet", "encoding", "separator", "header_line", "decimal", "skip_lines")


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
            # An empty file holds no work, and JupyterLab cannot open it.
            create(
                target, content, replace=not target.is_symlink() and holds(target, b"")
            )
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
    # Else, in another account's installation, the learner's own "python3" kernel wins.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    options = [
        "--ServerApp.root_dir=.",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        options.append("--allow-root")
    LabApp.launch_instance(options)


def figures(folder: Path, **options: Any) -> None:
    """Write the article's figures and tables, from any settings or your data."""
    from gicaps_edu.article_figures import NOTES, write_figures
    from gicaps_edu.plots.printing import READABLE_WIDTH
    from gicaps_edu.simulation import Scenario

    def taken(*names: str) -> dict[str, Any]:
        return {name: options.pop(name) for name in names if name in options}

    simulated, reading = taken(*SIMULATED), taken("label", "features", *READING)
    if "data" in options:
        if simulated:
            raise ValueError(
                "--minority, --majority, --shape and --correlation are for simulated "
                "data, so they do not go with --data."
            )
        options["data"] = read_features(options["data"], **reading)
    elif reading:
        option = next(iter(reading)).replace("_", "-")
        raise ValueError(f"--{option} is for a file: give --data FILE too.")
    elif simulated:
        options["scenario"] = Scenario(**simulated)
    written = write_figures(folder, options.pop("seed", None), **options)
    print(f"Wrote {len(written)} files to {folder.resolve()}")
    if folder / NOTES in written:
        print((folder / NOTES).read_text("utf-8"))
    if options.get("width", READABLE_WIDTH) < READABLE_WIDTH:
        print(f"Below {READABLE_WIDTH} cm, the text is smaller than 7 points.")


def read_features(
    file: Path, label: str | None = None, features: Sequence[str] = (), **how: Any
) -> tuple[Any, Any]:
    """A file's named columns, or else all that hold numbers, and its labels."""
    from gicaps_edu.tables import read_table

    if label is None:
        raise ValueError("--data needs --label: the column that holds the classes.")
    try:
        X, y = read_table(file.expanduser(), label, **how)
    except OSError as error:
        raise ValueError(f"cannot read {file}: {error.strerror or error}") from None
    numeric = list(X.select_dtypes("number"))
    held = f"Its numeric features are: {', '.join(map(repr, numeric[:30])) or 'none'}."
    if unknown := [name for name in features if name not in X]:
        raise ValueError(f"{file.name} has no feature {unknown[0]!r}. {held}")
    if len(features or numeric) < 2:
        raise ValueError(f"The figures need two features of {file.name}. {held}")
    return X[list(features or numeric)], y


def handout(folder: Path, notebooks: Sequence[Path]) -> None:
    """Write lessons as web pages for printing, with their answers open."""
    need_slides_extra("handouts", "handout")
    from gicaps_edu.classroom.handout import handout as page

    files = notebooks or [file for file in lesson_files() if file.suffix == ".ipynb"]
    pages = [(f"{file.stem}-handout.html", page(file.expanduser())) for file in files]
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in pages:
        print(f"Wrote {write_new(folder / name, content).resolve()}")
    print("Open a page in a browser, and print it or save it as PDF.")


def need_slides_extra(what: str, command: str) -> None:
    """Stop, with the way to install it, if the extra is missing."""
    if not find_spec("sphinx_revealjs"):
        raise SystemExit(
            f"gicaps-edu: {what} need the slides extra. In a clone, run\n"
            f"  uv run --extra slides gicaps-edu {command} FOLDER\n"
            'With pip, first run there: pip install ".[slides]"'
        )


def slides(folder: Path) -> None:
    """Write the demonstration and the lessons' decks, which need only a browser."""
    need_slides_extra("decks", "slides")
    from gicaps_edu.classroom.slides import write_decks

    print("Drawing the live figures ahead. This can take a minute.", flush=True)
    written = write_decks(folder)
    print(f"Wrote {len(written)} decks to {folder.resolve()}")
    print(f"Open {written[0].name} in a browser. S shows the speaker's notes.")


def colab(folder: Path, install_from: str) -> None:
    """Write lessons that each stand alone, for Google Colab, never over your files."""
    from gicaps_edu.classroom.colab import colab_lessons

    add_files(folder, colab_lessons(install_from))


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

    add_figure_options(add(figures))

    command = add(handout)
    command.add_argument("folder", type=Path, help="where the pages go")
    command.add_argument(
        "notebooks",
        nargs="*",
        type=Path,
        help="your saved notebooks (default: all of the course's)",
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


def add_figure_options(command: argparse.ArgumentParser) -> None:
    """An option that is not typed is left out, so that each default stands once."""
    command.argument_default = argparse.SUPPRESS
    add = command.add_argument
    add("folder", type=Path, help="earlier figures there are replaced")
    add("--seed", type=int, help="simulate other data (default: like the article's)")

    add = command.add_argument_group("simulated data").add_argument
    add("--minority", dest="n_minority", type=int, metavar="N", help="rows (10)")
    add("--majority", dest="n_majority", type=int, metavar="N", help="rows (300)")
    add("--shape", choices=["uniform", "gaussian"], help="of each class (uniform)")
    add("--correlation", type=float, metavar="R", help="within the minority (0)")

    add = command.add_argument_group("your own data").add_argument
    add("--data", type=Path, metavar="FILE", help="a CSV, ARFF or other table")
    add("--label", metavar="COLUMN", help="its rarest class is the minority")
    add(
        "--features",
        nargs="+",
        metavar="COLUMN",
        help="two or more; the first two are the axes (all numeric columns)",
    )

    about = "Needed only where a message asks for one, such as sheet=."
    add = command.add_argument_group("reading the file", about).add_argument
    add("--sheet", metavar="NAME")
    add("--encoding", metavar="NAME")
    add("--separator", metavar="CHARACTER")
    add("--decimal", metavar="CHARACTER")
    add("--header-line", type=int, metavar="LINE")
    add("--skip-lines", type=int, nargs="+", metavar="LINE")

    add = command.add_argument_group("the samplers").add_argument
    add("--k", type=int, help="neighbours, for SMOTE and the article's GICaPS (5)")
    add("--H", type=int, help="samples for GICaPS to generate (the majority's size)")
    add("--dimensions", type=int, nargs="+", metavar="N", help="features (2 3 10)")

    add = command.add_argument_group("the files").add_argument
    add("--format", choices=["png", "svg", "pdf"], help="of the figures (png)")
    add("--width", type=float, metavar="CM", help="in centimetres, for print")


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line."""
    # Redirected output may have a legacy encoding, which cannot spell every name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = make_parser()
    options = vars(parser.parse_args(arguments))
    run, folder = options.pop("run"), options.pop("folder").expanduser()
    try:
        with warnings.catch_warnings():  # restores Python's own way to show them
            warnings.showwarning = lambda text, *_: print(text, file=sys.stderr)
            run(folder, **options)
    except ValueError as error:
        raise SystemExit(f"gicaps-edu: {error}") from None
    except KeyboardInterrupt:
        parser.exit(130, "gicaps-edu: stopped.\n")
    except OSError as error:
        parser.exit(1, f"gicaps-edu: cannot write to {folder}: {error}\n")
