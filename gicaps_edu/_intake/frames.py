"""Whatever holds a user's rows, as pandas or NumPy, and back again."""

from collections.abc import Callable
from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd
from scipy import sparse

from gicaps_edu._intake.limits import MAX_BYTES, check_size
from gicaps_edu._types import Indices


def as_array_or_frame(X: Any) -> Any:
    """X as a DataFrame if its columns have names or types, and else as an array."""
    if sparse.issparse(X):
        how = "Make it dense with fewer columns, as TruncatedSVD does."
        check_size(X.shape[0], X.shape[1], how, MAX_BYTES / 4)  # copies come on top
        X = X.toarray()
    elif is_other_frame(X):
        columns = nw.from_native(X, eager_only=True).iter_columns()
        X = pd.DataFrame({column.name: _in_pandas(column) for column in columns})
    elif np.ma.is_masked(X) or getattr(getattr(X, "dtype", None), "names", None):
        X = pd.DataFrame(X)
    elif isinstance(X, list | tuple) and X and _is_row(X[0]):
        X = pd.DataFrame(list(X))  # so that each column keeps a type of its own
    elif not isinstance(X, pd.DataFrame):
        X = np.asarray(X)
    if X.ndim != 2 or 0 in X.shape:
        advice = {
            1: " For a single feature, use X.reshape(-1, 1) or X.to_frame().",
            3: " For images or sequences, flatten each row: X.reshape(len(X), -1).",
        }
        raise ValueError(
            "X must be a table of rows × features, with both rows and columns, but its "
            f"shape is {X.shape}.{advice.get(min(X.ndim, 3), '')}"
        )
    return X


def as_frame(X: Any) -> pd.DataFrame:
    """X as a DataFrame. An array's columns are numbered from 0."""
    if sparse.issparse(X):
        raise TypeError("X is sparse. Make it dense first, with X.toarray().")
    X = as_array_or_frame(X)
    return X if isinstance(X, pd.DataFrame) else pd.DataFrame(X).infer_objects()


def as_series(values: Any, name: str, n_rows: int) -> pd.Series:
    """One value for each row, such as y or groups, as a Series."""
    if is_other_frame(values):
        values = as_frame(values)
    elif _is_other_series(values):
        values = _in_pandas(nw.from_native(values, series_only=True))
    if np.shape(values) not in {(n_rows,), (n_rows, 1)}:
        what = "label" if name == "y" else "value"
        raise ValueError(
            f"{name} needs one {what} for each row. X has {n_rows:,} rows, but {name} "
            f"has the shape {np.shape(values)}."
        )
    if isinstance(values, pd.DataFrame | pd.Series):  # with their attrs
        return values.iloc[:, 0] if values.ndim == 2 else values
    return pd.Series(np.ravel(values) if np.ndim(values) == 2 else values)


def as_table(X: Any, y: Any) -> tuple[pd.DataFrame, pd.Series]:
    """Features and labels with one index, and a name of its own for each column."""
    table = as_frame(X)
    if not (isinstance(X, pd.DataFrame) or is_other_frame(X)):
        numbered = isinstance(table.columns, pd.RangeIndex)
        table = table.add_prefix("a") if numbered else table
    refuse_twins(table.columns)
    labels = as_series(y, "y", len(table))
    refuse_shuffled(X, y)
    return table, labels.set_axis(table.index)


def refuse_twins(names: Any) -> None:
    """Stop if two columns have one name."""
    for name in pd.Index(names)[pd.Index(names).duplicated()]:
        raise ValueError(f"Two columns are named {name!r}. Rename one.")


def refuse_shuffled(X: Any, values: Any, name: str = "y") -> None:
    """Stop if X and `values` have the same index, but in different orders."""
    if not all(isinstance(one, pd.DataFrame | pd.Series) for one in (X, values)):
        return
    a, b = X.index, values.index
    if len(a) == len(b) and not a.equals(b) and a.isin(b).all() and b.isin(a).all():
        raise ValueError(
            f"X and {name} have the same index in different orders. If the index pairs "
            f"their rows, give {name}.loc[X.index]. If their positions do, give "
            f"{name}.to_numpy()."
        )


def take_rows(data: Any, rows: Indices, renumber: bool = False) -> Any:
    """Rows by position, from any table or list of labels, in its own type."""
    if isinstance(data, pd.DataFrame | pd.Series):
        taken = data.take(rows)
        return taken.reset_index(drop=True) if renumber else taken
    if isinstance(data, list | tuple):
        return [data[row] for row in rows]
    if sparse.issparse(data):
        return data.tocsr()[rows].asformat(data.format)
    if isinstance(data, pd.Index | pd.api.extensions.ExtensionArray):
        return data.take(rows)
    if is_other_frame(data) or _is_other_series(data):
        return nw.from_native(data, eager_only=True, allow_series=True)[
            rows
        ].to_native()
    return np.asarray(data).take(rows, axis=0)


def by_value(column: pd.Series, convert: Callable[[pd.Series], Any]) -> pd.Series:
    """Convert each distinct value once. Most columns of text have few."""
    codes = pd.factorize(column, use_na_sentinel=False)[0]
    is_first = np.diff(np.maximum.accumulate(codes), prepend=-1) > 0
    converted = pd.Series(convert(column[is_first].astype(object)))
    return converted.take(codes).set_axis(column.index).rename(column.name)


def is_other_frame(X: Any) -> bool:
    """Is this a table of polars, or of another library that narwhals speaks?"""
    return not isinstance(X, pd.DataFrame) and nw.dependencies.is_into_dataframe(X)


def frame_like(given: Any, rows: Indices, table: pd.DataFrame) -> Any:
    """Rows of such a table, in its own types, with the numbers that `table` holds."""
    taken = nw.from_native(given, eager_only=True)[rows]
    for name, dtype in taken.schema.items():
        if dtype.is_numeric() or dtype == nw.Boolean:
            column = table[name]
            values: Any = column.to_numpy()
            if column.dtype == object or column.hasnans:
                values = column.astype(object).where(column.notna(), None).tolist()
            series = nw.new_series(name, values, dtype, backend=taken.implementation)
            taken = taken.with_columns(series)
    return taken.to_native()


def _is_row(values: Any) -> bool:
    return isinstance(values, dict) or np.ndim(values) == 1


def _is_other_series(values: Any) -> bool:
    return not isinstance(values, pd.Series) and nw.dependencies.is_into_series(values)


def _in_pandas(column: nw.Series[Any]) -> pd.Series:
    """Without pyarrow, which polars does not bring."""
    if (column.dtype.is_numeric() or column.dtype == nw.Boolean) and not (
        column.null_count()
    ):
        return pd.Series(column.to_numpy(), name=column.name)
    values = pd.Series(column.to_list(), name=column.name, dtype=object)
    return values.astype(float) if column.dtype.is_float() else values
