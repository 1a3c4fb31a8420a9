"""The layer between a user's y and the samplers, which see classes 0, 1, 2, …"""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from imblearn.utils import check_sampling_strategy, check_target_type
from numpy.typing import NDArray
from scipy import sparse


class Labels:
    """A user's y: `names` lists its classes, and `codes` gives each row's class."""

    def __init__(self, y: Any, n_rows: int) -> None:
        self.given, self.values = y, _one_column(y)
        if len(self.values) != n_rows:
            raise ValueError(f"X has {n_rows:,} rows, but y has {len(self.values):,}.")
        self.codes, classes = pd.factorize(self.values, sort=True)
        self.names: list[Any] = pd.Index(classes, dtype=classes.dtype).tolist()
        self._check(y)

    def targets(self, strategy: Any, sampling_type: str) -> dict[int, int]:
        """By class code: the rows to add or to keep, in imbalanced-learn's meaning."""
        if callable(strategy):
            strategy = strategy(self.values)
        if isinstance(strategy, Mapping):
            strategy = dict(self._coded(*item) for item in strategy.items())
        elif isinstance(strategy, Real):
            strategy = float(strategy)
        targets = check_sampling_strategy(strategy, self.codes, sampling_type)
        return {int(code): int(count) for code, count in targets.items()}

    def _coded(self, name: Any, count: Any) -> tuple[int, int]:
        if name not in self.names:
            raise ValueError(
                f"sampling_strategy names the class {name!r}, which is not present in "
                f"the data. The classes are {self.names[:20]}."
            )
        if not isinstance(count, Real) or not float(count).is_integer():
            raise ValueError(
                f"sampling_strategy must give a whole number of rows for class "
                f"{name!r}, not {count!r}."
            )
        return self.names.index(name), int(float(count))

    def _check(self, y: Any) -> None:
        blank = [code for code, name in enumerate(self.names) if _is_blank(name)]
        missing = np.flatnonzero(np.isin(self.codes, [-1, *blank]))
        if len(missing):
            column = y.columns[0] if hasattr(y, "columns") else getattr(y, "name", None)
            where = "y" if column is None else f"The label column {column!r}"
            raise ValueError(
                f"{where} has {len(missing):,} missing, blank or infinite label(s), "
                f"the first at position {missing[0]}. Fill them in, or drop those rows."
            )
        if any(isinstance(name, float) and name % 1 for name in self.names):
            raise ValueError(
                "Unknown label type: continuous. y must hold classes, not measurements."
            )
        if len(self.names) < 2:
            raise ValueError(
                f"y needs more than 1 class, but every row is {self.names[0]!r}."
            )


def _one_column(y: Any) -> NDArray:
    if isinstance(y, list | tuple) and np.ndim(y) == 1:
        y = pd.Series(y)  # NumPy would turn a NaN among words into the word "nan"
    values = np.asarray(y.toarray() if sparse.issparse(y) else y)
    if values.ndim == 2 and values.shape[1] > 1:
        column = check_target_type(values)  # one 0/1 column for each class
        return pd.Series(column).where(values.any(axis=1)).to_numpy()
    if values.ndim not in (1, 2):
        raise ValueError(f"y must give one label for each row, not {y!r:.80}.")
    return (
        values.ravel().astype(object) if values.dtype.kind in "SUT" else values.ravel()
    )


def _is_blank(name: Any) -> bool:
    if isinstance(name, str | bytes):
        return not name.strip()
    return isinstance(name, float) and not np.isfinite(name)
