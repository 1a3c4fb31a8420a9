"""The cells of a workbook. calamine reads them."""

import datetime
import re
from collections.abc import Collection, Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile, is_zipfile
from zlib import error as ZlibError

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gicaps_edu._intake.schema import as_text
from gicaps_edu._intake.wording import counted, listing, plain, quote
from gicaps_edu.tables.cells import TOP, NoNumber, Rows, holds, is_empty, refuse_above

MAX_UNPACKED_BYTES = 1_000_000_000  # a workbook spends about 40 bytes on a cell
MAX_CELLS = 50_000_000  # calamine holds the empty ones too
DATES = {datetime.date, datetime.datetime}
NO_RESULT = "\ue000no result"  # stands for a formula that was never computed

# In .xlsx, <c> is a cell, <f> its formula, <v> its value and t= the value's type.
FILLED = re.compile(rb'<c (?=[^>]*?\br="([A-Z]+)([0-9]+)")[^>]*(?<!/)>\s*<[fvi]')
FORMULA = re.compile(
    rb"<c ([^>]*)(?<!/)>\s*<f\b[^>]*?(?:/>|>[^<]*</f>)\s*"
    rb"(?:<v>([^<]*)</v>|<v ?/>)?\s*</c>"
)
ODS_NO_RESULT = re.compile(rb"(<table:table-cell(?![^>]*value)[^>]*:formula=[^>]*)/>")
ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Merged: TypeAlias = tuple[tuple[int, int], tuple[int, int]]  # two corners' row, column


class Sheet:
    """A workbook's sheet: the one named, or the one that has the columns sought."""

    separator = None

    def __init__(
        self, path: Path, sought: list[str], name: str | None, skip: Collection[int]
    ) -> None:
        from python_calamine import CalamineError, CalamineWorkbook, CellError

        is_ods = path.suffix.lower() == ".ods"
        try:
            with CalamineWorkbook.from_filelike(_patched(path)) as book:
                sheet = _choose(book, sought, name, is_ods)
            merged = list(
                _merged_in_ods(path, sheet.name) if is_ods else sheet.merged_cell_ranges
            )
        except (CalamineError, BadZipFile, ZlibError, KeyError, ParseError) as error:
            raise ValueError(
                "This is not a readable workbook: it may be damaged, or have a "
                "password. Save it as .xlsx or CSV."
            ) from error
        rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        rows = [[c.value if type(c) is CellError else c for c in row] for row in rows]
        self.cells = np.array(rows, object, ndmin=2)
        _fill_down(self.cells, merged)
        self.cells[[line - 1 for line in skip if line <= len(self.cells)]] = ""
        self.uncomputed = np.argwhere(self.cells == NO_RESULT)
        self.cells[tuple(self.uncomputed.T)] = ""

    def top(self, start: int = 1) -> Rows:
        """The first rows that hold anything, from a line on."""
        return _top(self.cells[start - 1 :], start)

    def dates(self, header_line: int) -> list[int]:
        """The places of the columns that hold nothing but real dates."""
        types = (set(map(type, one[one != ""])) for one in self.cells[header_line:].T)
        return [j for j, found in enumerate(types) if found and found <= DATES]

    def body(
        self, header: list[str], header_line: int, mark: str | None, no_number: NoNumber
    ) -> tuple[pd.DataFrame, Rows]:
        """The rows under the header. In a sheet, none has another length."""
        if found := [
            (r + 1, c + 1) for r, c in self.uncomputed if r + 1 >= header_line
        ]:
            from openpyxl.utils import get_column_letter

            line, column = found[0]
            raise ValueError(
                f"The sheet has {counted(len(found), 'formula')}, first in cell "
                f"{get_column_letter(column)}{line}, with no saved result, as when a "
                "script wrote the workbook. Open it in a spreadsheet, let that "
                f"recalculate, and save it. If line {line} is not data, leave it out "
                f"with skip_lines=[{line}]."
            )
        columns = enumerate(self.cells[header_line:].T)
        table = pd.DataFrame({i: _column(one, i in no_number) for i, one in columns})
        table.index += header_line + 1
        empty = np.logical_and.reduce([is_empty(table[place]) for place in table])
        return table[~empty], {}


def _choose(book: Any, sought: list[str], name: str | None, is_ods: bool) -> Any:
    from python_calamine import SheetTypeEnum

    names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
    best: list = []
    best_fit = False, False
    for one in (one for one in names if name is None or plain(one) == plain(name)):
        sheet = book.get_sheet_by_name(one, load_merged_cells=not is_ods)
        rows = _top(sheet.to_python(skip_empty_area=False, nrows=10 * TOP), 1).values()
        fit = any(holds(row, sought) for row in rows), bool(rows)
        if fit > best_fit or not best:
            chosen, best, best_fit = sheet, [one], fit
        elif fit == best_fit and rows:
            best.append(one)
    if len(best) != 1:
        what = f"the column {quote(sought[0])}" if len(sought) == 1 else "the table"
        raise ValueError(
            f"Say which sheet holds {what}, with sheet=. The sheets are "
            f"{listing(map(quote, best or names), 30)}."
        )
    return chosen


