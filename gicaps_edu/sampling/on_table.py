"""Any sampler, made fit for a table with text, dates, flags and counts."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator

from gicaps_edu._intake.frames import (
    as_frame,
    frame_like,
    is_other_frame,
    refuse_shuffled,
    take_rows,
)
from gicaps_edu.sampling.resampling import resample


class OnTable(BaseEstimator):
    """Run a sampler on a table's numbers, and let new rows hold only possible values.

    A new row takes its text, dates and IDs from the nearest real row of its class. Its
    0/1 columns stay so, its counts whole, and its numbers within the real rows' range.

    Parameters
    ----------
    sampler : sampler
        Any imbalanced-learn sampler, or a Pipeline of samplers. A copy is fitted.
    standardize : bool
        Show the sampler standardised numbers. Rows come back in your units.

    Attributes
    ----------
    sampler_ : sampler
        The fitted copy.
    origins_ : array
        For each row of the result, its position in X, or -1 if it is new.
    """

    def __init__(self, sampler: Any, *, standardize: bool = True) -> None:
        self.sampler = sampler
        self.standardize = standardize

    def fit(self, X: Any, y: Any) -> Self:
        """Resample, and keep only the attributes."""
        self.fit_resample(X, y)
        return self

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        """The resampled X and y. A DataFrame keeps its library, names and types."""
        refuse_shuffled(X, y)
        made = resample(self.sampler, as_frame(X), y, self.standardize)
        self.sampler_, self.origins_ = made.sampler, made.origins
        rows: Any = made.X
        if is_other_frame(X):
            rows = frame_like(X, made.donors, rows)
        elif not hasattr(X, "columns"):
            rows = np.asarray(rows)
        return rows, take_rows(y, made.donors, renumber=True)
