"""The layer between a user's y and the samplers, which see classes 0, 1, 2, …"""

import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from imblearn.utils import check_sampling_strategy, check_target_type
from numpy.typing import NDArray
from pandas.api.types import infer_dtype
from scipy import sparse

from gicaps_edu._intake.frames import as_series
from gicaps_edu._intake.source import place_of
from gicaps_edu._types import Indices, Mask

MANY_VALUES = 20  # with more, numbers may be measurements
NUMBERS = ("floating", "integer", "mixed-integer-float", "decimal")
AMOUNT = re.compile(r"\W{0,3}\d[\d.,' ]*(?:e-?\d+)?[^\d]{0,4}")  # as in a file: $1.50


class Labels:
    """A user's y: `names` lists its classes, and `codes` gives each row's class."""

    def __init__(self, y: Any, n_rows: int) -> None:
        self.given, self.values = y, _one_column(y)
        if len(self.values) != n_rows:
            raise ValueError(f"X has {n_rows:,} rows, but y has {len(self.values):,}.")
        self.codes, classes = pd.factorize(self.values, sort=True)
        self.names: list[Any] = pd.Index(classes, dtype=classes.dtype).tolist()
        self._check(y)

    @property
    def plain(self) -> NDArray:
        """Each row's label as scikit-learn takes it: the user's own, if it can."""
        kind = infer_dtype(self.names)
        whole = kind == "floating" and all(name.is_integer() for name in self.names)
        if kind == "boolean":  # some samplers index with the labels
            return np.array(self.names, dtype=int)[self.codes]
        if whole or kind in {"string", "integer"}:
            return np.array(self.names)[self.codes]
        return np.array([repr(name) for name in self.names])[self.codes]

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
                f"the first at {place_of(y, missing[0])}. Fill them in, or drop "
                "those rows."
            )
        if text := measurements(self.names, np.bincount(self.codes)):
            raise ValueError(f"Unknown label type: continuous. {text}")
        if len(self.names) < 2:
            raise ValueError(
                f"y needs more than 1 class, but every row is {self.names[0]!r}."
            )


def measurements(names: list[Any], sizes: Indices) -> str:
    """A sentence if labels with these class sizes are a price or the like, or ""."""
    n, many, kind = len(names), len(names) > MANY_VALUES, infer_dtype(names)
    written = kind == "string" and all(map(AMOUNT.fullmatch, names))
    if kind not in NUMBERS and not written:
        return ""
    if not written and any(name % 1 for name in names):
        measured = many or n > max(2, sizes.sum() / 2)
    else:
        measured = many and n > sizes.sum() / 10 and np.mean(sizes == 1) > 1 / 4
    if not measured:
        return ""
    return (
        f"The labels are {n:,} different numbers in {sizes.sum():,} rows: these are "
        "measurements, not classes. Choose another column, or cut this one into "
        "classes with pandas.cut."
    )


def codes_of(values: Any, name: str, n_rows: int) -> tuple[Indices, list[Any]]:
    """A whole number for each row's value, and the value that each number means."""
    values = as_series(values, name, n_rows)
    if n_missing := unlabelled(values).sum():
        raise ValueError(
            f"{name} is missing in {n_missing:,} row(s). Fill them in, or drop them."
        )
    codes, distinct = pd.factorize(values)
    return codes, distinct.tolist()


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


def unlabelled(values: pd.Series) -> Mask:
    """Which rows have no label, group or time, or a blank one."""
    blank = [value for value in values.dropna().unique() if _is_blank(value)]
    return np.asarray(values.isna() | values.isin(blank))


def _is_blank(name: Any) -> bool:
    """Is this label only spaces, or infinite?"""
    if isinstance(name, str | bytes):
        return not name.strip()
    return isinstance(name, float) and not np.isfinite(name)