def _fill_down(cells: NDArray, merged: list[Merged]) -> None:
    """Give a merged cell's value to each of its rows that holds anything else."""
    in_use = (cells != "").any(axis=1) if merged else np.zeros(0, bool)
    for (first, column), (last, _) in merged:
        if first < len(cells) and column < cells.shape[1]:
            rows = first + np.flatnonzero(in_use[first : last + 1])
            cells[rows, column] = cells[first, column]


def _top(rows: Any, start: int) -> Rows:
    filled = ((n, row) for n, row in enumerate(rows, start) if set(row) - {""})
    texts = ((n, [str(_cell(cell)) for cell in row]) for n, row in filled)
    return dict(islice(((n, row) for n, row in texts if any(row)), TOP))


def _column(cells: NDArray, may_be_numbers: bool) -> pd.Series:
    is_number = np.array([type(cell) in (float, int) for cell in cells], bool)
    if may_be_numbers and is_number.any() and not set(cells[~is_number]) - {""}:
        return pd.Series(np.where(is_number, cells, np.nan).astype(float))
    return pd.Series(list(map(_cell, cells)), dtype=object)


def _cell(cell: Any) -> str | float:
    """A stored number, or the text that a CSV file would hold."""
    if type(cell) in (float, int):
        return int(cell) if float(cell).is_integer() and abs(cell) < 1e16 else cell
    return as_text(cell)


def _patched(path: Path) -> BytesIO:
    """The workbook, with a mark in each formula that has no saved result."""
    if not is_zipfile(path):
        return BytesIO(path.read_bytes())
    with ZipFile(path) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        refuse_above(MAX_UNPACKED_BYTES, unpacked, "Unpacked, the workbook")
        changed = {}
        for name in archive.namelist():
            if name == "content.xml":
                patched = _patched_ods(xml := archive.read(name))
            elif re.fullmatch(r"xl/worksheets/[^/]*\.xml", name):
                _refuse_far_cells(xml := archive.read(name))
                patched = _patched_xlsx(xml, archive.read("xl/workbook.xml"))
            else:
                continue
            if patched != xml:
                changed[name] = patched
        if not changed:
            return BytesIO(path.read_bytes())
        with ZipFile(file := BytesIO(), "w") as copy:
            for name in archive.namelist():
                copy.writestr(name, changed.get(name) or archive.read(name))
    return BytesIO(file.getvalue())


def _patched_xlsx(xml: bytes, workbook: bytes) -> bytes:
    def marked(cell: re.Match[bytes]) -> bytes:
        if not all_zero and (cell[2] or b't="str"' in cell[1]):
            return cell[0]
        attributes = re.sub(rb'\bt="\w+"', b"", cell[1])
        return b'<c %b t="str"><v>%b</v></c>' % (attributes, NO_RESULT.encode())

    if b"</f>" not in xml:
        return xml
    # Some libraries store 0 for every formula, and ask for a recalculation.
    zeros = (cell[2] == b"0" for cell in FORMULA.finditer(xml))
    all_zero = b'fullCalcOnLoad="1"' in workbook and all(zeros)
    return FORMULA.sub(marked, xml)


def _patched_ods(xml: bytes) -> bytes:
    if b":formula=" not in xml:
        return xml
    text = f' office:value-type="string" office:string-value="{NO_RESULT}"/>'
    return ODS_NO_RESULT.sub(rb"\1" + text.encode(), xml)


def _merged_in_ods(path: Path, name: str) -> Iterator[Merged]:
    """calamine finds the merged cells of Excel's formats only."""
    with ZipFile(path) as archive:
        xml = archive.read("content.xml")
    if not re.search(rb'rows-spanned="(?!1")', xml):
        return
    sheets = fromstring(xml).iter(f"{ODS_TABLE}table")
    sheet = next(one for one in sheets if one.get(f"{ODS_TABLE}name") == name)
    row = 0
    for cells in sheet.iter(f"{ODS_TABLE}table-row"):
        column = 0
        for cell in cells:
            if (span := int(cell.get(f"{ODS_TABLE}number-rows-spanned", 1))) > 1:
                yield (row, column), (row + span - 1, column)
            column += int(cell.get(f"{ODS_TABLE}number-columns-repeated", 1))
        row += int(cells.get(f"{ODS_TABLE}number-rows-repeated", 1))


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
