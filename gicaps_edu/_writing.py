"""Write a file whole or not at all."""

import os
from itertools import count
from pathlib import Path
from uuid import uuid4


def draft_in(folder: Path) -> Path:
    """A free name for what is not yet whole, so that even a crash leaves no stump.

    It is beside the result: a temporary folder would hand down its private permissions.
    """
    return folder / f".{uuid4().hex}.part"


def create(path: Path, content: bytes, *, replace: bool = False) -> None:
    """Write a file. If its name is taken, raise FileExistsError, or else `replace`."""
    if not replace and os.path.lexists(path):
        raise FileExistsError(f"{path} exists already.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent.absolute()}.")
    draft = draft_in(path.parent)
    try:
        draft.write_bytes(content)
        if replace:
            draft.replace(path)
        else:
            _name_if_free(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _name_if_free(draft: Path, path: Path) -> None:
    """In one step, so that no interruption leaves an empty file."""
    try:
        os.link(draft, path)  # fails if someone was quicker
    except OSError:  # also on disks without hard links, such as a USB stick
        if os.path.lexists(path):
            raise FileExistsError(f"{path} exists already.") from None
        draft.rename(path)


def holds(path: Path, content: bytes) -> bool:
    """Is there a file of just this content?"""
    same_size = path.is_file() and path.stat().st_size == len(content)
    return same_size and path.read_bytes() == content


def write_new(path: Path, content: bytes) -> Path:
    """Write under the first of name, name-2, … that is free or holds just this."""
    for number in count(1):
        target = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
        try:
            create(target, content)
        except FileExistsError:
            if not holds(target, content):
                continue
        break
    return target
