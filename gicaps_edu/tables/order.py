"""The rows' order in time."""

from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu._intake.columns import Kind, kind_of
from gicaps_edu._intake.frames import as_series
from gicaps_edu._intake.wording import counted
from gicaps_edu._types import Indices
from gicaps_edu.tables.dates import read_dates


def time_ranks(order: Any, n_rows: int) -> Indices:
    """Each row's rank in time, from numbers, dates, or either as text."""
    times = as_series(order, "order", n_rows).reset_index(drop=True)
    ranked = isinstance(times.dtype, pd.CategoricalDtype) and times.cat.ordered
    if isinstance(times.dtype, pd.CategoricalDtype) and not ranked:
        times = pd.Series(np.asarray(times))
    is_text = not ranked and kind_of(times) in (Kind.TEXT, Kind.MIXED)
    missing = times.isna() | times.isin(
        [np.inf, -np.inf] if times.dtype.kind == "f" else []
    )
    if is_text:
        missing |= times.astype(str).str.strip() == ""
    if missing.any():
        raise ValueError(
            f"order has no time for {counted(missing.sum())}, the first at position "
            f"{missing.argmax()}. Fill them in, or drop those rows."
        )
    if is_text:
        numbers = pd.to_numeric(times, errors="coerce")
        try:
            times = numbers if numbers.notna().all() else read_dates(times.astype(str))
        except ValueError as error:
            raise ValueError(f"order must hold numbers or dates. {error}") from None
    return pd.factorize(times, sort=True)[0]
