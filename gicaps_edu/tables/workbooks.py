"""The cells of a workbook. calamine reads them."""

import datetime
from collections.abc import Collection, Mapping
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile
from zlib import error as ZlibError

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gicaps_edu._intake.wording import counted, listing, plain, quote
from gicaps_edu.tables.cells import (
    TOP,
    Body,
    Column,
    Rows,
    gaps,
    holds,
)
from gicaps_edu.tables.unpacking import NO_RESULT, opened, passed_over


class Sheet:
    """A workbook's sheet: the one named, or the one that has the label."""

    separator = None

    def __init__(
        self, path: Path, label: str, name: str | None, skip: Collection[int]
    ) -> None:
        from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

        try:
            file, parts = opened(path)
            with closing(CalamineWorkbook.from_filelike(file)) as book:
                kinds = {one.name: one.typ for one in book.sheets_metadata}
                names = [n for n in kinds if kinds[n] == SheetTypeEnum.WorkSheet]
                named = [n for n in names if name is None or plain(n) == plain(name)]
                found: list[str] = []  # with the label
                filled: list[str] = []
                for one in named:
                    errors, unsaved = passed_over(path, parts.get(one))
                    sheet = book.get_sheet_by_name(one)
                    top = sheet.to_python(skip_empty_area=False, nrows=10 * TOP)
                    if rows := _top(top, 1):
                        has_label = any(holds(row, label) for row in rows.values())
                        (found if has_label else filled).append(one)
                    if one == (found or filled or named)[0]:
                        chosen, self.unsaved = (sheet, errors), unsaved
        except (CalamineError, BadZipFile, ZlibError, KeyError, ParseError) as error:
            raise ValueError(
                "This is not a readable workbook: it may be damaged, or have a "
                "password. Save it as .xlsx or CSV."
            ) from error
        if len(found := found or filled or named[:1]) != 1:
            raise ValueError(
                f"Say which sheet holds the column {quote(label)}, with sheet=. The "
                f"sheets are {listing(map(quote, found or names), 30)}."
            )
        sheet, errors = chosen
        self.cells = np.array(sheet.to_python(skip_empty_area=False), object, ndmin=2)
        for (row, place), text in errors.items():
            if row < len(self.cells) and place < self.cells.shape[1]:
                self.cells[row, place] = text
        self.cells[[line - 1 for line in skip if line <= len(self.cells)]] = ""
        self.unsaved = [cell for cell in self.unsaved if cell[0] not in skip]

    def top(self, start: int = 1) -> Rows:
        """The first rows that hold anything, from a line on."""
        return _top(self.cells[start - 1 :], start)

    def body(
        self,
        header: list[str],
        header_line: int,
        mark: str | None,
        no_number: Mapping[int, Collection[str]],
    ) -> Body:
        """The rows under the header. The columns in `no_number` may become arrays."""
        if unsaved := [cell for cell in self.unsaved if cell[0] >= header_line]:
            line, letters = unsaved[0]
            raise ValueError(
                f"The sheet has {counted(len(unsaved), 'formula')}, first in cell "
                f"{letters}{line}, with {NO_RESULT} If line {line} is not data, leave "
                f"it out with skip_lines=[{line}]."
            )
        cells = self.cells[header_line:]
        columns = [_column(one, i in no_number) for i, one in enumerate(cells.T)]
        empty = np.logical_and.reduce([gaps(column) for column in columns])
        return Body(np.arange(len(cells)) + header_line + 1, columns).without(empty)


def _top(rows: Any, start: int) -> Rows:
    filled = ((n, row) for n, row in enumerate(rows, start) if set(row) - {""})
    texts = ((n, list(map(_text, row))) for n, row in filled)
    return dict(islice(((n, row) for n, row in texts if any(row)), TOP))


def _column(cells: NDArray, may_be_numbers: bool) -> Column | NDArray:
    is_number = np.array([type(cell) in (float, int) for cell in cells], bool)
    numbers = np.where(is_number, cells, np.nan).astype(float)
    if may_be_numbers and is_number.any() and not set(cells[~is_number]) - {""}:
        return numbers
    texts = pd.Series(list(map(_text, cells)), dtype="str")
    return Column(texts, np.arange(len(cells)), numbers)


def _text(cell: Any) -> str:
    """The text that a CSV file would hold."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e16:
        cell = int(cell)
    elif isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        cell = cell.date()
    return str(cell).strip()
