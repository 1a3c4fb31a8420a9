"""What kind of values a user's column holds, and what numbers they stand for."""

from collections.abc import Sequence
from decimal import Decimal
from enum import Enum, auto
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from gicaps_edu._intake import ids
from gicaps_edu._intake.limits import MAX_CATEGORIES, MAX_VALUE, MIN_VALUE
from gicaps_edu._intake.wording import listing, quote
from gicaps_edu._types import Floats, Indices, Points

EXACT = 2**52  # floats hold every whole number up to here, and every difference
GLANCE = 100  # so many values settle most columns, and spare them a full pass
EPOCH = np.datetime64("1970-01-01")
IMPUTE = (
    "Impute them first, for example with scikit-learn's SimpleImputer earlier in the "
    "pipeline, or drop those rows."
)


class Kind(Enum):
    """How a column takes part. Only numbers enter distances."""

    FLOAT = auto()  # a new value lies between the parents'
    WHOLE = auto()  # the same, rounded to the nearest whole number
    FLAG = auto()  # yes or no; a new value is the nearer parent's, as for all below
    TICK = auto()  # a flag whose "no" is a blank
    ID = auto()  # whole numbers that name a row or a person, and say so in their name
    DATE = auto()  # durations too
    TEXT = auto()  # categories too, and whatever else is no number
    MIXED = auto()  # numbers with words among them

    @property
    def is_number(self) -> bool:
        """Does such a column enter distances?"""
        return self in (Kind.FLOAT, Kind.WHOLE, Kind.FLAG, Kind.TICK)


NUMBERS = {"floating", "mixed-integer-float", "decimal", "integer", "boolean"}
DATES = {"date", "datetime", "datetime64", "period", "timedelta", "timedelta64"}


def kind_of(column: NDArray | pd.Series) -> Kind:
    """A column's kind. Its values decide, since one gap turns counts into floats."""
    inferred = infer_dtype(column, skipna=True)
    if column.dtype.kind in "mM" or inferred in DATES:
        return Kind.DATE
    if inferred in ("mixed", "mixed-integer"):
        is_number = _are_numbers(_present(column))
        if not is_number.all():
            return Kind.MIXED if is_number.any() else Kind.TEXT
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
    if named and (ids.names_rows(column) or ids.names_groups(column)):
        return Kind.ID
    return Kind.WHOLE


def id_advice(column: pd.Series) -> str:
    """A sentence if a column seems to be an ID, whatever its name, or else ""."""
    kind = kind_of(column)
    is_text = kind is Kind.TEXT and infer_dtype(_present(column)) == "string"
    if not is_text and kind not in (Kind.WHOLE, Kind.ID):
        return ""
    repeats = ids.names_groups(column)
    return ids.advice(column.name, repeats) if repeats or ids.names_rows(column) else ""


def number_columns(X: pd.DataFrame) -> list[Any]:
    """The names of the columns that hold numbers. Flags count as numbers."""
    return [name for name, column in X.items() if kind_of(column).is_number]


def as_floats(column: NDArray | pd.Series, kind: Kind) -> Floats:
    """Numbers as floats and dates as seconds, with NaN for every sort of gap."""
    if kind is Kind.DATE:
        return _seconds(pd.Series(column))
    values, missing = np.asarray(column), np.asarray(pd.isna(column))
    if missing.any():
        blank = 0.0 if kind is Kind.TICK else np.nan
        return np.where(missing, blank, values).astype(float)
    return values.astype(float, copy=False)


def stray_text(name: Any, column: NDArray | pd.Series) -> str:
    """A sentence if words keep a column of numbers from being one, or else ""."""
    kind = kind_of(column)
    if kind is Kind.MIXED:
        present = _present(column)
        return (
            f"Column {name!r} mixes numbers with other values, such as "
            f"{present[~_are_numbers(present)][0]!r}. Make it numbers with "
            "pandas.to_numeric, or text with .astype(str)."
        )
    if kind is not Kind.TEXT or infer_dtype(column, skipna=True) != "string":
        return ""
    distinct = pd.Series(pd.unique(_present(column)), dtype=object)
    is_number = pd.to_numeric(distinct, errors="coerce").notna()
    if len(distinct) <= MAX_CATEGORIES or is_number.mean() < 0.9:
        return ""
    example = [*distinct[~is_number], distinct[0]][0]
    return (
        f"Column {name!r} looks like numbers but holds text, such as "
        f"{quote(example)}, so it is read as categories. pd.to_numeric converts it."
    )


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


def zero_one_columns(numbers: Points) -> Indices:
    """The columns that hold nothing but 0 and 1."""
    maybe = np.flatnonzero(_zero_one(numbers[:GLANCE]))
    return maybe[_zero_one(numbers[:, maybe])]


def too_large_for_floats(whole: NDArray) -> bool:
    """Would floats round some of these whole numbers?"""
    return max(int(whole.max()), -int(whole.min())) > EXACT


def _zero_one(numbers: Points) -> Any:
    return np.all((numbers == 0) | (numbers == 1), axis=0)


def _present(column: NDArray | pd.Series) -> NDArray:
    missing = np.asarray(pd.isna(column))
    return np.asarray(column[~missing] if missing.any() else column)


def _are_numbers(values: NDArray) -> NDArray:
    return np.array([isinstance(value, Real | Decimal) for value in values], dtype=bool)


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
