"""Columns in which a mark means yes and a blank means no.

Once such a column is 1s and 0s, nothing in it shows what a blank meant. So the mark
rides in the table's `attrs`, and a model that learns from it can read new, raw rows.
"""

from collections.abc import Mapping
from typing import Any

import pandas as pd

KEY = "gicaps_edu_ticks"


def marks_of(X: Any) -> dict[Any, Any]:
    """By column: the mark that `as_flags` turned into 1."""
    return dict(X.attrs.get(KEY, {})) if isinstance(X, pd.DataFrame) else {}


def as_flags(X: pd.DataFrame, marks: Mapping[Any, Any]) -> pd.DataFrame:
    """X with 1 for each column's mark, and 0 for a blank. Any other value stays."""
    if not (marks := {name: mark for name, mark in marks.items() if name in X}):
        return X
    X = X.copy()
    for name, mark in marks.items():
        column = X[name].astype(object)
        flags = column.mask(column.isin([mark]), 1).mask(column.isna(), 0)
        X[name] = flags.infer_objects()
    X.attrs[KEY] = marks_of(X) | marks
    return X
