"""The cells of a workbook. calamine reads them; we look for what it passes over."""

import datetime
import re
from collections.abc import Collection, Mapping
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile, is_zipfile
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
    refuse_above,
)

MAX_UNPACKED_BYTES = 1_000_000_000  # a workbook spends about 40 bytes on a cell
MAX_CELLS = 50_000_000  # calamine holds the empty ones too

# In .xlsx, <c> is a cell, <f> its formula, <v> its value and t= the value's type.
_CELL = rb'<c (?=[^>]*?\br="([A-Z]+)([0-9]+)")'
_FORMULA = rb"<f\b[^>]*?(?:/>|>[^<]*</f>)\s*"
FILLED = re.compile(_CELL + rb"[^>]*(?<!/)>\s*<[fvi]")
ERROR = re.compile(_CELL + rb'[^>]*\bt="e"[^>]*>\s*(?:%b)?<v>([^<]*)' % _FORMULA)
RESULT = re.compile(_CELL + rb"([^>]*)(?<!/)>\s*%b(?:<v>([^<]*))?" % _FORMULA)
NO_RESULT_IN_ODS = re.compile(rb"<table:table-cell(?![^>]*value)[^>]*:formula=[^>]*/>")
NO_RESULT = (
    "no saved result, as when a script wrote the workbook. Open it in a spreadsheet, "
    "let that recalculate, and save it."
)


class Sheet:
    """A workbook's sheet: the one named, or the one that has the label."""

    separator = None

    def __init__(
        self, path: Path, label: str, name: str | None, skip: Collection[int]
    ) -> None:
        from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

        try:
            parts = _sheet_parts(path)
            with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
                kinds = {one.name: one.typ for one in book.sheets_metadata}
                names = [n for n in kinds if kinds[n] == SheetTypeEnum.WorkSheet]
                named = [n for n in names if name is None or plain(n) == plain(name)]
                found, filled = [], []
                for one in named:
                    errors, unsaved = _passed_over(path, parts.get(one))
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


def _sheet_parts(path: Path) -> dict[str, str]:
    """Where in an .xlsx archive each sheet is. Refuses what should not be opened."""
    if not is_zipfile(path):
        return {}
    with ZipFile(path) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        refuse_above(MAX_UNPACKED_BYTES, unpacked, "Unpacked, the workbook")
        if "content.xml" in archive.namelist():
            content = archive.read("content.xml")
            if b":formula=" in content and NO_RESULT_IN_ODS.search(content):
                raise ValueError(f"The workbook has a formula with {NO_RESULT}")
        if "xl/workbook.xml" not in archive.namelist():
            return {}
        links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        sheets = fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    targets = {link.get("Id"): link.attrib["Target"] for link in links}
    return {
        sheet.attrib["name"]: "xl/" + targets[value].lstrip("/").removeprefix("xl/")
        for sheet in sheets
        for key, value in sheet.items()
        if key.endswith("}id")
    }


def _passed_over(
    path: Path, part: str | None
) -> tuple[dict[tuple[int, int], str], list[tuple[int, str]]]:
    """What calamine makes gaps of: errors such as #DIV/0!, and uncomputed formulas."""
    if part is None:
        return {}, []
    with ZipFile(path) as archive:
        xml = archive.read(part)
        never_computed = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    _refuse_far_cells(xml)
    errors = ERROR.findall(xml) if b't="e"' in xml else []
    results = RESULT.findall(xml) if b"</f>" in xml else []
    # Some libraries store 0 for every formula, and ask the spreadsheet to recalculate.
    all_zero = never_computed and all(value == b"0" for *_, value in results)
    return (
        {(int(n) - 1, _place(letters)): text.decode() for letters, n, text in errors},
        [
            (int(n), letters.decode())
            for letters, n, attributes, value in results
            if all_zero or not (value or b't="str"' in attributes)
        ],
    )


def _refuse_far_cells(xml: bytes) -> None:
    size = re.search(rb'<dimension ref="[^"]*?([A-Z]+)([0-9]+)"', xml[:5000])
    if size and (_place(size[1]) + 1) * int(size[2]) > MAX_CELLS:  # perhaps by styles
        cells = FILLED.findall(xml) or [(b"A", b"1")]
        letters = max({one for one, _ in cells}, key=_place)
        if (_place(letters) + 1) * (line := int(cells[-1][1])) > MAX_CELLS:
            raise ValueError(
                f"A sheet has values as far as column {letters.decode()} and line "
                f"{line}, and the limit is {MAX_CELLS:,} cells. Delete stray cells."
            )


def _place(letters: bytes) -> int:
    """0 for column A, 26 for AA."""
    return sum((one - 64) * 26**i for i, one in enumerate(reversed(letters))) - 1
