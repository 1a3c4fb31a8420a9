"""The cells of a text file, such as a CSV file.

The csv module reads the top, where the layout is found, and pandas reads the body.
"""

import csv
import re
import warnings
from codecs import BOM_UTF8
from collections import Counter, deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu._intake.numerals import is_numeral
from gicaps_edu._intake.wording import listing, quote
from gicaps_edu._types import Mask
from gicaps_edu.tables.cells import TOP, NoNumber, Rows, holds, is_empty
from gicaps_edu.tables.saving import unescaped

# What spreadsheets save. Among all encodings, short files are often mistaken.
UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]  # in which a separator has a zero byte
LEGACY = {"cp1252": "Windows-1252", "cp932": "Shift-JIS"}
WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f])*")
PIECE = 100_000  # a large file is never held as one str, which may take four times more

SEPARATORS = "\t;|,"  # the comma last: it also occurs in numbers and names
SPACED_NAMES = re.compile(rb'"[^"\n]*" +"')  # as R's write.table begins
TOP_CELLS = 20_000  # of a very wide table, fewer rows are looked at
UNUSED = "\x1f"  # a character that no table holds
# Before 3.1, pandas is exact to the last digit only if asked to be.
OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
EXACT = {"float_precision": "round_trip"} if OLD_PANDAS else {}


def as_utf_8(
    content: bytes, encoding: str | None, legacy: str | None
) -> tuple[bytes, str]:
    """The text, and its encoding: the named one, or else the likeliest.

    `legacy` stands in for the guess, if the text is not UTF-8 or UTF-16.
    """
    used, result = encoding or _likeliest_encoding(content), BytesIO()
    if legacy and not encoding and used in LEGACY and legacy[:3].lower() != "utf":
        used = encoding = legacy
    try:
        text = TextIOWrapper(BytesIO(content), used, newline="")
        while piece := text.read(PIECE):
            result.write(piece.encode())
        if b"\0" in (data := result.getvalue()):
            raise UnicodeError
    except UnicodeError:
        tried = encoding or "UTF-8, UTF-16, Windows-1252 or Shift-JIS"
        raise ValueError(
            f'This is not text in {tried}. Save it as "CSV UTF-8" or .xlsx, or name '
            'its encoding, as in encoding="cp1251".'
        ) from None
    except LookupError:
        raise ValueError(f"Python knows no encoding={encoding!r}.") from None
    if encoding is None and used in LEGACY:
        words = WORD.findall(_not_ascii(data).decode()[:5000])
        warnings.warn(
            f"The file is not UTF-8, and was read as {LEGACY[used]}, which gives "
            f"{listing(map(quote, list(dict.fromkeys(words))[:5]))}. That is a guess. "
            f'If these are right, say so with encoding="{used}". If not, try "cp1252" '
            '(Western), "cp932" (Japanese) or your own encoding.',
            stacklevel=4,
        )
    return unescaped(data).removeprefix(BOM_UTF8), used


def _likeliest_encoding(content: bytes) -> str:
    from charset_normalizer import from_bytes

    wide = b"\0" in content
    among = UTF_16 if wide else ["utf_8", *LEGACY]
    # Tables are full of punctuation, which the default threshold takes for noise.
    sample = content if wide else _not_ascii(content)
    found = from_bytes(sample, cp_isolation=among, threshold=10)
    # Other text is hardly ever valid UTF-8, and Japanese has characters of two bytes.
    ranked = sorted(found, key=lambda m: (m.encoding != "utf_8", _only_half_width(m)))
    return ranked[0].encoding if ranked else "cp1252"


def _only_half_width(match: Any) -> bool:
    """Shift-JIS reads £ and ° as half-width kana and their punctuation."""
    return match.encoding == "cp932" and not match.multi_byte_usage


def _not_ascii(content: bytes) -> bytes:
    """The first lines that tell anything about the encoding."""
    lines = (line for line in BytesIO(content) if not line.isascii())
    return b"".join(islice(lines, 500))


