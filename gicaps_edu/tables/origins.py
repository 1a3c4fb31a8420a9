"""Which rows of a resampled table are real, whatever sampler made it."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from gicaps_edu._intake.columns import Kind, kind_of
from gicaps_edu._types import Indices

NEW = -1


def as_table(X: Any, y: Any) -> tuple[pd.DataFrame, pd.Series]:
    """Any features and labels as a DataFrame and a Series, row for row."""
    if sparse.issparse(X):
        raise TypeError("X is sparse. Make it dense first, with X.toarray().")
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    if np.ndim(X) != 2 or np.ndim(y) != 1 or not 0 < len(X) == len(y):
        raise ValueError(
            "X must be rows × features, and y one label for each row. Their shapes "
            f"are {np.shape(X)} and {np.shape(y)}."
        )
    if not isinstance(X, pd.DataFrame):
        X = pd.DataFrame(X).infer_objects().add_prefix("a")
    if X.columns.has_duplicates:
        name = X.columns[X.columns.duplicated()][0]
        raise ValueError(f"Two columns are named {name!r}. Rename one.")
    return X, pd.Series(y).set_axis(X.index)


def number_columns(X: pd.DataFrame) -> list[Any]:
    """The names of the columns that hold numbers. Flags count as numbers."""
    return [name for name in X if kind_of(name, X[name]) is not Kind.COPIED]


def find_origins(
    X: pd.DataFrame, y: pd.Series, X_after: pd.DataFrame, y_after: pd.Series
) -> Indices:
    """For each resampled row, its position in X, or NEW if it was invented.

    A real row counts as often as X holds it. Further copies of it are new.
    """
    both = pd.concat([X, X_after], ignore_index=True)
    keys = [both[name] for name in both] + [pd.concat([y, y_after], ignore_index=True)]
    codes = pd.DataFrame({i: pd.factorize(key)[0] for i, key in enumerate(keys)})
    content = codes.groupby(list(codes), sort=False).ngroup()
    before, after = (
        pd.MultiIndex.from_arrays([part, part.groupby(part).cumcount()])
        for part in (content[: len(X)], content[len(X) :])
    )
    return before.get_indexer(after)
