"""The article's data: 300 majority points, then 10 minority points."""

from numbers import Integral

import numpy as np

from gicaps_edu._types import Floats, Indices, Mask, Points

MINORITY, MAJORITY = 0, 1
N_MINORITY, N_MAJORITY = 10, 300
MINORITY_LOW, MINORITY_HIGH = 200, 500
NARROW_HIGH = 300  # the majority's upper end in the overlap scenario
MAX_FEATURES, MAX_POINTS = 10_000, 10_000


def draw(
    seed: int, n_features: int = 2, majority_high: int = 500
) -> tuple[Points, Indices]:
    """One simulated data set like the article's, as arrays X and y.

    Values are whole numbers, stored as floats: 0 to `majority_high` in the majority
    (class 1), and 200 to 500 in the minority (class 0). More features add columns to
    the same data, and the minority does not depend on `majority_high`.
    """
    _check(seed, n_features)
    if majority_high < 0:
        raise ValueError(f"majority_high must be 0 or more, not {majority_high}.")
    columns = [draw_column(seed, j, majority_high) for j in range(n_features)]
    y = np.repeat([MAJORITY, MINORITY], [N_MAJORITY, N_MINORITY])
    return np.column_stack(columns), y


def draw_column(seed: int, column: int, majority_high: int) -> Floats:
    """One feature. Each has a random stream of its own, so columns can be added."""
    rng = _stream(seed, column)
    minority = rng.integers(MINORITY_LOW, MINORITY_HIGH, N_MINORITY, endpoint=True)
    majority = rng.integers(0, majority_high, N_MAJORITY, endpoint=True)
    return np.concatenate([majority, minority], dtype=float)


def draw_minority(seed: int, n_points: int = N_MINORITY, n_features: int = 2) -> Points:
    """The minority of `draw` alone. More points add rows to the same data."""
    _check(seed, n_features)
    if not 1 <= n_points <= MAX_POINTS:
        raise ValueError(f"The minority has 1 to {MAX_POINTS} points, not {n_points}.")
    columns = [
        _stream(seed, j).integers(MINORITY_LOW, MINORITY_HIGH, n_points, endpoint=True)
        for j in range(n_features)
    ]
    return np.column_stack(columns).astype(float)


def in_overlap(points: Points, majority_high: int = NARROW_HIGH) -> Mask:
    """Is a point in the square that both classes can reach?"""
    return np.all((points >= MINORITY_LOW) & (points <= majority_high), axis=-1)


def _stream(seed: int, column: int) -> np.random.Generator:
    return np.random.default_rng([column, int(seed < 0), abs(int(seed))])


def _check(seed: int, n_features: int) -> None:
    if not isinstance(seed, Integral):
        raise TypeError(f"seed must be a whole number, not {seed!r}.")
    if not 1 <= n_features <= MAX_FEATURES:
        raise ValueError(f"n_features must be 1 to {MAX_FEATURES}, not {n_features}.")
