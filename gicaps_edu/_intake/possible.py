"""Possible values for new rows, in the real ones' type."""

from decimal import Decimal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gicaps_edu._intake.columns import EXACT, Kind, as_floats, too_large_for_floats
from gicaps_edu._types import Floats, Fractions, Indices, Mask, Points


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
    large = too_large_for_floats(np.append(near, far)) or np.max(np.abs(noise)) > EXACT
    near, far = (end.astype(object if large else np.int64) for end in (near, far))
    step = (far - near).astype(float) * fraction + noise
    step = np.sign(step) * np.ceil(np.abs(step) - 0.5)
    values = near + (np.frompyfunc(int, 1, 1)(step) if large else step.astype(np.int64))
    if dtype.kind in "iu":  # noise must not wrap around
        values = np.clip(values, np.iinfo(dtype).min, np.iinfo(dtype).max)
    return values.astype(dtype)


def one_category(values: Points, real: Points, donors: Indices) -> Points:
    """Where rounding would give dummy columns two categories or none, the donor's."""
    flags = np.flatnonzero(np.all((real == 0) | (real == 1), axis=0))
    for first in range(len(flags)):
        ones = np.zeros(len(real))
        for last in range(first, len(flags)):
            ones += real[:, flags[last]]
            if ones.max() > 1 or ones.min() == 1:
                break
        if np.all(ones == 1):
            block = flags[first : last + 1]
            wrong = np.flatnonzero((values[:, block] > 0.5).sum(axis=1) != 1)
            values[np.ix_(wrong, block)] = real[np.ix_(donors[wrong], block)]
    return values


def snap(
    column: pd.Series,
    new: Mask,
    values: Floats,
    real: pd.Series,
    kind: Kind,
    rounded: bool,
) -> pd.Series:
    """The column, with the possible values nearest to `values` in its new rows."""
    numbers = as_floats(real, kind)
    low, high = numbers.min(), numbers.max()
    cells, values = np.asarray(column).copy(), np.clip(values, low, high)
    if np.all((numbers == low) | (numbers == high)):
        rows = np.where(values > (low + high) / 2, numbers.argmax(), numbers.argmin())
        cells[new] = np.asarray(real)[rows]
    elif kind is not Kind.WHOLE:
        cells[new] = floats_like(np.asarray(real), values)
    elif rounded:
        cells[new] = np.rint(values)
    else:
        cells = cells.astype(float)
        cells[new] = values
        return pd.Series(cells)
    return pd.Series(cells, dtype=real.dtype)
