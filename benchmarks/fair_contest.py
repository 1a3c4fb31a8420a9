"""Questions 7 and 8 of docs/study-plan.md: every method calibrated, and told the cost.

uv run --group study python -m benchmarks.fair_contest

It uses scikit-learn's calibration and not `compare`'s, so each checks the other.
Finished problems are kept in build/fair_contest: empty that folder to measure afresh.
"""

import warnings
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn import clone, config_context
from sklearn.calibration import CalibratedClassifierCV
from sklearn.metrics import brier_score_loss
from sklearn.preprocessing import StandardScaler

from benchmarks import study
from gicaps_edu import GICaPS
from gicaps_edu.experiments.study import COSTS, stored

LEARNERS = ["k-NN", "Logistic regression", "Gradient boosting"]
INNER_FOLDS = 3


def methods(model: Any, seed: int, fewest_positives: int) -> dict[str, list]:
    """Each method's steps after the scaler."""
    weighted = clone(model)
    if "class_weight" in model.get_params():  # calibration would undo k-NN's weights
        weighted.set_params(class_weight="balanced")
    k = min(5, fewest_positives - 1)
    return {
        "No resampling": [model],
        "Class weights": [weighted],
        "Random oversampling": [RandomOverSampler(random_state=seed), model],
        "Random undersampling": [RandomUnderSampler(random_state=seed), model],
        "SMOTE": [SMOTE(k_neighbors=k, random_state=seed), model],
        "GICaPS": [GICaPS(standardize=False, random_state=seed), model],
    }


def probabilities(
    model: Any, X: np.ndarray, y: np.ndarray, X_test: np.ndarray, seed: int
) -> Iterator[tuple[str, np.ndarray]]:
    """Each method's probabilities for the test rows, or NaN where it fails."""
    inner = study.folds(X, y, INNER_FOLDS, seed)
    fewest = min(y[train].sum() for train, _ in inner)
    yield "No model", np.full(len(X_test), y.mean())
    for method, steps in methods(model, seed, fewest).items():
        pipeline = make_pipeline(StandardScaler(), *steps)
        calibrated = CalibratedClassifierCV(pipeline, cv=inner, ensemble=False)
        try:
            yield method, calibrated.fit(X, y).predict_proba(X_test)[:, 1]
        except ValueError:  # undersampling can leave k-NN under five rows
            yield method, np.full(len(X_test), np.nan)
        if method == "No resampling":
            plain = calibrated.calibrated_classifiers_[0].estimator
            uncalibrated = plain.predict_proba(X_test)[:, 1]
            yield "Not calibrated", uncalibrated
            yield "Threshold 0.5", uncalibrated


def scores(method: str, y: np.ndarray, probability: np.ndarray) -> dict[str, float]:
    """The Brier score, and the cost per row at each cost of a false negative."""
    if np.isnan(probability).any():
        return {}
    result = {"brier": brier_score_loss(y, probability)}
    for cost in COSTS:
        threshold = 0.5 if method == "Threshold 0.5" else 1 / (1 + cost)
        flagged = probability > threshold
        result[f"cost_{cost}"] = np.where(y == 1, cost * ~flagged, flagged).mean()
    return result


def contest(
    X: np.ndarray, y: np.ndarray, learners: Iterable[str] = LEARNERS
) -> pd.DataFrame:
    """Mean scores by learner and method, on the folds of the other questions."""
    splits = study.folds(X, y, study.N_SPLITS, study.SEED)
    records = [
        {"learner": learner, "method": method} | scores(method, y[test], probability)
        for learner in learners
        for fold, (train, test) in enumerate(splits)
        for method, probability in probabilities(
            study.LEARNERS[learner], X[train], y[train], X[test], study.SEED + fold
        )
    ]
    by_case = pd.DataFrame(records).groupby(["learner", "method"], sort=False)
    return by_case.mean().where(by_case.count() == len(splits)).reset_index()


def measure(name: str) -> study.Tables:
    with (
        warnings.catch_warnings(action="ignore"),
        config_context(skip_parameter_validation=True),
    ):
        return {"fair_contest": contest(*study.load(name))}


if __name__ == "__main__":
    names = stored("study_problems").query("included")["problem"]
    study.store(study.run(names, measure, study.PARTS.with_name("fair_contest"), 1))
