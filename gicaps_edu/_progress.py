"""The progress bar of every long loop."""

from collections.abc import Iterable
from typing import TypeVar

Item = TypeVar("Item")


def progress(
    items: Iterable[Item], description: str, total: int | None = None
) -> Iterable[Item]:
    """Show a bar once the loop has run for a second. TQDM_DISABLE=1 hides it."""
    from tqdm.auto import tqdm  # here, because it looks for Jupyter when imported

    return tqdm(items, desc=description, total=total, delay=1, leave=False)
