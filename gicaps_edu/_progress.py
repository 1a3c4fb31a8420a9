"""The progress bar of every long loop."""

import os
import sys
from collections.abc import Iterable
from io import TextIOBase
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
DELAY = 1  # second


def progress(
    items: Iterable[Item], description: str, total: int | None = None
) -> Iterable[Item]:
    """Show a bar once the loop has run for a second. TQDM_DISABLE=1 hides it."""
    hidden = bool(os.environ.get("TQDM_DISABLE"))  # tqdm looks only when imported
    file = _NotebookLine() if _in_notebook() else None
    return tqdm(
        items, description, total, leave=False, file=file, delay=DELAY, disable=hidden
    )


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")  # a plain script need not load it
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


class _NotebookLine(TextIOBase):
    """One output that each write replaces, and that tqdm blanks at the end.

    tqdm's own notebook bar is a widget, which leaves an error in a saved notebook.
    """

    encoding = "utf-8"
    _output: Any = None

    def write(self, text: str) -> int:
        from IPython.display import display

        line = {"text/plain": text.strip()}
        if self._output is not None:
            self._output.update(line, raw=True)
        elif text.strip():
            self._output = display(line, raw=True, display_id=True)
        return len(text)
