"""Save a table for a spreadsheet, and never over another file."""

import csv
import datetime
import math
import re
from collections.abc import Callable
from io import BytesIO, StringIO
from itertools import chain, count
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

import numpy as np
import pandas as pd

from gicaps_edu._intake.wording import quote
from gicaps_edu._types import Mask
from gicaps_edu._writing import write_new
from gicaps_edu.tables.origins import NEW, as_table, find_origins

MARK = "invented"
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
SHEET_ROWS, SHEET_COLUMNS, CELL_CHARACTERS = 1_048_576, 16_384, 32_767  # Excel's


def save_table(
    path: str | PathLike[str], X: Any, y: Any, *, real: tuple[Any, Any] | None = None
) -> Path:
    """Save X and y as .csv or .xlsx, and return the path that holds them.

    For a sampler's result, give as `real` the X and y that the sampler got. A last
    column, "invented", is then True for each new row and each added copy.

    If `path` holds something else already, the file gets a number: balanced-2.csv.
    """
    path = Path(path).expanduser()
    writers: dict[str, Callable[[list[list[Any]]], bytes]]
    writers = {".csv": _csv, ".xlsx": _workbook}
    if path.suffix.lower() not in writers:
        raise ValueError(f"The name must end in .csv or .xlsx: {quote(path.name)}.")
    X, y = as_table(X, y)
    table = X.copy()
    _append(table, "label" if y.name is None else y.name, y.array)
    if real is not None:
        _append(table, MARK, _invented(X, y, *as_table(*real)))
    rows = chain([table.columns], table.itertuples(index=False, name=None))
    content = writers[path.suffix.lower()]([list(map(_value, row)) for row in rows])
    return write_new(path, content)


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


def _csv(rows: list[list[Any]]) -> bytes:
    def defused(value: Any) -> Any:
        return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value

    file = StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(defused, row) for row in rows)
    return file.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8


def _workbook(rows: list[list[Any]]) -> bytes:
    from openpyxl import Workbook  # here, because it is slow to import
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    if len(rows) > SHEET_ROWS or len(rows[0]) > SHEET_COLUMNS:
        raise ValueError(
            f"A sheet holds {SHEET_ROWS:,} rows and {SHEET_COLUMNS:,} columns, and "
            f"this table has {len(rows):,} and {len(rows[0]):,}. Save it as .csv."
        )
    for text in (value for row in rows for value in row if isinstance(value, str)):
        if len(text) > CELL_CHARACTERS or ILLEGAL_CHARACTERS_RE.search(text):
            raise ValueError(f"A sheet cannot hold {quote(text)}. Save it as .csv.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Table")

    def as_text(value: str) -> Any:
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"
        if FORMULA.match(value):
            cell.quotePrefix = True  # so that it stays text when someone edits it
        return cell

    for row in rows:
        sheet.append([as_text(v) if isinstance(v, str) else v for v in row])
    file = BytesIO()
    book.save(file)
    return _without_times(file)


def _without_times(workbook: BytesIO) -> bytes:
    """The workbook without the time of saving, so that equal tables are equal files."""
    file = BytesIO()
    with ZipFile(workbook) as source, ZipFile(file, "w") as target:
        for part in source.infolist():
            content = source.read(part)
            if part.filename == "docProps/core.xml":
                content = re.sub(rb"<dcterms:(\w+) .*?</dcterms:\1>", b"", content)
            target.writestr(ZipInfo(part.filename), content, part.compress_type)
    return file.getvalue()
