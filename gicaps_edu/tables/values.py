"""From a column's cells to numbers, flags, dates or text."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gicaps_edu._intake.numerals import (
    TO_ASCII,
    Numerals,
    is_numeral,
    proved_marks,
    replaced,
)
from gicaps_edu._intake.wording import counted, quote
from gicaps_edu.tables.cells import BadLine, Column, Columns
from gicaps_edu.tables.dates import read_dates
from gicaps_edu.tables.options import Choices

FLAGS = {"true": True, "false": False}
WHOLE_LABEL = re.compile(r"(-?(?:0|[1-9][0-9]{0,14}))(?:[.,]00?)?")


def read_features(
    columns: Columns, choices: Choices, proved: set[str], commas: bool
) -> pd.DataFrame:
    """The first rows have `proved` some marks, and `commas` may part the cells."""
    written = {
        name: column.without(choices.no_value(name))
        for name, column in columns.items()
        if isinstance(column, Column)
    }
    numerals = {
        name: found
        for name, column in written.items()
        if name not in choices.text and name not in choices.dates
        if (found := _numerals(column, insist=name in choices.numbers))
    }
    proved = proved | proved_marks(numerals.values())
    features = {}
    for name in list(columns):
        values = columns.pop(name)
        if name in numerals:
            column, found = written[name], numerals.pop(name)
            _refuse_stray(column, found)
            mark = choices.decimal or _settle_mark(column, found, proved, commas)
            values = _numbers(column, found, mark)
        if not isinstance(values, Column):
            features[name] = _finished(values, choices.no_value_numbers(name))
        elif name in choices.dates:
            column = written[name]
            texts, form = column.texts.rename(name), choices.dates[name]
            features[name] = column.spread(read_dates(texts, form, column))
        elif name not in choices.text and (flags := _flags(written[name])) is not None:
            features[name] = flags.astype(float) if flags.hasnans else flags
        else:
            features[name] = _text(written[name])
    return pd.DataFrame(features)


def read_labels(column: Column, choices: Choices) -> pd.Series:
    """Flags or whole numbers if all labels are, and otherwise the text as written."""
    column = column.without(choices.no_value(column.name))
    if column.name in choices.text:
        return _text(column)
    if (flags := _flags(column)) is not None:
        return flags
    numbers: dict[str, int | None] = {"": None}
    for label in filter(None, column.texts.unique()):
        bare = replaced(label, TO_ASCII)
        if column.name in choices.numbers:
            bare = re.sub(r"^\+?0*(?=[0-9])", "", bare)
        if not (match := WHOLE_LABEL.fullmatch(bare)):
            return _text(column)
        numbers[label] = int(match[1])
    labels = column.spread(column.texts.map(numbers).astype("Int64"))
    labels = labels.mask(labels.isin(choices.no_value_numbers(column.name)))
    return labels if labels.hasnans else labels.astype("int64")


def _text(column: Column) -> pd.Series:
    return column.spread(column.texts.mask(column.texts == ""))


def _flags(column: Column) -> pd.Series | None:
    """True and False, if the column holds nothing else."""
    words = column.texts[column.texts != ""]
    if words.empty or words.iloc[0].lower() not in FLAGS:
        return None
    if not words.str.lower().isin(FLAGS).all():
        return None
    flags = column.spread(column.texts.str.lower().map(FLAGS).astype("boolean"))
    return flags if flags.hasnans else flags.astype(bool)


def _numerals(column: Column, insist: bool) -> Numerals | None:
    """The column's numerals, if at least half of its values are numbers."""
    texts, filled = column.texts, column.rows(column.texts != "")
    if not insist and len(texts) > 1000 and filled.any():  # spares names a full pass
        some = set(
            texts.iloc[np.random.default_rng(0).choice(column.codes[filled], 100)]
        )
        if len(some) > 50 and not any(map(is_numeral, some)):
            return None
    stored = np.zeros(len(texts), bool)
    if column.numbers is not None:
        stored = ~np.isnan(column.numbers)
    numerals = Numerals(texts.mask(stored, "").tolist())
    n_values = column.rows(stored | ~numerals.having({""})).sum()
    if insist or not filled.any():
        return numerals
    n_stray = column.rows(numerals.having(numerals.stray)).sum()
    if n_values and n_stray <= n_values / 2 and not numerals.are_codes():
        return numerals
    return None


def _refuse_stray(column: Column, numerals: Numerals) -> None:
    if numerals.stray:
        name, stray = column.name, numerals.having(numerals.stray)
        raise BadLine(
            f"Column {quote(name)} holds numbers, but also text in "
            f"{counted(column.rows(stray).sum(), 'cell')}, first {column.where(stray)}."
            f" Mend the file, or list what means no value in missing={{{name!r}: [...]"
            f"}}, or keep the column as text with text=[{name!r}]. If that line is not "
            f"data, leave it out with skip_lines=[{column.first(stray)}].",
            column.first(stray),
        )


def _settle_mark(
    column: Column, numerals: Numerals, elsewhere: set[str], commas: bool
) -> str:
    def where(shapes: Collection[str]) -> str:
        return column.where(numerals.having(shapes))

    name, marks = quote(column.name), numerals.marks()
    if len(marks) == 2:
        raise ValueError(
            f"Column {name} mixes decimal points ({where(numerals.proving('.'))}) and "
            f"decimal commas ({where(numerals.proving(','))}). Use only one."
        )
    # A workbook stores 1.2 as a number, so "1,2" among its numbers was typed as text.
    stored = column.numbers is not None and not np.isnan(column.numbers).all()
    foreign = numerals.may_be_lists() and commas and "," not in elsewhere
    if foreign or (numerals.has_only_pairs() and (stored or "." in elsewhere)):
        raise ValueError(
            f"Column {name} has {where(numerals.proving(','))}, which may be a list or "
            f'a number. Give text=[{column.name!r}] for lists, or decimal=",".'
        )
    if marks:
        return marks.pop()
    points, with_commas = ({s for s in numerals.bare if mark in s} for mark in ".,")
    # Between separating commas a point is a decimal point, unless a column has another.
    doubtful = with_commas if commas and elsewhere != {","} else points | with_commas
    if len(elsewhere) == 1 and not (commas and points & doubtful):
        return min(elsewhere)
    if doubtful:
        raise ValueError(
            f"Column {name} has {where(doubtful)}, and nothing in the file settles "
            "whether that mark starts decimals or groups thousands. Give the "
            'decimal mark: decimal="." or decimal=",".'
        )
    return "."


def _numbers(column: Column, numerals: Numerals, mark: str) -> NDArray:
    if misfits := numerals.bare.keys() - numerals.fits[mark]:
        raise ValueError(
            f"Column {quote(column.name)} has {column.where(numerals.having(misfits))}"
            f', which is no number with decimal="{mark}". If the column holds lists or '
            f"codes, give text=[{column.name!r}]."
        )
    values = numerals.values(mark)
    if column.numbers is not None:
        values = np.where(np.isnan(values), column.numbers, values)
    return values[column.codes]


def _finished(values: NDArray, no_value: list[float]) -> NDArray:
    """With gaps for the numbers that mean none, and as integers if all are whole."""
    if no_value and (gone := np.isin(values, no_value)).any():
        values = np.where(gone, np.nan, values)
    if values.dtype.kind == "f" and np.array_equal(values, np.round(values)):
        return values.astype(np.int64) if np.abs(values).max() < 2**53 else values
    return values
