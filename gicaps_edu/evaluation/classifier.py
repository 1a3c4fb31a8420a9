"""One model for a raw table: preparation, method, model and threshold."""

import warnings
from dataclasses import replace
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array, column_or_1d
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from gicaps_edu._intake.frames import as_frame
from gicaps_edu._intake.seen import Seen
from gicaps_edu._intake.wording import counted
from gicaps_edu._types import Floats, Indices, Seed, generator
from gicaps_edu.evaluation import goals, models
from gicaps_edu.evaluation.goals import Goal
from gicaps_edu.evaluation.learner import (
    BASELINE,
    BY_COST,
    TUNED,
    check_method,
    how_it_learns,
    model_has,
)
from gicaps_edu.evaluation.study import (
    Study,
    count_synthetic,
    hashes,
    new_study,
    with_positive,
)
from gicaps_edu.evaluation.training import Training


def _gives_probabilities(self: "RemedyClassifier") -> bool:
    if hasattr(self, "learner_"):
        return bool(self.recalibration_) or hasattr(self.learner_, "predict_proba")
    return model_has("predict_proba")(self) or self._calibrates()


def _gives_only_scores(self: "RemedyClassifier") -> bool:
    return not _gives_probabilities(self) and model_has("decision_function")(self)


class RemedyClassifier(ClassifierMixin, BaseEstimator):
    """A classifier for a raw table: preparation, resampling, model and threshold.

    `compare` scores this class. The table may hold text, dates and missing values. Give
    at most one goal (`miss_cost`, `min_recall` or `capacity`) to set the threshold.

    Parameters
    ----------
    model
        A scikit-learn classifier or Pipeline; logistic regression by default.
    method
        The name of one of `compare`'s methods, or an imbalanced-learn sampler.
    miss_cost
        How many false positives cost as much as one false negative. A row is flagged
        above a calibrated probability of 1 / (1 + miss_cost).
    recalibrate
        Whether to calibrate the probabilities, on real rows that the model did not
        learn from. "auto" does so if there is a goal, or if resampling or weights
        change the class balance. False leaves such a method's probabilities inflated,
        so `miss_cost` does not move its threshold either.
    positive
        The class to find; by default, the rarer of two.
    random_state
        Seeds the inner folds, and any model or sampler that has no seed of its own.
    min_recall
        The share of positive rows to find in new data, with 90% confidence.
    capacity
        The share of rows to flag, among rows like the training rows.

    Attributes
    ----------
    classes_ : array
        The labels, in the order of `predict_proba`'s columns.
    positive_
        The class to find, or None if there are more than two and none was named.
    threshold_ : float, array or None
        A row is classified as positive above this probability. None leaves that to the
        model. With no positive class, "Tuned threshold" has one for each class.
    schema_ : Schema
        How each column is read, in the training rows and in all new rows.
    feature_names_out_ : array
        The columns that `model_` sees, in order.
    model_
        The fitted model, or a Pipeline's last step.
    notes_ : list of str
        What had to be adapted.
    """

    _breaks_ties = False  # until it is fitted to a recall or a capacity

    def __init__(
        self,
        model: Any = None,
        *,
        method: Any = BASELINE,
        miss_cost: float | None = None,
        recalibrate: bool | str = "auto",
        positive: Any = None,
        random_state: Seed = 0,
        min_recall: float | None = None,
        capacity: float | None = None,
    ) -> None:
        self.model = model
        self.method = method
        self.miss_cost = miss_cost
        self.recalibrate = recalibrate
        self.positive = positive
        self.random_state = random_state
        self.min_recall = min_recall
        self.capacity = capacity

    def fit(self, X: Any, y: Any, groups: Any = None, order: Any = None) -> Self:
        """Learn from all rows. Inner folds follow `groups` and `order`."""
        self.check_settings()
        model = models.checked(self.model)
        study = self._study(model, X, y, groups, order)
        for note in study.cautions():
            warnings.warn(note, stacklevel=2)
        self._learn(Training(study, model, seed_of(self.random_state)))
        if self.min_recall and self.threshold_ == -np.inf:
            warnings.warn("To reach min_recall, every row is flagged.", stacklevel=2)
        self.schema_ = study.schema_for(model)
        self.seen_ = Seen(study.X, self.schema_)
        self.fingerprints_ = study.fingerprints()
        self.n_features_in_ = study.X.shape[1]
        self.__dict__.pop("feature_names_in_", None)  # left by an earlier fit
        if all(isinstance(name, str) for name in study.X):
            self.feature_names_in_ = np.array(study.X.columns, dtype=object)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Each row's predicted class."""
        features = self._features(X)
        if self.positive is not None and self.positive_ is None:
            raise ValueError(
                f"positive={self.positive!r} is not among the classes "
                f"{self.classes_.tolist()}, so only predict_proba works. If a wrapper "
                "has renumbered the labels, give the class's number."
            )
        return self.classes_[self.predict_with_scores(features, {})[0]]

    @available_if(_gives_probabilities)
    def predict_proba(self, X: Any) -> Floats:
        """Each row's probability of each class, in the order of `classes_`."""
        features = self._features(X)
        return self._final(self.learner_.scores(self.learner_.rows(features)), features)

    @available_if(_gives_only_scores)
    def decision_function(self, X: Any) -> Floats:
        """The scores of a model that gives no probabilities."""
        features = self._features(X)
        return self.learner_.decision_function(features)

    def predict_with_scores(self, X: pd.DataFrame, cache: dict) -> tuple[Indices, Any]:
        """Positions in `classes_`, and scores, for rows that the schema has read.

        `cache` keeps what a learner said of X, for the methods that share it.
        """
        learner = self.learner_
        if learner not in cache:
            rows = learner.rows(X)
            cache[learner] = rows, learner.scores(rows)
        rows, scores = cache[learner]
        scores = self._final(scores, X)
        if self.threshold_ is None and self.recalibrate in ("auto", False):
            return learner.positions(rows), scores
        return self._positions(scores), scores

    @property
    def goal(self) -> Goal:
        """The goal that sets the threshold. It is false if there is none."""
        return Goal(self.miss_cost, self.min_recall, self.capacity)

    @property
    def model_(self) -> Any:
        """The fitted model, or a Pipeline's last step."""
        return self.learner_.model_

    @property
    def feature_names_out_(self) -> np.ndarray | None:
        """The columns that `model_` sees, in order."""
        given = getattr(self, "feature_names_in_", None)
        numbered = [f"x{j}" for j in range(self.n_features_in_)]
        names = self.learner_.names(numbered if given is None else list(given))
        return None if names is None else np.array(names, dtype=object)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.classifier_tags.multi_class = (
            self.positive is not None or not self._has_goal()
        )
        return tags

    def check_settings(self) -> None:
        """Refuse a goal, a method or a calibration that cannot be used."""
        check_method(self.method, self.goal)
        is_bool = isinstance(self.recalibrate, bool | np.bool_)
        if not is_bool and self.recalibrate != "auto":
            raise TypeError(
                f'recalibrate must be "auto", True or False, not {self.recalibrate!r}.'
            )

    def _study(self, model: Any, X: Any, y: Any, groups: Any, order: Any) -> Study:
        """Read the training rows, and choose the class to find."""
        if y is None:
            raise ValueError("fit requires y to be passed, but the target y is None.")
        if np.asarray(y).shape[1:] == (1,):
            column_or_1d(y, warn=True)  # as every scikit-learn classifier warns
        X = _checked(models.as_input(model, X))
        study = new_study(X, y, model, [self.method], groups, order)
        if n := count_synthetic(as_frame(X)):
            marked = f"X holds {counted(n, 'synthetic sample')}"
            if self.goal or self.method == TUNED or self._calibrates():
                raise ValueError(
                    f"{marked}, and a threshold or calibration needs real rows. Fit to "
                    "the table from before resampling, with the sampler as method=."
                )
            note = f"{marked}, which inflate the probabilities."
            study = replace(study, notes=(*study.notes, note))
        if _renumbered(study.labels, self.positive):
            return study
        return with_positive(study, self.positive, self.goal)

    def _changes_balance(self) -> bool:
        own = self.model is not None and models.own_remedies(self.model)
        return how_it_learns(self.method) != BASELINE or bool(own)

    def _calibrates(self) -> bool:
        if self.recalibrate != "auto":
            return bool(self.recalibrate)
        if not model_has("predict_proba")(self):
            return self.miss_cost is not None  # the other goals need only a ranking
        return self._has_goal() or self._changes_balance()

    def _has_goal(self) -> bool:
        """As bool(self.goal), but no error before `fit` if the goal is impossible."""
        return (self.miss_cost, self.min_recall, self.capacity) != (None, None, None)

    def _learn(self, training: Training) -> Self:
        """Fit the model, then its calibration, then the threshold."""
        study = training.study
        classes, first = np.unique(study.y, return_index=True)
        self.classes_, self.positive_, self.position_ = study.labels[first], None, None
        if study.positive is not None:
            self.positive_ = study.positive_label
            self.position_ = int(np.searchsorted(classes, study.positive))
        self.learner_ = training.learner(self.method)
        self.notes_ = list(dict.fromkeys(filter(None, self.learner_.notes_)))
        self.recalibration_ = None
        if self._calibrates():
            self.recalibration_, note = training.calibration(self.method)
            self.notes_ += [note] if note else []
        self._breaks_ties = bool(self.goal.beside) and self.position_ is not None
        self.threshold_ = self._threshold(training)
        return self

    def _threshold(self, training: Training) -> Any:
        """By formula for a cost, and otherwise from held-out rows."""
        lines, goal, position = self.recalibration_, self.goal, self.position_
        if goal.beside and position is not None:
            return training.goal_threshold(self.method, goal, position, lines)
        if self.method == TUNED:
            return training.tuned(goal, position, bool(lines))
        if goal.miss_cost is None or position is None:
            return None
        if not lines and self._changes_balance() and self.method != BY_COST:
            return None  # the formula does not suit inflated probabilities
        if not _gives_probabilities(self):
            raise TypeError(
                "miss_cost needs probabilities, and the model has no predict_proba. "
                "recalibrate=True makes them from its scores."
            )
        return 1 / (1 + goal.miss_cost)

    def _final(self, scores: Any, features: pd.DataFrame) -> Any:
        """The learner's scores, as the threshold meets them."""
        scores = goals.calibrated(scores, self.recalibration_)
        if self._breaks_ties:
            scores, c = scores.astype(float), self.position_
            scores[:, c] = goals.untied(scores[:, c], hashes(features))
        return scores

    def _positions(self, scores: Floats) -> Indices:
        if self.threshold_ is None:
            return scores.argmax(axis=1)
        if self.position_ is None:  # the class that clears its own threshold by most
            return (scores - self.threshold_).argmax(axis=1)
        is_positive = np.arange(scores.shape[1]) == self.position_
        best_other = np.where(is_positive, -np.inf, scores).argmax(axis=1)
        flagged = scores[:, self.position_] > self.threshold_
        return np.where(flagged, self.position_, best_other)

    def _features(self, X: Any) -> pd.DataFrame:
        """New rows, read as the training rows were."""
        check_is_fitted(self, "schema_")
        features = self.schema_.apply(_checked(models.as_input(self.learner_.model, X)))
        if self.seen_ is not None:
            self.seen_.warn_of_changes(features)
        return features


def seed_of(random_state: Seed) -> int:
    """A whole number that seeds every part of one model."""
    if isinstance(random_state, Integral):
        return int(random_state)
    return int(generator(random_state).integers(2**30))


def _renumbered(labels: np.ndarray, positive: Any) -> bool:
    """`cross_val_predict` swaps the labels for 0, 1, … to get probabilities."""
    if positive is None or labels.dtype.kind != "i":
        return False
    classes = np.unique(labels).tolist()
    return positive not in classes and classes == list(range(len(classes)))


def _checked(X: Any) -> Any:
    """Give scikit-learn's own messages for an array that is no table."""
    if isinstance(X, np.ndarray) and X.ndim < 3 and not X.dtype.names:
        check_array(X, dtype=None, ensure_all_finite=False)
    return X
