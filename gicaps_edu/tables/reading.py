"""Read a table as a spreadsheet saved it."""

import re
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from gicaps_edu._intake.wording import listing, quote
from gicaps_edu.tables import cells, layout
from gicaps_edu.tables.source import remember
from gicaps_edu.tables.values import MISSING, Column, Numerals

WORKBOOKS = (".xlsx", ".xlsm")
OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".parquet", ".zip", ".gz")
WHOLE_LABEL = re.compile(r"(-?(?:0|[1-9][0-9]{0,14}))(?:[.,]00?)?")


def read_table(
    path: str | PathLike[str],
    label: str,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header_line: int | None = None,
    decimal: str | None = None,
    missing: Iterable[str] = (),
    text: Iterable[str] = (),
) -> tuple[pd.DataFrame, pd.Series]:
    """The features X and the labels y in a CSV, TSV or .xlsx file.

    Every row that holds a value comes back. The options are needed only where a
    ValueError asks for them.

    Parameters
    ----------
    path
        The file.
    label
        The name of the column that holds the classes, in any letter case.
    sheet
        The name of a workbook's sheet.
    encoding
        A text file's encoding, such as "cp1251".
    separator
        The character between a text file's cells.
    header_line
        The line, counted from 1, that names the columns.
    decimal
        The decimal mark, "." or ",". The other one then groups thousands.
    missing
        More values that mean "no value", such as "unknown" or "-999".
    text
        Columns to keep as they are written, even "NA" and what looks like a number.
    """
    path, label = Path(path).expanduser(), str(label)
    _check_options(separator, decimal)
    _check_file(path)
    if is_workbook := path.suffix.lower() in WORKBOOKS:
        rows = cells.sheet_rows(path, label, sheet)
    else:
        rows, separator = cells.text_rows(path, label, encoding, separator)
    if not rows:
        raise ValueError(f"The file {quote(path.name)} is empty.")

    start = layout.find_header(rows, label) if header_line is None else header_line
    if start not in rows:
        raise ValueError(f"header_line={start!r} is not a line that holds anything.")
    header, body = rows[start], {line: rows[line] for line in rows if line > start}
    label = layout.find_label(header, label, start)
    if not body:
        raise ValueError(f"There are no rows under the header on line {start}.")
    if not is_workbook:
        layout.refuse_ragged(header, body)
    written = layout.to_columns(header, body)
    if len(written) < 2:
        raise ValueError(f"There is no column beside the label, {quote(label)}.")

    as_text = _columns_named(_several(text), written)
    no_value = _no_value(_several(missing))
    lines = list(body)
    columns = {}
    for name, column in written.items():
        absent = {""} if name in as_text else no_value
        columns[name] = Column(
            name, [None if c in absent else c for c in column], lines
        )
    labels = columns.pop(label)
    y = labels.as_text() if label in as_text else _labels(labels)
    X = _features(columns, as_text, decimal, commas=separator == ",")
    remember(X, path.name, np.array(lines), {})
    return X, y


def example_file() -> Path:
    """The path of the untidy table that lesson 10 reads. Its label is "Verdict"."""
    return Path(__file__).parents[1] / "datasets" / "untidy" / "wine_lab.csv"


def _features(
    columns: dict[str, Column], as_text: set[str], decimal: str | None, commas: bool
) -> pd.DataFrame:
    numerals = {n: Numerals(c) for n, c in columns.items() if n not in as_text}
    numerals = {name: one for name, one in numerals.items() if one.are_numbers()}
    proved = {mark for one in numerals.values() for mark in one.marks()}
    features = {}
    for name, column in columns.items():
        if name in numerals:
            features[name] = numerals[name].read(decimal, proved, commas)
        elif name not in as_text and (flags := column.as_flags()) is not None:
            features[name] = flags.astype(float) if flags.hasnans else flags
        else:
            features[name] = column.as_text()
    return pd.DataFrame(features)


def _labels(column: Column) -> pd.Series:
    """Flags or whole numbers if all labels are, and otherwise the text as written."""
    if (flags := column.as_flags()) is not None:
        return flags
    labels = column.as_text()
    numbers = {}
    for label in labels.dropna().unique():
        if not (match := WHOLE_LABEL.fullmatch(label)):
            return labels
        numbers[label] = int(match[1])
    return labels.map(numbers).astype("Int64" if labels.hasnans else "int64")


def _no_value(missing: list[str]) -> set[cells.Cell]:
    numbers = pd.to_numeric(pd.Series(missing), errors="coerce")  # a workbook's -999
    return {"", *MISSING, *missing, *numbers.dropna()}


def _columns_named(wanted: list[str], columns: layout.Columns) -> set[str]:
    known = set(map(cells.plain, columns))
    if unknown := [name for name in wanted if cells.plain(name) not in known]:
        raise ValueError(
            f"text= names {listing(map(quote, unknown))}, but the columns are "
            f"{listing(map(quote, columns), 60)}."
        )
    return {name for name in columns if cells.holds([*wanted], name)}


def _several(values: Iterable[str]) -> list[str]:
    return (
        [str(v) for v in values] if pd.api.types.is_list_like(values) else [f"{values}"]
    )


def _check_options(separator: str | None, decimal: str | None) -> None:
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f'separator must be one character, as ";" is: {separator!r}.')


def _check_file(path: Path) -> None:
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.absolute()}.")
    if path.suffix.lower() in OTHER_FORMATS:
        raise ValueError(f"Cannot read {path.suffix} files. Save it as .xlsx or CSV.")
    if path.stat().st_size == 0:
        raise ValueError(f"The file {quote(path.name)} is empty.")
    cells.refuse_above(cells.MAX_BYTES, path.stat().st_size, "The file")
