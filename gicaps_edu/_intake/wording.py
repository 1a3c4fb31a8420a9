"""Counts and lists as they stand in a message."""

from collections.abc import Iterable
from textwrap import fill
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

LINE = "line"  # the name of an index that holds a file's line numbers


def refuse(column: pd.Series, wrong: Any, why: str) -> None:
    """Stop, if any value is `wrong`, and name the first."""
    if np.any(wrong):
        raise ValueError(
            f"Column {quote(column.name)} has {first(column, wrong)}, {why}"
        )


def first(column: pd.Series, rows: Any) -> str:
    """The first of these rows' values, with its line if that is known."""
    row = int(np.argmax(rows))
    line = f" on line {column.index[row]}" if column.index.name == LINE else ""
    return quote(column.iloc[row]) + line


def quote(name: Any) -> str:
    """A user's name or value in quotes, cut short if it is long."""
    text = str(name)
    return repr(text if len(text) <= 60 else text[:59] + "…")


def listing(items: Iterable[str], most: int = 8) -> str:
    """The first few items, and how many more there are."""
    items = list(items)
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def refuse_unknown(name: Any, known: Iterable[Any], what: str) -> None:
    """Stop if a name that the user gave is not among the known ones."""
    if name not in (known := list(known)):
        choices = listing(map(quote, known), 60)
        raise ValueError(f"{quote(name)} is not among the {what}: {choices}.")


def counted(n: int, noun: str = "row") -> str:
    """Such as "1 row" or "2,000 rows"."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def places(rows: Any, lines: Any, noun: str = "line") -> str:
    """Such as "lines 4, 9", for rows by position. Without lines, their positions."""
    noun = "position" if lines is None else noun
    first = ", ".join(str(row if lines is None else lines[row]) for row in rows[:5])
    plural = "s" if len(rows) > 1 and noun != "index" else ""
    return f"{noun}{plural} {first}{', …' if len(rows) > 5 else ''}"


def bullets(sentences: Iterable[str]) -> str:
    """A list for the screen. A Japanese Windows console has no bullet sign."""
    return "\n".join(fill(f"- {one}", 88, subsequent_indent="  ") for one in sentences)


def plain(name: Any) -> str:
    """A name without its letter case, character width and spacing, for comparing."""
    return " ".join(normalize("NFKC", str(name)).casefold().split())
