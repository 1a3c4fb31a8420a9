"""Write a file whole or not at all, and never over another."""

import os
from itertools import count
from pathlib import Path
from uuid import uuid4


def create(path: Path, content: bytes) -> None:
    """Write a new file. If the name is taken, raise FileExistsError."""
    if os.path.lexists(path):
        raise FileExistsError(f"{path} exists already.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {path.parent.absolute()}.")
    # Under a name of its own until it is whole, so that even a crash leaves no stump.
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        path.touch(exist_ok=False)  # claims the name, unless someone was quicker
        try:
            draft.replace(path)
        except BaseException:
            path.unlink()
            raise
    finally:
        draft.unlink(missing_ok=True)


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
