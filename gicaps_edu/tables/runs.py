"""Keep the files of one run together, in a folder of their own."""

import os
from collections.abc import Mapping
from itertools import count
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import joblib

from gicaps_edu._intake.wording import quote
from gicaps_edu._writing import holds


class SavedFiles(dict[str, Path]):
    """Each file's path by its name. It prints the paths."""

    def __repr__(self) -> str:
        return "\n".join(f"Saved {path.as_posix()}" for path in self.values())


def save_run(folder: str | PathLike[str], files: Mapping[str, Any]) -> SavedFiles:
    """Save all of `files` in a new folder inside `folder`, or none of them.

    The new folder is run-1, or run-2 if that holds something else, and so on. `files`
    gives each name its content: a tidy table or a report, a model for a name that ends
    in .joblib, or anything that prints for a name that ends in .txt.
    """
    if not files or any(Path(name).name != name for name in files):
        raise ValueError(f"Give plain file names, without folders: {list(files)}.")
    folder = Path(folder).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=folder) as scratch:
        (draft := Path(scratch, "run")).mkdir()
        for name, content in files.items():
            _write(draft / name, content)
        for run in (folder / f"run-{number}" for number in count(1)):
            if not os.path.lexists(run):
                draft.rename(run)
                break
            same = (holds(run / name, (draft / name).read_bytes()) for name in files)
            if all(same) and len(list(run.glob("[!.]*"))) == len(files):
                break
    return SavedFiles({name: run / name for name in files})


def _write(path: Path, content: Any) -> None:
    if path.suffix == ".joblib":
        joblib.dump(content, path)
    elif path.suffix == ".txt":
        path.write_text(f"{content}\n", encoding="utf-8")
    elif hasattr(content, "save"):
        content.save(path)
    else:
        raise TypeError(
            f"{quote(path.name)} needs a tidy table or a report, and got a "
            f"{type(content).__name__}. A model's name ends in .joblib, and text's in "
            ".txt."
        )
