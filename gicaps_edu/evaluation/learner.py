"""The methods for imbalance, and a model that learns after one of them."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from imblearn.ensemble import BalancedBaggingClassifier
from imblearn.over_sampling import ADASYN, SMOTE, BorderlineSMOTE, RandomOverSampler
from imblearn.under_sampling import EditedNearestNeighbours, RandomUnderSampler
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.pipeline import Pipeline
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import has_fit_parameter

from gicaps_edu._seeding import seeded
from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.evaluation import models
from gicaps_edu.evaluation.goals import PLAIN_METHODS, Goal
from gicaps_edu.evaluation.preparation import (
    KnownColumns,
    Names,
    OwnColumns,
    Preparation,
    Prepared,
    prepare,
)
from gicaps_edu.sampling import GICaPS
from gicaps_edu.sampling.base import TableSampler
from gicaps_edu.sampling.resampling import resample

BASELINE = "No resampling"
AS_GIVEN = "Model as given"  # the baseline's name if the model has a remedy of its own
WEIGHTS, BAGGING = "Class weights", "Balanced bagging"
TUNED, BY_COST = "Tuned threshold", PLAIN_METHODS["miss_cost"]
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
    "GICaPS": GICaPS(standardize=False),  # it is given standardised rows
    "SMOTEENN": SmoteFamily(SMOTE, clean=True),
}
# Simplest first, which is the order of preference among methods that score alike.
METHODS = (
    *PLAIN_METHODS.values(),
    BASELINE,
    AS_GIVEN,
    TUNED,
    WEIGHTS,
    *SAMPLERS,
    BAGGING,
)
REMEDIES = (
    BASELINE,
    WEIGHTS,
    TUNED,
    *(name for name in SAMPLERS if name != "SMOTEENN"),
)


def check_method(method: Any, goal: Goal) -> None:
    """Refuse what is neither a method's name nor a sampler."""
    if not isinstance(method, str):
        if isinstance(method, type) or not hasattr(method, "fit_resample"):
            raise TypeError(f"{method!r} must be a sampler, such as SMOTE().")
    elif method not in METHODS:
        names = [name for name in METHODS if name != AS_GIVEN]
        raise ValueError(f"No such method: {method!r}. Choose from {names}.")
    for name, plain in PLAIN_METHODS.items():
        if method == plain and goal.name != name:
            raise ValueError(f"{plain!r} needs {name}.")


def how_it_learns(method: Any) -> Any:
    """Methods that only move the threshold learn as the baseline does."""
    return BASELINE if method in (AS_GIVEN, TUNED, *PLAIN_METHODS.values()) else method


def sampler_of(method: Any, seed: int) -> Any:
    """A fresh, seeded sampler, or None if the method has none."""
    sampler = SAMPLERS.get(method) if isinstance(method, str) else method
    return None if sampler is None else seeded(sampler, seed)


def resamples(method: Any) -> bool:
    """Is this method a sampler, by name or by itself?"""
    return not isinstance(method, str) or method in SAMPLERS


def model_has(name: str) -> Callable[[Any], bool]:
    """For `available_if`: a method exists only if the user's model has it."""
    return lambda self: self.model is None or models.offers(self.model, name)


