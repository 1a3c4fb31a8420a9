"""What a model learns from two features, with each method."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from imblearn.over_sampling import SMOTE, RandomOverSampler
from numpy.typing import ArrayLike
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu._seeding import seeded
from gicaps_edu._types import Floats, Indices, Mask, Points
from gicaps_edu.experiments.shapes import density_ratio, draw_shape
from gicaps_edu.sampling import GICaPS

__all__ = ["learn"]

MODELS = {
    "Logistic regression": LogisticRegression(solver="newton-cholesky"),
    "k-NN": KNeighborsClassifier(5),
    "Forest": RandomForestClassifier(20),  # few trees, so that a lesson is quick
}
SAMPLERS = {
    "Copies": RandomOverSampler(),
    "SMOTE": SMOTE(),
    "GICaPS": GICaPS(standardize=False),  # the two features share a unit
}
PLAIN = "No remedy"
REMEDIES = (PLAIN, "Weights", *SAMPLERS)
GRID_SIDE, N_TEST = 101, 1200  # points along a picture's side; test points of a class
TEST_SEEDS = 10**6  # far from the seed of any training set


@dataclass(frozen=True)
class Learnt:
    """A fitted model, the real points X and y, and the rows that it learnt from."""

    model: Any
    X: Points
    y: Indices
    X_fitted: Points
    y_fitted: Indices
    shape: str | None
    threshold: float
    vote: float = 1  # how many votes a minority neighbour has

    def risk(self, points: ArrayLike) -> Floats:
        """The predicted probability that each point belongs to the minority."""
        # A cleaning sampler may have left only one of the classes 0 and 1.
        p = self.model.predict_proba(points) @ self.model.classes_
        return self.vote * p / (self.vote * p + (1 - p))

    def calls(self, points: ArrayLike) -> Mask:
        """Which points the model classifies as minority."""
        return self.risk(points) > self.threshold

    @property
    def new(self) -> Points:
        """The synthetic samples. A copy is not one."""
        return self.X_fitted[~_among(self.X_fitted, self.X)]

    @property
    def dropped(self) -> Mask:
        """Which real points the model never saw."""
        return ~_among(self.X, self.X_fitted)

    def regions(self, limits: tuple[float, float]) -> tuple[Floats, Floats, Any]:
        """A square grid's ticks, the probability on it, and any known density ratio."""
        ticks = np.linspace(*limits, GRID_SIDE)
        grid = np.stack(np.meshgrid(ticks, ticks), axis=-1)
        p = self.risk(grid.reshape(-1, 2)).reshape(GRID_SIDE, GRID_SIDE)
        return ticks, p, density_ratio(self.shape, grid) if self.shape else None

    def rates(self) -> tuple[float, float]:
        """The recall and the false positive rate, on a test set of the shape."""
        X, y = fresh_points(str(self.shape))
        flagged = self.calls(X)
        return flagged[y == 1].mean(), flagged[y == 0].mean()


def _among(points: Points, others: Points) -> Mask:
    return np.isin(points @ [1, 1j], others @ [1, 1j])


def fresh_points(shape: str, seed: int = 0) -> tuple[Points, Indices]:
    """A test set, with many points of each class."""
    return draw_shape(shape, TEST_SEEDS + seed, N_TEST, N_TEST)


def _look_up(choice: Any, known: dict[str, Any], names: Any, seed: int) -> Any:
    if isinstance(choice, str) and choice not in known:
        raise ValueError(f"Choose one of {', '.join(names)}; not {choice!r}.")
    return seeded(known[choice] if isinstance(choice, str) else choice, seed)


def learn(
    points: str | tuple[ArrayLike, ArrayLike],
    model: Any = "k-NN",
    remedy: Any = PLAIN,
    *,
    threshold: float = 0.5,
    seed: int = 0,
) -> Learnt:
    """Fit a model to a simulated shape, or to (X, y) with class 1 as the minority.

    `model` is "Logistic regression", "k-NN", "Forest" or any classifier. `remedy` is
    any sampler, or one of "Weights" (class weights), "Copies" (random oversampling),
    "SMOTE" and "GICaPS". By default nothing is resampled.
    """
    shape = points if isinstance(points, str) else None
    X, y = draw_shape(points, seed) if isinstance(points, str) else points
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    if X.shape[1:] != (2,) or set(y.tolist()) != {0, 1}:
        raise ValueError("X needs two features, and y the two classes 0 and 1.")
    y, model = y.astype(np.intp), _look_up(model, MODELS, MODELS, seed)
    X_fitted, y_fitted, vote = X, y, 1.0
    if remedy == "Weights" and isinstance(model, KNeighborsClassifier):
        vote = np.sum(y == 0) / np.sum(y == 1)  # it has no class_weight of its own
    elif remedy == "Weights":
        model.set_params(class_weight="balanced")
    elif remedy != PLAIN:
        sampler = _look_up(remedy, SAMPLERS, REMEDIES, seed)
        X_fitted, y_fitted = sampler.fit_resample(X, y)
    model.fit(X_fitted, y_fitted)
    return Learnt(model, X, y, X_fitted, y_fitted, shape, threshold, vote)
