"""What is no feature, but protects a score: groups, order, and the synthetic mark."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_scalar

from gicaps_edu._intake.frames import as_series, refuse_shuffled
from gicaps_edu._intake.source import recall
from gicaps_edu._intake.wording import refuse_unknown

KEY = "set aside"  # in attrs: which of groups and order a tidy table has
MARK = "invented"  # a saved table's column that is true for synthetic rows
POINTERS = {"groups": "groups column", "order": "order column"}  # their cells name one


def split_options(X: pd.DataFrame, y: Any, **given: Any) -> dict[str, Any]:
    """`groups` and `order`, each as a column's name or a Series with X's index.

    One that is None comes from a saved table's pointer, or from `tidy`.
    """
    expected = [*X.attrs.get(KEY, []), *getattr(y, "attrs", {}).get(KEY, [])]
    for option, value in given.items():
        value = _pointed_at(X, option) if value is None else value
        if value is None and option in expected:
            if (value := recall(X, option)) is None:
                raise ValueError(
                    f"tidy set {option} aside for these rows, but they have since been "
                    "changed, joined or pickled, and can no longer be matched. Give "
                    f"compare or fit {option}=, with a value for each row, as in "
                    f"{option}=table.{option}. Or change the rows first, and tidy last."
                )
        elif not is_scalar(value):
            refuse_shuffled(X, value, option)
            value = as_series(value, option, len(X)).set_axis(X.index)
        elif value is not None:
            refuse_unknown(value, X, f"columns that {option}= can name")
        given[option] = value
    return given


def bookkeeping(X: pd.DataFrame) -> list[str]:
    """The columns that `save_table` added, to point at others or to mark rows."""
    added = [name for k, name in POINTERS.items() if _pointed_at(X, k) is not None]
    return added + [MARK] * (MARK in X and marks(X) is not None)


def _pointed_at(X: pd.DataFrame, option: str) -> Any:
    """The column that a saved table names as its groups or its order, if it does."""
    names = set(map(str, pd.unique(np.ravel(X.get(POINTERS[option], [])))))
    return next((name for name in X if names == {str(name)}), None)


def marks(X: pd.DataFrame) -> pd.Series | None:
    """Which rows are synthetic, if the table has been balanced."""
    if list(X).count(MARK) != 1:
        return recall(X, MARK)
    words = X[MARK].map(str).str.lower()
    marked = words.isin(["true", "1", "1.0"])
    return marked if (marked | words.isin(["false", "0", "0.0", "nan"])).all() else None
