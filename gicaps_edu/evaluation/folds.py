"""Which rows each fold of a comparison learns from and is tested on."""

import warnings
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

import numpy as np
from sklearn.model_selection import check_cv

from gicaps_edu._intake.splitting import Split
from gicaps_edu._intake.wording import counted
from gicaps_edu._types import Indices, Seed, generator
from gicaps_edu.evaluation.classifier import seed_of
from gicaps_edu.evaluation.goals import Goal
from gicaps_edu.evaluation.study import Study
from gicaps_edu.evaluation.training import INNER_FOLDS


@dataclass(frozen=True)
class Fold:
    """One split. Within a repeat, no row is tested twice."""

    repeat: int
    fold: int
    train: Indices
    test: Indices
    seed: int


def plan_folds(
    study: Study, n_splits: int, n_repeats: int, cv: Any, random_state: Seed
) -> tuple[Study, list[Fold]]:
    """The folds, and the study with any order in time that `cv` shows it to have."""
    if cv is None and study.rule.times is None:
        seeds = generator(random_state).integers(2**30, size=n_repeats).tolist()
        return study, [
            Fold(repeat, f, *split, seed + f)
            for repeat, seed in enumerate(seeds)
            for f, split in enumerate(study.rule.folds(study.y, n_splits, seed))
        ]
    if cv is None:
        splits = study.rule.folds(study.y, n_splits, 0)
    else:
        study, splits = _users_splits(study, cv)
    return study, _numbered(study, splits, seed_of(random_state))


def check_positives(study: Study, folds: list[Fold], goal: Goal) -> None:
    """Refuse a `min_recall` that some fold has too few positives to promise."""
    if goal.min_recall is None:
        return
    fewest = len(study.y)
    for rows in (study.take(fold.train) for fold in folds):
        if study.rule.times is not None:  # its inner folds never test the earliest rows
            tested = [test for _, test in rows.inner_splits(INNER_FOLDS, seed=0)]
            rows = rows.take(np.concatenate(tested))
        fewest = min(fewest, rows.units_in_class()[study.positive])
    if fewest < (needed := goal.positives_needed):
        n = study.units_in_class()[study.positive]
        other = "more" if study.rule.times is None else "fewer"
        what = "groups" if study.rule.grouped else "rows"
        raise ValueError(
            f"min_recall={goal.min_recall} needs {needed} positive {what} to set each "
            f"fold's threshold, and one fold has {fewest}. That takes about "
            f"{ceil(needed * n / fewest)} in all, and there are {n}. Collect "
            f"more, lower min_recall, or try {other} folds."
        )


def _numbered(study: Study, splits: list[Split], seed: int) -> list[Fold]:
    """Check each split's classes. A row that is tested again starts a repeat."""
    folds: list[Fold] = []
    tested, repeat, f = np.zeros(len(study.y), dtype=bool), 0, 0
    for number, (train, test) in enumerate(splits, 1):
        _check_classes(study, train, test, f"{number} of {len(splits)}")
        if tested[test].any():
            tested[:], repeat, f = False, repeat + 1, 0
        folds.append(Fold(repeat, f, train, test, seed))
        tested[test], f = True, f + 1
    return folds


def _users_splits(study: Study, cv: Any) -> tuple[Study, list[Split]]:
    """A splitter's own splits, if they keep to the groups and the order."""
    rule, rows = study.rule, np.arange(len(study.y))
    by_time = rows if rule.times is None else np.argsort(rule.times, kind="stable")
    given = study.take(by_time)
    splitter = check_cv(cv, study.y, classifier=True)
    with warnings.catch_warnings():  # if the splitter ignores them, we say so below
        warnings.filterwarnings("ignore", "The groups parameter is ignored")
        pairs = list(splitter.split(given.X, given.y, given.rule.groups))
    splits = [(by_time[train], by_time[test]) for train, test in pairs]
    if not splits or not all(len(train) and len(test) for train, test in splits):
        raise ValueError("cv must give splits with rows to train on and to test on.")
    groups, times = rule.groups, rule.times
    for train, test in splits:
        if np.isin(test, train).any():
            raise ValueError("cv tests on rows that it also trains on.")
        if groups is not None and np.isin(groups[test], groups[train]).any():
            raise ValueError(
                "cv puts rows of one group on both sides of a split. Leave cv out, or "
                "use a splitter for groups, such as StratifiedGroupKFold."
            )
        if times is not None and times[train].max() > times[test].min():
            raise ValueError(
                "cv trains on rows that are later than those it tests on. Leave cv "
                "out, or use a splitter that runs forward, such as TimeSeriesSplit."
            )
    # A splitter that runs forward says that the rows are in order of time.
    if times is None and len(splits) > 1 and all(a.max() < b.min() for a, b in splits):
        study = replace(study, rule=replace(rule, times=rows))
    return study, [rule.apart(train, test) for train, test in splits]


def describe(study: Study, folds: list[Fold], cv: Any) -> str:
    """How the rows were split, in a sentence or two."""
    n_repeats = folds[-1].repeat + 1
    if cv is not None:
        name = type(cv).__name__ if hasattr(cv, "split") else "your own cv"
        how = f"The rows were split {counted(len(folds), 'time')} by {name}."
    elif study.rule.times is not None:
        how = f"The rows were cut into {len(folds) + 1} periods of time."
    else:
        how = (
            f"The rows were split into {len(folds) // n_repeats} stratified folds, "
            f"{'once' if n_repeats == 1 else f'with {n_repeats} repeats'}."
        )
    return f"{how} {study.rule.describe()}".strip()


def _check_classes(study: Study, train: Indices, test: Indices, which: str) -> None:
    fold = f"{'Fold' if study.rule.times is None else 'Forward fold'} {which}"
    advice = "Use fewer, larger folds."
    needed = np.unique(study.y) if study.positive is None else [study.positive]
    if study.rule.grouped and study.rule.times is not None:
        advice += " A group that is tested is left out of training, whatever its times."
    for rows, purpose in (train, "learn from"), (test, "test on"):
        present = np.unique(study.y[rows])
        if absent := [study.label(value) for value in needed if value not in present]:
            raise ValueError(
                f"{fold} has no row of class {absent[0]!r} among its "
                f"{counted(len(rows))} to {purpose}. {advice}"
            )
        if len(present) < 2:
            raise ValueError(f"{fold} has only one class to {purpose}. {advice}")
