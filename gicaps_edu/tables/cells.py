"""From a file to its rows of cells, each row under its line number."""

import csv
import datetime
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from io import StringIO
from itertools import islice
from pathlib import Path
from string import whitespace
from typing import Any, TypeAlias
from unicodedata import normalize
from xml.etree.ElementTree import ParseError

from gicaps_edu._intake.wording import listing, quote

Cell: TypeAlias = str | int | float  # only a workbook has cells that are numbers
Rows: TypeAlias = dict[int, list[Cell]]  # empty rows are left out

MAX_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 1_000_000_000  # a workbook spends about 40 bytes on a cell
TOP = 200  # the rows in which the separator and the header are looked for
SEPARATORS = "\t;|,"  # the comma last: it also occurs in numbers and names
# What spreadsheets save. Among all encodings, short files are often mistaken.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp932"]


def plain(name: Any) -> str:
    """A name without its letter case, character width and spacing, for comparing."""
    return " ".join(normalize("NFKC", str(name)).casefold().split())


def holds(row: list[Cell], name: str) -> bool:
    """Is the name in one of the row's cells?"""
    return plain(name) in map(plain, row)


def text_rows(
    path: Path, label: str, encoding: str | None, separator: str | None
) -> tuple[Rows, str]:
    """The rows of a text file, such as a CSV file, and what separates its cells."""
    lines = StringIO(_text(path, encoding), newline="").readlines()
    if not any(line.strip(SEPARATORS + whitespace) for line in lines):
        lines = []
    if separator is None:
        separator = max(SEPARATORS, key=lambda one: _fit(lines, one, label))
    return dict(_split(lines, separator)), separator


def sheet_rows(path: Path, label: str, sheet: str | None) -> Rows:
    """The rows of a workbook's sheet: the one named, or the one that has the label."""
    from openpyxl import load_workbook  # here, because it is slow to import

    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        refuse_above(MAX_UNPACKED_BYTES, unpacked, "Unpacked, the workbook")
        with (
            path.open("rb") as file,
            closing(load_workbook(file, read_only=True, data_only=True)) as book,
        ):
            return dict(_cells(book[_choose_sheet(book, label, sheet)]))
    except (zipfile.BadZipFile, KeyError, ParseError) as error:
        raise ValueError(
            "This is not a readable .xlsx workbook: it may be damaged, or have a "
            "password. Save it again as .xlsx or CSV."
        ) from error


def refuse_above(limit: int, size: int, what: str) -> None:
    if size > limit:
        raise ValueError(
            f"{what} takes {size / 1e6:,.0f} MB, and the limit is {limit / 1e6:,.0f} "
            "MB. Save a sample of its rows, or read it with pandas."
        )


def _text(path: Path, encoding: str | None) -> str:
    from charset_normalizer import from_bytes

    candidates = [encoding] if encoding else ENCODINGS
    # Tables are full of punctuation, which the default threshold takes for noise.
    match = from_bytes(path.read_bytes(), cp_isolation=candidates, threshold=10).best()
    if match is None or "\0" in str(match):
        tried = encoding or "UTF-8, UTF-16, Windows-1252 or Shift-JIS"
        raise ValueError(
            f'This is not text in {tried}. Save it as "CSV UTF-8" or .xlsx, or name '
            'its encoding, as in encoding="cp1251".'
        )
    return str(match)


def _split(lines: list[str], separator: str) -> Iterator[tuple[int, list[Cell]]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for row in reader:
            if reader.line_num > done + 1:  # or an open quote would swallow rows
                spanned = lines[done : reader.line_num]
                list(csv.reader(spanned, reader.dialect, strict=True))
            cells: list[Cell] = [cell.strip() for cell in row]
            if any(cells):
                yield done + 1, cells
            done = reader.line_num
    except csv.Error as error:
        raise ValueError(
            f'Line {done + 1} opens a quotation mark (") that is not closed, or has '
            f"a cell of over {csv.field_size_limit():,} characters."
        ) from error


def _fit(lines: list[str], separator: str, label: str) -> tuple[bool, int]:
    """Does the separator set the label apart, and how many rows get equal lengths?"""
    rows = []
    with suppress(ValueError):  # a wrong separator leaves quotes in wrong places
        for _, row in islice(_split(lines, separator), TOP):
            if len(row) > 1:
                rows.append(row)
    lengths = Counter(map(len, rows))
    return any(holds(row, label) for row in rows), max(lengths.values(), default=0)


def _choose_sheet(book: Any, label: str, sheet: str | None) -> str:
    names = [one.title for one in book.worksheets]
    if sheet is not None:
        found = [name for name in names if plain(name) == plain(sheet)]
    else:
        tops = {name: [r for _, r in islice(_cells(book[name]), TOP)] for name in names}
        filled = [name for name in names if tops[name]] or names[:1]
        found = [n for n in filled if any(holds(row, label) for row in tops[n])]
        found = found or filled
    if len(found) != 1:
        raise ValueError(
            f"Say which sheet holds the column {quote(label)}, with sheet=. The "
            f"sheets are {listing(map(quote, found or names), 30)}."
        )
    return str(found[0])


def _cells(sheet: Any) -> Iterator[tuple[int, list[Cell]]]:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        row = [_cell(value) for value in values]
        while row and row[-1] == "":
            row.pop()
        if row:
            yield line, row


def _cell(value: Any) -> Cell:
    """Numbers stay numbers. The rest becomes the text that a CSV file would hold."""
    if type(value) in (int, float):
        return value
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return "" if value is None else str(value).strip()
