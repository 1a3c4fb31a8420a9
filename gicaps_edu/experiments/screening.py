"""Screening for a rare illness: how a test scores, and what resampling does."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from imblearn.over_sampling import RandomOverSampler
from imblearn.under_sampling import RandomUnderSampler
from numpy.typing import ArrayLike
from scipy.special import ndtr
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score
from sklearn.model_selection import train_test_split

from gicaps_edu._types import Floats, Mask, Points
from gicaps_edu.datasets import load_dataset
from gicaps_edu.experiments.draws import many_draws

__all__ = [
    "confusion_table",
    "predict_risk",
    "rare_cancer",
    "resampling_draws",
    "scores",
    "screen",
]

HEALTHY_READING, ILL_READING, READING_SPREAD = 35, 65, 10  # of an imagined blood test
CHEAP_FEATURES = ["marginal_adhesion", "mitoses"]
N_MALIGNANT = 24  # beside the 444 benign samples, about 5%
PREVALENCE, SHIFT = 0.05, 1.2  # illness raises each reading by 1.2 standard deviations


def as_flags(ill: ArrayLike, called: ArrayLike) -> tuple[Mask, Mask]:
    """Both as True and False. NumPy would read a probability or a word as True."""
    ill, called = np.asarray(ill), np.asarray(called)
    if ill.shape != called.shape:
        raise ValueError(f"The lengths differ: {ill.shape} and {called.shape}.")
    if not set(ill.flat) | set(called.flat) <= {False, True}:
        raise ValueError("Give True or False for each person, as in probability > 0.5.")
    return ill.astype(bool), called.astype(bool)


def scores(ill: ArrayLike, called: ArrayLike) -> dict[str, float]:
    """Three scores, from who is ill and who tests positive (True or False for each)."""
    ill, called = as_flags(ill, called)
    return {
        "accuracy": np.mean(called == ill),
        "recall": np.mean(called[ill]) if ill.any() else np.nan,
        "precision": np.mean(ill[called]) if called.any() else np.nan,
    }


def confusion_table(ill: ArrayLike, called: ArrayLike) -> pd.DataFrame:
    """How many people there are of each true class and each predicted class."""
    ill, called = as_flags(ill, called)
    counts = [
        [np.sum(row & column) for column in (called, ~called)] for row in (ill, ~ill)
    ]
    classes = ["ill", "healthy"]
    return pd.DataFrame(counts, classes, [f"predicted {name}" for name in classes])


@dataclass(frozen=True)
class Screening:
    """A blood test in a very large population, and how it scores."""

    prevalence: float
    threshold: float
    accuracy: float
    recall: float
    precision: float


def screen(prevalence: float, threshold: float) -> Screening:
    """A test that is positive when the reading is above the threshold.

    Readings follow bell curves: around 35 if healthy, and around 65 if ill.
    """
    if not (0 < prevalence < 1 and 0 <= threshold <= 100):
        raise ValueError(
            "Need a prevalence between 0 and 1 (5% is 0.05) and a threshold from 0 to "
            f"100, not {prevalence} and {threshold}."
        )
    recall = ndtr((ILL_READING - threshold) / READING_SPREAD)
    false_positive_rate = ndtr((HEALTHY_READING - threshold) / READING_SPREAD)
    true_positives = prevalence * recall
    false_positives = (1 - prevalence) * false_positive_rate
    accuracy = true_positives + (1 - prevalence) - false_positives
    precision = true_positives / (true_positives + false_positives)
    return Screening(prevalence, threshold, accuracy, recall, precision)


def draw_people(n: int, seed: int) -> tuple[Points, Mask]:
    """Two simulated blood readings for each of n people, and which 5% are ill."""
    ill = np.arange(n) < round(PREVALENCE * n)
    return np.random.default_rng(seed).normal(size=(n, 2)) + SHIFT * ill[:, None], ill


def rare_cancer(seed: int) -> tuple[pd.DataFrame, pd.Series]:
    """Two features of the Wisconsin data, and who is ill, thinned to about 5% ill."""
    X, y = load_dataset("breast_cancer_wisconsin")
    ill = (y == "malignant").rename("ill")
    kept = ill[ill].sample(N_MALIGNANT, random_state=seed).index.union(ill[~ill].index)
    return X.loc[kept, CHEAP_FEATURES], ill[kept]


def predict_risk(X_train: ArrayLike, ill_train: ArrayLike, X_test: ArrayLike) -> Floats:
    """Fit a logistic regression, and give each test row's predicted probability."""
    model = LogisticRegression(solver="newton-cholesky").fit(X_train, ill_train)
    return model.predict_proba(X_test)[:, 1].round(6)  # so equal rows tie exactly


def resampling_draws(n_draws: int = 100) -> pd.DataFrame:
    """Thin out, split in half, resample the training half and score, once per seed."""

    def one_run(seed: int) -> Iterator[dict]:
        X, ill = (table.to_numpy() for table in rare_cancer(seed))
        X_train, X_test, ill_train, ill_test = train_test_split(
            X, ill, test_size=0.5, stratify=ill, random_state=seed
        )
        training = X_train, ill_train
        trainings = {
            "as it is": training,
            "undersampled": RandomUnderSampler(random_state=seed).fit_resample(
                *training
            ),
            "oversampled": RandomOverSampler(random_state=seed).fit_resample(*training),
        }
        for name, (rows, labels) in trainings.items():
            probability = predict_risk(rows, labels, X_test)
            yield {
                "training": name,
                **scores(ill_test, probability > 0.5),
                "average precision": average_precision_score(ill_test, probability),
            }

    return many_draws(one_run, n_draws)
