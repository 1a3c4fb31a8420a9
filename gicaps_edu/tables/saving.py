"""Save a table for a spreadsheet, and never over another file."""

import datetime
import math
from itertools import chain, count
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu._intake.frames import as_table
from gicaps_edu._intake.origins import NEW, find_origins
from gicaps_edu._intake.wording import quote
from gicaps_edu._types import Mask
from gicaps_edu._writing import write_new
from gicaps_edu.tables.formats import WRITERS

MARK = "invented"


def save_table(
    path: str | PathLike[str], X: Any, y: Any, *, real: tuple[Any, Any] | None = None
) -> Path:
    """Save X and y as .csv or .xlsx, and return the path that holds them.

    For a sampler's result, give as `real` the X and y that the sampler got. A last
    column, "invented", is then True for each new row and each added copy.

    If `path` holds something else already, the file gets a number: balanced-2.csv.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() not in WRITERS:
        raise ValueError(f"The name must end in .csv or .xlsx: {quote(path.name)}.")
    return write_new(path, table_bytes(path.suffix, X, y, real))


def table_bytes(
    suffix: str, X: Any, y: Any, real: tuple[Any, Any] | None = None
) -> bytes:
    """What `save_table` would write into a file that ends in ".csv" or ".xlsx"."""
    X, y = as_table(X, y)
    table = X.copy()
    _append(table, "label" if y.name is None else y.name, y.array)
    if real is not None:
        _append(table, MARK, _invented(X, y, *as_table(*real)))
    rows = chain([table.columns], table.itertuples(index=False, name=None))
    return WRITERS[suffix.lower()]([list(map(_value, row)) for row in rows])


def _invented(
    X: pd.DataFrame, y: pd.Series, X_real: pd.DataFrame, y_real: pd.Series
) -> Mask:
    if list(X.columns) != list(X_real.columns):
        raise ValueError("X must have the columns of the real X, in the same order.")
    invented = find_origins(X_real, y_real, X, y) == NEW
    if invented.all():
        raise ValueError(
            "No row of X is among the real rows, so these cannot be marked. Give as "
            "real= the X and y that the sampler got, after any scaling."
        )
    return invented


def _append(table: pd.DataFrame, name: Any, values: Any) -> None:
    names = chain([name], (f"{name}_{number}" for number in count(2)))
    table[next(free for free in names if free not in table)] = values


def _value(value: Any) -> Any:
    """A cell as None, a flag, a finite number, a date or text."""
    if isinstance(value, str):
        return value
    if pd.isna(value) is True:
        return None
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    number = isinstance(value, Real) and math.isfinite(value)
    date = isinstance(value, datetime.date) and not getattr(value, "tzinfo", None)
    return value if number or date else str(value)
