"""Questions 7 and 8 of docs/study-plan.md: every method calibrated, and told the cost.

uv run --group study python -m benchmarks.fair_contest

It uses scikit-learn's calibration and not `compare`'s, so each checks the other.
Finished problems are kept in build/fair_contest: empty that folder to measure afresh.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn import clone, config_context
from sklearn.calibration import CalibratedClassifierCV
from sklearn.metrics import brier_score_loss
from sklearn.model_selection import cross_val_predict
from sklearn.preprocessing import StandardScaler

from benchmarks import study
from benchmarks import study_plan as plan
from gicaps_edu import GICaPS
from gicaps_edu.evaluation import goals
from gicaps_edu.experiments.study import COSTS, stored

LEARNERS = ["k-NN", "Logistic regression", "Gradient boosting"]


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
    inner = plan.folds(X, y, plan.INNER_SPLITS, seed)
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


def on_log_odds(
    model: Any, X: np.ndarray, y: np.ndarray, X_test: np.ndarray, seed: int
) -> Iterator[tuple[str, np.ndarray]]:
    """Exploratory: three of them, calibrated on log odds as `RemedyClassifier` is."""
    inner = plan.folds(X, y, plan.INNER_SPLITS, seed)
    steps = methods(model, seed, min(y[train].sum() for train, _ in inner))
    for method in "No resampling", "SMOTE", "GICaPS":
        pipeline = clone(make_pipeline(StandardScaler(), *steps[method]))
        held_out = cross_val_predict(pipeline, X, y, cv=inner, method="predict_proba")
        lines = goals.learn_calibration(y[:, None] == [0, 1], held_out, True)
        uncalibrated = pipeline.fit(X, y).predict_proba(X_test)
        yield method, goals.calibrated(uncalibrated, lines)[:, 1]


def scores(method: str, y: np.ndarray, probability: np.ndarray) -> dict[str, float]:
    """The Brier score, and the cost per row at each cost of a false negative."""
    if np.isnan(probability).any():
        return {}
    result = {"brier": brier_score_loss(y, probability)}
    for cost in COSTS:
        threshold = 0.5 if method == "Threshold 0.5" else 1 / (1 + cost)
        result[f"cost_{cost}"] = plan.cost(y, probability > threshold, cost)
    return result


def contest(
    X: np.ndarray,
    y: np.ndarray,
    learners: Iterable[str] = LEARNERS,
    calibrated: Callable = probabilities,
) -> pd.DataFrame:
    """Mean scores by learner and method, on the folds of the other questions."""
    splits = plan.folds(X, y, plan.N_SPLITS, plan.SEED)
    records = [
        {"learner": learner, "method": method} | scores(method, y[test], probability)
        for learner in learners
        for fold, (train, test) in enumerate(splits)
        for method, probability in calibrated(
            plan.LEARNERS[learner], X[train], y[train], X[test], plan.SEED + fold
        )
    ]
    by_case = pd.DataFrame(records).groupby(["learner", "method"], sort=False)
    return by_case.mean().where(by_case.count() == len(splits)).reset_index()


def measure(name: str) -> study.Tables:
    with config_context(skip_parameter_validation=True):
        X, y = plan.load(name)
        return {
            "fair_contest": contest(X, y),
            "log_odds": contest(X, y, ["k-NN"], on_log_odds),
        }


if __name__ == "__main__":
    names = stored("study_problems").query("included")["problem"]
    study.store(study.run(names, measure, study.PARTS.with_name("fair_contest"), 1))
