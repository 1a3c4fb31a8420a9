"""Resample pure noise before the split and after it, and see which score is honest."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu._types import Indices, Points
from gicaps_edu.experiments.draws import many_draws
from gicaps_edu.sampling import GICaPS

__all__ = ["leakage_draws", "pure_noise"]

SAMPLERS = {"Random oversampling": RandomOverSampler, "SMOTE": SMOTE, "GICaPS": GICaPS}


def pure_noise(seed: int, n_features: int = 10) -> tuple[Points, Indices]:
    """300 rows of random numbers. The last 30 are labelled 1, for no reason at all."""
    X = np.random.default_rng(seed).normal(size=(300, n_features))
    return X, np.repeat([0, 1], [270, 30])


def leakage_draws(n_draws: int = 20) -> pd.DataFrame:
    """The cross-validated ROC AUC of k-NN on noise, resampled at either moment."""

    def one_run(seed: int) -> Iterator[dict]:
        X, y = pure_noise(seed)
        folds = StratifiedKFold(5, shuffle=True, random_state=seed)
        model = KNeighborsClassifier()
        for method, kind in SAMPLERS.items():
            sampler = kind(random_state=seed)
            ways = {
                "before the split": (model, *sampler.fit_resample(X, y)),
                "inside the folds": (make_pipeline(sampler, model), X, y),
            }
            for when, way in ways.items():
                auc = cross_val_score(*way, cv=folds, scoring="roc_auc").mean()
                yield {"method": method, "when": when, "roc_auc": auc}

    return many_draws(one_run, n_draws)
