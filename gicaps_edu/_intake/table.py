"""The layer between a user's X and the geometry, which sees only floats."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from gicaps_edu._intake.columns import (
    Kind,
    as_floats,
    floats_like,
    is_flag,
    kind_of,
    one_hot_columns,
    whole_between,
)
from gicaps_edu._intake.limits import MAX_VALUE, check_dense
from gicaps_edu._types import Floats, Fractions, Indices, Points
from gicaps_edu.geometry._search.blocks import blocks
from gicaps_edu.geometry.projection import point_at


class Table:
    """A user's X, which is never changed. `numbers` holds its numeric columns."""

    def __init__(self, X: Any) -> None:
        self.given = X
        self.data = _as_array_or_frame(X)
        self.n_rows, self.n_columns = self.data.shape
        self.names = list(getattr(self.data, "columns", range(self.n_columns)))
        self.kinds = [
            kind_of(name, self._column(j)) for j, name in enumerate(self.names)
        ]
        self.numeric = [j for j, k in enumerate(self.kinds) if k is not Kind.COPIED]
        if not self.numeric:
            raise ValueError(
                f"X has no numeric column to measure distances in: {self.names[:10]}. "
                "Convert numbers that are stored as text with pandas.to_numeric, or "
                "encode categories with pandas.get_dummies."
            )
        self.numbers = self._numbers()
        self._check_values()

    def points(self, standardize: bool) -> Points:
        """The rows as the geometry sees them."""
        if not standardize:
            return self.numbers
        centred = self.numbers - self.numbers.mean(axis=0)
        spread = np.where(np.ptp(centred, axis=0) > 0, centred.std(axis=0), 0)
        centred /= np.where(spread > 0, spread, 1)
        return centred

    def with_new_rows(
        self, a: Indices, b: Indices, position: Fractions, noise: Floats | None
    ) -> Any:
        """X, then a row at each `position` from row a to row b, in X's own types."""
        if not len(a):
            return take_rows(self.given, np.arange(self.n_rows), renumber=True)
        near, far = np.where(position <= 0.5, [a, b], [b, a])
        fraction = np.minimum(position, 1 - position)
        new = np.empty((len(a), len(self.numeric)))
        for s in blocks(len(a), len(self.numeric)):
            A, B = self.numbers.take(a[s], axis=0), self.numbers.take(b[s], axis=0)
            new[s] = point_at(A, B, position[s])
        if noise is not None:
            noise = np.where(is_flag(self.numbers), 0, noise)
            new += noise
        one_hot = one_hot_columns(self.numbers)
        new[:, one_hot] = self.numbers[:, one_hot][near]

        if _holds_floats(self.data):
            parts = [self.data, floats_like(self.data, new)]
            return self._as_given(np.vstack(parts, dtype=self.data.dtype))
        changed: dict[int, NDArray] = {}
        for i, j in enumerate(self.numeric):
            values = np.asarray(self._column(j))
            if self.kinds[j] is Kind.FLOAT:
                changed[j] = floats_like(values, new[:, i])
            elif self.kinds[j] is Kind.WHOLE:
                extra = 0 if noise is None else noise[:, i]
                changed[j] = whole_between(values[near], values[far], fraction, extra)
        return self._as_given(self._copies_with(near, changed))

    def _copies_with(self, rows: Indices, changed: dict[int, NDArray]) -> Any:
        """X, then copies of `rows` in which some columns have other values."""
        result = take_rows(self.data, np.append(np.arange(self.n_rows), rows), True)
        for j, values in changed.items():
            if isinstance(result, pd.DataFrame):
                real = self._column(j)
                column = np.concatenate([np.asarray(real), values])
                result.isetitem(j, pd.Series(column, dtype=real.dtype))
            else:
                result[self.n_rows :, j] = values
        return result

    def _as_given(self, result: Any) -> Any:
        if sparse.issparse(self.given):
            return type(self.given)(result)
        if isinstance(self.given, list | tuple):
            return result.to_numpy(dtype=object).tolist()
        if isinstance(self.given, np.ndarray) and self.given.dtype.names:
            return result.to_records(index=False).astype(self.given.dtype)
        return result

    def _column(self, j: int) -> Any:
        is_frame = isinstance(self.data, pd.DataFrame)
        return self.data.iloc[:, j] if is_frame else self.data[:, j]

    def _numbers(self) -> Points:
        if _holds_floats(self.data):
            return np.ascontiguousarray(self.data, dtype=float)
        columns = [as_floats(self._column(j), self.kinds[j]) for j in self.numeric]
        return np.ascontiguousarray(np.array(columns).T)

    def _check_values(self) -> None:
        if self.numbers.min() >= -MAX_VALUE and self.numbers.max() <= MAX_VALUE:
            return
        for what, bad, remedy in [
            ("missing (NaN)", np.isnan(self.numbers), IMPUTE),
            ("infinite", np.isinf(self.numbers), "Replace them, or drop those rows."),
            ("too large", abs(self.numbers) > MAX_VALUE, f"The limit is {MAX_VALUE}."),
        ]:
            counts = bad.sum(axis=0)
            places = [
                f"{counts[i]} in column {self.names[self.numeric[i]]!r}"
                for i in np.flatnonzero(counts)
            ]
            if places:
                listed = ", ".join(places[:10]) + (", …" if places[10:] else "")
                raise ValueError(f"X has values that are {what}: {listed}. {remedy}")


IMPUTE = (
    "Impute them first, for example with scikit-learn's SimpleImputer earlier in the "
    "pipeline, or drop those rows."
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
    return np.asarray(data).take(rows, axis=0)


def _as_array_or_frame(X: Any) -> Any:
    if sparse.issparse(X):
        check_dense(*X.shape)
        X = X.toarray()
    elif np.ma.is_masked(X) or getattr(getattr(X, "dtype", None), "names", None):
        X = pd.DataFrame(X)
    elif isinstance(X, list | tuple) and X and np.ndim(X[0]) == 1:
        X = pd.DataFrame(list(X))  # so that each column keeps a type of its own
    elif not isinstance(X, pd.DataFrame):
        X = np.asarray(X)
    if X.ndim != 2 or 0 in X.shape:
        raise ValueError(
            f"X must be a table with rows and columns, but its shape is {X.shape}. "
            "For a single feature, use X.reshape(-1, 1) or X.to_frame()."
        )
    return X


def _holds_floats(data: Any) -> bool:
    return isinstance(data, np.ndarray) and data.dtype.kind == "f"
