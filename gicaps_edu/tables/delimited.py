"""The cells of a text file, such as a CSV file.

The csv module reads the top, where the layout is found, and pandas reads the body.
"""

import csv
import re
from collections import Counter, deque
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from itertools import islice

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gicaps_edu._intake.numerals import is_numeral
from gicaps_edu._types import Mask
from gicaps_edu.tables.cells import TOP, Body, Column, Rows, gaps, holds
from gicaps_edu.tables.parsing import parse

SEPARATORS = "\t;|,"  # the comma last: it also occurs in numbers and names
TOP_CELLS = 20_000  # of a very wide table, fewer rows are looked at


class TextFile:
    """A text file's first rows, and a way to read all that stand under a header."""

    def __init__(
        self, data: bytes, label: str, separator: str | None, skip: Collection[int]
    ) -> None:
        data = data if b"\n" in data else data.replace(b"\r", b"\n")
        self.separator = separator or max(
            SEPARATORS, key=lambda s: _fit(data, s, label)
        )
        self.data = _emptied(data, self.separator, skip) if skip else data

    def top(self, start: int = 1) -> Rows:
        """The first rows that hold anything, from a line on."""
        return dict(_top(self.data, self.separator, start))

    def body(
        self,
        header: list[str],
        header_line: int,
        mark: str | None,
        no_number: Mapping[int, Collection[str]],
    ) -> Body:
        """The rows under the header.

        The columns in `no_number` become arrays if they hold only plain numbers with
        this decimal mark, and the texts listed there.
        """
        width, separator = len(header), self.separator
        rows = _split(self.data, separator)
        first = next(line for line, _ in rows if line > header_line)
        start = sum(map(len, map(str.encode, islice(_lines(self.data), first - 1))))
        tail = self.data[-1000:]
        end = len(self.data) - len(tail) + len(tail.rstrip(b"\r\n"))
        # A first line of the full width tells pandas how many columns there are.
        data = separator.join(map(str, range(width))).encode() + b"\n"
        data += memoryview(self.data)[start:end]
        del rows, self.data  # a large file should be in memory only once
        regular = _regular_lines(data, separator, width)
        try:
            columns = parse(data, separator, width, mark, no_number)
        except pd.errors.ParserError:
            deque(_split(data, separator, first - 1), 0)  # this names the line
            raise
        empty = np.logical_and.reduce([gaps(column) for column in columns])
        if regular == len(empty) and not empty.any():
            return Body(np.arange(first, first + regular), columns)
        return _row_by_row(data, separator, first, header, columns, empty)


def _lines(data: bytes) -> TextIOWrapper:
    return TextIOWrapper(BytesIO(data), "utf-8", newline="")


def _split(
    data: bytes, separator: str, line: int = 1
) -> Iterator[tuple[int, list[str]]]:
    """Each row, empty ones too, with the line on which it starts."""
    spanned: list[str] = []

    def lines() -> Iterator[str]:
        for text in _lines(data):
            spanned.append(text)
            yield text
        if spanned:  # the file has ended inside quotation marks
            raise csv.Error

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if len(spanned) > 1:  # or an open quote would swallow rows
                list(csv.reader(spanned, reader.dialect, strict=True))
            yield line, row
            line += len(spanned)
            spanned.clear()
    except csv.Error as error:
        raise ValueError(
            f'Line {line} opens a quotation mark (") that is not closed, or has '
            f"a cell of over {csv.field_size_limit():,} characters."
        ) from error


def _top(
    data: bytes, separator: str, start: int = 1
) -> Iterator[tuple[int, list[str]]]:
    n_rows, n_cells = 0, 0
    for line, row in _split(data, separator):
        if line >= start and any(cells := [cell.strip() for cell in row]):
            yield line, cells
            n_rows, n_cells = n_rows + 1, n_cells + len(cells)
            if n_rows == TOP or (n_rows >= 20 and n_cells > TOP_CELLS):
                return


def _fit(data: bytes, separator: str, label: str) -> tuple[bool, int]:
    """Does the separator set the label apart, and how many rows get equal lengths?"""
    rows = []
    with suppress(ValueError):  # a wrong separator leaves quotes in wrong places
        for _, row in _top(data, separator):
            if len(row) > 1:
                rows.append(row)
    named = not is_numeral(label) and any(holds(row, label) for row in rows)
    return named, max(Counter(map(len, rows)).values(), default=0)


def _emptied(data: bytes, separator: str, skip: Collection[int]) -> bytes:
    """The file with nothing in the rows that start on these lines."""
    lines = data.splitlines(keepends=True)
    for start in (line - 1 for line in skip if line <= len(lines)):
        rest = (lines[i].decode() for i in range(start, len(lines)))
        reader, end = csv.reader(rest, delimiter=separator, strict=True), start + 1
        with suppress(csv.Error):
            next(reader)
            end = start + reader.line_num
        lines[start:end] = [b" \n"] * (end - start)
    return b"".join(lines)


def _regular_lines(data: bytes, separator: str, width: int) -> int | None:
    """How many lines follow the first, if each is one row of the right length."""
    others = bytes(set(range(256)) - set(f'{separator}"\n'.encode()))
    outlines = data.translate(None, others).split(b"\n")
    unquoted = {re.sub(rb'"[^"]*"', b"", outline) for outline in set(outlines)}
    return len(outlines) - 1 if unquoted == {separator.encode() * (width - 1)} else None


def _row_by_row(
    data: bytes,
    separator: str,
    first: int,
    header: list[str],
    columns: list[Column | NDArray],
    empty: Mask,
) -> Body:
    """What pandas does not tell: the rows' lines, and which are empty or ragged."""
    lines, lengths = np.zeros((2, len(empty)), int)
    spills, width = np.zeros(len(empty), bool), len(header)

    def rows() -> Iterator[tuple[int, list[str]]]:
        return islice(_split(data, separator, first - 1), 1, None)

    for i, (line, row) in enumerate(rows()):
        lines[i], lengths[i] = line, len(row)
        if empty[i] or len(row) > width:
            empty[i] = not "".join(row).strip()
            spills[i] = bool("".join(row[width:]).strip())
    named = max(place for place, name in enumerate(header) if name) + 1
    # Separators may trail.
    usual = int(np.bincount(lengths[~empty], minlength=1).argmax())
    odd = ~empty & (spills | ~np.isin(lengths, [named, width, max(named, usual)]))
    wanted = {*lines[odd][:TOP], *lines[odd][-TOP:]}
    found = ((n, [c.strip() for c in row]) for n, row in rows() if n in wanted)
    return Body(lines, columns, dict(islice(found, len(wanted)))).without(empty)
