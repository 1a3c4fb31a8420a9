"""Which file a table came from, and which line each row."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd

from gicaps_edu._intake.wording import places
from gicaps_edu._types import Indices

KEY = "source"


class Source(str):
    """A file's name, in a DataFrame's `attrs`, with the table as it was read.

    It is text, so that pandas can still write the attrs to Parquet. Pickling keeps the
    name alone, so that no rows travel unseen.
    """

    table: pd.DataFrame
    lines: Indices
    not_data: Mapping[int, str]

    def __deepcopy__(self, memo: Any) -> Self:  # pandas copies attrs at every step
        return self

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return str, (str(self),)


def remember(X: Any, name: str, lines: Indices, not_data: Mapping[int, str]) -> None:
    """Note on a table or column that was just read where each of its rows came from."""
    source = Source(name)
    source.table = pd.DataFrame(X).copy(deep=False)
    source.lines, source.not_data = lines, not_data
    X.attrs[KEY] = source


def remember_again(X: pd.DataFrame, lines: Indices | None) -> None:
    """Keep X's rows traceable after a change of values, given each one's known line."""
    if lines is not None and X.index.is_unique:
        remember(X, str(X.attrs[KEY]), lines, X.attrs[KEY].not_data)


def source_name(X: Any) -> str | None:
    """The name of the file that `read_table` read X from, if it did."""
    name = getattr(X, "attrs", {}).get(KEY)
    return str(name) if isinstance(name, str) else None


def source_lines(X: Any) -> Indices | None:
    """Each row's line in that file, or None if that can no longer be told.

    Rows are found by their index, which sorting and filtering keep. An index can be
    reset, so their values must bear it out.
    """
    source = getattr(X, "attrs", {}).get(KEY)
    if not isinstance(source, Source):
        return None
    X = pd.DataFrame(X)
    if X.index.dtype.kind not in "iu" or X.columns.has_duplicates:
        return None
    rows = source.table.index.get_indexer(X.index)
    if (rows < 0).any():
        return None
    shared = [name for name in X if name in source.table]
    same = [name for name in shared if _same(source.table[name].iloc[rows], X[name])]
    if same and (same == shared or not source.table.duplicated(same).any()):
        return source.lines[rows]
    return None


def place_of(values: Any, row: int) -> str:
    """Such as "line 9" for a row of a file's column, or else "position 7"."""
    return places([row], source_lines(values))


def not_data(X: Any) -> dict[int, str]:
    """What each row is, by its position in X, that seemed to be a total or a note."""
    if (lines := source_lines(X)) is None:
        return {}
    kinds = X.attrs[KEY].not_data
    found = np.flatnonzero(np.isin(lines, list(kinds)))
    return {int(row): kinds[lines[row]] for row in found}


def _same(read: pd.Series, now: pd.Series) -> bool:
    """Are the values as they were read? Missing ones may have been imputed."""
    held = read.notna().to_numpy()
    before, after = (np.asarray(values[held]) for values in (read, now))
    return not pd.isna(after).any() and np.array_equal(before, after)
