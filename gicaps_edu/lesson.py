"""What every lesson uses to talk to its reader."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from textwrap import dedent
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from IPython import get_ipython
from IPython.display import display
from IPython.utils.capture import capture_output
from markdown_it import MarkdownIt

__all__ = ["claim", "hidden_answer", "say", "set_up", "show_source"]

NO_LONGER = "With these settings, the lesson's claim no longer holds."
ASK = "Show the answer"
_PICTURE = r'<img src="data:image/png;base64,([^"]+)" alt="[^"]*" width="(\d+)"'
_BUTTON = "cursor: pointer; font-weight: bold; padding: 6px 0"
_RULE = "border-left: 3px solid #0a8fa0; padding-left: 12px"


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
    if shell := get_ipython():  # so that your own figures are sharp on a projector
        shell.run_line_magic("config", "InlineBackend.figure_formats = ['retina']")


def say(markdown: str) -> None:
    """Show a paragraph. Lessons use it for sentences whose numbers are computed."""
    display(Text(dedent(markdown).strip()))


def claim(holds: Any, markdown: str) -> None:
    """Say a verdict if it `holds`. If not, say that it fails, and carry on."""
    if holds:
        say(markdown)
    else:
        words = " ".join(markdown.split())
        say(f"> ⚠ **{NO_LONGER}** It would have said: “{words}”")


def show_source(*functions: Callable[..., Any]) -> None:
    """Show functions as the package has them, so that a lesson holds no copy."""
    source = "\n\n".join(dedent(inspect.getsource(function)) for function in functions)
    display(Text(f"```python\n{source}```"))


@contextmanager
def hidden_answer() -> Iterator[None]:
    """Fold what is printed, then what is displayed, until the reader asks for it.

    The fold is plain HTML, so it needs no kernel, and running the cell leaves it shut.
    """
    with capture_output(stderr=False) as captured:
        yield
    parts = [{"text/plain": captured.stdout}] if captured.stdout else []
    parts += [output.data for output in captured.outputs]
    summary = f'<summary style="{_BUTTON}">{ASK}</summary>'
    answer = "".join(map(_as_html, parts))
    html = f'<details>{summary}<div style="{_RULE}">{answer}</div></details>'
    # nbval compares the plain text. A collapsed output shows its first line.
    plain = "\n\n".join(["The answer:", *(part["text/plain"] for part in parts)])
    # For `unfold`. A picture's pixels are in the HTML already.
    kept = [{"picture": p["text/plain"]} if "image/png" in p else p for p in parts]
    forms = {"text/html": html, "text/plain": plain}
    display(forms, metadata={"parts": kept}, raw=True)


def _as_html(part: Mapping[str, str]) -> str:
    if "text/markdown" in part:
        return MarkdownIt().enable("table").render(part["text/markdown"])
    return part.get("text/html") or f"<pre>{escape(part['text/plain'])}</pre>"


def unfold(output: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """The ordinary outputs that a stored answer holds. Any other output is itself."""
    if "parts" not in output.get("metadata", {}):
        return [output]
    html = "".join(output["data"]["text/html"])
    pictures = re.finditer(_PICTURE, html)
    outputs: list[Mapping[str, Any]] = []
    for data in output["metadata"]["parts"]:
        metadata = {}
        if alt := data.get("picture"):
            png, width = next(pictures).groups()
            data = {"image/png": png, "text/plain": alt}
            metadata = {"image/png": {"alt": alt, "width": int(width)}}
        outputs.append(
            {"output_type": "display_data", "data": data, "metadata": metadata}
        )
    return outputs
