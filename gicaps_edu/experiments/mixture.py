"""The paper's kind of classifier: a Gaussian mixture for each class."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.mixture import GaussianMixture

__all__ = ["MixtureClassifier"]


class MixtureClassifier(ClassifierMixin, BaseEstimator):
    """Choose the class with the largest share of the rows × density at the point.

    `blur` is added to every variance, so that a class with fewer rows than features
    still has a density. It suits standardised features.
    """

    def __init__(self, n_components: int = 2, blur: float = 0.1) -> None:
        self.n_components = n_components
        self.blur = blur

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn each class's mixture, and its share of the rows."""
        X, y = np.asarray(X, dtype=float), np.asarray(y)
        self.classes_, sizes = np.unique(y, return_counts=True)
        self.shares_ = sizes / sizes.sum()
        self.mixtures_ = [self._mixture().fit(X[y == c]) for c in self.classes_]
        return self

    def predict(self, X: ArrayLike) -> NDArray:
        """The most likely class of each row."""
        log_densities = [m.score_samples(np.asarray(X)) for m in self.mixtures_]
        scores = np.transpose(log_densities) + np.log(self.shares_)
        return self.classes_[scores.argmax(axis=1)]

    def _mixture(self) -> Any:
        return GaussianMixture(self.n_components, reg_covar=self.blur, random_state=0)
