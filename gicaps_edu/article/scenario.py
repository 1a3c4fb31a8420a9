"""Simulated data like the article's: majority rows first, then minority rows."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal

import numpy as np
from scipy.special import ndtr

from gicaps_edu._types import Floats, Indices, Mask, Points

MINORITY, MAJORITY = 0, 1
N_MINORITY, N_MAJORITY = 10, 300
MINORITY_LOW, MINORITY_HIGH = 200, 500
NARROW_HIGH = 300  # the majority's upper end in the overlap scenario
MAX_FEATURES, MAX_VALUES, MAX_HIGH = 10_000, 100_000_000, 10**9
TRAINING, MORE, TEST = (), (1,), (2,)  # one seed gives three independent samples


@dataclass(frozen=True)
class Scenario:
    """A way to simulate two classes. The defaults are the article's.

    With `shape="uniform"`, values are whole numbers: 200 to 500 in the minority
    (class 0), and 0 to `majority_high` in the majority (class 1). With "gaussian",
    each class has the mean and variance of its uniform version. `correlation` is the
    true r of every pair of the minority's features.

    For one seed, more features add columns to the same samples, and a larger minority
    adds rows to the same minority.
    """

    n_minority: int = N_MINORITY
    n_majority: int = N_MAJORITY
    n_features: int = 2
    majority_high: int = MINORITY_HIGH
    shape: Literal["uniform", "gaussian"] = "uniform"
    correlation: float = 0.0

    def __post_init__(self) -> None:
        _check_count("n_features", self.n_features, 1, MAX_FEATURES)
        most = MAX_VALUES // self.n_features
        _check_count("n_minority", self.n_minority, 2, most)
        _check_count("n_majority", self.n_majority, 3, most)
        _check_count("majority_high", self.majority_high, 0, MAX_HIGH)
        if self.n_minority >= self.n_majority:
            raise ValueError(
                f"The minority must be the smaller class, but n_minority is "
                f"{self.n_minority} and n_majority is {self.n_majority}."
            )
        if self.shape not in ("uniform", "gaussian"):
            raise ValueError(f'shape is "uniform" or "gaussian", not {self.shape!r}.')
        r = self.correlation
        if not (isinstance(r, Real) and -1 < float(r) < 1):
            raise ValueError(f"correlation must be above -1 and below 1, not {r!r}.")
        if r and self.n_features == 1:
            raise ValueError("A correlation needs two features, and n_features is 1.")
        if 1 + (self.n_features - 1) * self._normal_correlation <= 0:
            raise ValueError(
                f"{self.n_features} features cannot all have a correlation of {r} with "
                "each other. Choose one nearer to 0, or fewer features."
            )

    def draw(self, seed: int) -> tuple[Points, Indices]:
        """One data set, as arrays X and y."""
        return self._table(seed, TRAINING, self.n_minority, self.n_majority)

    def more_minority(self, seed: int, n: int) -> Points:
        """n further real minority samples, independent of those in `draw(seed)`."""
        return self._table(seed, MORE, n, 0)[0]

    def test_set(self, seed: int, n: int = 1000) -> tuple[Points, Indices]:
        """n samples of each class, independent of `draw` and `more_minority`."""
        return self._table(seed, TEST, n, n)

    def _table(
        self, seed: int, part: tuple[int, ...], n_minority: int, n_majority: int
    ) -> tuple[Points, Indices]:
        streams = [_stream(seed, j, part) for j in range(self.n_features)]
        minority = self._class(
            streams, n_minority, MINORITY_LOW, MINORITY_HIGH, self._normal_correlation
        )
        majority = self._class(streams, n_majority, 0, self.majority_high, 0)
        y = np.repeat([MAJORITY, MINORITY], [n_majority, n_minority])
        return np.vstack([majority, minority], dtype=float), y

    def _class(
        self, streams: list[np.random.Generator], n: int, low: int, high: int, r: float
    ) -> Points:
        n_values = high - low + 1
        if self.shape == "uniform" and not r:
            return np.column_stack([s.integers(low, high + 1, n) for s in streams])
        normal = _correlated(np.column_stack([s.normal(size=n) for s in streams]), r)
        if self.shape == "uniform":  # ndtr turns a normal value into a uniform one
            return low + np.floor(n_values * ndtr(normal))
        return (low + high) / 2 + np.sqrt((n_values**2 - 1) / 12) * normal

    @property
    def _normal_correlation(self) -> float:
        """What normal values need, since making them uniform weakens r a little."""
        r = self.correlation
        return 2 * np.sin(np.pi * r / 6) if self.shape == "uniform" else r


def draw(
    seed: int, n_features: int = 2, majority_high: int = 500
) -> tuple[Points, Indices]:
    """One data set of the article's size and shape, as arrays X and y."""
    return Scenario(n_features=n_features, majority_high=majority_high).draw(seed)


def in_overlap(points: Points, majority_high: int = NARROW_HIGH) -> Mask:
    """Is a point in the square that both classes can reach?"""
    return np.all((points >= MINORITY_LOW) & (points <= majority_high), axis=-1)


def _correlated(independent: Floats, r: float) -> Floats:
    """Standard normal columns, each given a correlation of r with all before it."""
    columns, total = independent.copy(), independent[:, 0]
    for j in range(1, columns.shape[1]):
        slope = r / (1 + (j - 1) * r)
        columns[:, j] = slope * total + np.sqrt(1 - j * r * slope) * independent[:, j]
        total = total + columns[:, j]
    return columns


def _stream(seed: int, column: int, part: tuple[int, ...]) -> np.random.Generator:
    """Each feature has a random stream of its own, so that columns can be added."""
    if not isinstance(seed, Integral):
        raise TypeError(f"seed must be a whole number, not {seed!r}.")
    entropy = [column, int(seed < 0), abs(int(seed))]
    return np.random.default_rng(np.random.SeedSequence(entropy, spawn_key=part))


def _check_count(name: str, value: object, least: int, most: int) -> None:
    if not (isinstance(value, Real) and least <= float(value) <= most):
        raise ValueError(f"{name} must be from {least} to {most:,}, not {value!r}.")
    if not isinstance(value, Integral):
        raise ValueError(f"{name} must be a whole number, not {value!r}.")
