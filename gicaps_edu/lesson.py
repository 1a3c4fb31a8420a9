"""What every lesson uses to talk to its reader."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from IPython.display import display

__all__ = ["say", "set_up", "show_source"]


@dataclass(frozen=True)
class Text:
    """Markdown that a notebook renders, and that a terminal prints as it is."""

    markdown: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return self.markdown


def set_up() -> None:
    """Print numbers briefly in this notebook, and the same way on every machine."""
    np.set_printoptions(precision=3, suppress=True, legacy="1.25")
    pd.set_option("display.precision", 3, "display.max_columns", 40)
    sklearn.set_config(display="text")


def say(markdown: str) -> None:
    """Show a paragraph. Lessons use it for sentences whose numbers are computed."""
    display(Text(dedent(markdown).strip()))


def show_source(*functions: Callable[..., Any]) -> None:
    """Show functions as the package has them, so that a lesson holds no copy."""
    source = "\n\n".join(dedent(inspect.getsource(function)) for function in functions)
    display(Text(f"```python\n{source}```"))
