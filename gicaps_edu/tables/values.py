"""Decide what each column of a file holds, record that, and read it by the record."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from gicaps_edu._intake.columns import Kind, kind_of
from gicaps_edu._intake.dates import date_format
from gicaps_edu._intake.frames import by_value
from gicaps_edu._intake.numerals import (
    MISSING,
    NO_NUMBER,
    TO_ASCII,
    Numerals,
    is_numeral,
    proved_marks,
    replaced,
)
from gicaps_edu._intake.schema import FLAGS, Column, Schema, as_text
from gicaps_edu._intake.wording import first, quote, refuse
from gicaps_edu.tables.cells import Cells

WHOLE_LABEL = re.compile(r"(-?(?:0|[1-9][0-9]{0,14}))(?:[.,]00?)?")
REGION = re.compile("(?!NA|NO)[A-Z]{2}|EMEA|APAC|LATAM")
ERRORS = ("#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!")


@dataclass
class Reader:
    """Reads one file's features. A column may settle the decimal mark for others."""

    decimal: str | None
    known: Schema  # of a model, with like=
    told: dict[str, Column] = field(default_factory=dict)
    proved: set[str] = field(default_factory=set)  # decimal marks
    commas: bool = False  # do they separate the cells?
    mark: str | None = None  # by which a library read the plain columns

    def first_look(self, sample: Cells) -> tuple[str | None, dict[str, list[str]]]:
        """The decimal mark, and the columns that a library may read as numbers."""
        found = {}
        for name, column in self.told.items():
            if name != sample.label and not _is_settled(column):
                numerals = Numerals(set(sample.table[name]) - _no_value(column))
                if not numerals.stray and not numerals.are_codes():
                    found[name] = numerals
        self.commas = sample.separator == ","
        if sample.separator is not None:
            self.proved = proved_marks(found.values())
        marks = self.proved or ({"."} if self.commas else set())
        self.mark = self.decimal or (min(marks) if len(marks) == 1 else None)
        return self.mark, {
            name: [*NO_NUMBER, *_no_value(self.told[name])]
            for name in found
            if self.told[name].decimal in (None, self.mark)
        }

    def read(
        self, table: pd.DataFrame, encoding: str
    ) -> list[tuple[Column, pd.Series]]:
        """Each column's record, and its values."""
        numerals = {
            name: _numerals(self.told[str(name)], cells)
            for name, cells in table.items()
            if cells.dtype == object
        }
        self.proved |= proved_marks(one[1] for one in numerals.values() if one)
        columns = []
        for name, cells in table.items():
            column = self.told[str(name)]._replace(encoding=encoding)
            try:
                columns.append(self._read(column, cells, numerals.pop(name, None)))
            except ValueError:
                if not self.known or column.role == "feature":
                    raise
                # The model does not use this column, so it need not be understood.
                column = Column(column.name, Kind.TEXT, encoding=encoding)
                columns.append(self._read(column, cells, None))
        return columns

    def _read(
        self, column: Column, cells: pd.Series, found: tuple[pd.Series, Numerals] | None
    ) -> tuple[Column, pd.Series]:
        if found is None and cells.dtype == object:
            return _not_numbers(column, cells)
        if found is None:
            mark = self.mark if self.proved or (cells % 1).any() else None
        else:
            mark = self.decimal or self._settle_mark(column, *found)
        is_new = column.role is None
        column = column._replace(
            decimal=mark, kind=Kind.FLOAT if is_new else column.kind
        )
        values = column.read(cells)
        if values.dtype.kind == "f" and (values == values.round()).all():
            values = values.astype(np.int64) if values.abs().max() < 2**53 else values
        column = column._replace(kind=kind_of(values)) if is_new else column
        return column.with_thousands(found[1], values) if found else column, values

    def _settle_mark(
        self, column: Column, cells: pd.Series, numerals: Numerals
    ) -> str | None:
        def stop(shapes: Collection[str], why: str) -> None:
            refuse(cells, numerals.having(shapes), why)

        marks, elsewhere, commas = numerals.marks(), self.proved, self.commas
        if len(marks) == 2:
            point, comma = (
                first(cells, numerals.having(numerals.proving(m))) for m in ".,"
            )
            raise ValueError(
                f"Column {quote(cells.name)} mixes decimal points ({point}) and "
                f"decimal commas ({comma}). Use only one."
            )
        trained = {one.decimal for one in self.known}
        if column.decimal and elsewhere <= trained:  # the file is written as before
            return min(marks, default=column.decimal)
        # A workbook stores 1.2 as a number, so "1,2" among its numbers was typed.
        stored = not all(isinstance(cell, str) for cell in cells)
        foreign = numerals.may_be_lists() and commas and "," not in elsewhere
        if foreign or (numerals.has_only_pairs() and (stored or "." in elsewhere)):
            stop(
                numerals.proving(","),
                f"which may be a list or a number. Give text=[{cells.name!r}] for "
                'lists, or decimal=",".',
            )
        if marks:
            return marks.pop()
        points, with_commas = ({s for s in numerals.bare if m in s} for m in ".,")
        # Between separating commas a point is a decimal point, unless a column says no.
        doubtful = (
            with_commas if commas and elsewhere != {","} else points | with_commas
        )
        if len(elsewhere) == 1 and not (commas and points & doubtful):
            return min(elsewhere)
        stop(
            doubtful,
            "and nothing in the file settles whether that mark starts decimals or "
            'groups thousands. Give the decimal mark: decimal="." or decimal=",".',
        )
        return "." if points else None


