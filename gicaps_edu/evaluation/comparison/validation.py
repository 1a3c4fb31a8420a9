"""Cross-validate the usual remedies for imbalance, all on the same folds."""

import warnings
from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import is_regressor
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline

from gicaps_edu._progress import progress
from gicaps_edu._types import Mask, Seed
from gicaps_edu.evaluation.comparison.folds import deal_folds
from gicaps_edu.evaluation.comparison.preparation import prepare, prepare_with
from gicaps_edu.evaluation.comparison.remedies import (
    BASELINE,
    REMEDIES,
    Fold,
    Remedy,
    resampling,
    seeded,
)
from gicaps_edu.evaluation.comparison.scores import SCORES, score
from gicaps_edu.evaluation.comparison.study import Study, new_study

COLUMNS = ["method", "repeat", "fold", "positive", *SCORES, "error", "note"]


def compare(
    X: Any,
    y: Any,
    *,
    model: Any = None,
    methods: Iterable[str] | None = None,
    samplers: Mapping[str, Any] | None = None,
    groups: Any = None,
    positive: Any = None,
    n_splits: int = 5,
    n_repeats: int = 3,
    random_state: Seed = 0,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Score the usual remedies for imbalance by repeated stratified cross-validation.

    Imputing, encoding, scaling, resampling and tuning all happen inside the folds.

    Parameters
    ----------
    X, y
        A table or array, which may hold text, dates and gaps, and its rows' labels.
    model
        A scikit-learn classifier; logistic regression by default. A Pipeline does
        its own preparation, and resampling comes just before its last step.
    methods
        Which built-in methods to run; all by default. "No resampling" always runs.
    samplers
        Further imbalanced-learn samplers, as ``{"name": sampler}``.
    groups
        A value for each row, or the name of a column of X, which is then no feature.
        Rows that share a value stay on one side of a split. By default, identical
        rows do.
    positive
        The class to find. By default it is the rarer of two, and with more classes
        each is positive in turn and the scores are averaged.
    n_splits, n_repeats
        The number of folds, and how often the rows are dealt into them.
    random_state
        Seeds the folds, and any model or sampler that has no seed of its own.
    n_jobs
        How many folds joblib runs at once.

    Returns
    -------
    pandas.DataFrame
        A row for each method on each fold. Where a method failed, its scores are
        NaN and ``error`` gives the reason. ``note`` says what had to be adapted.
    """
    limits = {"n_splits": (n_splits, 2), "n_repeats": (n_repeats, 1)}
    for name, (value, least) in limits.items():
        if not isinstance(value, Integral) or value < least:
            raise ValueError(f"{name} must be a whole number ≥ {least}, not {value!r}.")
    remedies = _remedies(methods, {} if samplers is None else samplers)
    steps = _steps(LogisticRegression(max_iter=1000) if model is None else model)
    study = new_study(X, y, groups, positive, n_splits)
    if study.note:
        warnings.warn(study.note, stacklevel=2)

    seeds = np.random.default_rng(random_state).integers(2**30, size=n_repeats).tolist()
    deals = [deal_folds(study.y, study.groups, n_splits, seed) for seed in seeds]
    places = list(np.ndindex(n_repeats, n_splits))
    outcomes = Parallel(n_jobs=n_jobs, return_as="generator")(
        delayed(_run_fold)(study, steps, remedies, deals[r] == f, seeds[r] + f)
        for r, f in places
    )
    records = [
        {"repeat": r, "fold": f, "positive": study.positive_label, **record}
        for outcome, (r, f) in zip(
            progress(outcomes, "Folds", len(places)), places, strict=True
        )
        for record in outcome
    ]
    results = pd.DataFrame(records, columns=COLUMNS)
    _report_failures(results)
    return results


def _run_fold(
    study: Study, steps: list, remedies: dict[str, Remedy], held: Mask, seed: int
) -> list[dict[str, Any]]:
    """Every remedy's scores on the held-out rows, or the reason that it has none."""
    train, y, test = study.X[~held], study.y[~held], study.X[held]
    *before, model = (seeded(step, seed) for step in steps)
    if before:
        own = Pipeline([(str(i), step) for i, step in enumerate(before)])
        rows = prepare_with(own, train, y, test)
    else:
        rows = prepare(train, test)
    fold = Fold(rows, y, study.groups[~held], study.positive, seed)
    truth = study.y[held, None] == np.unique(y)
    records = []
    for method, remedy in remedies.items():
        record: dict[str, Any] = {"method": method, "error": ""}
        notes = [study.note, rows.note]
        try:
            prediction = remedy(model, fold)
            record |= score(truth, prediction, study.positive)
            notes.append(prediction.note)
        except Exception as error:  # reported, while the other methods go on
            record["error"] = " ".join(f"{type(error).__name__}: {error}".split())
        records.append(record | {"note": " ".join(filter(None, notes))})
    return records


def _remedies(
    methods: Iterable[str] | None, samplers: Mapping[str, Any]
) -> dict[str, Remedy]:
    """The chosen built-in remedies, and then the user's samplers."""
    methods = [methods] if isinstance(methods, str) else methods
    names = [BASELINE, *(REMEDIES if methods is None else methods)]
    if unknown := [name for name in names if name not in REMEDIES]:
        raise ValueError(f"No such methods: {unknown}. Choose from {list(REMEDIES)}.")
    if not isinstance(samplers, Mapping):
        raise TypeError('Give each sampler a name: samplers={"name": sampler}.')
    remedies = {name: REMEDIES[name] for name in names}
    for name, sampler in samplers.items():
        if name in remedies:
            raise ValueError(f"{name!r} is a built-in method. Choose another name.")
        if isinstance(sampler, type) or not hasattr(sampler, "fit_resample"):
            raise TypeError(f"samplers[{name!r}] must be a sampler, such as SMOTE().")
        remedies[name] = partial(resampling, sampler)
    return remedies


def _steps(model: Any) -> list:
    """A model as a flat list of steps, with the classifier last."""

    def flatten(step: Any) -> list:
        if isinstance(step, Pipeline):
            return [inner for _, outer in step.steps for inner in flatten(outer)]
        return [] if step is None or step == "passthrough" else [step]

    steps = flatten(model)
    if any(hasattr(step, "fit_resample") for step in steps):
        raise ValueError(
            f"The model resamples, so {BASELINE!r} would not be true of it. Take its "
            "sampler out, and pass that in samplers=."
        )
    if not steps or isinstance(steps[-1], type) or not hasattr(steps[-1], "predict"):
        raise TypeError(f"model must be a classifier, such as SVC(), not {model!r}.")
    if is_regressor(steps[-1]):
        raise TypeError(f"model must be a classifier, and {model!r} is a regressor.")
    return steps


def _report_failures(results: pd.DataFrame) -> None:
    """Warn, because a plain mean of the results would skip a failed fold silently."""
    failed = results[results["error"] != ""]
    if len(failed) == len(results):
        raise ValueError(f"The model failed on every fold. {failed['error'].iloc[0]}")
    n_folds = len(results) // results["method"].nunique()
    for method, errors in failed.groupby("method", sort=False)["error"]:
        warnings.warn(
            f"{method} failed on {len(errors)} of {n_folds} folds. {errors.iloc[0]}",
            stacklevel=3,
        )
