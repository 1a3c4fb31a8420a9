"""Cross-validate the usual methods for imbalance, all on the same folds."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import clone, is_classifier
from sklearn.frozen import FrozenEstimator
from sklearn.inspection import permutation_importance
from sklearn.utils import get_tags

from gicaps_edu._intake.frames import as_frame
from gicaps_edu._intake.source import source_name
from gicaps_edu._intake.wording import counted, listing
from gicaps_edu._progress import progress
from gicaps_edu._types import Seed
from gicaps_edu.evaluation import models
from gicaps_edu.evaluation.classifier import RemedyClassifier
from gicaps_edu.evaluation.differences import mean_scores, near_perfect
from gicaps_edu.evaluation.folds import Fold, check_positives, describe, plan_folds
from gicaps_edu.evaluation.goals import Goal
from gicaps_edu.evaluation.learner import AS_GIVEN, BASELINE, REMEDIES, TUNED
from gicaps_edu.evaluation.results import KEY, Run
from gicaps_edu.evaluation.scores import SCORES, all_scores
from gicaps_edu.evaluation.study import (
    Study,
    count_synthetic,
    new_study,
    with_positive,
    without_small_classes,
)
from gicaps_edu.evaluation.training import Training

__all__ = ["compare"]

Classifiers = dict[str, RemedyClassifier]
SHUFFLED_ROWS = 500  # of each class, to see which columns a near-perfect score needs
SHUFFLED_COLUMNS = 500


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
    miss_cost: float | None = None,
    recalibrate: bool | str = "auto",
    order: Any = None,
    cv: Any = None,
    min_recall: float | None = None,
    capacity: float | None = None,
) -> pd.DataFrame:
    """Score the usual methods for imbalance by repeated stratified cross-validation.

    Each method is a `RemedyClassifier`, so imputing, encoding, scaling, resampling,
    calibration and tuning all happen inside the folds. Give at most one goal:
    `miss_cost`, `min_recall` or `capacity`. Every method is then calibrated and held to
    it, except "No resampling", which keeps the default threshold as the one to beat.

    Parameters
    ----------
    X, y
        A table or array, which may hold text, dates and missing values, and its labels.
    model
        A scikit-learn classifier; logistic regression by default. A Pipeline does
        its own preparation, and resampling comes just before its last step.
    methods
        Which built-in methods to run; by default all but "SMOTEENN" and "Balanced
        bagging". "No resampling" always runs, and with a goal so does "Threshold by
        cost", "Threshold by recall" or "Threshold by capacity".
    samplers
        Further imbalanced-learn samplers, as ``{"name": sampler}``.
    groups
        A value for each row, or the name of a column of X, which is then no feature.
        Rows that share a value stay on one side of a split. By default, a column that
        is plainly a repeating ID gives the groups. Equal rows stay together too.
    positive
        The class to find. By default it is the rarer of two, and with more classes
        each is positive in turn and the scores are averaged.
    n_splits, n_repeats
        The number of folds, and how often cross-validation is repeated.
    random_state
        Seeds the folds, and any model or sampler that has no seed of its own.
    n_jobs
        How many folds joblib runs at once.
    miss_cost
        How many false positives cost as much as one false negative. The results gain
        ``cost``, which is (miss_cost × false negatives + false positives) / rows.
    recalibrate
        As for `RemedyClassifier`. False leaves the probabilities of resampled or
        weighted models inflated, and `miss_cost` does not move their thresholds.
    order
        A time for each row, or the name of a column of X, which is then no feature.
        The `n_splits` folds then run forward in time, once.
    cv
        A scikit-learn splitter, in place of `n_splits` and `n_repeats`.
    min_recall
        The share of positive rows that must be found. Methods are judged by precision.
    capacity
        The share of rows that can be flagged. Methods are judged by recall.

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
    goal, model = Goal(miss_cost, min_recall, capacity), models.checked(model)
    _refuse_fitted(model)
    own = models.own_remedies(model)
    baseline = AS_GIVEN if own else BASELINE
    shared = {"recalibrate": recalibrate, "positive": positive}
    classifiers = {}
    for name, method in _methods(baseline, methods, samplers, goal).items():
        settings = shared | ({} if name == baseline else goal.settings)
        classifiers[name] = RemedyClassifier(
            model, method=method, random_state=random_state, **settings
        )
        classifiers[name].check_settings()

    X = models.as_input(model, X)
    _refuse_resampled(as_frame(X))
    used = [classifier.method for classifier in classifiers.values()]
    study = new_study(X, y, model, used, groups, order)
    if cv is None:
        study = without_small_classes(study, n_splits, positive)
    study = with_positive(study, positive, goal)
    study, folds = plan_folds(study, n_splits, n_repeats, cv, random_state)
    check_positives(study, folds, goal)
    notes = study.cautions()
    if own:
        notes.append(
            f"The model already treats the imbalance: {listing(own)}. So the baseline "
            f"is named {AS_GIVEN!r}, and every other method comes on top of that."
        )
    for note in notes:
        warnings.warn(note, stacklevel=2)

    jobs = Parallel(n_jobs=n_jobs, return_as="generator")(
        delayed(run_fold)(study, classifiers, goal, fold) for fold in folds
    )
    records = chain.from_iterable(progress(jobs, "Folds", len(folds)))
    table = pd.DataFrame(list(records))

    keys = ["method", "repeat", "fold"]
    columns = [*keys, "positive", *SCORES, "log_loss"]
    columns += [name for name in ("cost", "flagged") if name in table]
    if cv is not None or study.rule.times is not None:
        columns += ["train_rows", "test_rows"]
    results = table.reindex(columns=[*columns, "error", "note"])
    _report_failures(results)
    run = Run(
        pd.Series(study.labels).value_counts(),
        list(study.X.columns),
        " ".join(repr(model).split()),
        describe(study, folds, cv),
        goal,
        notes,
        table.set_index(keys)[["threshold", "calibrated"]],
        fingerprints=study.fingerprints(),
        source=source_name(X),
        classifiers={name: clone(one) for name, one in classifiers.items()},
    )
    if study.positive is not None:
        _keep_predictions(run, study, folds, table)
    if best := near_perfect(results):
        run.leading_columns = _leading_columns(study, classifiers[best[0]], folds[0])
    results.attrs[KEY] = run
    return results