def read_labels(column: Column, cells: pd.Series) -> tuple[Column, pd.Series]:
    """Flags or whole numbers if all labels are, and otherwise the text as written."""
    column, texts = column._replace(role="label"), _texts(cells)
    is_text = column.stated and column.kind.is_text
    if not is_text and "NA" not in column.missing and _na_is_a_region(texts):
        refuse(
            texts,
            texts == "NA",
            f"which may be a class, as North America is. If so, give text="
            f"[{cells.name!r}]. If it means no label, give missing={{{cells.name!r}: "
            "['NA']}.",
        )
    gone = ["", *column.missing, *(() if is_text else (*MISSING, *ERRORS))]
    y = texts.mask(texts.isin(gone))
    if is_text:
        return column, y
    distinct = y.dropna().unique()
    bare = [replaced(label, TO_ASCII) for label in distinct]
    if column.stated:  # as numbers
        bare = [re.sub(r"^\+?0*(?=[0-9])", "", label) for label in bare]
    if _are_flags(distinct):
        y = y.str.lower().map(FLAGS).astype("boolean")
    elif all(matches := [WHOLE_LABEL.fullmatch(label) for label in bare]):
        numbers = dict(zip(distinct, (int(m[1]) for m in matches if m), strict=True))
        y = y.astype(object).map(numbers).astype("Int64")
        y = y.mask(y.isin(column.missing_numbers))
    if y.dtype.kind in "bi" and not y.hasnans:
        y = y.astype(bool if y.dtype.kind == "b" else "int64")
    return column._replace(kind=kind_of(y.dropna())), y


def _is_settled(column: Column) -> bool:
    """Is it known to hold something other than plain numbers?"""
    is_known = column.stated or (column.encoding is not None and column.kind.is_text)
    return is_known and column.kind not in (Kind.FLOAT, Kind.WHOLE, Kind.ID)


def _no_value(column: Column) -> set[str]:
    return {"", *MISSING, *column.missing}


def _numerals(column: Column, cells: pd.Series) -> tuple[pd.Series, Numerals] | None:
    """The distinct cells and their numerals, if at least half of the values are any."""
    if _is_settled(column):
        return None
    cells = cells[~cells.isin(_no_value(column))]
    if not column.stated and len(cells) > 1000:  # spares names a full pass
        some = set(cells.iloc[np.random.default_rng(0).choice(len(cells), 100)])
        if not any(is_numeral(text) or text in NO_NUMBER for text in map(str, some)):
            return None
    distinct = cells.drop_duplicates()
    texts = (cell if isinstance(cell, str) else "0" for cell in distinct)
    numerals = Numerals(texts, known=column.stated)
    if column.stated or cells.empty:
        return distinct, numerals
    n_values = cells.isin(distinct[~numerals.having({""})]).sum()
    n_stray = cells.isin(distinct[numerals.having(numerals.stray)]).sum()
    mostly = n_values and n_stray <= n_values / 2 and not numerals.are_codes()
    return (distinct, numerals) if mostly else None


def _not_numbers(column: Column, cells: pd.Series) -> tuple[Column, pd.Series]:
    """Dates if they were asked for, flags, or else text."""
    texts = _texts(cells)
    if column.kind is Kind.DATE and column.stated and not column.date_format:
        written = texts[~texts.isin(_no_value(column))]
        column = column._replace(date_format=date_format(written))
    if not column.stated:
        column = column._replace(kind=Kind.TEXT)
        if _are_flags(texts[~texts.isin(_no_value(column))].unique()):
            column = column._replace(kind=Kind.FLAG)
            flags = column.read(texts)
            return column, flags if flags.hasnans else flags.astype(bool)
        if "NA" not in column.missing and _na_is_a_region(texts):
            others = [
                word for word in texts.unique() if word in MISSING and word != "NA"
            ]
            column = column._replace(stated=True, missing=(*column.missing, *others))
    return column, column.read(texts)


def _texts(cells: pd.Series) -> pd.Series:
    """A workbook's numbers become text too."""
    if pd.api.types.infer_dtype(cells) != "string":
        cells = by_value(cells, lambda distinct: distinct.map(as_text))
    return cells.astype("str")


def _are_flags(words: Collection[str]) -> bool:
    return len(words) > 0 and all(word.lower() in FLAGS for word in words)


def _na_is_a_region(texts: pd.Series) -> bool:
    """Does NA stand among codes like it, such as EU and AS?"""
    if not (texts == "NA").any():
        return False
    others = set(texts.unique()) - {"", *MISSING}
    return len(others) > 1 and all(map(REGION.fullmatch, others))
