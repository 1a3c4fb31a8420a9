"""`compare` against the same cross-validation written by hand in scikit-learn.

uv run python -m benchmarks.compare

Both calibrate every method, and must give nearly the same costs: their inner folds
differ. Times are CPU seconds on one thread, the best of three.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn import metrics
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from gicaps_edu import compare, load_dataset

MISS = 10
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
SAMPLERS = {
    "Random oversampling": RandomOverSampler(random_state=0),
    "Random undersampling": RandomUnderSampler(random_state=0),
    "SMOTE": SMOTE(random_state=0),
}


def by_hand(X: Any, y: np.ndarray, model: Any) -> pd.Series:
    """Each method's mean cost. Like `compare`, it fits the plain model only once."""
    steps = {
        "Threshold by cost": [model],
        "Class weights": [clone(model).set_params(class_weight="balanced")],
    } | {name: [sampler, model] for name, sampler in SAMPLERS.items()}
    records = []
    for train, test in FOLDS.split(X, y):
        for method, last in steps.items():
            pipeline = make_pipeline(StandardScaler(), *last)
            fitted = CalibratedClassifierCV(pipeline, cv=3, ensemble=False)
            fitted.fit(X.iloc[train], y[train])
            models = {method: (fitted, 1 / (1 + MISS))}
            if method == "Threshold by cost":
                plain = fitted.calibrated_classifiers_[0].estimator
                models["No resampling"] = plain, 0.5
            for name, (one, threshold) in models.items():
                ill, p = y[test], one.predict_proba(X.iloc[test])[:, 1]
                flagged = p > threshold
                scores = {
                    "cost": np.mean(MISS * (ill & ~flagged) + (~ill & flagged)),
                    "average_precision": metrics.average_precision_score(ill, p),
                    "roc_auc": metrics.roc_auc_score(ill, p),
                    "brier": np.mean((p - ill) ** 2),
                }
                records.append({"method": name, **scores})
    return pd.DataFrame(records).groupby("method")["cost"].mean()


def by_compare(X: Any, y: np.ndarray, model: Any) -> pd.Series:
    methods = ["Class weights", *SAMPLERS]
    results = compare(X, y, model=model, methods=methods, miss_cost=MISS, cv=FOLDS)
    return results.groupby("method")["cost"].mean()


def timed(job: Callable[[], pd.Series]) -> tuple[float, pd.Series]:
    start = time.process_time()
    costs = job()
    return time.process_time() - start, costs


def main() -> None:
    X, y = load_dataset("abalone_9_vs_18")
    abalone = X.select_dtypes("float"), (y == y.value_counts().idxmin()).to_numpy()
    X, y = make_classification(50_000, 20, weights=[0.98], random_state=0)
    large = pd.DataFrame(X), y.astype(bool)
    logistic = LogisticRegression(max_iter=1000)
    boosting = HistGradientBoostingClassifier(max_iter=20, random_state=0)
    cases = {
        "Abalone's measurements, logistic regression": (*abalone, logistic),
        "Abalone's measurements, boosting": (*abalone, boosting),
        "50,000 rows × 20, logistic regression": (*large, logistic),
    }
    print("| Case | By hand, s | `compare`, s | Ratio | Ratio of costs |")
    print("|---|---|---|---|---|")
    for name, case in cases.items():
        jobs = [partial(job, *case) for job in (by_hand, by_compare)]
        with threadpool_limits(1):
            runs = [[timed(job) for job in jobs] for _ in range(3)]
        (_, theirs), (_, costs) = runs[0]
        assert np.isclose(costs["No resampling"], theirs["No resampling"])
        hand, ours = (min(run[i][0] for run in runs) for i in (0, 1))
        cells = hand, ours, ours / hand, (costs / theirs).mean()
        print(f"| {name} | {' | '.join(f'{c:.2f}' for c in cells)} |", flush=True)


if __name__ == "__main__":
    main()
