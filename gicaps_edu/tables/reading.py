"""Read a table as a spreadsheet saved it."""

import re
import warnings
from collections.abc import Iterable, Mapping
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from gicaps_edu._intake.numerals import NO_NUMBER, Numerals, is_numeral, proved_marks
from gicaps_edu._intake.source import remember
from gicaps_edu._intake.wording import counted, listing, quote
from gicaps_edu.tables import arff, layout, margins
from gicaps_edu.tables.cells import BadLine, Column, Rows, refuse_above
from gicaps_edu.tables.decoding import as_utf_8
from gicaps_edu.tables.delimited import SEPARATORS, TextFile
from gicaps_edu.tables.options import Choices, check_options, gather_choices, several
from gicaps_edu.tables.values import read_features, read_labels
from gicaps_edu.tables.workbooks import Sheet

MAX_BYTES = 200_000_000
NO_LABEL = "(no label)"
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
OTHER_FORMATS = (".xlsb", ".numbers", ".parquet", ".zip", ".gz")


def read_table(
    path: str | PathLike[str],
    label: str | int | None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header_line: int | None = None,
    decimal: str | None = None,
    missing: Iterable[Any] | Mapping[Any, Any] = (),
    text: Iterable[str] = (),
    numbers: Iterable[str] = (),
    dates: Iterable[str] | Mapping[str, str] = (),
    skip_lines: Iterable[int] = (),
) -> tuple[pd.DataFrame, pd.Series]:
    """The features X and the labels y in a CSV, TSV, ARFF or KEEL file, or a workbook.

    Every row that holds a value comes back. The options are needed only where a
    message asks for them.

    Parameters
    ----------
    path
        The file.
    label
        The name of the column that holds the classes, in any letter case. For new
        rows that have none yet, give None: y is then all gaps.
    sheet
        The name of a workbook's sheet.
    encoding
        A text file's encoding, under any name that Python knows, such as "cp1251".
    separator
        The character between a text file's cells.
    header_line
        The line, counted from 1, that names the columns. With 0 there is none, and
        the columns are named "1", "2" and so on.
    decimal
        The decimal mark, "." or ",". The other one then groups thousands.
    missing
        More values that mean "no value": in one column, as {"glucose": [0]}, or in
        all, as ["unknown", -999].
    text
        Columns to keep as they are written, even "NA" and what looks like a number.
    numbers
        Columns to read as numbers, though they are padded like codes: 08, 14, 09.
    dates
        Columns to read as dates. Where 03/04/2024 is in doubt, give the form too:
        {"day": "%d/%m/%Y"}.
    skip_lines
        Lines, counted from 1, that are not data: totals, units or notes.
    """
    path, skip = Path(path).expanduser(), several(skip_lines)
    label = NO_LABEL if label is None else str(label)
    check_options(separator, decimal, header_line, skip)
    _check_file(path)
    file, declared_header, declared_text = _open(
        path, label, sheet, encoding, separator, set(skip)
    )
    header_line = declared_header or header_line
    header_line, header = _header(file, path, label, header_line)
    if label != NO_LABEL:
        label = layout.find_label(header, label, header_line)
    if not (sample := file.top(header_line + 1)):
        raise ValueError(f"There are no rows under the header on line {header_line}.")

    names = layout.column_names(header)
    choices = gather_choices(names, decimal, missing, text, numbers, dates)
    choices.text = {*choices.text, *declared_text} - set(choices.numbers)
    commas = file.separator == ","
    no_number, proved = _first_look(sample, names, label, choices)
    if isinstance(file, Sheet):  # its numbers are stored, and prove no mark
        proved = set()
    marks = proved or ({"."} if commas else set())
    mark = decimal or (min(marks) if len(marks) == 1 else None)
    body = file.body(header, header_line, mark, no_number)
    del file
    columns = layout.name_columns(header, body)
    if label == NO_LABEL:
        columns[label] = Column(pd.Series([""]), 0 * body.lines, name=label)
    if len(columns) < 2:
        raise ValueError(f"There is no column beside the label, {quote(label)}.")

    not_data = margins.find_margins(columns, label, body, sample)
    advice = margins.describe(not_data, columns, body)
    advice += f" To leave such lines out, give skip_lines={sorted([*skip, *not_data])}."
    body.columns.clear()  # so that each is freed once it has been converted
    labels = columns.pop(label)
    assert isinstance(labels, Column)
    try:
        layout.refuse_ragged(header, body.ragged)
        X = read_features(columns, choices, proved, commas)
    except BadLine as error:
        raise ValueError(advice if error.line in not_data else str(error)) from None
    y = read_labels(labels, choices)
    if not isinstance(missing, Mapping):
        _check_classes(labels, y, choices)
    if not_data:
        warnings.warn(advice, stacklevel=2)
    remember(X, path.name, body.lines, not_data)
    return X, y


