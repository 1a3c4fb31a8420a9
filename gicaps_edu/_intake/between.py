"""Values between two real ones, in the real ones' type."""

from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from gicaps_edu._intake.columns import EXACT, too_large_for_floats
from gicaps_edu._types import Floats, Fractions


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
