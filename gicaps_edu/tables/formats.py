"""Rows as the bytes of a CSV file or a workbook: exact, and with text kept as text."""

import csv
import datetime
import re
import warnings
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile, ZipInfo

from gicaps_edu._intake.wording import counted, quote

SHEET_ROWS, SHEET_COLUMNS, CELL_CHARACTERS = 1_048_576, 16_384, 32_767  # Excel's
FIRST_DAY = 1900, 3, 1  # spreadsheets disagree about earlier days, or have none
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# Signs alone, or one number with its sign, give a spreadsheet nothing to run.
HARMLESS = re.compile(
    r"[-+＋－±/\s]+|\s*[=@＝＠]\s*"
    r"|\s*[-+＋－](?:[\d.,．]+(?:e[+-]?\d+)?[%％]?|inf|infinity)\s*",
    re.I,
)
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # a spreadsheet reads _x0041_ as A


def could_run(value: Any) -> bool:
    """Is it text that a spreadsheet would take for a formula?"""
    starts = isinstance(value, str) and FORMULA.match(value)
    return bool(starts) and not HARMLESS.fullmatch(value)


def csv_bytes(rows: list[list[Any]]) -> bytes:
    escaped = []
    for row in rows:
        for place, value in enumerate(row):
            if could_run(value):
                row[place] = f"'{value}"
                escaped.append((value, place))
    if escaped:
        value, place = escaped[0]
        warnings.warn(
            f"A spreadsheet could run the text in {counted(len(escaped), 'cell')} as a "
            f"formula, first {quote(value)} in column {quote(rows[0][place])}. Such "
            "text got a leading apostrophe, which stays when the file is read again. "
            "A file that ends in .xlsx keeps it exactly.",
            stacklevel=4,
        )
    file = StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return file.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8


def workbook_bytes(rows: list[list[Any]]) -> bytes:
    from openpyxl import Workbook  # here, because it is slow to import
    from openpyxl.cell.cell import WriteOnlyCell

    _refuse_what_no_sheet_holds(rows)
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Table")

    def exact(value: Any) -> Any:
        if isinstance(value, float) and float(f"{value:.16g}") != value:
            cell = WriteOnlyCell(sheet, repr(value))  # openpyxl drops the 17th digit
            cell.data_type = "n"
        elif isinstance(value, str) or _only_exact_as_text(value):
            cell = WriteOnlyCell(sheet, ESCAPE.sub("_x005F_", str(value)))
            cell.data_type = "s"
            if could_run(value):
                cell.quotePrefix = True  # so that it stays text when someone edits it
        else:
            return value
        return cell

    for row in rows:
        sheet.append(list(map(exact, row)))
    file = BytesIO()
    book.save(file)
    return _repacked(file)


WRITERS = {".csv": csv_bytes, ".xlsx": workbook_bytes}


def _refuse_what_no_sheet_holds(rows: list[list[Any]]) -> None:
    if len(rows) > SHEET_ROWS or len(rows[0]) > SHEET_COLUMNS:
        raise ValueError(
            f"A sheet holds {SHEET_ROWS:,} rows and {SHEET_COLUMNS:,} columns, and "
            f"this table has {len(rows):,} and {len(rows[0]):,}. Save it as .csv."
        )
    for text in (value for row in rows for value in row if isinstance(value, str)):
        if len(ESCAPE.sub("_x005F_", text)) > CELL_CHARACTERS or NOT_IN_XML.search(
            text
        ):
            raise ValueError(f"A sheet cannot hold {quote(text)}. Save it as .csv.")


def _only_exact_as_text(value: Any) -> bool:
    """A spreadsheet keeps 15 digits, days from 1900, and times to about a second."""
    if isinstance(value, datetime.date):
        fraction = getattr(value, "microsecond", 0) or getattr(value, "nanosecond", 0)
        return bool(fraction) or (value.year, value.month, value.day) < FIRST_DAY
    return isinstance(value, int) and abs(value) >= 10**15


def _repacked(workbook: BytesIO) -> bytes:
    """The workbook without the time of saving, so that equal tables are equal files."""
    file = BytesIO()
    with ZipFile(workbook) as source, ZipFile(file, "w") as target:
        for part in source.infolist():
            content = source.read(part)
            if part.filename == "docProps/core.xml":
                content = re.sub(rb"<dcterms:(\w+) .*?</dcterms:\1>", b"", content)
            elif part.filename.startswith("xl/worksheets/"):
                content = content.replace(b"\r", b"&#13;")  # or XML reads it as \n
            target.writestr(ZipInfo(part.filename), content, part.compress_type)
    return file.getvalue()
