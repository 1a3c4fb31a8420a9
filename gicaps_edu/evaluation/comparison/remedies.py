"""The remedies for imbalance: their names, and the samplers behind them."""

from typing import Any

import numpy as np
from imblearn.over_sampling import ADASYN, SMOTE, BorderlineSMOTE, RandomOverSampler
from imblearn.under_sampling import EditedNearestNeighbours, RandomUnderSampler
from sklearn.base import BaseEstimator

from gicaps_edu._types import Points
from gicaps_edu.evaluation.comparison.models import seeded
from gicaps_edu.sampling import GICaPS

BASELINE = "No resampling"
AS_GIVEN = "Model as given"  # the baseline's name if the model has a remedy of its own
WEIGHTS, BAGGING = "Class weights", "Balanced bagging"
TUNED, BY_COST = "Tuned threshold", "Threshold by cost"
NEIGHBOURS = 5
FEWER = f"A class was too small for {NEIGHBOURS} neighbours, and used fewer."


class SmoteFamily(BaseEstimator):
    """SMOTE or a variant, class by class, with fewer neighbours in a tiny class."""

    def __init__(
        self, kind: type = SMOTE, clean: bool = False, random_state: int | None = None
    ) -> None:
        self.kind, self.clean, self.random_state = kind, clean, random_state

    def fit_resample(self, X: Points, y: np.ndarray) -> tuple[Points, np.ndarray]:
        """The real rows and then the new ones. `note_` says what had to be adapted."""
        X, y, self.note_ = np.asarray(X), np.asarray(y), ""
        rows, labels = [X], [y]
        classes, sizes = np.unique(y, return_counts=True)
        k_name = "n_neighbors" if self.kind is ADASYN else "k_neighbors"
        for label, size in zip(classes, sizes, strict=True):
            if size == sizes.max():
                continue
            if size <= NEIGHBOURS:
                self.note_ = FEWER
            sampler = self.kind(
                sampling_strategy={label: sizes.max()},
                random_state=self.random_state,
                **{k_name: max(1, min(NEIGHBOURS, size - 1))},
            )
            rows.append(sampler.fit_resample(X, y)[0][len(y) :])
            labels.append(np.full(len(rows[-1]), label, dtype=y.dtype))
            if not len(rows[-1]):
                self.note_ = "The sampler made no rows for a class."
        X, y = np.vstack(rows), np.concatenate(labels)
        if self.clean:
            return EditedNearestNeighbours(sampling_strategy="all").fit_resample(X, y)
        return X, y


SAMPLERS = {
    "Random oversampling": RandomOverSampler(),
    "Random undersampling": RandomUnderSampler(),
    "SMOTE": SmoteFamily(SMOTE),
    "BorderlineSMOTE": SmoteFamily(BorderlineSMOTE),
    "ADASYN": SmoteFamily(ADASYN),
    "GICaPS": GICaPS(),
    "SMOTEENN": SmoteFamily(SMOTE, clean=True),
}
# Simplest first, which is the order of preference among methods that score alike.
METHODS = (BY_COST, BASELINE, AS_GIVEN, TUNED, WEIGHTS, *SAMPLERS, BAGGING)
REMEDIES = (
    BASELINE,
    WEIGHTS,
    TUNED,
    *(name for name in SAMPLERS if name != "SMOTEENN"),
)


def check_method(method: Any, miss_cost: float | None) -> None:
    """Refuse what is neither a method's name nor a sampler."""
    if not isinstance(method, str):
        if isinstance(method, type) or not hasattr(method, "fit_resample"):
            raise TypeError(f"{method!r} must be a sampler, such as SMOTE().")
    elif method not in METHODS:
        names = [name for name in METHODS if name != AS_GIVEN]
        raise ValueError(f"No such method: {method!r}. Choose from {names}.")
    elif method == BY_COST and miss_cost is None:
        raise ValueError(f"{BY_COST!r} needs miss_cost: what does a miss cost?")


def how_it_learns(method: Any) -> Any:
    """Methods that only move the threshold learn as the baseline does."""
    return BASELINE if method in (AS_GIVEN, TUNED, BY_COST) else method


def sampler_of(method: Any, seed: int) -> Any:
    """A fresh, seeded sampler, or None if the method has none."""
    sampler = SAMPLERS.get(method) if isinstance(method, str) else method
    return None if sampler is None else seeded(sampler, seed)
