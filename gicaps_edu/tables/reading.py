"""Read a table as a spreadsheet saved it."""

import re
import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu._intake.numerals import NO_NUMBER, Numerals, is_numeral, proved_marks
from gicaps_edu._intake.source import remember
from gicaps_edu._intake.wording import counted, listing, quote
from gicaps_edu.tables.cells import NO_VALUE, BadLine, Cells, Column
from gicaps_edu.tables.layout import read_cells
from gicaps_edu.tables.options import Choices, check_options, gather_choices
from gicaps_edu.tables.values import read_features, read_labels

NO_LABEL = "(no label)"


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
    check_options(None, decimal, None, [])
    proved: set[str] = set()
    made = []

    def first_look(sample: Cells) -> tuple[str | None, dict[str, list[str]]]:
        names = list(sample.table)
        choices = gather_choices(names, decimal, missing, text, numbers, dates)
        choices.text = {*choices.text, *sample.text} - set(choices.numbers)
        choices.dates = sample.dates | choices.dates
        made.append(choices)
        no_number, found = {}, []
        for name in set(names) - {sample.label, *choices.text, *choices.dates}:
            no_value = {"", *NO_NUMBER, *choices.no_value(name)}
            numerals = Numerals(set(sample.table[name]) - no_value)
            if not numerals.stray and not numerals.are_codes():
                no_number[name] = list(no_value)
                found.append(numerals)
        if sample.separator is not None:
            proved.update(proved_marks(found))
        marks = proved or ({"."} if sample.separator == "," else set())
        return decimal or (min(marks) if len(marks) == 1 else None), no_number

    cells = read_cells(
        path,
        None if label is None else str(label),
        sheet=sheet,
        encoding=encoding,
        separator=separator,
        header_line=header_line,
        skip_lines=skip_lines,
        first_look=first_look,
    )
    choices, commas, lines = (
        made[0],
        cells.separator == ",",
        cells.table.index.to_numpy(),
    )
    advice, not_data, label = cells.advice, cells.not_data, cells.label or NO_LABEL
    columns = {name: _column(one) for name, one in cells.table.items()}
    columns.setdefault(label, Column(pd.Series([""]), 0 * lines, name=label))
    labels = columns.pop(label)
    assert isinstance(labels, Column)
    try:
        X = read_features(columns, choices, proved, commas)
    except BadLine as error:
        raise ValueError(advice if error.line in not_data else str(error)) from None
    y = read_labels(labels, choices)
    if not isinstance(missing, Mapping):
        _check_classes(labels, y, choices)
    if not_data:
        warnings.warn(advice, stacklevel=2)
    remember(X, Path(path).name, lines, not_data)
    return X, y


def example_file() -> Path:
    """The path of the untidy table that lesson 10 reads. Its label is "Verdict"."""
    return Path(__file__).parents[1] / "datasets" / "untidy" / "wine_lab.csv"


def _column(cells: pd.Series) -> Any:
    if cells.dtype != object:
        return cells.to_numpy()
    codes, distinct = pd.factorize(cells.to_numpy())
    numbers = np.array([np.nan if isinstance(c, str) else c for c in distinct], float)
    texts = pd.Series(list(map(str, distinct)), dtype="str")
    return Column(texts, codes, numbers, str(cells.name), cells.index.to_numpy())


def _check_classes(labels: Column, y: pd.Series, choices: Choices) -> None:
    """A list in `missing` reaches the labels too, where 0 is more often a class."""
    if not choices.missing.get(labels.name) or not y.hasnans:
        return
    written = labels.spread(labels.texts)[y.isna()]
    lost = written[~written.isin(NO_VALUE - NO_NUMBER)]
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
