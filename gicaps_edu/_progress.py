"""The progress bar of every long loop."""

import os
from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def progress(
    items: Iterable[Item], description: str, total: int | None = None
) -> Iterable[Item]:
    """Show a bar once the loop has run for a second. TQDM_DISABLE=1 hides it."""
    from tqdm.auto import tqdm  # here, because it looks for Jupyter when imported

    hidden = bool(os.environ.get("TQDM_DISABLE"))  # tqdm's notebook bar ignores it
    return tqdm(items, description, total, delay=1, leave=False, disable=hidden)
