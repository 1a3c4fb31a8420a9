"""Cross-validate the usual remedies for imbalance, all on the same folds."""

import warnings
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

import pandas as pd
from joblib import Parallel, delayed

from gicaps_edu._intake.wording import listing
from gicaps_edu._progress import progress
from gicaps_edu._types import Seed, generator
from gicaps_edu.evaluation import models
from gicaps_edu.evaluation.classifier import RemedyClassifier, seed_of
from gicaps_edu.evaluation.comparison import plan
from gicaps_edu.evaluation.comparison.outcomes import run_fold, tabulate
from gicaps_edu.evaluation.learner import (
    AS_GIVEN,
    BASELINE,
    BY_COST,
    REMEDIES,
)
from gicaps_edu.evaluation.study import (
    new_study,
    with_positive,
    without_small_classes,
)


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
    recalibrate: bool = False,
    order: Any = None,
    cv: Any = None,
) -> pd.DataFrame:
    """Score the usual remedies for imbalance by repeated stratified cross-validation.

    Each method is a `RemedyClassifier`. So imputing, encoding, scaling, resampling,
    tuning and recalibrating all happen inside the folds.

    Parameters
    ----------
    X, y
        A table or array, which may hold text, dates and gaps, and its rows' labels.
    model
        A scikit-learn classifier; logistic regression by default. A Pipeline does
        its own preparation, and resampling comes just before its last step.
    methods
        Which built-in methods to run; by default all but "SMOTEENN" and "Balanced
        bagging". "No resampling" always runs, and with a cost "Threshold by cost".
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
    miss_cost
        How many false alarms cost as much as one miss. The results gain ``cost``,
        which is (miss_cost × misses + false alarms) / rows.
    recalibrate
        Mend each method's risks on real rows that it did not learn from. With
        `miss_cost`, every method then calls at a risk of 1 / (1 + miss_cost).
    order
        A time for each row, or the name of a column of X, which is then no feature.
        The `n_splits` folds then run forward in time, once.
    cv
        A scikit-learn splitter, in place of `n_splits` and `n_repeats`.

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
    model = models.checked(model)
    own = models.own_remedies(model)
    chosen = _methods(AS_GIVEN if own else BASELINE, methods, samplers, miss_cost)
    shared = {"miss_cost": miss_cost, "recalibrate": recalibrate, "positive": positive}
    classifiers = {
        name: RemedyClassifier(
            model, method=method, random_state=random_state, **shared
        )
        for name, method in chosen.items()
    }
    for classifier in classifiers.values():
        classifier.check_settings()

    study = new_study(X, y, groups, order)
    seeds = generator(random_state).integers(2**30, size=n_repeats).tolist()
    if cv is None:
        study = without_small_classes(study, n_splits, positive)
    study = with_positive(study, positive, miss_cost)
    if cv is not None:
        study, splits = plan.users_splits(study, cv)
        folds = plan.numbered(study, splits, seed_of(random_state))
    elif order is not None:
        folds = plan.numbered(
            study, study.rule.folds(study.y, n_splits, 0), seed_of(random_state)
        )
    else:
        folds = plan.dealt_folds(study, n_splits, seeds)
    notes = study.cautions()
    if own:
        notes.append(
            f"The model has a remedy of its own: {listing(own)}. So the baseline is "
            f"named {AS_GIVEN!r}, and every other method comes on top of that remedy."
        )
    for note in notes:
        warnings.warn(note, stacklevel=2)

    jobs = Parallel(n_jobs=n_jobs, return_as="generator")(
        delayed(run_fold)(study, classifiers, fold) for fold in folds
    )
    outcomes = list(progress(jobs, "Folds", len(folds)))
    dealt = cv is None and order is None
    split = plan.describe(study, folds, cv)
    results = tabulate(
        study, classifiers, folds, outcomes, split, notes, sizes=not dealt
    )
    _report_failures(results)
    return results


def _methods(
    baseline: str,
    methods: Iterable[str] | None,
    samplers: Mapping[str, Any] | None,
    miss_cost: float | None,
) -> dict[str, Any]:
    """By name: the chosen built-in methods, and then the user's samplers."""
    methods = [methods] if isinstance(methods, str) else methods
    names = [baseline, *([] if miss_cost is None else [BY_COST])]
    names += REMEDIES if methods is None else methods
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
