"""How often a goal holds on new data, and how good the calibration is.

    uv run python -m benchmarks.goals

It prints the tables of docs/model.md.
"""

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from scipy.special import expit
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from gicaps_edu import RemedyClassifier

RECALL = 0.9
POSITIVES = [25, 50, 100, 500]
MODELS = {  # each with its number of training sets
    "Logistic regression": (LogisticRegression(), 300),
    "Random forest": (RandomForestClassifier(30), 120),
    "Gradient boosting": (HistGradientBoostingClassifier(max_iter=30), 120),
}


def two_classes(
    n_positive: int, n_negative: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Five features. Positive rows are shifted in two, and more spread in a third."""
    y = np.repeat([1, 0], [n_positive, n_negative])
    X = rng.normal(size=(len(y), 5))
    X[y == 1] = X[y == 1] * [1, 1, 2, 1, 1] + [1.5, 1, 0, 0, 0]
    return X, y


def recall_held() -> pd.DataFrame:
    """By model and number of positives: the share of fits that reach the recall."""
    records = []
    for name, (model, n_fits) in MODELS.items():
        for n in POSITIVES:
            for seed in range(n_fits):
                rng = np.random.default_rng([n, seed])
                fitted = RemedyClassifier(model, min_recall=RECALL, random_state=seed)
                fitted.fit(*two_classes(n, 4 * n, rng))
                recall = fitted.predict(two_classes(4_000, 0, rng)[0]).mean()
                records.append((name, n, recall >= RECALL, recall))
    table = pd.DataFrame(records, columns=["model", "positives", "held", "recall"])
    return table.pivot_table(index="model", columns="positives", sort=False)


def known_probabilities(n: int, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """Eight features, labels that are 3.6% positive, and their true probabilities."""
    X = rng.normal(size=(n, 8))
    p = expit(1.4 * X[:, 0] + 0.8 * X[:, 1] - 4.35)
    return X, (rng.random(n) < p).astype(int), p


def calibration(n_fits: int = 100) -> pd.DataFrame:
    """Our calibration of logistic regression beside scikit-learn's, on 1,200 rows."""
    records = []
    for seed in range(n_fits):
        rng = np.random.default_rng(seed)
        X, y, _ = known_probabilities(1_200, rng)
        new, _, true = known_probabilities(5_000, rng)
        for sampler in RandomUnderSampler(random_state=seed), SMOTE(random_state=seed):
            pipeline = make_pipeline(sampler, LogisticRegression())
            for name, model in {
                "RemedyClassifier": RemedyClassifier(method=sampler),
                "ensemble=True": CalibratedClassifierCV(pipeline, cv=3),
                "ensemble=False": CalibratedClassifierCV(
                    pipeline, cv=3, ensemble=False
                ),
            }.items():
                p = model.fit(X, y).predict_proba(new)[:, 1]
                log_loss = -np.mean(true * np.log(p) + (1 - true) * np.log(1 - p))
                off = abs(p.mean() - y.mean())
                records.append((type(sampler).__name__, name, off, log_loss))
    columns = ["sampler", "calibration", "mean off prevalence", "log loss"]
    return pd.DataFrame(records, columns=columns).groupby(columns[:2]).mean()


if __name__ == "__main__":
    print(calibration().round(4).to_string(), flush=True)
    print(recall_held().round(3).to_string())
