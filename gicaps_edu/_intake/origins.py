"""Which rows are equal, and which rows of a resampled table are real."""

from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu._types import Indices

NEW = -1


def identical_rows(X: Any) -> Indices:
    """A group number for each row, shared by equal rows. Missing equals missing."""
    group = np.zeros(len(X), dtype=np.intp)
    for _, column in pd.DataFrame(X).items():
        codes = _codes(column)
        group = pd.factorize(group * (codes.max(initial=0) + 2) + codes + 1)[0]
        if group.max(initial=0) == len(X) - 1:  # all differ already
            break
    return group


def find_origins(
    X: pd.DataFrame, y: pd.Series, X_after: pd.DataFrame, y_after: pd.Series
) -> Indices:
    """For each resampled row, its position in X, or NEW if it is synthetic.

    A real row counts as often as X holds it. Further copies of it are new.
    """
    both = [pd.concat(pair, ignore_index=True) for pair in [(X, X_after), (y, y_after)]]
    content = pd.Series(identical_rows(pd.concat(both, axis=1, ignore_index=True)))
    before, after = (
        pd.MultiIndex.from_arrays([part, part.groupby(part).cumcount()])
        for part in (content[: len(X)], content[len(X) :])
    )
    return before.get_indexer(after)


def of_origins(values: pd.Series, origins: Indices) -> pd.Series:
    """The real rows' values for the resampled rows. A synthetic row has none."""
    return values.reset_index(drop=True).reindex(origins).reset_index(drop=True)


def _codes(column: pd.Series) -> Indices:
    try:
        return pd.factorize(column)[0]
    except TypeError:  # cells that hold lists
        return pd.factorize(column.map(repr))[0]
