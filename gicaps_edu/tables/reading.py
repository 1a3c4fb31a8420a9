"""Read a table as a spreadsheet saved it, and record how it was read."""

import codecs
import re
import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
from pandas.api.types import is_list_like

from gicaps_edu._intake.columns import Kind
from gicaps_edu._intake.numerals import is_numeral
from gicaps_edu._intake.schema import (
    KEY,
    RULES,
    Carried,
    Column,
    Schema,
    as_text,
    matching_names,
)
from gicaps_edu._intake.source import remember
from gicaps_edu._intake.wording import LINE, counted, listing, quote
from gicaps_edu.tables.cells import Cells
from gicaps_edu.tables.layout import find_column, read_cells
from gicaps_edu.tables.saving import with_rules
from gicaps_edu.tables.values import Reader, read_labels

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
    like: Any = None,
) -> tuple[pd.DataFrame, pd.Series]:
    """The features X and the labels y in a CSV, TSV, ARFF or KEEL file, or a workbook.

    Every row that holds a value comes back. The options are needed only where a
    message asks for them. X records how it was read, and a model remembers that.

    Parameters
    ----------
    path
        The file.
    label
        The name of the column that holds the classes, in any letter case. For new
        rows that have none yet, give None: every value of y is then missing.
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
        Columns to read as dates. Where 03/04/2024 is in doubt, give the format too:
        {"day": "%d/%m/%Y"}.
    skip_lines
        Lines, counted from 1, that are not data: totals, units or notes.
    like
        A fitted `RemedyClassifier`. The file is then read as its training file was.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    known = _schema_of_model(like)
    reader = Reader(decimal, known)

    def first_look(sample: Cells) -> tuple[str | None, dict[str, list[str]]]:
        reader.told = _told(sample, known, missing, text, numbers, dates)
        return reader.first_look(sample)

    cells = read_cells(
        path,
        None if label is None else str(label),
        sheet=sheet,
        encoding=encoding,
        separator=separator,
        header_line=header_line,
        skip=_several(skip_lines),
        names=[str(name) for name in known.named("feature")],
        legacy=next((one.encoding for one in known if one.encoding), None),
        first_look=first_look,
    )
    table, lines = cells.table.rename_axis(LINE), cells.table.index.to_numpy()
    written = pd.Series("", table.index, object, NO_LABEL)
    written = written if cells.label is None else table.pop(cells.label)
    rules = table.pop(RULES) if RULES in table else None
    try:
        columns = reader.read(table, codecs.lookup(cells.encoding).name)
    except ValueError as error:
        if cells.not_data:  # the likeliest cause, and to be dealt with in any case
            raise ValueError(cells.advice) from error
        hint = " If a model is to score these rows, give like=model."
        raise ValueError(f"{error}{hint * (label is None and like is None)}") from None
    columns = columns if rules is None else with_rules(columns, rules)
    told = reader.told.get(written.name, Column(NO_LABEL, Kind.TEXT))
    record, y = read_labels(told, written)
    if not isinstance(missing, Mapping) and _several(missing):
        _check_classes(written, record)
    if cells.not_data:
        warnings.warn(cells.advice, stacklevel=2)

    X = pd.DataFrame({one.name: values.array for one, values in columns})
    y = y.reset_index(drop=True)
    kinds = pd.Series(cells.not_data).reindex(lines) if cells.not_data else None
    schema = Carried([one for one, _ in columns] + [record] * (label is not None))
    for part in (X, y):
        remember(part, Path(path).name, lines=lines, not_data=kinds)
        part.attrs[KEY] = schema
    return X, y


def example_file() -> Path:
    """The path of the untidy table that lesson 10 reads. Its label is "Verdict"."""
    return Path(__file__).parents[1] / "datasets" / "untidy" / "wine_lab.csv"


def _schema_of_model(like: Any) -> Schema:
    schema = Schema() if like is None else getattr(like, "schema_", None)
    if not isinstance(schema, Schema):
        raise TypeError("like= takes a RemedyClassifier that has been fitted.")
    return schema


def _told(
    sample: Cells, known: Schema, missing: Any, text: Any, numbers: Any, dates: Any
) -> dict[str, Column]:
    """What the model, the file and the user say of each column, by the file's name."""
    names = list(sample.table)

    def named(option: str, given: Any) -> dict[str, Any]:
        """An option may name a column in any letter case."""
        given = given if isinstance(given, Mapping) else dict.fromkeys(_several(given))
        return {find_column(names, str(n), option): one for n, one in given.items()}

    text, numbers = named("text", text), named("numbers", numbers)
    dates = named("dates", dates)
    if twice := text.keys() & numbers.keys() | dates.keys() & {*text, *numbers}:
        raise ValueError(
            f"Name {quote(min(twice))} in only one of text=, numbers= and dates=."
        )
    if isinstance(missing, Mapping):
        missing = named("missing", missing)
    else:
        missing = dict.fromkeys(set(names) - set(text), missing)
    kinds = dict.fromkeys(sample.text, Kind.TEXT)
    kinds |= dict.fromkeys(sample.dates, Kind.DATE)
    for kind, given in [(Kind.TEXT, text), (Kind.FLOAT, numbers), (Kind.DATE, dates)]:
        kinds |= dict.fromkeys(given, kind)

    told, trained = {}, matching_names(names, list(known.by_name))
    for name in names:
        column = Column(name, kinds.get(name, Kind.TEXT), stated=name in kinds)
        record = known.by_name.get(trained.get(name, name))
        if record and record.role == "feature":
            column = record._replace(stated=True)
        elif record and name not in kinds:
            column = record._replace(role=None, note="")
        words = (as_text(word) for word in _several(missing.get(name, [])))
        told[name] = column._replace(
            missing=tuple(dict.fromkeys([*column.missing, *words])),
            date_format=dates.get(name) or sample.dates.get(name) or column.date_format,
        )
    return told


def _several(values: Any) -> list[Any]:
    return list(values) if is_list_like(values) else [values]


def _check_classes(written: pd.Series, label: Column) -> None:
    """A list in `missing` reaches the labels too, where 0 is more often a class."""
    y, whole = (
        read_labels(one, written)[1] for one in (label, label._replace(missing=()))
    )
    if (lost := written[y.isna() & whole.notna()].map(as_text)).empty:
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
