"""What text files and workbooks both come to: a table of cells, as they are written."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
import pandas as pd

from gicaps_edu._intake.numerals import MISSING, NO_NUMBER, is_numeral
from gicaps_edu._intake.wording import plain
from gicaps_edu._types import Mask

Rows: TypeAlias = dict[int, list[str]]  # by line; empty rows are left out
# By place, the columns that may come as numbers, and the texts that mean none there.
NoNumber: TypeAlias = Mapping[int, Collection[str]]

TOP = 200  # the rows in which the separator and the header are looked for
NO_VALUE = {"", *MISSING, *NO_NUMBER}


@dataclass
class Cells:
    """A file's table, before anything is decided about its values.

    The table's index is each row's line. A cell is its text, stripped, or the number
    that a workbook stores. A column of plain numbers may be an array of them.
    """

    table: pd.DataFrame
    label: str | None  # as the file spells it
    separator: str | None  # None for a workbook
    text: list[str] = field(default_factory=list)  # as an ARFF file declares
    dates: dict[str, str | None] = field(default_factory=dict)  # a workbook's too
    not_data: dict[int, str] = field(default_factory=dict)  # {line: "a total"}
    advice: str = ""  # names those lines, and says how to leave them out
    encoding: str = "utf-8"  # as it was named or guessed


def is_empty(column: pd.Series) -> Mask:
    """The rows in which a column has no value."""
    cells = column.to_numpy()
    return cells == "" if cells.dtype == object else np.isnan(cells)


def is_word(cell: str) -> bool:
    """Is it neither a number nor a way to write that there is none?"""
    return cell not in NO_VALUE and not is_numeral(cell)


def mostly_numbers(cells: Collection[str]) -> bool:
    """Are at least half of the values numbers?"""
    values = [cell for cell in cells if cell not in NO_VALUE]
    return bool(values) and sum(map(is_numeral, values)) >= len(values) / 2


def holds(row: list[str], names: Collection[str]) -> bool:
    """Are most of the names in the row's cells?"""
    return len({*map(plain, row)} & {*map(plain, names)}) > len(names) / 2


def refuse_above(limit: int, size: int, what: str) -> None:
    if size > limit:
        raise ValueError(
            f"{what} takes {size / 1e6:,.0f} MB, and the limit is {limit / 1e6:,.0f} "
            "MB. Save a sample of its rows, or read it with pandas."
        )