class TextFile:
    """A text file's first rows, and a way to read all that stand under a header."""

    def __init__(
        self,
        data: bytes,
        names: Collection[str],
        separator: str | None,
        skip: Collection[int],
    ) -> None:
        if not re.search(rb"[^\s%b]" % SEPARATORS.encode(), data):
            data = b""
        data = data if b"\n" in data else data.replace(b"\r", b"\n")
        candidates = SEPARATORS + " " * bool(SPACED_NAMES.match(data))
        self.separator = separator or max(
            candidates, key=lambda one: _fit(data, one, names)
        )
        self.data = _emptied(data, self.separator, skip) if skip else data
        if data.startswith(b'"') and _has_row_names(list(self.top().values())):
            self.data = f'""{self.separator}'.encode() + self.data

    def top(self, start: int = 1) -> Rows:
        """The first rows that hold anything, from a line on."""
        return dict(_top(self.data, self.separator, start))

    def body(
        self, header: list[str], header_line: int, mark: str | None, no_number: NoNumber
    ) -> tuple[pd.DataFrame, Rows]:
        """The rows under the header, and those of them that have another length."""
        width, separator = len(header), self.separator
        first = next(n for n, _ in _split(self.data, separator) if n > header_line)
        start = sum(map(len, map(str.encode, islice(_lines(self.data), first - 1))))
        tail = self.data[-1000:]
        end = len(self.data) - len(tail) + len(tail.rstrip(b"\r\n"))
        # A first line of the full width tells pandas how many columns there are.
        data = separator.join(map(str, range(width))).encode() + b"\n"
        data += memoryview(self.data)[start:end]
        del self.data  # a large file should be in memory only once
        n_regular = _regular_lines(data, separator, width)
        try:
            table = _parse(data, separator, width, mark, no_number)
        except pd.errors.ParserError:
            deque(_split(data, separator, first - 1), 0)  # this names the line
            raise
        empty = np.logical_and.reduce([is_empty(table[place]) for place in table])
        if n_regular == len(table) and not empty.any():
            table.index += first
            return table, {}
        return _row_by_row(data, separator, first, header, table, empty)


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


def _fit(data: bytes, separator: str, names: Collection[str]) -> tuple[bool, int]:
    """Does the separator set the names apart, and how many rows get equal lengths?"""
    rows = []
    with suppress(ValueError):  # a wrong separator leaves quotes in wrong places
        for _, row in _top(data, separator):
            if len(row) > 1:
                rows.append(row)
    words = [name for name in names if not is_numeral(name)]
    named = any(holds(row, words) for row in rows)
    return named, max(Counter(map(len, rows)).values(), default=0)


def _has_row_names(rows: list[list[str]]) -> bool:
    """R's write.table begins each row with its name, and gives that column none."""
    lengths, names = {len(row) for row in rows[1:]}, {row[0] for row in rows[1:]}
    longer = bool(lengths) and lengths == {len(rows[0]) + 1}
    return longer and len(names) == len(rows) - 1 and any(r[-1] for r in rows[1:])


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
    table: pd.DataFrame,
    empty: Mask,
) -> tuple[pd.DataFrame, Rows]:
    """What pandas does not tell: the rows' lines, and which are empty or ragged."""
    lines, lengths = np.zeros((2, len(table)), int)
    spills, width = np.zeros(len(table), bool), len(header)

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
    return table.set_axis(lines)[~empty], dict(islice(found, len(wanted)))


def _parse(
    data: bytes, separator: str, width: int, mark: str | None, no_number: NoNumber
) -> pd.DataFrame:
    """pandas tries the columns that may be numbers, and then reads the rest as text.

    To read all as text, and convert it afterwards, takes several times as long.
    """
    byte = separator if separator.isascii() else "\x1e"  # pandas splits at one byte
    data = (
        data.replace(separator.encode(), byte.encode()) if byte != separator else data
    )

    def read(data: bytes, places: list[int], **options: Any) -> dict[int, pd.Series]:
        if not places:
            return {}
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = pd.read_csv(
                BytesIO(data),
                sep=byte,
                usecols=places,
                index_col=False,
                skipinitialspace=True,
                skip_blank_lines=False,
                keep_default_na=False,
                **options,
            )
        return {int(place): cells for place, cells in table.items()}

    tried = read(
        _padding_spoilt(data, byte),
        list(no_number),
        decimal=mark or UNUSED,
        na_values={str(place): list(texts) for place, texts in no_number.items()},
        **EXACT,
    )
    columns = {place: cells for place, cells in tried.items() if _are_plain(cells)}
    del tried
    rest = [place for place in range(width) if place not in columns]
    for place, cells in read(data, rest, dtype=object, na_filter=False).items():
        codes, texts = pd.factorize(cells.to_numpy())
        texts = np.array(
            [one.replace(byte, separator).strip() for one in texts], object
        )
        columns[place] = pd.Series(texts[codes], dtype=object)
    return pd.DataFrame(dict(sorted(columns.items())), copy=False)


def _padding_spoilt(data: bytes, separator: str) -> bytes:
    """The data with 007 turned into x07, so that pandas does not take it for 7."""
    chars = np.frombuffer(data, np.uint8)
    padded = chars[1:] - ord("0") < 10
    padded &= chars[:-1] == ord("0")
    zeros = np.flatnonzero(padded)
    zeros = zeros[np.isin(chars[zeros - 1], list(f'{separator}\r\n\t "'.encode()))]
    if len(zeros) and separator == ",":  # the zero of "1,05" is no padding
        quoted = np.searchsorted(np.flatnonzero(chars == ord('"')), zeros) % 2 == 1
        zeros = zeros[~(quoted & (chars[zeros - 1] == ord(",")))]
    if not len(zeros):
        return data
    chars = chars.copy()
    chars[zeros] = ord("x")
    return chars.tobytes()


def _are_plain(cells: pd.Series) -> bool:
    """Are they numbers, and none so long that it may be an ID that has lost digits?"""
    return cells.dtype.kind in "if" and -1e15 < cells.min() <= cells.max() < 1e15
