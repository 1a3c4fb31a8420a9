"""What rides with a table's rows: their file and lines, and what `tidy` set aside."""

from typing import Any, Self

import numpy as np
import pandas as pd

from gicaps_edu._intake.wording import places
from gicaps_edu._types import Indices

KEY = "source"


class InAttrs:
    """pandas copies `attrs` at every step, and drops them in a join if they differ.

    So these all count as equal. The first table's stays, and is checked before use.
    """

    __ne__ = object.__ne__

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class Source(InAttrs, str):
    """A file's name, with a table and some columns of values `beside` its rows.

    It is text, so that pandas can still write the attrs to Parquet. Pickling keeps the
    name alone, so that no rows travel unseen.
    """

    table: pd.DataFrame
    beside: dict[str, pd.Series]

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return str, (str(self),)


def remember(X: Any, name: str, **beside: Any) -> None:
    """Note on a table or column its file's name, and more values for each row."""
    X.attrs[KEY] = source = Source(name)
    source.table = pd.DataFrame(X).copy(deep=False)
    source.beside = {k: pd.Series(v) for k, v in beside.items() if v is not None}


def recall(X: Any, what: str) -> pd.Series | None:
    """The values that were noted for X's rows, unless the rows cannot be traced.

    Rows are found by their index, which sorting and filtering keep. An index can be
    reset, so their values must bear it out.
    """
    source = getattr(X, "attrs", {}).get(KEY)
    if not isinstance(source, Source) or what not in source.beside:
        return None
    X, table = pd.DataFrame(X), source.table
    if X.index.equals(table.index):
        rows = np.arange(len(X))
    elif X.index.is_unique and table.index.is_unique:
        rows = table.index.get_indexer(X.index)
    else:
        return None
    if (rows < 0).any() or X.columns.has_duplicates:
        return None
    shared = [name for name in X if name in table]
    same = [name for name in shared if _same(table[name].iloc[rows], X[name])]
    if same and (same == shared or not table.duplicated(same).any()):
        return source.beside[what].iloc[rows].set_axis(X.index)
    return None


def source_lines(X: Any) -> Indices | None:
    """Each row's line in the file that `read_table` read, if that can still be told."""
    lines = recall(X, "lines")
    return None if lines is None else lines.to_numpy()


def source_name(X: Any) -> str | None:
    """The name of that file, if all of X's rows can be traced to it."""
    return None if source_lines(X) is None else str(X.attrs[KEY])


def place_of(values: Any, row: int) -> str:
    """Such as "line 9" for a row of a file's column, or else "position 7"."""
    return places([row], source_lines(values))


def not_data(X: Any) -> dict[Any, str]:
    """What each row is, by its position in X, that seemed to be a total or a note."""
    kinds = recall(X, "not_data")
    return {} if kinds is None else kinds.reset_index(drop=True).dropna().to_dict()


def _same(read: pd.Series, now: pd.Series) -> bool:
    """Are the values as they were read? Missing ones may have been imputed."""
    held = read.notna().to_numpy()
    before, after = (np.asarray(values)[held] for values in (read, now))
    return not pd.isna(after).any() and np.array_equal(before, after)
