"""Stratified folds that keep each group of rows on one side of a split."""

import numpy as np
import pandas as pd

from gicaps_edu._types import Indices, Points


def identical_rows(X: Points) -> Indices:
    """A group number for each row, shared by rows that are equal, gaps included."""
    table = pd.DataFrame(X)
    return table.groupby(list(table), dropna=False, sort=False).ngroup().to_numpy()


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
