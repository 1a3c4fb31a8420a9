"""What the training rows held, to notice when a column has changed since."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu._intake.columns import Kind
from gicaps_edu._intake.schema import Schema
from gicaps_edu._intake.wording import listing, quote

UNLIKELY = 0.001  # rows like the training rows would warn about this often
FEW = 5  # fewer rows than this may all be extreme cases


class Seen:
    """For each feature: how often it is missing or new, and its usual range."""

    def __init__(self, features: pd.DataFrame, schema: Schema) -> None:
        self.n_rows = len(features)
        self.n_missing = features.isna().sum().to_dict()
        self.categories: dict[Any, tuple[tuple[Any, ...], int]] = {}
        measured = []
        for name in features:
            if known := schema[name].categories:  # free text has none
                # Rare values tell how often a new one will turn up.
                sizes = features[name].value_counts()
                rare = sizes[(sizes == 1) | ~sizes.index.isin(known)]
                self.categories[name] = known, int(rare.sum())
            elif schema[name].kind in (Kind.FLOAT, Kind.WHOLE):
                measured.append(name)
        numbers = pd.DataFrame(features[measured], dtype=float)  # without the attrs
        self.ranges = numbers.quantile([0, 0.05, 0.95, 1]) if measured else numbers[:0]

    def warn_of_changes(self, features: pd.DataFrame) -> None:
        """Warn of each column that is empty, wholly new, or in other units."""
        for name, now, then in self._changes(features):
            warnings.warn(
                f"Column {quote(name)} {now}, and in training {then}. Check it: these "
                "predictions may be wrong.",
                stacklevel=4,
            )

    def _changes(self, new: pd.DataFrame) -> Iterator[tuple[Any, str, str]]:
        def unlikely(n_in_training: int, n_now: int) -> bool:
            return ((n_in_training + 1) / (self.n_rows + 2)) ** n_now < UNLIKELY

        for name in new.columns[new.isna().all().to_numpy()]:
            if unlikely(missing := self.n_missing[name], len(new)):
                held = f"{self.n_rows - missing:,} of {self.n_rows:,} rows had a value"
                yield name, "is empty", held
        for name, (known, n_once) in self.categories.items():
            values = new[name].dropna()
            if not values.isin(known).any() and unlikely(n_once, len(values)):
                now = f"has only new categories, such as {quote(values.iloc[0])}"
                yield name, now, f"it had {listing(map(quote, known), 5)}"

        numbers = new[self.ranges.columns].to_numpy(float, na_value=np.nan)
        least, low, high, most = self.ranges.to_numpy().reshape(4, -1)
        n = np.sum(~np.isnan(numbers), axis=0)
        one_side = np.maximum(np.sum(numbers < low, 0), np.sum(numbers > high, 0))
        far = np.sum((numbers < least / 3) | (numbers > 3 * most), axis=0) * (least > 0)
        odd = (one_side > 0.9 * n) & ((n >= FEW) | (far == n))
        for j in np.flatnonzero(odd):
            now = f"has a median of {np.nanmedian(numbers[:, j]):g}"
            then = f"90% of its values lay between {low[j]:g} and {high[j]:g}"
            yield self.ranges.columns[j], now, then
