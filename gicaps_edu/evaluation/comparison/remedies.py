"""The remedies for imbalance. Each learns from a fold and predicts its test rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from imblearn.over_sampling import ADASYN, SMOTE, BorderlineSMOTE, RandomOverSampler
from imblearn.under_sampling import RandomUnderSampler
from sklearn.base import clone
from sklearn.metrics import precision_recall_curve
from sklearn.utils.class_weight import compute_class_weight, compute_sample_weight
from sklearn.utils.validation import has_fit_parameter

from gicaps_edu._types import Floats, Indices, Mask, Points
from gicaps_edu.evaluation.comparison.folds import deal_folds
from gicaps_edu.evaluation.comparison.preparation import Prepared
from gicaps_edu.sampling import GICaPS

BASELINE = "No resampling"
NEIGHBOURS, INNER_FOLDS = 5, 3


@dataclass(frozen=True)
class Fold:
    """All that a remedy may know: the test rows' labels are not here."""

    rows: Prepared
    y: np.ndarray  # of the training rows
    groups: Indices
    positive: int | None  # a position among the sorted classes; None: each in turn
    seed: int


@dataclass(frozen=True)
class Prediction:
    """What a model says of some rows. The arrays have a column for each class."""

    called: Mask
    scores: Floats | None  # higher is more likely
    are_risks: bool
    note: str = ""


Remedy = Callable[[Any, Fold], Prediction]


def no_resampling(model: Any, fold: Fold) -> Prediction:
    """Learn from the training rows as they are."""
    return predict(clone(model).fit(fold.rows.train, fold.y), fold.rows.test)


def class_weights(model: Any, fold: Fold) -> Prediction:
    """Give every class the same total weight."""
    if "class_weight" in model.get_params():
        return no_resampling(clone(model).set_params(class_weight="balanced"), fold)
    if has_fit_parameter(model, "sample_weight"):
        weights = compute_sample_weight("balanced", fold.y)
        fitted = clone(model).fit(fold.rows.train, fold.y, sample_weight=weights)
        return predict(fitted, fold.rows.test)
    plain = no_resampling(model, fold)
    if plain.scores is None or not plain.are_risks:
        raise TypeError("The model takes no weights, and has no predict_proba.")
    # For k-NN this is exactly a weighted vote.
    weights = compute_class_weight("balanced", classes=np.unique(fold.y), y=fold.y)
    votes = plain.scores * weights
    note = "The model takes no weights, so its probabilities were weighted instead."
    return Prediction(_highest(votes), votes / votes.sum(1, keepdims=True), True, note)


def tuned_threshold(model: Any, fold: Fold) -> Prediction:
    """Keep the model, and move its threshold to the best F1 in inner folds."""
    plain = no_resampling(model, fold)
    if plain.scores is None:
        raise TypeError("A threshold needs predict_proba or decision_function.")
    X, y, classes = fold.rows.train, fold.y, np.unique(fold.y)
    fewest = min(len(np.unique(fold.groups[y == label])) for label in classes)
    if fewest < 2:
        raise ValueError("Tuning needs two training groups of every class.")
    inner = deal_folds(y, fold.groups, min(INNER_FOLDS, fewest), fold.seed)
    unseen = np.empty((len(y), len(classes)))
    for held in inner == np.unique(inner)[:, None]:
        unseen[held] = predict(clone(model).fit(X[~held], y[~held]), X[held]).scores
    thresholds = [best_threshold(y == c, unseen[:, i]) for i, c in enumerate(classes)]
    excess = plain.scores - thresholds
    # Only a positive class's own column is scored, so it need not beat the others.
    called = _highest(excess) if fold.positive is None else excess > 0
    return replace(plain, called=called)


def best_threshold(truth: Mask, scores: Floats) -> float:
    """The threshold with the best F1, halfway between two of the scores."""
    precision, recall, cuts = precision_recall_curve(truth, scores)
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    best = f1[:-1].argmax()
    return float(cuts[best - 1 : best + 1].mean()) if best else float(cuts[0] - 1e-9)


def resampling(sampler: Any, model: Any, fold: Fold) -> Prediction:
    """Learn from what the sampler makes of the training rows."""
    X, y = seeded(sampler, fold.seed).fit_resample(fold.rows.train.copy(), fold.y)
    return predict(clone(model).fit(fold.rows.snap(X), y), fold.rows.test)


def smote_family(kind: type, k_name: str, model: Any, fold: Fold) -> Prediction:
    """The same for SMOTE and its variants, with fewer neighbours in a tiny class."""
    X, y, note = [fold.rows.train], [fold.y], ""
    classes, sizes = np.unique(fold.y, return_counts=True)
    for label, size in zip(classes, sizes, strict=True):
        if size == sizes.max():
            continue
        if size <= NEIGHBOURS:
            note = f"A class was too small for {NEIGHBOURS} neighbours, and used fewer."
        options = {k_name: max(1, min(NEIGHBOURS, size - 1)), "random_state": fold.seed}
        sampler = kind(sampling_strategy={label: sizes.max()}, **options)
        new = sampler.fit_resample(fold.rows.train, fold.y)[0][len(fold.y) :]
        if not len(new):
            note = "The sampler made no rows for a class."
        X.append(fold.rows.snap(new))
        y.append(np.full(len(new), label))
    fitted = clone(model).fit(np.vstack(X), np.concatenate(y))
    prediction = predict(fitted, fold.rows.test)
    return replace(prediction, note=f"{prediction.note} {note}".strip())


REMEDIES: dict[str, Remedy] = {
    BASELINE: no_resampling,
    "Class weights": class_weights,
    "Tuned threshold": tuned_threshold,
    "Random oversampling": partial(resampling, RandomOverSampler()),
    "Random undersampling": partial(resampling, RandomUnderSampler()),
    "SMOTE": partial(smote_family, SMOTE, "k_neighbors"),
    "BorderlineSMOTE": partial(smote_family, BorderlineSMOTE, "k_neighbors"),
    "ADASYN": partial(smote_family, ADASYN, "n_neighbors"),
    "GICaPS": partial(resampling, GICaPS()),
}


def predict(fitted: Any, X: Points) -> Prediction:
    """A fitted model's calls, with the best scores that it can give."""
    called = np.reshape(fitted.predict(X), (-1, 1)) == fitted.classes_
    if hasattr(fitted, "predict_proba"):
        return Prediction(called, fitted.predict_proba(X), True)
    if hasattr(fitted, "decision_function"):
        scores = fitted.decision_function(X)
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        return Prediction(called, scores, False, "A Brier score needs predict_proba.")
    note = "The model gives labels only, so ranking and risk cannot be scored."
    return Prediction(called, None, False, note)


def seeded(estimator: Any, seed: int) -> Any:
    """A fresh copy, in which every random_state that was left at None is `seed`."""
    copy = clone(estimator)
    unset = [
        name
        for name, value in copy.get_params().items()
        if name.split("__")[-1] == "random_state" and value is None
    ]
    return copy.set_params(**dict.fromkeys(unset, seed))


def _highest(scores: Floats) -> Mask:
    return scores.argmax(axis=1, keepdims=True) == np.arange(scores.shape[1])
