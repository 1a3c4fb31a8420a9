"""Turn one fold of a real table into numbers, learning from its training rows only."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
from scipy import sparse
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from gicaps_edu._types import Floats, Mask, Points

MAX_CATEGORIES = 30  # rarer ones share a column, so an ID cannot flood the table
MAX_VALUES = 500_000_000  # 4 GB of floats
NUMBERS = {"boolean", "decimal", "floating", "integer", "mixed-integer-float"}


@dataclass(frozen=True)
class Prepared:
    """A fold's rows as finite numbers. Each of `one_hot` spans one text column."""

    train: Points
    test: Points
    one_hot: tuple[slice, ...] = ()
    note: str = ""

    def snap(self, rows: Points) -> Points:
        """Give each resampled row one category per text column, and whole flags.

        For a row between two parents, these are the nearer parent's.
        """
        rows = np.array(rows, dtype=float)
        for block in self.one_hot:
            rows[:, block] = np.eye(block.stop - block.start)[rows[:, block].argmax(1)]
        low, high = self.train.min(axis=0), self.train.max(axis=0)
        is_flag = np.all((self.train == low) | (self.train == high), axis=0)
        low, high = low[is_flag], high[is_flag]
        rows[:, is_flag] = np.where(rows[:, is_flag] > (low + high) / 2, high, low)
        return rows


def prepare(train: Any, test: Any, *, scale: bool = True) -> Prepared:
    """Fill gaps with the median, standardise numbers, and one-hot encode text."""
    values, is_text = as_numbers(pd.concat([_dense(train), _dense(test)]))
    n_train = train.shape[0]
    parts, one_hot = [], []
    if not is_text.all():
        steps = make_pipeline(
            SimpleImputer(strategy="median", keep_empty_features=True),
            StandardScaler(with_mean=scale, with_std=scale),
        )
        numbers = values[:, ~is_text]
        parts.append(np.asarray(steps.fit(numbers[:n_train]).transform(numbers)))
    for codes in values[:, is_text].T[:, :, None]:
        encoder = OneHotEncoder(
            min_frequency=2,
            max_categories=MAX_CATEGORIES,
            handle_unknown="infrequent_if_exist",
            sparse_output=False,
        )
        start = sum(part.shape[1] for part in parts)
        parts.append(np.asarray(encoder.fit(codes[:n_train]).transform(codes)))
        one_hot.append(slice(start, start + parts[-1].shape[1]))
        check_size(len(values), one_hot[-1].stop)
    rows = np.hstack(parts)
    return Prepared(rows[:n_train], rows[n_train:], tuple(one_hot))


def prepare_with(steps: Pipeline, train: Any, y: np.ndarray, test: Any) -> Prepared:
    """Run a user's own steps, on the table as it is if they can take it."""

    def run(train: Any, test: Any) -> Prepared:
        fitted = clone(steps)
        rows = fitted.fit_transform(train, y)
        return prepare(rows, fitted.transform(test), scale=False)

    try:
        return run(train, test)
    except (TypeError, ValueError) as refusal:
        # A lone scaler or PCA cannot read text or gaps, so give it numbers.
        plain = prepare(train, test)
        try:
            rows = run(plain.train, plain.test)
        except (TypeError, ValueError):
            raise refusal from None
    note = "The table was imputed, encoded and scaled before the Pipeline's own steps."
    return Prepared(rows.train, rows.test, note=note)


def as_numbers(table: pd.DataFrame) -> tuple[Points, Mask]:
    """The table as floats with NaN for gaps, and which columns are codes for text."""
    values, is_text = zip(*(_column(c) for _, c in table.items()), strict=True)
    for name, count in zip(table, np.isinf(values).sum(axis=1), strict=True):
        if count:
            raise ValueError(
                f"Column {name!r} has {count} infinite value(s). Correct them, or "
                "replace them with NaN to have them imputed."
            )
    return np.column_stack(values), np.array(is_text)


def check_size(n_rows: int, n_columns: int) -> None:
    """Refuse a table that would not fit in memory, before it is made."""
    if n_rows * n_columns > MAX_VALUES:
        raise ValueError(
            f"This needs a table of {n_rows:,} rows × {n_columns:,} columns, and the "
            f"limit is {MAX_VALUES:,} values. Use fewer rows, columns or classes."
        )


def _column(column: pd.Series) -> tuple[Floats, bool]:
    """One column's values, and whether they are codes for text."""
    kind = infer_dtype(column, skipna=True)
    if kind == "complex":
        raise ValueError(f"Column {column.name!r} is complex. Split it into two.")
    if kind == "period":
        column, kind = column.astype(object).map(_start), "datetime"
    if kind in {"date", "datetime", "datetime64"}:
        column = pd.to_datetime(column, utc=True) - pd.Timestamp(0, unit="s", tz="UTC")
        kind = "timedelta"
    if kind in {"timedelta", "timedelta64"}:
        column, kind = pd.to_timedelta(column).dt.total_seconds(), "floating"
    if kind in NUMBERS:
        return column.to_numpy(dtype=float, na_value=np.nan), False
    # A gap in text gets the code -1, and so is a category of its own.
    return pd.factorize(column.astype("string"))[0].astype(float), True


def _start(period: Any) -> Any:
    return pd.NaT if pd.isna(period) else period.start_time


def _dense(rows: Any) -> pd.DataFrame:
    if sparse.issparse(rows):
        check_size(*rows.shape)
        rows = rows.toarray()
    return pd.DataFrame(rows)
