"""How well the rows that an undersampler keeps cover the rows that it drops."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from imblearn.under_sampling import RandomUnderSampler
from numpy.typing import ArrayLike
from sklearn.preprocessing import scale

from gicaps_edu._progress import progress
from gicaps_edu._types import Indices, Points
from gicaps_edu.datasets import DATASETS, load_dataset
from gicaps_edu.experiments.draws import many_draws
from gicaps_edu.measures import distance_to_nearest
from gicaps_edu.sampling import GICaPSUnderSampler

__all__ = ["coverage", "coverage_ratios", "town_and_villages"]

UNDERSAMPLERS = {  # both work in the units in which distances are measured
    "At random": RandomUnderSampler,
    "By angle": partial(GICaPSUnderSampler, standardize=False),
}


def town_and_villages(seed: int) -> tuple[Points, Indices]:
    """A majority (1) with a dense town and three small villages, and a minority (0)."""
    centres = [(170, 200), (80, 420), (420, 90), (440, 430), (310, 310)]
    sizes, spreads = [270, 10, 10, 10, 24], [50, 18, 18, 18, 30]
    place = np.repeat(np.arange(5), sizes)
    rng = np.random.default_rng(seed)
    X = rng.normal(np.take(centres, place, axis=0), np.take(spreads, place)[:, None])
    return X, (place < 4).astype(np.intp)


def coverage(X: ArrayLike, y: ArrayLike, seed: int) -> Iterator[dict[str, Any]]:
    """Cut the largest class to the smallest's size; measure distances to kept rows."""
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    majority = y == pd.Series(y).mode()[0]
    for method, sampler in UNDERSAMPLERS.items():
        fitted = sampler(sampling_strategy="majority", random_state=seed)
        fitted.fit_resample(X, y)
        kept = fitted.sample_indices_[majority[fitted.sample_indices_]]
        distances = distance_to_nearest(X[majority], X[kept])
        yield {"method": method, "mean": distances.mean(), "worst": distances.max()}


def coverage_ratios(n_draws: int = 5) -> pd.DataFrame:
    """For each shipped set, standardised: distances by angle over those at random."""

    def ratio(name: str) -> pd.Series:
        X, y = load_dataset(name)
        results = many_draws(lambda seed: coverage(scale(X), y, seed), n_draws)
        means = results.groupby("method")[["mean", "worst"]].mean()
        return means.loc["By angle"] / means.loc["At random"]

    return pd.DataFrame({name: ratio(name) for name in progress(DATASETS, "Sets")}).T
