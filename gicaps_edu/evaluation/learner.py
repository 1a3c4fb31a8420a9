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
from sklearn.utils.class_weight import compute_class_weight, compute_sample_weight
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import has_fit_parameter

from gicaps_edu._intake.columns import Kind, kind_of
from gicaps_edu._intake.gaps import fill, learn_fills
from gicaps_edu._intake.origins import find_origins
from gicaps_edu._types import Floats, Indices, Points
from gicaps_edu.evaluation import models
from gicaps_edu.evaluation.goals import PLAIN_METHODS, Goal
from gicaps_edu.evaluation.preparation import (
    Prepared,
    prepare,
    run_steps,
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
    return None if sampler is None else models.seeded(sampler, seed)


def model_has(name: str) -> Callable[[Any], bool]:
    """For `available_if`: a method exists only if the user's model has it."""
    return lambda self: self.model is None or models.offers(self.model, name)


class Learner(ClassifierMixin, BaseEstimator):
    """A model that learns from prepared rows, after a remedy. It takes a DataFrame.

    Saved models hold this class, so its module and its attributes must stay.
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
        """Learn. `prepared` spares preparing X again for each of several methods."""
        steps, model = models.split(models.seeded(self.model, self.seed))
        sampler = sampler_of(self.method, self.seed)
        self.classes_, self.notes_ = np.unique(y), []
        self.form_ = "numbers"  # or the user's "columns", or the raw "table"
        self.vote_weights_: Floats | None = None
        self.fills_: dict = {}  # for the user's table
        self.later_fills_: dict = {}  # for what the steps make of it
        inside = models.method_inside(
            model, self.method == WEIGHTS, self.method != BASELINE, X, y
        )
        real, origins = y, None
        if not inside and models.users_columns(sampler):
            self.fills_ = _number_fills(X)
            X, y, origins = self._resample_table(sampler, fill(X, self.fills_), y, True)
            sampler, prepared = None, None
        if prepared is None:
            prepared = prepare(steps, X, y, self.scale)
        self.steps_, self.preparation_ = prepared.steps, prepared.preparation
        self.notes_.append(prepared.note)
        scale = self.scale and not steps

        if inside:  # so that the wrapper's own folds test on real rows
            wrap = partial(Learner, method=self.method, scale=scale, seed=self.seed)
            model, self.form_, self.coded_ = models.wrapped(model, wrap), "table", False
            models.set_folds(model, folds, y, None)
            self.model_ = model.fit(prepared.table, y)
            inner = (
                n for one in models.fitted_members(self.model_) for n in one.notes_
            )
            self.notes_ += dict.fromkeys(inner)
            self.dropped_rows_ = any(
                one.dropped_rows_ for one in models.fitted_members(self.model_)
            )
            return self
        if models.categories(model, prepared.table):
            if self.method == BAGGING:
                self.notes_.append("Bagging takes arrays, so text was one-hot encoded.")
            else:
                self.form_ = "columns"
        if sampler is not None:
            rows, y, origins = self._resample(
                sampler, prepared, y, scale, hasattr(model, "cv")
            )
        else:
            rows = (
                prepared.rows
                if self.form_ == "numbers"
                else self._in_form(prepared.table)
            )
        if self.method != BAGGING:
            models.set_folds(model, folds, real, origins)
        self.dropped_rows_ = self.method == BAGGING or bool(
            np.any(_sizes(y) < _sizes(real))
        )
        self.coded_ = models.coded_labels(model, y)
        y = np.searchsorted(self.classes_, y) if self.coded_ else y
        self.model_ = self._fit_model(model, rows, y)
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        """The model's own calls."""
        return self.classes_[self.positions(self.rows(X))]

    @available_if(model_has("predict_proba"))
    def predict_proba(self, X: pd.DataFrame) -> Floats:
        """Each class's risk."""
        return self._risks(self.rows(X))

    @available_if(model_has("decision_function"))
    def decision_function(self, X: pd.DataFrame) -> Floats:
        """The model's own scores."""
        return self.model_.decision_function(self.rows(X))

    def rows(self, X: pd.DataFrame) -> Any:
        """New rows, in the form that the model learnt from."""
        table = run_steps(self.steps_, fill(X, self.fills_) if self.fills_ else X)
        fills = self.later_fills_
        return self._in_form(fill(table, fills) if fills else table)

    def positions(self, rows: Any) -> Indices:
        """For each of `rows`, the position of the class that the model calls."""
        if self.vote_weights_ is not None:
            return self._risks(rows).argmax(axis=1)
        calls = np.ravel(self.model_.predict(rows))
        return calls if self.coded_ else np.searchsorted(self.classes_, calls)

    def scores(self, rows: Any) -> Floats | None:
        """The best scores that the model can give, with a column for each class."""
        if hasattr(self, "predict_proba"):
            return self._risks(rows)
        if not hasattr(self, "decision_function"):
            return None
        scores = self.model_.decision_function(rows)
        return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores

    def _risks(self, rows: Any) -> Floats:
        risks = np.asarray(self.model_.predict_proba(rows), dtype=float)
        if self.vote_weights_ is None:
            return risks
        votes = risks * self.vote_weights_  # for k-NN this is exactly a weighted vote
        return votes / votes.sum(axis=1, keepdims=True)

    def _in_form(self, table: pd.DataFrame) -> Any:
        if self.form_ == "numbers":
            return self.preparation_.transform(table)
        if self.form_ == "table":
            return table
        return models.safe_names(self.model, self.preparation_.columns(table))

    def _resample(
        self, sampler: Any, prepared: Prepared, y: np.ndarray, scale: bool, trace: bool
    ) -> tuple[Any, np.ndarray, Indices | None]:
        """The rows for the model, their labels and, if traced, their origins."""
        # GICaPS keeps text and dates out of its distances, here as anywhere.
        others = not all(Kind[kind].is_number for kind in prepared.preparation.kinds)
        if self.form_ == "columns" or (others and isinstance(sampler, TableSampler)):
            self.later_fills_ = _number_fills(prepared.table)
            table = fill(prepared.table, self.later_fills_)
            table, y, origins = self._resample_table(sampler, table, y, scale)
            return self._in_form(table), y, origins
        rows, labels = sampler.fit_resample(prepared.rows.copy(), y)
        rows, labels = prepared.snap(rows), self._after(sampler, labels)
        if not trace:
            return rows, labels, None
        before, after = pd.DataFrame(prepared.rows), pd.DataFrame(rows)
        return (
            rows,
            labels,
            find_origins(before, pd.Series(y), after, pd.Series(labels)),
        )

    def _resample_table(
        self, sampler: Any, table: pd.DataFrame, y: np.ndarray, scale: bool
    ) -> tuple[pd.DataFrame, np.ndarray, Indices]:
        new = resample(sampler, table, y, scale, round_counts=self.form_ == "columns")
        return new.X, self._after(new.sampler, new.y), new.origins

    def _after(self, sampler: Any, y: Any) -> np.ndarray:
        if len(np.unique(y)) < len(self.classes_):
            raise ValueError(
                "A class was gone from the training rows after resampling."
            )
        self.notes_.append(getattr(sampler, "note_", ""))
        return np.asarray(y)

    def _fit_model(self, model: Any, rows: Any, y: np.ndarray) -> Any:
        if self.method == BAGGING:
            # Each of ten models gets a bootstrap sample with classes of one size.
            options = {
                "sampling_strategy": "all",
                "replacement": True,
                "bootstrap": False,
            }
            model = BalancedBaggingClassifier(model, random_state=self.seed, **options)
        elif self.method == WEIGHTS:
            last = models.flatten(model)[-1]
            if "class_weight" in last.get_params():
                last.set_params(class_weight="balanced")
            elif has_fit_parameter(model, "sample_weight"):
                weights = compute_sample_weight("balanced", y)
                return model.fit(rows, y, sample_weight=weights)
            elif hasattr(model, "predict_proba"):
                weights = compute_class_weight("balanced", classes=np.unique(y), y=y)
                self.vote_weights_ = weights
                self.notes_.append(
                    "The model takes no weights, so its probabilities were weighted "
                    "instead."
                )
            else:
                raise TypeError("The model takes no weights, and has no predict_proba.")
        return model.fit(rows, y)


def _sizes(y: np.ndarray) -> Indices:
    return np.unique(y, return_counts=True)[1]


def _number_fills(table: pd.DataFrame) -> dict:
    """A sampler needs every number. A gap in text stays a category of its own."""
    return learn_fills(table.loc[:, [kind_of(c).is_number for _, c in table.items()]])