def run_fold(
    study: Study, classifiers: Classifiers, goal: Goal, fold: Fold
) -> list[dict]:
    """Every method's scores on the held-out rows, or the reason that it has none."""
    model, test = next(iter(classifiers.values())).model, study.take(fold.test)
    training = Training(study.take(fold.train), model, fold.seed)  # shares the fits
    about = {"repeat": fold.repeat, "fold": fold.fold, "positive": study.positive_label}
    about |= {"train_rows": len(fold.train), "test_rows": len(fold.test), "error": ""}
    records, cache = [], {}  # type: ignore[var-annotated]
    for name, classifier in classifiers.items():
        notes = list(study.notes)
        try:
            fitted = training.fit(classifier)
            record = _tested(fitted, test, goal, cache)
            notes += fitted.notes_
            if record["scores"] is None:
                notes.append("The model gives labels only, so only those are scored.")
            elif "brier" not in record:
                notes.append("A Brier score needs predict_proba.")
        except Exception as error:  # reported, while the other methods go on
            record = {"error": " ".join(f"{type(error).__name__}: {error}".split())}
        records.append(about | {"method": name, "note": " ".join(notes)} | record)
    return records


def _tested(fitted: RemedyClassifier, test: Study, goal: Goal, cache: dict) -> dict:
    """Score what `predict` and `predict_proba` would give, and keep both."""
    positions, scores = fitted.predict_with_scores(test.X, cache)
    if one := test.positive is not None:
        classes, columns = np.array([test.positive]), np.array([fitted.position_])
    else:
        classes = np.unique(test.y)
        columns = np.arange(len(classes))
    truth, flagged = test.y[:, None] == classes, positions[:, None] == columns
    scores = None if scores is None else scores[:, columns]
    record = all_scores(truth, flagged, scores, hasattr(fitted, "predict_proba"), goal)
    has_threshold = one and fitted.threshold_ is not None
    record["threshold"] = fitted.threshold_ if has_threshold else np.nan
    record["calibrated"] = bool(fitted.recalibration_)
    return record | {"called": flagged, "scores": scores}