class Learner(ClassifierMixin, BaseEstimator):
    """A model that learns after a method, from a table of features.

    New rows go through `steps_`, one after the other, and then to `model_`.
    """

    def __init__(
        self, model: Any, method: Any = BASELINE, scale: bool = True, seed: int = 0
    ) -> None:
        self.model, self.method, self.scale, self.seed = model, method, scale, seed

    def fit(
        self,
        X: pd.DataFrame,
        y: np.ndarray,
        prepared: Prepared | None = None,
        folds: models.Folds | None = None,
    ) -> Self:
        """Learn. Methods may share `prepared`, and `folds` keep rows together."""
        self.classes_, self.notes_, self.steps_ = np.unique(y), [], []  # type: ignore[var-annotated]
        self.vote_weights_: Floats | None = None
        self.coded_ = self.dropped_rows_ = False
        whole = seeded(self.model, self.seed)
        steps, model = models.split(whole)
        if models.is_fitted(whole):
            self._adopt(whole, X, y)
        elif self._goes_inside(model, X, y):
            self._add(prepared := prepared or prepare(whole, X, y, self.scale))
            self._fit_wrapper(model, prepared.table, y, folds, self.scale and not steps)
        else:
            self._fit_plain(whole, X, y, prepared, folds)
        self.notes_ += models.unreachable_folds(
            whole, self.method == BAGGING, resamples(self.method), folds is not None
        )
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        """The model's own predicted labels."""
        return self.classes_[self.positions(self.rows(X))]

    @available_if(model_has("predict_proba"))
    def predict_proba(self, X: pd.DataFrame) -> Floats:
        """The model's own probabilities."""
        return self.scores(self.rows(X))

    @available_if(model_has("decision_function"))
    def decision_function(self, X: pd.DataFrame) -> Floats:
        """The model's own scores."""
        return self.model_.decision_function(self.rows(X))

    def rows(self, X: Any) -> Any:
        """New rows, in the form that the model learnt from."""
        for step in self.steps_:
            X = step.transform(X)
        return X

    def names(self, features: Names) -> Names:
        """The names of the columns of `rows`."""
        for step in self.steps_:
            features = step.names(features)
        return features

    def positions(self, rows: Any) -> Indices:
        """For each of `rows`, the position of the class that the model predicts."""
        if self.vote_weights_ is not None:
            return self.scores(rows).argmax(axis=1)
        labels = np.ravel(self.model_.predict(rows))
        return labels if self.coded_ else np.searchsorted(self.classes_, labels)

    def scores(self, rows: Any) -> Any:
        """For each class, its probability, or else a decision score, or else None."""
        if hasattr(self, "predict_proba"):
            p = np.asarray(self.model_.predict_proba(rows), dtype=float)
            if self.vote_weights_ is None:
                return p
            votes = p * self.vote_weights_  # for k-NN this is exactly a weighted vote
            return votes / votes.sum(axis=1, keepdims=True)
        if not hasattr(self, "decision_function"):
            return None
        scores = self.model_.decision_function(rows)
        return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores

    def _adopt(self, model: Any, X: pd.DataFrame, y: np.ndarray) -> None:
        """A frozen model knows its own columns, so it gets them as they are."""
        if self.method != BASELINE:
            raise ValueError(
                "A FrozenEstimator cannot learn from resampled or weighted rows. Leave "
                "method out, or pass the model without FrozenEstimator."
            )
        if names := models.known_columns(model):
            self.steps_.append(KnownColumns(names))
        self.model_ = model.fit(self.rows(X), y)
        if (known := self.model_.classes_.tolist()) != self.classes_.tolist():
            raise ValueError(
                f"The fitted model knows the classes {known}, and y has "
                f"{self.classes_.tolist()}."
            )

    def _goes_inside(self, model: Any, X: pd.DataFrame, y: np.ndarray) -> bool:
        """Is this a wrapper that would go wrong on prepared or resampled rows?"""
        if not models.is_wrapper(model):
            return False
        return (
            self.method != BASELINE
            or models.needs_coded_labels(model, y)
            or any(
                isinstance(one, Pipeline) or models.reads_columns(one, X)
                for one in models.parts(model)
            )
        )

    def _fit_wrapper(
        self, wrapper: Any, X: pd.DataFrame, y: np.ndarray, folds: Any, scale: bool
    ) -> None:
        """Put a Learner round each classifier inside, so only real rows validate."""
        wrap = partial(Learner, method=self.method, scale=scale, seed=self.seed)
        wrapper = models.wrapped(wrapper, wrap)
        models.set_folds(wrapper, folds, y, None)
        self.model_ = wrapper.fit(X, y)
        members = models.fitted_members(self.model_)
        self.notes_ += dict.fromkeys(note for one in members for note in one.notes_)
        self.dropped_rows_ = any(one.dropped_rows_ for one in members)

    def _fit_plain(
        self, whole: Any, X: pd.DataFrame, y: np.ndarray, prepared: Any, folds: Any
    ) -> None:
        """Set any validation rows aside, prepare and resample the rest, and fit."""
        model, validation = models.split(whole)[1], None
        if self.method != BAGGING and (resamples(self.method) or folds):
            validation = models.take_over_early_stopping(model, y, folds, self.seed)
        if validation:
            train, test = validation
            X, y, validation = X.iloc[train], y[train], (X.iloc[test], y[test])
            prepared = prepared and prepared.take(train)

        rows, labels, origins = self._training_rows(whole, X, y, prepared)
        before, after = (np.unique(one, return_counts=True)[1] for one in (y, labels))
        if len(after) < len(before):
            raise ValueError("Resampling removed a whole class from the training rows.")
        self.dropped_rows_ = self.method == BAGGING or bool(np.any(after < before))
        if self.method != BAGGING:
            models.set_folds(model, folds, y, origins)
        if models.needs_coded_labels(model, labels):
            self.coded_, labels = True, np.searchsorted(self.classes_, labels)

        self.model_, options = self._balanced(model, labels)
        if validation:
            X_valid, y_valid = validation
            models.fit_until_no_gain(model, rows, labels, self.rows(X_valid), y_valid)
        else:
            self.model_.fit(rows, labels, **options)

    def _training_rows(
        self, whole: Any, X: pd.DataFrame, y: np.ndarray, prepared: Prepared | None
    ) -> tuple[Any, np.ndarray, Indices | None]:
        """Fit `steps_`. Gives the model's rows, their labels and, if known, origins."""
        steps, model = models.split(whole)
        sampler, origins = sampler_of(self.method, self.seed), None
        if comes_first := models.names_columns(sampler):  # before any preparation
            X, y, origins = self._resample_table(sampler, Preparation(X), X, y, True)
        if comes_first or prepared is None:
            prepared = prepare(whole, X, y, self.scale)
        self._add(prepared)
        table, last = prepared.table, prepared.preparation

        own_columns = models.reads_columns(model, table)
        if own_columns and self.method == BAGGING:
            self.notes_.append("Bagging takes arrays, so text was one-hot encoded.")
            own_columns = False
        end = OwnColumns(last, models.needs_plain_names(model)) if own_columns else last
        # GICaPS keeps text out of its distances, and a model's own folds need origins.
        mixed = not all(kind.is_number for kind in last.kinds)
        traced = hasattr(model, "cv") or (mixed and isinstance(sampler, TableSampler))
        if comes_first or not sampler:
            rows = end.transform(table) if own_columns else prepared.rows
        elif own_columns or traced:
            scale = self.scale and not steps
            table, y, origins = self._resample_table(sampler, last, table, y, scale)
            rows = end.transform(table)
        else:
            rows, y = prepared.resampled(sampler, y)
            self.notes_.append(getattr(sampler, "note_", ""))
        self.steps_.append(end)
        return rows, y, origins

    def _resample_table(
        self, sampler: Any, learnt: Preparation, X: pd.DataFrame, y: Any, scale: bool
    ) -> tuple[pd.DataFrame, np.ndarray, Indices]:
        self.steps_.append(imputer := learnt.imputer(X))
        new = resample(sampler, imputer.transform(X), y, scale, kinds=learnt.kinds)
        self.notes_.append(getattr(new.sampler, "note_", ""))
        return new.X, np.asarray(new.y), new.origins

    def _add(self, prepared: Prepared) -> None:
        self.steps_ += prepared.steps
        self.notes_.append(prepared.note)

    def _balanced(self, model: Any, y: np.ndarray) -> tuple[Any, dict]:
        """The model with any bagging or class weights, and the options of its `fit`."""
        if self.method == BAGGING:
            # Each of ten models gets a bootstrap sample with classes of one size.
            bags = {"sampling_strategy": "all", "replacement": True, "bootstrap": False}
            return BalancedBaggingClassifier(model, random_state=self.seed, **bags), {}
        if self.method != WEIGHTS:
            return model, {}
        last = models.flatten(model)[-1]
        if "class_weight" in last.get_params():
            last.set_params(class_weight="balanced")
        elif has_fit_parameter(model, "sample_weight"):
            return model, {"sample_weight": compute_sample_weight("balanced", y)}
        elif hasattr(model, "predict_proba"):
            self.vote_weights_ = len(y) / np.unique(y, return_counts=True)[1]
            self.notes_.append(
                "The model takes no weights, so its probabilities were weighted."
            )
        else:
            raise TypeError("The model takes no weights, and has no predict_proba.")
        return model, {}
