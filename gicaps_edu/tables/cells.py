"""What text files and workbooks both come to: rows and columns of cells."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gicaps_edu._intake.wording import plain, quote
from gicaps_edu._types import Floats, Indices, Mask

Rows: TypeAlias = dict[int, list[str]]  # by line; empty rows are left out

TOP = 200  # the rows in which the separator and the header are looked for


class BadLine(ValueError):
    """A fault that lies on one line of the file."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Column:
    """A column as it is written. Row i holds texts[codes[i]], and "" is no value.

    Most columns have few distinct texts, and each is then looked at only once.
    """

    texts: pd.Series
    codes: Indices
    numbers: Floats | None = None  # for each text, its number if a workbook stored one
    name: str = ""
    lines: Indices = field(default_factory=lambda: np.zeros(0, int))

    @classmethod
    def of(cls, cells: NDArray) -> Self:
        codes, texts = pd.factorize(cells)
        return cls(pd.Series(texts, dtype="str").str.strip(), codes.astype(np.int32))

    def rows(self, wanted: Any) -> Mask:
        """The rows that hold a wanted text. `wanted` has a flag for each text."""
        return np.asarray(wanted, dtype=bool)[self.codes]

    def first(self, wanted: Any) -> int:
        """The first line that holds a wanted text."""
        return int(self.lines[self.rows(wanted).argmax()])

    def where(self, wanted: Any) -> str:
        """The first wanted text and its line, for a message."""
        row = self.rows(wanted).argmax()
        return f"{quote(self.texts.iloc[self.codes[row]])} on line {self.lines[row]}"

    def without(self, no_value: Collection[str]) -> Self:
        """The column with these texts made gaps."""
        gone = self.texts.isin(no_value).to_numpy()
        numbers = None if self.numbers is None else np.where(gone, np.nan, self.numbers)
        return replace(self, texts=self.texts.mask(gone, ""), numbers=numbers)

    def spread(self, values: pd.Series) -> pd.Series:
        """From a value for each text to a value for each row."""
        return pd.Series(values.array.take(self.codes), name=self.name)


# A library has read most number columns already, and they come as arrays.
Columns: TypeAlias = dict[str, Column | NDArray]


@dataclass
class Body:
    """The rows under the header."""

    lines: Indices
    columns: list[Column | NDArray]
    ragged: Rows = field(default_factory=dict)  # rows of another length

    def without(self, rows: Mask) -> Self:
        if rows.any():
            self.lines = self.lines[~rows]
            for place, column in enumerate(self.columns):
                if isinstance(column, Column):
                    column.codes = column.codes[~rows]
                else:
                    self.columns[place] = column[~rows]
        return self


def gaps(column: Column | NDArray) -> Mask:
    """The rows in which a column has no value."""
    if isinstance(column, Column):
        return column.rows(column.texts == "")
    return np.isnan(column)


def holds(row: list[str], name: str) -> bool:
    """Is the name in one of the row's cells?"""
    return plain(name) in map(plain, row)


def refuse_above(limit: int, size: int, what: str) -> None:
    if size > limit:
        raise ValueError(
            f"{what} takes {size / 1e6:,.0f} MB, and the limit is {limit / 1e6:,.0f} "
            "MB. Save a sample of its rows, or read it with pandas."
        )
