"""pandas parses a text file's body. It makes numbers only where there is no doubt."""

from collections.abc import Collection, Mapping
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gicaps_edu.tables.cells import Column

# Before 3.1, pandas is exact to the last digit only if asked to be.
OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
EXACT = {"float_precision": "round_trip"} if OLD_PANDAS else {}
PIECES = 16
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

    # pandas holds several times the size of what it parses, so it gets pieces.
    rows = max(data.count(b"\n") // PIECES, 5_000)

    def read(
        data: bytes, places: list[int], **options: Any
    ) -> dict[int, list[NDArray]]:
        pieces: dict[int, list[NDArray]] = {place: [] for place in places}
        if places:
            with pd.read_csv(
                BytesIO(data),
                sep=byte,
                usecols=places,
                index_col=False,
                skipinitialspace=True,
                skip_blank_lines=False,
                keep_default_na=False,
                chunksize=rows,
                low_memory=False,
                **options,
            ) as tables:
                for table in tables:
                    for place, cells in table.items():
                        pieces[int(place)].append(cells.to_numpy())
        return pieces

    columns: dict[int, Column | NDArray] = {}
    numbers = read(
        _padding_spoilt(data, byte),
        list(no_number),
        decimal=mark or UNUSED,
        na_values={str(place): texts for place, texts in no_number.items()},
        **EXACT,
    )
    for place in no_number:
        if (values := _plain_numbers(numbers.pop(place))) is not None:
            columns[place] = values
    rest = [place for place in range(width) if place not in columns]
    texts = read(data, rest, dtype=object, na_filter=False)
    for place in rest:
        column = columns[place] = Column.of(np.concatenate(texts.pop(place)))
        if byte != separator:
            column.texts = column.texts.str.replace(byte, separator)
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


def _plain_numbers(pieces: list[NDArray]) -> NDArray | None:
    """The numbers, unless one is so long that it may be an ID that has lost digits."""
    if any(piece.dtype.kind not in "if" for piece in pieces):
        return None
    values = np.concatenate(pieces)
    short = -1e15 < np.fmin.reduce(values) <= np.fmax.reduce(values) < 1e15
    return values if short else None
