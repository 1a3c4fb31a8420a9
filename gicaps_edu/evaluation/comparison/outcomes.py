"""Run every method on one fold, and gather the folds into a table."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from gicaps_edu._intake.source import source_name
from gicaps_edu.evaluation.classifier import RemedyClassifier
from gicaps_edu.evaluation.comparison.plan import Fold
from gicaps_edu.evaluation.results import KEY, Run
from gicaps_edu.evaluation.scores import SCORES, Prediction, score
from gicaps_edu.evaluation.study import Study
from gicaps_edu.evaluation.training import Training

Classifiers = dict[str, RemedyClassifier]


@dataclass
class Outcome:
    """One fold's scores, and its predictions if one class is positive."""

    records: list[dict[str, Any]] = field(default_factory=list)
    predictions: dict[str, Prediction] = field(default_factory=dict)


def run_fold(study: Study, classifiers: Classifiers, fold: Fold) -> Outcome:
    """Every method's scores on the held-out rows, or the reason that it has none."""
    first, test = next(iter(classifiers.values())), study.take(fold.test)
    training = Training(study.take(fold.train), first.model, fold.seed)
    scored = np.unique(study.y) if study.positive is None else [study.positive]
    outcome, said = Outcome(), {}  # type: ignore[var-annotated]
    for name, classifier in classifiers.items():
        record: dict[str, Any] = {"method": name, "error": ""}
        notes = list(study.notes)
        try:
            fitted = training.fit(classifier)
            prediction = predict(fitted, test.X, said)
            record |= score(test.y[:, None] == scored, prediction, first.miss_cost)
            record["threshold"] = prediction.threshold
            notes += [*fitted.notes_, _shortcoming(prediction)]
            if study.positive is not None:
                outcome.predictions[name] = prediction
        except Exception as error:  # reported, while the other methods go on
            record["error"] = " ".join(f"{type(error).__name__}: {error}".split())
        outcome.records.append(record | {"note": " ".join(filter(None, notes))})
    return outcome


def predict(fitted: RemedyClassifier, X: pd.DataFrame, said: dict) -> Prediction:
    """What `predict` and `predict_proba` give. `said` keeps it for a shared learner."""
    calls, scores = fitted.predict_with_scores(X, said)
    one = fitted.position_ is not None
    columns: Any = [fitted.position_] if one else np.arange(len(fitted.classes_))
    return Prediction(
        calls[:, None] == columns,
        None if scores is None else scores[:, columns],
        hasattr(fitted, "predict_proba"),
        fitted.threshold_ if one and fitted.threshold_ is not None else np.nan,
    )


def tabulate(
    study: Study,
    classifiers: Classifiers,
    folds: list[Fold],
    outcomes: list[Outcome],
    split: str,
    notes: list[str],
    sizes: bool,
) -> pd.DataFrame:
    """A row for each method on each fold. With `sizes`, also how large the fold is."""
    first, keys = next(iter(classifiers.values())), ["method", "repeat", "fold"]
    columns = [*keys, "positive", *SCORES]
    columns += ["cost"] * (first.miss_cost is not None)
    columns += ["train_rows", "test_rows"] * sizes + ["error", "note"]
    table = pd.DataFrame(
        [
            {"repeat": fold.repeat, "fold": fold.fold, "positive": study.positive_label}
            | {"train_rows": len(fold.train), "test_rows": len(fold.test), **record}
            for fold, outcome in zip(folds, outcomes, strict=True)
            for record in outcome.records
        ],
        columns=[*columns, "log_loss", "threshold"],
    )
    run = Run(
        pd.Series(study.labels).value_counts(),
        list(study.X.columns),
        " ".join(repr(first.model).split()),
        split,
        first.miss_cost,
        first.recalibrate,
        notes,
        table.set_index(keys)[["log_loss", "threshold"]],
        are_risks=hasattr(first, "predict_proba"),
        source=source_name(study.X),
        classifiers={name: clone(one) for name, one in classifiers.items()},
    )
    if study.positive is not None:
        _keep_predictions(run, study, folds, outcomes)
    results = table[columns].copy()
    results.attrs[KEY] = run
    return results


def _keep_predictions(
    run: Run, study: Study, folds: list[Fold], outcomes: list[Outcome]
) -> None:
    """Keep the held-out risks and calls of every method that never failed."""
    rows = np.concatenate([fold.test for fold in folds])
    places = np.array([(fold.repeat, fold.fold) for fold in folds])
    places = places.repeat([len(fold.test) for fold in folds], axis=0)
    names = ["repeat", "fold", "row"]
    index = pd.MultiIndex.from_arrays([*places.T, study.rows[rows]], names=names)
    scores, called = {}, {}
    for name in run.classifiers:
        if all(name in outcome.predictions for outcome in outcomes):
            each = [outcome.predictions[name] for outcome in outcomes]
            called[name] = np.concatenate([one.called[:, 0] for one in each])
            if given := [one.scores[:, 0] for one in each if one.scores is not None]:
                scores[name] = np.concatenate(given)
    run.truth = pd.Series(study.y[rows] == study.positive, index, name="positive")
    run.scores, run.called = pd.DataFrame(scores, index), pd.DataFrame(called, index)


def _shortcoming(prediction: Prediction) -> str:
    if prediction.scores is None:
        return "The model gives labels only, so ranking and risk cannot be scored."
    return "" if prediction.are_risks else "A Brier score needs predict_proba."
