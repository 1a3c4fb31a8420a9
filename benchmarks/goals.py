"""How often a goal holds on new data, and how good the calibration is.

    uv run python -m benchmarks.goals [goals] [positives] [calibration]

It prints the figures of docs/model.md.
"""

import sys

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from scipy.special import expit
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier

from gicaps_edu import RemedyClassifier

RECALL, CAPACITY = 0.9, 0.05
N_FITS, N_NEW = 50, 2_500


def readings(y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Five features. Positive rows are shifted in two, and more spread in a third."""
    X = rng.normal(size=(len(y), 5))
    X[y] = X[y] * [1, 1, 2, 1, 1] + [1.5, 1, 0, 0, 0]
    return X


def texts(y: np.ndarray, rng: np.random.Generator) -> list[str]:
    """Twenty of 500 words, by Zipf's law. Positive rows favour forty of them."""
    usual = 1 / np.arange(1, 501)
    favoured = usual * np.repeat([1, 3, 1], [20, 40, 440])
    words = [rng.choice(500, (len(y), 20), p=p / p.sum()) for p in (favoured, usual)]
    return [" ".join(f"w{w}" for w in row) for row in np.where(y[:, None], *words)]


TF_IDF = Pipeline([("words", TfidfVectorizer()), ("model", LogisticRegression())])
MODELS = {  # each with its method and its kind of data
    "Logistic regression": (LogisticRegression(), "No resampling", readings),
    "The same, C=0.01": (LogisticRegression(C=0.01), "No resampling", readings),
    "The same, on TF-IDF": (TF_IDF, "No resampling", texts),
    "Tree of depth 3": (DecisionTreeClassifier(max_depth=3), "No resampling", readings),
    "5-NN after SMOTE": (KNeighborsClassifier(), "SMOTE", readings),
    "Forest of 20 trees": (RandomForestClassifier(20), "No resampling", readings),
    "Gradient boosting": (
        HistGradientBoostingClassifier(max_iter=20),
        "No resampling",
        readings,
    ),
}


def on_new_rows(
    name: str, n_rows: int, ordered: bool, seed: int, **goal: float
) -> dict:
    """Fit on rows of which a fifth are positive, and flag new rows of each class."""
    (model, method, draw), rng = MODELS[name], np.random.default_rng([n_rows, seed])
    y, new = rng.permutation(n_rows) < n_rows / 5, np.repeat([True, False], N_NEW)
    fitted = RemedyClassifier(model, method=method, random_state=seed, **goal)
    fitted.fit(draw(y, rng), y, order=np.arange(n_rows) if ordered else None)
    flagged = fitted.predict(draw(new, rng))
    recall, false_positive_rate = flagged[new].mean(), flagged[~new].mean()
    share = (recall + 4 * false_positive_rate) / 5
    return {"flagged": share, "recall": recall, "held": recall >= RECALL}


def fits(name: str, n_rows: int, ordered: bool, n: int, **goal: float) -> pd.DataFrame:
    """`on_new_rows` for n training sets."""
    return pd.DataFrame(on_new_rows(name, n_rows, ordered, s, **goal) for s in range(n))


def goals() -> None:
    """Each model and goal on 600 rows, without and with an order in time."""
    for name in MODELS:
        for ordered in False, True:
            share = fits(name, 600, ordered, N_FITS, capacity=CAPACITY)["flagged"]
            found = fits(name, 600, ordered, N_FITS, min_recall=RECALL).mean()
            print(
                f"{name}, {ordered=}: the capacity flags {share.mean():.1%} ± "
                f"{share.std():.1%}; the recall holds in {found['held']:.0%}, is "
                f"{found['recall']:.3f} and flags {found['flagged']:.0%}",
                flush=True,
            )


def positives() -> None:
    """The recall of logistic regression, from few positive rows to many."""
    for n in 25, 100, 500:
        found = fits("Logistic regression", 5 * n, False, 200, min_recall=RECALL).mean()
        print(f"{n} positive: holds in {found['held']:.0%}, is {found['recall']:.3f}")


def known_probabilities(n: int, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """Eight features, labels that are 3.6% positive, and their true probabilities."""
    X = rng.normal(size=(n, 8))
    p = expit(1.4 * X[:, 0] + 0.8 * X[:, 1] - 4.35)
    return X, (rng.random(n) < p).astype(int), p


def calibration(n_fits: int = 100) -> None:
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
    means = pd.DataFrame(records, columns=columns).groupby(columns[:2]).mean()
    print(means.round(4).to_string())


if __name__ == "__main__":
    for part in goals, positives, calibration:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
