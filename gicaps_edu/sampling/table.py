"""The layer between a user's X and the geometry, which sees only floats."""

from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from gicaps_edu._intake.columns import (
    EXACT,
    Kind,
    as_floats,
    check_values,
    is_number,
    kind_of,
    spreads,
    too_large_for_floats,
    zero_one_columns,
)
from gicaps_edu._intake.frames import (
    as_array_or_frame,
    frame_like,
    is_other_frame,
    take_rows,
)
from gicaps_edu._types import Floats, Fractions, Indices, Points
from gicaps_edu.geometry._search.blocks import blocks
from gicaps_edu.geometry.projection import point_at


class Table:
    """A user's X, which is never changed. `numbers` holds its numeric columns."""

    def __init__(self, X: Any) -> None:
        self.given = X
        self.data = as_array_or_frame(X)
        self.n_rows, self.n_columns = self.data.shape
        self.names = list(getattr(self.data, "columns", range(self.n_columns)))
        self.kinds = self._kinds()
        self.numeric = [j for j, kind in enumerate(self.kinds) if kind.is_number]
        if not self.numeric:
            raise ValueError(
                f"X has no numeric column to measure distances in: {self.names[:10]}. "
                "Convert numbers that are stored as text with pandas.to_numeric, or "
                "encode categories with pandas.get_dummies."
            )
        self.numbers = self._numbers()
        check_values(self.numbers, [self.names[j] for j in self.numeric])

    def points(self, standardize: bool) -> Points:
        """The rows as the geometry sees them."""
        if not standardize:
            return self.numbers
        return (self.numbers - self.numbers.mean(axis=0)) / spreads(self.numbers)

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
            new += noise

        if _holds_floats(self.data):
            flags = [j for j, kind in enumerate(self.kinds) if kind is Kind.FLAG]
            new[:, flags] = self.numbers[np.ix_(near, flags)]
            parts = [self.data, floats_like(self.data, new)]
            return self._as_given(np.vstack(parts, dtype=self.data.dtype))
        changed: dict[int, NDArray] = {}
        for i, j in enumerate(self.numeric):
            values = np.asarray(self._column(j))
            if self.kinds[j] is Kind.FLOAT:
                changed[j] = floats_like(values, new[:, i])
            elif self.kinds[j] is Kind.WHOLE:
                extra = 0 if noise is None else noise[:, i]
                changed[j] = _whole_between(values[near], values[far], fraction, extra)
        rows = np.append(np.arange(self.n_rows), near)
        result = self._copies_with(rows, changed)
        if is_other_frame(self.given):
            return frame_like(self.given, rows, result)
        return self._as_given(result)

    def _copies_with(self, rows: Indices, changed: dict[int, NDArray]) -> Any:
        """These rows of X. In those after the real ones, some columns change."""
        result = take_rows(self.data, rows, renumber=True)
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
            if isinstance(self.given[0], dict):
                return result.to_dict("records")
            return result.to_numpy(dtype=object).tolist()
        if isinstance(self.given, np.ndarray) and self.given.dtype.names:
            return result.to_records(index=False).astype(self.given.dtype)
        return result

    def _column(self, j: int) -> Any:
        is_frame = isinstance(self.data, pd.DataFrame)
        return self.data.iloc[:, j] if is_frame else self.data[:, j]

    def _kinds(self) -> list[Kind]:
        if _holds_floats(self.data):  # a bare array of floats is a cloud of points
            flags = set(zero_one_columns(self.data))
            return [Kind.FLAG if j in flags else Kind.FLOAT for j in self.names]
        kinds = [kind_of(self._column(j)) for j in range(self.n_columns)]
        if Kind.MIXED in kinds:
            j = kinds.index(Kind.MIXED)
            column = pd.Series(self._column(j)).dropna()
            odd = next(v for v in column if not is_number(v))
            raise ValueError(
                f"Column {self.names[j]!r} mixes numbers with values such as {odd!r}. "
                "Make it numbers with tidy or pandas.to_numeric, or text with "
                ".astype(str)."
            )
        return kinds

    def _numbers(self) -> Points:
        if _holds_floats(self.data):
            return np.ascontiguousarray(self.data, dtype=float)
        columns = [_exactly(self._column(j), self.kinds[j]) for j in self.numeric]
        return np.ascontiguousarray(np.array(columns).T)


def floats_like(real: NDArray, new: Floats) -> NDArray:
    """New values in the type of the real ones; decimals keep their number of places."""
    if isinstance(real.flat[0], Decimal):
        places = max(0, *(-int(Decimal(str(v)).as_tuple().exponent) for v in real))
        return np.array([Decimal(f"{value:.{places}f}") for value in new])
    if real.dtype.kind == "f" and real.dtype.itemsize < 8:  # noise must not overflow
        new = np.clip(new, np.finfo(real.dtype).min, np.finfo(real.dtype).max)
    return new.astype(real.dtype, copy=False)


def _whole_between(
    near: NDArray, far: NDArray, fraction: Fractions, noise: Floats | float
) -> NDArray:
    """The whole numbers nearest to a fraction of the way from `near` to `far`.

    A half rounds towards `near`, in every column alike. So dummy columns keep exactly
    one category, also in the middle of a segment.
    """
    dtype = near.dtype
    large = too_large_for_floats(np.append(near, far)) or np.max(np.abs(noise)) > EXACT
    near, far = (end.astype(object if large else np.int64) for end in (near, far))
    step = (far - near).astype(float) * fraction + noise
    step = np.sign(step) * np.ceil(np.abs(step) - 0.5)
    values = near + (np.frompyfunc(int, 1, 1)(step) if large else step.astype(np.int64))
    if dtype.kind in "iu":  # noise must not wrap around
        values = np.clip(values, np.iinfo(dtype).min, np.iinfo(dtype).max)
    return values.astype(dtype)


def _exactly(column: Any, kind: Kind) -> Floats:
    floats = as_floats(column, kind)
    if kind is Kind.WHOLE and np.isfinite(floats).all():
        values = np.asarray(column)
        if too_large_for_floats(values):
            # Distances ignore a shift, and the differences may well fit in a float.
            middle = int(np.sort(values)[len(values) // 2])
            return (values.astype(object) - middle).astype(float)
    return floats


def _holds_floats(data: Any) -> bool:
    return isinstance(data, np.ndarray) and data.dtype.kind == "f"