def example_file() -> Path:
    """The path of the untidy table that lesson 10 reads. Its label is "Verdict"."""
    return Path(__file__).parents[1] / "datasets" / "untidy" / "wine_lab.csv"


def _open(
    path: Path,
    label: str,
    sheet: str | None,
    encoding: str | None,
    separator: str | None,
    skip: set[int],
) -> tuple[Sheet | TextFile, int | None, list[str]]:
    """The file, and what it declares: its header's line, and its columns of text."""
    if path.suffix.lower() in WORKBOOKS:
        return Sheet(path, label, sheet, skip), None, []
    data = as_utf_8(path.read_bytes(), encoding)
    if arff.is_arff(data):
        text, header_line, texts = arff.as_csv(data.decode())
        return TextFile(text.encode(), label, ",", skip), header_line, texts
    if not re.search(rb"[^\s%b]" % SEPARATORS.encode(), data):
        data = b""
    return TextFile(data, label, separator, skip), None, []


def _header(
    file: Sheet | TextFile, path: Path, label: str, line: int | None
) -> tuple[int, list[str]]:
    if not (top := file.top()):
        raise ValueError(f"The file {quote(path.name)} is empty.")
    if line == 0:
        return 0, layout.numbered_header(top)
    if line is None:
        line = layout.find_header(top, label)
    if not (header := top.get(line) or file.top(line).get(line)):
        raise ValueError(f"header_line={line!r} is not a line that holds anything.")
    return line, header


def _first_look(
    sample: Rows, names: list[str], label: str, choices: Choices
) -> tuple[dict[int, list[str]], set[str]]:
    """From the first rows: what may be number columns, and the marks that they prove.

    Each such column's place comes with the texts that mean no number there.
    """
    no_number, found = {}, []
    columns = zip_longest(*sample.values(), fillvalue="")
    for place, (name, cells) in enumerate(zip(names, columns, strict=False)):
        if name == label or name in choices.text or name in choices.dates:
            continue
        no_value = {"", *NO_NUMBER, *choices.no_value(name)}
        numerals = Numerals(set(cells) - no_value)
        if not numerals.stray and not numerals.are_codes():
            no_number[place] = list(no_value)
            found.append(numerals)
    return no_number, proved_marks(found)


def _check_classes(labels: Column, y: pd.Series, choices: Choices) -> None:
    """A list in `missing` reaches the labels too, where 0 is more often a class."""
    if not choices.missing.get(labels.name) or not y.hasnans:
        return
    written = labels.spread(labels.texts)[y.isna()]
    lost = written[~written.isin(layout.GAPS - NO_NUMBER)]
    if lost.empty:
        return
    message = (
        f"missing= would empty the class {listing(map(quote, lost.unique()))}, of "
        f"{counted(len(lost))}. Name the columns in which it means no value, as in "
        f"missing={{'column': [{lost.iloc[0]!r}]}}."
    )
    # "unknown", 99 and -1 may well stand for no label.
    codes = [t for t in lost.unique() if is_numeral(t) and not re.match("-|9+$", t)]
    if codes or y.nunique() < 2:
        raise ValueError(message)
    warnings.warn(message.replace("would empty", "has emptied"), stacklevel=3)


def _check_file(path: Path) -> None:
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.absolute()}.")
    if path.suffix.lower() in OTHER_FORMATS:
        raise ValueError(f"Cannot read {path.suffix} files. Save it as .xlsx or CSV.")
    if path.stat().st_size == 0:
        raise ValueError(f"The file {quote(path.name)} is empty.")
    refuse_above(MAX_BYTES, path.stat().st_size, "The file")
