"""A column's kind, the numbers that its values stand for, and what to impute."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from enum import StrEnum
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from gicaps_edu._intake import ids
from gicaps_edu._intake.limits import MAX_VALUE, MIN_VALUE
from gicaps_edu._intake.wording import listing
from gicaps_edu._types import Floats, Indices, Points

EXACT = 2**52  # floats hold every whole number up to here, and every difference
GLANCE = 100  # so many values settle most columns, and spare them a full pass
EPOCH = np.datetime64("1970-01-01")
NO_TEXT = "missing"  # missing text is a category of its own
IMPUTE = (
    "Impute them first, for example with scikit-learn's SimpleImputer earlier in the "
    "pipeline, or drop those rows."
)


class Kind(StrEnum):
    """How a column takes part. Only numbers enter distances."""

    FLOAT = "number"  # a synthetic value lies between the parents'
    WHOLE = "whole number"  # the same, rounded
    FLAG = "flag"  # yes or no; a synthetic value is the nearer parent's, as all below
    TICK = "tick box"  # a flag whose "no" is a blank
    ID = "ID number"  # whole numbers that name a row, a person or a category
    DATE = "date"  # durations too
    TEXT = "text"  # categories too, and whatever else is no number
    MIXED = "numbers and text"

    @property
    def words(self) -> str:
        """How it prints. Saved models hold the value."""
        return "yes or no" if self is Kind.FLAG else self.value

    @property
    def is_number(self) -> bool:
        """Does such a column enter distances?"""
        return self in (Kind.FLOAT, Kind.WHOLE, Kind.FLAG, Kind.TICK)

    @property
    def is_text(self) -> bool:
        """Are such a column's values categories?"""
        return self in (Kind.TEXT, Kind.MIXED)


NUMBERS = {"floating", "mixed-integer-float", "decimal", "integer", "boolean"}
DATES = {"date", "datetime", "datetime64", "period", "timedelta", "timedelta64"}


def kind_of(column: NDArray | pd.Series) -> Kind:
    """A column's kind, by its values: one missing value makes counts floats."""
    inferred = infer_dtype(column, skipna=True)
    if column.dtype.kind in "mM" or inferred in DATES:
        return Kind.DATE
    if inferred in ("mixed", "mixed-integer"):
        if not all(numbers := list(map(is_number, _present(column)))):
            return Kind.MIXED if any(numbers) else Kind.TEXT
    elif inferred not in NUMBERS and column.dtype.kind not in "biuf":
        return Kind.TEXT
    present = _present(column)
    if not len(present) or not _whole(present[:GLANCE]) or not _whole(present):
        return Kind.FLOAT
    if len(present) < len(column) and np.all(present == 1):
        return Kind.TICK
    ones = present == 1
    if np.all(ones | (present == 0)) or np.all(ones | (present == -1)):
        return Kind.FLAG
    named = isinstance(column, pd.Series) and ids.named_like_an_id(column.name)
    if named and (
        ids.names_rows(column) or ids.names_groups(column) or ids.are_codes(column)
    ):
        return Kind.ID
    return Kind.WHOLE


def is_number(value: Any) -> bool:
    """Is a cell a number, and not text that spells one?"""
    return isinstance(value, Real | Decimal | np.bool_)


def number_columns(X: pd.DataFrame) -> list[Any]:
    """The names of the columns that hold numbers. Flags count as numbers."""
    return [name for name, column in X.items() if kind_of(column).is_number]


def as_floats(column: NDArray | pd.Series, kind: Kind) -> Floats:
    """Numbers as floats and dates as seconds, with NaN for every missing value."""
    if kind is Kind.DATE:
        return _seconds(pd.Series(column))
    values, missing = np.asarray(column), np.asarray(pd.isna(column))
    if missing.any():
        blank = 0.0 if kind is Kind.TICK else np.nan
        return np.where(missing, blank, values).astype(float)
    return values.astype(float, copy=False)


