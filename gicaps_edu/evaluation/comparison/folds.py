"""Folds that keep each group of rows on one side, or that run forward in time."""

from typing import TypeAlias

import numpy as np
import pandas as pd

from gicaps_edu._types import Indices

Split: TypeAlias = tuple[Indices, Indices]  # the rows to learn from, and to test on


def deal_folds(y: np.ndarray, groups: Indices, n_splits: int, seed: int) -> Indices:
    """Each row's fold. Groups are shuffled, then dealt out class by class.

    scikit-learn's StratifiedGroupKFold balances all classes at once, and can leave a
    fold without a rare one. Here the rarest class is dealt first.
    """
    classes, groups = pd.factorize(y)[0], pd.factorize(groups)[0]
    content = np.zeros((groups.max() + 1, classes.max() + 1), dtype=np.int32)
    np.add.at(content, (groups, classes), 1)
    filled = np.zeros((n_splits, content.shape[1]), dtype=int)
    fold_of = np.full(len(content), -1)
    rng = np.random.default_rng(seed)
    for c in np.argsort(np.count_nonzero(content, axis=0), kind="stable"):
        waiting = np.flatnonzero((content[:, c] > 0) & (fold_of < 0))
        for group in rng.permutation(waiting):
            # To the fold with the fewest rows of this class, and then of all classes.
            fold_of[group] = np.lexsort((filled.sum(axis=1), filled[:, c]))[0]
            filled[fold_of[group]] += content[group]
    if not filled.all():
        raise ValueError(
            f"These groups do not give each of {n_splits} folds a row of every class. "
            "Lower n_splits, or use smaller groups."
        )
    return fold_of[groups]


def dealt_splits(
    y: np.ndarray, groups: Indices, n_splits: int, seed: int
) -> list[Split]:
    """Each of `deal_folds`' folds, held out in turn."""
    fold = deal_folds(y, groups, n_splits, seed)
    return [
        (np.flatnonzero(fold != f), np.flatnonzero(fold == f)) for f in range(n_splits)
    ]


def forward_splits(times: Indices, n_splits: int) -> list[Split]:
    """Cut time into n_splits + 1 stretches, and test on each from all earlier ones.

    The cuts are TimeSeriesSplit's, moved so that equal times stay on one side.
    """
    _, moment, counts = np.unique(times, return_inverse=True, return_counts=True)
    if len(counts) <= n_splits:
        raise ValueError(
            f"{n_splits} forward folds need {n_splits + 1} different times, and order "
            f"has {len(counts)}. Lower n_splits, or give finer times."
        )
    size, cuts = len(times) // (n_splits + 1), [0]
    for left in range(n_splits, 0, -1):
        cut = np.searchsorted(np.cumsum(counts), len(times) - left * size, side="right")
        cuts.append(int(np.clip(cut, cuts[-1] + 1, len(counts) - left)))
    stretch = np.searchsorted(cuts, moment, side="right") - 1
    return [
        (np.flatnonzero(stretch < s), np.flatnonzero(stretch == s))
        for s in range(1, n_splits + 1)
    ]


def without_shared_groups(split: Split, groups: Indices) -> Split:
    """Leave out of training every row whose group is tested."""
    train, test = split
    return train[~np.isin(groups[train], groups[test])], test
