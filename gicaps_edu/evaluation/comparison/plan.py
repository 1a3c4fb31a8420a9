"""Which rows each fold of a comparison learns from and is tested on."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.model_selection import check_cv

from gicaps_edu._intake.splitting import Split
from gicaps_edu._intake.wording import counted
from gicaps_edu._types import Indices
from gicaps_edu.evaluation.study import Study


@dataclass(frozen=True)
class Fold:
    """One split. Within a repeat, no row is tested twice."""

    repeat: int
    fold: int
    train: Indices
    test: Indices
    seed: int


def dealt_folds(study: Study, n_splits: int, seeds: list[int]) -> list[Fold]:
    """Stratified folds, dealt once for each seed."""
    return [
        Fold(repeat, f, *split, seed + f)
        for repeat, seed in enumerate(seeds)
        for f, split in enumerate(study.rule.folds(study.y, n_splits, seed))
    ]


def numbered(study: Study, splits: list[Split], seed: int) -> list[Fold]:
    """Check splits that were not dealt. A row that is tested again starts a repeat."""
    folds: list[Fold] = []
    tested, repeat, f = np.zeros(len(study.y), dtype=bool), 0, 0
    for number, (train, test) in enumerate(splits, 1):
        _check_classes(study, train, test, f"{number} of {len(splits)}")
        if tested[test].any():
            tested[:], repeat, f = False, repeat + 1, 0
        folds.append(Fold(repeat, f, train, test, seed))
        tested[test], f = True, f + 1
    return folds


def users_splits(study: Study, cv: Any) -> tuple[Study, list[Split]]:
    """A splitter's own splits, if they keep to the groups and the order."""
    rule, rows = study.rule, np.arange(len(study.y))
    by_time = rows if rule.times is None else np.argsort(rule.times, kind="stable")
    given = study.take(by_time)
    splitter = check_cv(cv, study.y, classifier=True)
    pairs = splitter.split(given.X, given.y, given.rule.groups)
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
        how = f"The rows were cut into {len(folds) + 1} stretches of time."
    else:
        how = (
            f"The rows were dealt into {len(folds) // n_repeats} stratified folds, "
            f"{'once' if n_repeats == 1 else f'{n_repeats} times over'}."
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
