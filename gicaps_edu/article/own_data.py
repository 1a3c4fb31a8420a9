"""A user's table, as the points and the two classes that the figures need."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_complex_dtype, is_numeric_dtype

from gicaps_edu._intake.labels import Labels
from gicaps_edu._intake.source import place_of
from gicaps_edu._types import Floats, Mask, Points

MAX_COLUMNS = 100


def numeric_columns(X: Any) -> tuple[Points, tuple[str, ...]]:
    """A table's values, and its columns' names. An array's are a0, a1, and so on."""
    if np.ndim(X) != 2 or not 2 <= np.shape(X)[1] <= MAX_COLUMNS:
        raise ValueError(
            f"The figures need a table of 2 to {MAX_COLUMNS} numeric columns, and this "
            f"one has the shape {np.shape(X)}."
        )
    if len(X) == 0:
        raise ValueError("The table has no rows.")
    if not isinstance(X, pd.DataFrame):
        names = getattr(X, "columns", [f"a{j}" for j in range(np.shape(X)[1])])
        X = pd.DataFrame(np.asarray(X), columns=names)
    names = tuple(map(str, X.columns))
    if twice := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"The column {twice[0]!r} is there twice.")
    return np.column_stack([_numbers(column) for _, column in X.items()]), names


def _numbers(column: pd.Series) -> Floats:
    name, typed = repr(str(column.name)), column.infer_objects()
    if not is_numeric_dtype(typed) or is_complex_dtype(typed):
        held = column.dropna()
        words = held[pd.to_numeric(held.astype(str), errors="coerce").isna()]
        example = f", such as {str(words.iloc[0])!r:.40}" if len(words) else ""
        raise ValueError(
            f"The column {name} holds text, dates or categories{example}, and the "
            "figures need numbers. Choose numeric columns as the features."
        )
    values = typed.to_numpy(dtype=float, na_value=np.nan)
    if len(missing := np.flatnonzero(~np.isfinite(values))):
        raise ValueError(
            f"The column {name} has {len(missing):,} missing or infinite value(s), the "
            f"first at {place_of(column, missing[0])}. Fill them in, drop those rows, "
            "or choose other features."
        )
    if np.ptp(values) <= 1e-11 * np.abs(values).max():  # no more than rounding
        raise ValueError(
            f"The column {name} is {values[0]:g} in every row. Choose other features."
        )
    return values


def rarest_class(X: Any, y: Any) -> tuple[Mask, str]:
    """Which rows are of the rarest class, and its name. In a tie, the first by name."""
    labels = Labels(y, len(X))
    if isinstance(X, pd.DataFrame) and isinstance(y, pd.Series):
        in_other_order = not X.index.equals(y.index) and y.index.isin(X.index).all()
        if in_other_order:
            raise ValueError("X and y have their rows in different orders. Sort both.")
    sizes = np.bincount(labels.codes)
    if 2 * sizes.min() == len(X):
        raise ValueError(
            f"Both classes have {sizes.min():,} rows, so there is no minority."
        )
    return labels.codes == sizes.argmin(), str(labels.names[sizes.argmin()])


def standard_deviations(X: Points) -> Floats:
    """Of each column, even where the squares of its values would overflow."""
    size = np.abs(X).max(axis=0)
    return (X / size).std(axis=0) * size