def check_values(
    numbers: Points, names: Sequence[Any], gaps_allowed: bool = False
) -> None:
    """Refuse values in which no distance can be measured, by their column's name."""
    if not numbers.size:
        return
    if MIN_VALUE < np.maximum(numbers.max(), -numbers.min()) <= MAX_VALUE:
        return
    size = np.abs(numbers)
    vanishing = (size > 0) & ~np.any(size > MIN_VALUE)
    tiny = (
        f"They are at most {np.nan_to_num(size).max():.0e}, which is too little to "
        "measure distances in. Change their units."
    )
    for what, bad, remedy in [
        ("missing (NaN)", np.isnan(size) & (not gaps_allowed), IMPUTE),
        ("infinite", np.isinf(size), "Replace them, or drop those rows."),
        ("too large", size > MAX_VALUE, f"The limit is {MAX_VALUE}: change units."),
        ("too small", vanishing, tiny),
    ]:
        counts = bad.sum(axis=0)
        places = [f"{n} in column {names[i]!r}" for i, n in enumerate(counts) if n]
        if places:
            raise ValueError(
                f"X has values that are {what}: {listing(places, 10)}. {remedy}"
            )


def spreads(numbers: Points) -> Floats:
    """What standardises each column: its standard deviation, or 1 if it is constant.

    Up to five wild values are left out, if they alone make that ten times as large.
    """
    centred, n = numbers - numbers.mean(axis=0), len(numbers)
    spread = np.sqrt(np.einsum("rf,rf->f", centred, centred) / n)
    n_wild = min(5, (n + 80) // 100)  # about 1%, and none of under 20
    farthest = np.maximum(centred.max(axis=0), -centred.min(axis=0))
    for j in np.flatnonzero(n_wild * farthest**2 > 0.9 * n * spread**2):
        rest = numbers[np.argsort(np.abs(centred[:, j]))[:-n_wild], j]
        if varies(rest) and rest.std() < spread[j] / 10:
            spread[j] = rest.std()
    return np.where(varies(numbers), spread, 1)


def varies(numbers: Floats) -> Any:
    """Do a column's values differ by more than a float's rounding errors?"""
    low, high = numbers.min(axis=0), numbers.max(axis=0)
    return high - low > np.minimum(4 * np.spacing(np.abs(high)), 1e-6)


def zero_one_columns(numbers: Points) -> Indices:
    """The columns that hold nothing but 0 and 1."""
    columns = np.arange(numbers.shape[1])
    for rows in numbers[:GLANCE], numbers:
        columns = columns[np.isin(rows[:, columns], [0, 1]).all(axis=0)]
    return columns


def too_large_for_floats(whole: NDArray) -> bool:
    """Would floats round some of these whole numbers?"""
    return max(int(whole.max()), -int(whole.min())) > EXACT


def learn_fills(train: pd.DataFrame) -> dict[Any, Any]:
    """For each column, a possible value to impute."""
    return {name: _fill_for(column) for name, column in train.items()}


def fill(X: pd.DataFrame, fills: Mapping[Any, Any]) -> pd.DataFrame:
    """A copy of X with no missing value."""
    X = X.copy()
    for j, (name, column) in enumerate(X.items()):
        if name in fills and column.isna().any():
            X.isetitem(j, _filled(column, fills[name]))
    return X


def _fill_for(column: pd.Series) -> Any:
    kind, present = kind_of(column), column.dropna()
    if kind.is_text:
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


def _present(column: NDArray | pd.Series) -> NDArray:
    missing = np.asarray(pd.isna(column))
    return np.asarray(column[~missing] if missing.any() else column)


def _whole(values: NDArray) -> bool:
    if infer_dtype(values) in ("integer", "boolean"):
        return True
    if isinstance(values[0], Decimal):  # its places are stated, and are kept
        return False
    floats = values.astype(float, copy=False)
    floats = floats[np.isfinite(floats)]
    return bool(np.all((floats == np.rint(floats)) & (np.abs(floats) <= EXACT)))


def _seconds(column: pd.Series) -> Floats:
    inferred = infer_dtype(column, skipna=True)
    if inferred == "period":
        column = pd.Series(pd.PeriodIndex(column).start_time)
    if inferred == "date":  # pandas 2 would make nanoseconds, which start in 1677
        days = column.astype(object).where(column.notna(), None).tolist()
        return (np.array(days, "datetime64[us]") - EPOCH) / np.timedelta64(1, "s")
    if column.dtype.kind != "m" and not inferred.startswith("timedelta"):
        start = pd.Timestamp(0, unit="s", tz="UTC")
        column = pd.to_datetime(column, utc=True) - start
    seconds = pd.to_timedelta(column).dt.total_seconds()
    return seconds.to_numpy(dtype=float, na_value=np.nan)
