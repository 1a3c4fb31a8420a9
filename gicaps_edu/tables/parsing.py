"""pandas parses a text file's body. It makes numbers only where there is no doubt."""

import warnings
from collections.abc import Collection, Iterator, Mapping
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gicaps_edu.tables.cells import Column

# Before 3.1, pandas is exact to the last digit only if asked to be.
OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
EXACT = {"float_precision": "round_trip"} if OLD_PANDAS else {}
UNUSED = "\x1f"  # a character that no number holds


def parse(
    data: bytes,
    separator: str,
    width: int,
    mark: str | None,
    no_number: Mapping[int, Collection[str]],
) -> list[Column | NDArray]:
    """pandas tries the columns that may be numbers, and then reads the rest as text."""
    if not separator.isascii():  # pandas' quick parser splits at one byte
        data = data.replace(separator.encode(), b"\x1e")
    byte = separator if separator.isascii() else "\x1e"

    def read(data: bytes, places: list[int], **options: Any) -> Iterator[Any]:
        if places:
            with warnings.catch_warnings():  # such a column is read again, as text
                warnings.simplefilter("ignore", pd.errors.DtypeWarning)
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
            yield from ((int(place), cells) for place, cells in table.items())

    columns: dict[int, Column | NDArray] = {
        place: cells.to_numpy()
        for place, cells in read(
            _padding_spoilt(data, byte),
            list(no_number),
            decimal=mark or UNUSED,
            na_values={str(place): texts for place, texts in no_number.items()},
            **EXACT,
        )
        if _are_plain_numbers(cells.to_numpy())
    }
    rest = [place for place in range(width) if place not in columns]
    for place, cells in read(data, rest, dtype="str", na_filter=False):
        cells = cells if byte == separator else cells.str.replace(byte, separator)
        columns[place] = Column.of(cells)
    return [columns[place] for place in range(width)]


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


def _are_plain_numbers(values: NDArray) -> bool:
    """Are there numbers, and none so long that it may be an ID that has lost digits?"""
    if values.dtype.kind not in "if":
        return False
    return bool(-1e15 < np.fmin.reduce(values) <= np.fmax.reduce(values) < 1e15)
