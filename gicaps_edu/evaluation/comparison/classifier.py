"""One model for a raw table: preparation, remedy, model and threshold."""

import warnings
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array, column_or_1d
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from gicaps_edu._intake.frames import as_frame
from gicaps_edu._intake.ticks import as_flags, marks_of
from gicaps_edu._intake.wording import listing, quote
from gicaps_edu._types import Floats, Indices, Seed, generator
from gicaps_edu.evaluation.comparison import calls, models
from gicaps_edu.evaluation.comparison.learner import model_has
from gicaps_edu.evaluation.comparison.remedies import (
    BASELINE,
    BY_COST,
    TUNED,
    check_method,
)
from gicaps_edu.evaluation.comparison.training import Training
from gicaps_edu.evaluation.study import (
    new_study,
    with_positive,
)


def _gives_risks(self: "RemedyClassifier") -> bool:
    return bool(self.recalibrate) or model_has("predict_proba")(self)


def _gives_only_scores(self: "RemedyClassifier") -> bool:
    return not _gives_risks(self) and model_has("decision_function")(self)


# Saved models hold this class, so its module and its attributes must stay.
class RemedyClassifier(ClassifierMixin, BaseEstimator):
    """A classifier for a raw table, with a remedy for imbalance. `compare` scores it.

    The table may hold text, dates and gaps. New rows may have unseen categories,
    further columns, or their columns in another order.

    Parameters
    ----------
    model
        A scikit-learn classifier or Pipeline; logistic regression by default.
    method
        The name of one of `compare`'s methods, or an imbalanced-learn sampler.
    miss_cost
        How many false alarms cost as much as one miss. "Threshold by cost" then calls
        a row above a risk of 1 / (1 + miss_cost), and "Tuned threshold" seeks the
        lowest cost. Other methods call rows as they usually do.
    recalibrate
        Mend the risks, on real rows that the model did not learn from. With
        `miss_cost`, every method then calls at 1 / (1 + miss_cost).
    positive
        The class to find; by default, the rarer of two.
    random_state
        Seeds the inner folds, and any model or sampler that has no seed of its own.

    Attributes
    ----------
    classes_ : array
        The labels, in the order of `predict_proba`'s columns.
    positive_
        The class to find, or None if there are more than two and none was named.
    threshold_ : float, array or None
        A row is called positive above this risk. None leaves the calls to the model.
        With no positive class, "Tuned threshold" has one for each class.
    model_
        The fitted model, or a Pipeline's last step.
    notes_ : list of str
        What had to be adapted.
    """

    def __init__(
        self,
        model: Any = None,
        *,
        method: Any = BASELINE,
        miss_cost: float | None = None,
        recalibrate: bool = False,
        positive: Any = None,
        random_state: Seed = 0,
    ) -> None:
        self.model = model
        self.method = method
        self.miss_cost = miss_cost
        self.recalibrate = recalibrate
        self.positive = positive
        self.random_state = random_state

    def fit(self, X: Any, y: Any, groups: Any = None, order: Any = None) -> Self:
        """Learn from all rows. Inner folds follow `groups` and `order`."""
        self._check_settings()
        if y is None:
            raise ValueError("fit requires y to be passed, but the target y is None.")
        if np.asarray(y).shape[1:] == (1,):
            column_or_1d(y, warn=True)  # as every scikit-learn classifier warns
        seed = seed_of(self.random_state)
        study = new_study(_checked(X), y, groups, order)
        for note in study.cautions():
            warnings.warn(note, stacklevel=2)
        if not _renumbered(study.labels, self.positive):
            study = with_positive(study, self.positive, self.miss_cost)
        self._learn(Training(study, models.checked(self.model), seed))
        self.n_features_in_ = study.X.shape[1]
        self.columns_, self.given_columns_ = study.X.columns, as_frame(X).columns
        self.marks_ = marks_of(X)
        self.__dict__.pop("feature_names_in_", None)  # left by an earlier fit
        if all(isinstance(name, str) for name in self.columns_):
            self.feature_names_in_ = np.array(self.columns_, dtype=object)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The class that each row is called."""
        rows = self._rows(X)
        if self.positive is not None and self.positive_ is None:
            raise ValueError(
                f"positive={self.positive!r} is not among the classes "
                f"{self.classes_.tolist()}, so there are risks but no calls. If a "
                "wrapper has renumbered the labels, give the class's number."
            )
        if self._keeps_models_calls():
            return self.classes_[self.learner_.calls(rows)]
        return self.classes_[self._calls(self._mended(self.learner_.scores(rows)))]

    @available_if(_gives_risks)
    def predict_proba(self, X: Any) -> Floats:
        """Each row's risk of each class, in the order of `classes_`."""
        rows = self._rows(X)
        return self._mended(self.learner_.scores(rows))

    @available_if(_gives_only_scores)
    def decision_function(self, X: Any) -> Floats:
        """The scores of a model that gives no risks."""
        rows = self._rows(X)
        return self.model_.decision_function(rows)

    @property
    def model_(self) -> Any:
        """The fitted model, or a Pipeline's last step."""
        return self.learner_.model_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.classifier_tags.multi_class = (
            self.miss_cost is None or self.positive is not None
        )
        return tags

    def _check_settings(self) -> None:
        calls.check_miss_cost(self.miss_cost)
        check_method(self.method, self.miss_cost)
        if not isinstance(self.recalibrate, bool | np.bool_):
            raise TypeError(
                f"recalibrate must be True or False, not {self.recalibrate!r}."
            )

    def _learn(self, training: Training) -> Self:
        """Fit, on rows that other methods may share."""
        study, cost = training.study, self.miss_cost
        classes, first = np.unique(study.y, return_index=True)
        self.classes_, self.positive_, self.position_ = study.labels[first], None, None
        if study.positive is not None:
            self.positive_ = study.positive_label
            self.position_ = int(np.searchsorted(classes, study.positive))
        self.learner_ = training.learner(self.method)
        self.notes_ = [note for note in self.learner_.notes_ if note]
        self.notes_ += training.folds_beyond_reach(self.method)

        has_risks = hasattr(self.learner_, "predict_proba")
        needs_scores = self.recalibrate or self.method in (TUNED, BY_COST)
        if needs_scores and not (
            has_risks or hasattr(self.learner_, "decision_function")
        ):
            raise TypeError(
                "A threshold or recalibration needs predict_proba or decision_function."
            )
        self.recalibration_ = None
        if self.recalibrate:
            truth, scores = training.unseen(self.method)
            self.recalibration_ = calls.learn_recalibration(truth, scores, has_risks)

        self.threshold_: Any = None
        if cost is not None and (self.recalibrate or self.method == BY_COST):
            if not _gives_risks(self):
                raise TypeError(
                    f"{BY_COST!r} needs risks, and the model has no predict_proba. "
                    "recalibrate=True makes risks of its scores."
                )
            self.threshold_ = 1 / (1 + cost)
        elif self.method == TUNED:
            truth, scores = training.unseen(self.method)
            pairs = list(zip(truth.T, self._mended(scores).T, strict=True))
            if self.position_ is None:
                self.threshold_ = np.array([calls.best_threshold(*p) for p in pairs])
            elif cost is None:
                self.threshold_ = calls.best_threshold(*pairs[self.position_])
            else:
                self.threshold_ = calls.cheapest_threshold(*pairs[self.position_], cost)
        return self

    def _keeps_models_calls(self) -> bool:
        return self.threshold_ is None and self.recalibration_ is None

    def _mended(self, scores: Any) -> Any:
        if self.recalibration_ is None:
            return scores
        return calls.recalibrated(scores, self.recalibration_)

    def _calls(self, scores: Floats) -> Indices:
        if self.threshold_ is None:
            return scores.argmax(axis=1)
        if self.position_ is None:  # the class that clears its own threshold by most
            return (scores - self.threshold_).argmax(axis=1)
        is_positive = np.arange(scores.shape[1]) == self.position_
        best_other = np.where(is_positive, -np.inf, scores).argmax(axis=1)
        called = scores[:, self.position_] > self.threshold_
        return np.where(called, self.position_, best_other)

    def _rows(self, X: Any) -> Any:
        """New rows for the model. Columns are found by name, if they have names."""
        check_is_fitted(self, "columns_")
        table, columns = as_frame(_checked(X)), self.columns_
        if _has_names(table.columns) and _has_names(self.given_columns_):
            if missing := [name for name in columns if name not in table.columns]:
                raise ValueError(
                    f"X lacks columns that the model learnt from: "
                    f"{listing(map(quote, missing))}."
                )
        elif table.shape[1] == len(columns):
            table = table.set_axis(columns, axis=1)
        elif table.shape[1] == len(self.given_columns_):
            table = table.set_axis(self.given_columns_, axis=1)
        else:
            raise ValueError(
                f"X has {table.shape[1]} features, but RemedyClassifier is expecting "
                f"{len(columns)} features as input."
            )
        if not table.columns.equals(columns):
            table = table[list(columns)]
        if table.shape[1] != len(columns):
            raise ValueError("Two columns share a name, so they cannot be told apart.")
        return self.learner_.rows(as_flags(table, self.marks_))


def seed_of(random_state: Seed) -> int:
    """A whole number that seeds every part of one model."""
    if isinstance(random_state, Integral):
        return int(random_state)
    return int(generator(random_state).integers(2**30))


def _renumbered(labels: np.ndarray, positive: Any) -> bool:
    """`cross_val_predict` swaps the labels for 0, 1, … when it asks only for risks."""
    if positive is None or labels.dtype.kind != "i":
        return False
    classes = np.unique(labels).tolist()
    return positive not in classes and classes == list(range(len(classes)))


def _has_names(columns: pd.Index) -> bool:
    return not isinstance(columns, pd.RangeIndex)


def _checked(X: Any) -> Any:
    """Give scikit-learn's own messages for an array that is no table."""
    if isinstance(X, np.ndarray) and X.ndim < 3 and not X.dtype.names:
        check_array(X, dtype=None, ensure_all_finite=False)
    return X
