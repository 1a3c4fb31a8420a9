"""The rules of SMOTE's relatives, short enough to read. For work, use imbalanced-learn.

X holds the points and y their classes: 1 for the minority, and 0 for the majority.
Where rows are equally near, or votes are equal, the library may choose another.
"""

import numpy as np
from numpy.typing import NDArray

from gicaps_edu._types import Fractions, Indices, Mask, Points
from gicaps_edu.geometry import point_at
from gicaps_edu.sampling.plain_smote import smote, smote_neighbours

__all__ = [
    "adasyn",
    "balanced_bag",
    "edited_out",
    "in_danger",
    "in_tomek_link",
    "other_class_share",
    "smote_nc",
]


def other_class_share(X: Points, y: Indices, k: int) -> Fractions:
    """The other class's share of each row's k nearest rows."""
    return np.mean(y[smote_neighbours(X, k)] != y[:, None], axis=1)


def in_danger(X: Points, y: Indices, k: int = 10) -> Mask:
    """The minority rows from which BorderlineSMOTE starts."""
    share = other_class_share(X, y, k)
    return (y == 1) & (share >= 0.5) & (share < 1)


def adasyn(X: Points, y: Indices, n_new: int, k: int = 5, seed: int = 0) -> Points:
    """About n_new points, most from rows among the majority."""
    real, share = X[y == 1], other_class_share(X, y, k)[y == 1]
    if not share.any():
        raise ValueError("No minority row has a majority neighbour.")
    count = np.rint(share / share.sum() * n_new).astype(int)
    a = np.repeat(np.arange(len(real)), count)
    rng = np.random.RandomState(seed)  # from here on, it is SMOTE
    b = smote_neighbours(real, k)[a, rng.randint(k, size=len(a))]
    return point_at(real[a], real[b], rng.uniform(size=len(a)))


def in_tomek_link(X: Points, y: Indices) -> Mask:
    """Rows of different classes that are each other's nearest row."""
    nearest = smote_neighbours(X, 1)[:, 0]
    return (nearest[nearest] == np.arange(len(y))) & (y[nearest] != y)


def edited_out(X: Points, y: Indices, k: int = 3) -> Mask:
    """Rows with any row of the other class among their k nearest."""
    return other_class_share(X, y, k) > 0


def smote_nc(
    real: Points, category: NDArray, n_new: int, k: int = 5, seed: int = 0
) -> tuple[Points, NDArray]:
    """New points, and the categories that win their votes."""
    names = np.unique(category)
    flags = category[:, None] == names  # a column for each category
    step = np.median(real.std(axis=0))
    # Two categories differ in two flags, which makes one step.
    rows = np.hstack([real, flags * step / np.sqrt(2)])
    new = smote(rows, n_new, k, seed)
    votes = flags[smote_neighbours(rows, k)[new.a]].sum(axis=1)
    return new.points[:, : real.shape[1]], names[votes.argmax(axis=1)]


def balanced_bag(y: Indices, seed: int = 0) -> Indices:
    """One model's rows: the minority, and as many of the majority."""
    majority, minority = np.flatnonzero(y == 0), np.flatnonzero(y == 1)
    rng = np.random.RandomState(seed)
    chosen = rng.choice(majority, size=len(minority), replace=False)
    return np.concatenate([chosen, minority])
