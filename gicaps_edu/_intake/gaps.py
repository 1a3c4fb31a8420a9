"""Fill gaps with possible values, learnt from the training rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu._intake.columns import Kind, as_floats, kind_of

NO_TEXT = "missing"  # a gap in text is a category of its own


def learn_fills(train: pd.DataFrame) -> dict[Any, Any]:
    """For each column, the value that its gaps take."""
    return {name: _fill_for(column) for name, column in train.items()}


def fill(X: pd.DataFrame, fills: Mapping[Any, Any]) -> pd.DataFrame:
    """A copy of X without gaps."""
    X = X.copy()
    for j, (name, column) in enumerate(X.items()):
        if name in fills and column.isna().any():
            X.isetitem(j, _filled(column, fills[name]))
    return X


def _fill_for(column: pd.Series) -> Any:
    kind, present = kind_of(column), column.dropna()
    if kind in (Kind.TEXT, Kind.MIXED):
        return NO_TEXT
    if kind is Kind.TICK:
        return False if isinstance(present.iloc[0], bool | np.bool_) else 0
    if present.empty:
        return NO_TEXT if kind is Kind.DATE else 0.0
    values = as_floats(present, kind)
    if kind is Kind.FLOAT and column.dtype.kind == "f":
        return float(np.median(values))
    # The lower of two middle values: their mean could be half a smoker.
    return present.iloc[np.argsort(values)[(len(values) - 1) // 2]]


def _filled(column: pd.Series, value: Any) -> pd.Series:
    if isinstance(column.dtype, pd.CategoricalDtype):
        if value not in column.cat.categories:
            column = column.cat.add_categories([value])
    elif column.dtype == object or (
        isinstance(value, str) and column.dtype != "string"
    ):
        return column.astype(object).where(column.notna(), value)
    try:
        return column.fillna(value)
    except (TypeError, ValueError):  # new rows hold the column in a narrower type
        return column.astype(object).where(column.notna(), value).infer_objects()
