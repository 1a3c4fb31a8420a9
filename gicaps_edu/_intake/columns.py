"""What kind of values a user's column holds, and the values between two of them."""

from decimal import Decimal
from enum import Enum, auto
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import infer_dtype

from gicaps_edu._types import Floats, Fractions

EXACT = 2**52  # floats hold every whole number up to here, and every difference


class Kind(Enum):
    """How a column takes part."""

    FLOAT = auto()  # in the geometry; new values lie between the parents'
    WHOLE = auto()  # the same, rounded to the nearest whole number
    FLAG = auto()  # in the geometry; new values are the nearer parent's
    COPIED = auto()  # text, categories, dates: outside the geometry, and copied


INFERRED = {
    "floating": Kind.FLOAT,
    "mixed-integer-float": Kind.FLOAT,
    "decimal": Kind.FLOAT,
    "integer": Kind.WHOLE,
    "boolean": Kind.FLAG,
}
BY_DTYPE = {"f": Kind.FLOAT, "i": Kind.WHOLE, "u": Kind.WHOLE, "b": Kind.FLAG}


def kind_of(name: Any, column: NDArray | pd.Series) -> Kind:
    """A column's kind, by its dtype or, for Python objects, by its values."""
    if column.dtype.type is Decimal:  # Arrow's decimals
        return Kind.FLOAT
    if column.dtype != object:
        return BY_DTYPE.get(column.dtype.kind, Kind.COPIED)
    inferred = infer_dtype(column, skipna=True)
    if inferred in ("mixed", "mixed-integer"):
        values = np.asarray(column)[~pd.isna(np.asarray(column))]
        is_number = np.array([isinstance(value, Real | Decimal) for value in values])
        if is_number.all():
            return Kind.FLOAT
        if is_number.any():
            raise ValueError(
                f"Column {name!r} mixes numbers with other values, such as "
                f"{values[~is_number][0]!r}. Make it numbers with pandas.to_numeric, "
                "or text with .astype(str)."
            )
    return INFERRED.get(inferred, Kind.COPIED)


def as_floats(column: NDArray | pd.Series, kind: Kind) -> Floats:
    """A numeric column for the geometry, with NaN for every sort of missing value."""
    values, missing = np.asarray(column), np.asarray(pd.isna(column))
    if missing.any():
        return np.where(missing, np.nan, values).astype(float)
    if kind is Kind.WHOLE and _too_large_for_floats(values):
        # Distances ignore a shift, and the differences may well fit in a float.
        values = values.astype(object) - int(np.sort(values)[len(values) // 2])
    return values.astype(float, copy=False)


def one_hot_columns(numbers: Floats) -> list[int]:
    """Runs of neighbouring 0/1 columns with exactly one 1 in every row."""
    maybe = np.flatnonzero(is_flag(numbers[:100]))  # spares most tables a full pass
    flags = {int(j) for j in maybe if is_flag(numbers[:, j])}
    found: list[int] = []
    for first in sorted(flags):
        if found and first <= found[-1]:
            continue
        ones, last = numbers[:, first].copy(), first
        while last + 1 in flags and ones.max() <= 1 and ones.min() == 0:
            last += 1
            ones += numbers[:, last]
        if np.all(ones == 1):
            found += range(first, last + 1)
    return found


def is_flag(numbers: Floats) -> Any:
    """Does a column hold nothing but 0 and 1?"""
    return np.all((numbers == 0) | (numbers == 1), axis=0)


def floats_like(real: NDArray, new: Floats) -> NDArray:
    """New values in the type of the real ones; decimals keep their number of places."""
    if isinstance(real.flat[0], Decimal):
        places = max(0, *(-int(Decimal(str(v)).as_tuple().exponent) for v in real))
        return np.array([Decimal(f"{value:.{places}f}") for value in new])
    if real.dtype.kind == "f" and real.dtype.itemsize < 8:  # noise must not overflow
        new = np.clip(new, np.finfo(real.dtype).min, np.finfo(real.dtype).max)
    return new.astype(real.dtype, copy=False)


def whole_between(
    near: NDArray, far: NDArray, fraction: Fractions, noise: Floats | float
) -> NDArray:
    """The whole numbers nearest to a fraction of the way from `near` to `far`.

    A half rounds towards `near`, in every column alike. So dummy columns keep exactly
    one category, also in the middle of a segment.
    """
    dtype = near.dtype
    large = _too_large_for_floats(np.append(near, far)) or np.max(np.abs(noise)) > EXACT
    near, far = (end.astype(object if large else np.int64) for end in (near, far))
    step = (far - near).astype(float) * fraction + noise
    step = np.sign(step) * np.ceil(np.abs(step) - 0.5)
    values = near + (np.frompyfunc(int, 1, 1)(step) if large else step.astype(np.int64))
    if dtype.kind in "iu":  # noise must not wrap around
        values = np.clip(values, np.iinfo(dtype).min, np.iinfo(dtype).max)
    return values.astype(dtype)


def _too_large_for_floats(whole: NDArray) -> bool:
    return max(int(whole.max()), -int(whole.min())) > EXACT
