"""The crossing rule in many dimensions, and the whole method on real data."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from threadpoolctl import threadpool_limits

from gicaps_edu.experiments.draws import many_draws
from gicaps_edu.sampling import GICaPS

__all__ = ["confusion_counts", "cross_predict", "lands_by_dimension", "recalls"]


def lands_by_dimension(dimensions: list[int], n_draws: int) -> pd.DataFrame:
    """The share of segments that are blocked, for 20 and 200 rows of one cloud."""

    def one_draw(seed: int) -> Iterator[dict[str, Any]]:
        X = np.random.default_rng(seed).normal(size=(220, max(dimensions)))
        for sampler in (GICaPS(land="projection"), GICaPS(land="crossing")):
            for n in dimensions:
                sampler.fit_resample(X[:, :n], np.arange(220) < 20)
                share = sampler.segments_["land_start"].notna().mean()
                yield {"rule": sampler.land, "features": n, "share": share}

    return many_draws(one_draw, n_draws)


def cross_predict(
    pipelines: Mapping[str, Any], X: Any, y: Any, n_repeats: int
) -> pd.DataFrame:
    """Each pipeline's prediction for every row, when that row was in the test fold.

    Each repeat has five new folds, and all pipelines get the same ones.
    """
    # A speck of noise settles tied neighbours, whose order differs between versions.
    X = np.random.default_rng(0).normal(X, 1e-6 * np.std(np.asarray(X), axis=0))

    def one_repeat(seed: int) -> Iterator[dict[str, Any]]:
        folds = StratifiedKFold(5, shuffle=True, random_state=seed)
        for method, pipeline in pipelines.items():
            guesses = cross_val_predict(pipeline, X, y, cv=folds)
            for true, predicted in zip(y, guesses, strict=True):
                yield {"method": method, "true": true, "predicted": predicted}

    with threadpool_limits(1):  # on small tables, threads cost more than they gain
        return many_draws(one_repeat, n_repeats)


def recalls(predictions: pd.DataFrame, by: str = "true") -> pd.DataFrame:
    """Each method's recall by class; with by="seed", its mean recall by repeat."""
    found = predictions.assign(found=predictions["true"] == predictions["predicted"])
    each = found.groupby(["method", "seed", "true"])["found"].mean()
    table = each.groupby([by, "method"]).mean().unstack("method")
    return table[predictions["method"].unique()].rename_axis(columns=None)


def confusion_counts(predictions: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each method's confusion matrix, as the mean count over the repeats."""
    classes, n_repeats = sorted(set(predictions["true"])), predictions["seed"].nunique()
    return {
        str(method): pd.crosstab(rows["true"], rows["predicted"])
        .reindex(index=classes, columns=classes, fill_value=0)
        .div(n_repeats)
        for method, rows in predictions.groupby("method", sort=False)
    }