def _methods(
    baseline: str,
    methods: Iterable[str] | None,
    samplers: Mapping[str, Any] | None,
    goal: Goal,
) -> dict[str, Any]:
    """By name: the chosen built-in methods, and then the user's samplers."""
    if methods is None:  # for a recall or a capacity, the goal's threshold is tuned
        methods = [name for name in REMEDIES if name != TUNED or not goal.beside]
    names = [baseline, *([goal.method] if goal.method else [])]
    names += [methods] if isinstance(methods, str) else methods
    if strange := [name for name in names if not isinstance(name, str)]:
        raise ValueError(f"methods takes names. Pass {strange[0]!r} in samplers=.")
    chosen = {n: n for n in names if n == baseline or n not in (BASELINE, AS_GIVEN)}
    if not isinstance(samplers, Mapping | None):
        raise TypeError('Give each sampler a name: samplers={"name": sampler}.')
    for name, sampler in (samplers or {}).items():
        if name in (BASELINE, AS_GIVEN, *chosen):
            raise ValueError(f"{name!r} is a built-in method. Choose another name.")
        if isinstance(sampler, type) or not hasattr(sampler, "fit_resample"):
            raise TypeError(f"samplers[{name!r}] must be a sampler, such as SMOTE().")
        chosen[name] = sampler
    return chosen


def _refuse_fitted(model: Any) -> None:
    """A part that has learnt from labels already may know the held-out ones."""
    for part in models.parts(model):
        frozen = isinstance(part, FrozenEstimator)
        if getattr(part, "cv", None) == "prefit" or (
            frozen and _learns_from_labels(part.estimator)
        ):
            raise ValueError(
                "The model is frozen, so it may have seen the rows that would test it. "
                "Pass it unfitted, without FrozenEstimator or cv='prefit'. "
                "RemedyClassifier can calibrate a frozen model on new rows."
            )


def _learns_from_labels(estimator: Any) -> bool:
    return any(
        is_classifier(part)
        or hasattr(part, "get_support")  # a feature selector
        or get_tags(part).target_tags.required
        for part in models.parts(estimator)
    )


def _refuse_resampled(table: pd.DataFrame) -> None:
    if n := count_synthetic(table):
        raise ValueError(
            f"The table is already balanced, with {counted(n)} marked as synthetic. "
            "They would carry test rows into training, and even noise would "
            "score well. Give compare the table from before resampling."
        )


def _report_failures(results: pd.DataFrame) -> None:
    """Warn, because a plain mean of the results would skip a failed fold silently."""
    if (results["error"] != "").all():
        raise ValueError(f"The model failed on every fold. {results['error'].iloc[0]}")
    for method, why in mean_scores(results).get("failed", {}).items():
        if why:
            warnings.warn(f"{method} {why}", stacklevel=3)


def _keep_predictions(
    run: Run, study: Study, folds: list[Fold], table: pd.DataFrame
) -> None:
    """Keep the held-out scores and labels of every method that never failed."""
    rows = np.concatenate([fold.test for fold in folds])
    places = np.array([(fold.repeat, fold.fold) for fold in folds])
    places = places.repeat([len(fold.test) for fold in folds], axis=0)
    names = ["repeat", "fold", "row"]
    index = pd.MultiIndex.from_arrays([*places.T, study.rows[rows]], names=names)

    def gathered(what: str) -> pd.DataFrame:
        by_method = table.groupby("method", sort=False)[what]
        whole = {name: list(parts) for name, parts in by_method if not parts.hasnans}
        return pd.DataFrame({m: np.vstack(p)[:, 0] for m, p in whole.items()}, index)

    run.truth = pd.Series(study.y[rows] == study.positive, index, name="positive")
    run.scores, run.called = gathered("scores"), gathered("called")
    run.units = pd.Series(study.rule.units, study.rows)


def _leading_columns(study: Study, classifier: Any, fold: Fold) -> list | None:
    """Permutation importance on one fold: the columns that the score needs."""
    if study.X.shape[1] > SHUFFLED_COLUMNS:
        return None
    training = Training(study.take(fold.train), classifier.model, fold.seed)
    fitted = training.fit(classifier)
    some = pd.Series(fold.test).groupby(study.y[fold.test]).head(SHUFFLED_ROWS)
    # Repeating the rows of a small fold averages over several shuffles.
    test = study.take(np.tile(some, 1 + SHUFFLED_ROWS // len(some)))

    def score(model: RemedyClassifier, X: pd.DataFrame, y: np.ndarray) -> float:
        record = _tested(model, replace(test, X=X), Goal(), {})
        return record.get("average_precision", record["f1"])

    once = {"scoring": score, "n_repeats": 1, "random_state": 0}
    drops = permutation_importance(fitted, test.X, test.y, **once).importances_mean
    ranked = pd.Series(drops, test.X.columns).sort_values(ascending=False)
    return list(ranked.index[ranked > max(0.01, ranked.max() / 10)])
