"""The scenes of the article's story: each is some data, and SMOTE's points for it."""

import json
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from importlib.resources import files
from typing import Any, Self

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE

from gicaps_edu._types import Floats, Indices, Mask, Points
from gicaps_edu.article.own_data import (
    numeric_columns,
    rarest_class,
    standard_deviations,
)
from gicaps_edu.article.recipe import oversample
from gicaps_edu.article.scenario import (
    MAJORITY,
    MINORITY,
    MINORITY_HIGH,
    MINORITY_LOW,
    NARROW_HIGH,
    Scenario,
)
from gicaps_edu.sampling import GICaPS, smote

Draw = tuple[Points, Indices]

ARTICLES_SD = MINORITY_HIGH / 12**0.5  # of a feature that is uniform from 0 to 500
PLAIN_SMOTE_ROWS = 2000  # beyond, a table of all distances is too slow


@dataclass(frozen=True, eq=False)
class Scene:
    """Data, and a seed for SMOTE. `picked` says they were chosen for their looks.

    The rarest class is the minority. For a table of your own, use `Scene.from_table`.
    """

    X: Points
    y: Indices
    smote_seed: int
    picked: bool = False
    _: KW_ONLY
    k: int = 5
    square: tuple[float, float] | None = None  # what both classes can reach, if known
    names: tuple[str, ...] = ()  # of the columns
    label: str | None = None  # the minority's name in the user's table
    sd: Floats | None = None  # if given, distances are in these standard deviations

    @classmethod
    def from_table(cls, X: Any, y: Any, seed: int = 0, k: int = 5) -> Self:
        """Your numeric columns, with the rarest class against all the others."""
        points, names = numeric_columns(X)
        is_rare, label = rarest_class(X, y)
        if len(np.unique(points[is_rare, :2], axis=0)) < 2:
            raise ValueError(
                f"The rarest class, {label!r}, has only one point in {names[0]!r} and "
                f"{names[1]!r}, and a segment needs two."
            )
        if not 0 < k < is_rare.sum():
            raise ValueError(
                f"The rarest class, {label!r}, has {is_rare.sum():,} rows, so k must "
                f"be 1 to {is_rare.sum() - 1:,}, not {k}."
            )
        codes, sd = np.where(is_rare, MINORITY, MAJORITY), standard_deviations(points)
        return cls(
            points, codes, int(seed) % 2**32, k=k, names=names, label=label, sd=sd
        )

    def first(self, n_features: int) -> Self:
        """The same rows, with only the first features."""
        return replace(
            self,
            X=self.X[:, :n_features].copy(),
            names=self.names[:n_features],
            sd=None if self.sd is None else self.sd[:n_features],
        )

    def standardised(self) -> Self:
        """Each feature in standard deviations from its mean: one unit for all."""
        X = (self.X - self.X.mean(axis=0)) / standard_deviations(self.X)
        names = tuple(f"{name} (SD)" for name in self.features)
        return replace(self, X=X, names=names, square=None, sd=np.ones(len(names)))

    @property
    def features(self) -> tuple[str, ...]:
        """The columns' names. The article's are a0, a1, and so on."""
        return self.names or tuple(f"a{j}" for j in range(self.X.shape[1]))

    @property
    def unit(self) -> Floats:
        """For each feature, the step that is as long as 1 in the article's data."""
        return np.ones(self.X.shape[1]) if self.sd is None else self.sd / ARTICLES_SD

    @cached_property
    def is_minority(self) -> Mask:
        """Which rows are of the rarest class."""
        classes, sizes = np.unique(self.y, return_counts=True)
        return np.asarray(self.y == classes[sizes.argmin()])

    @property
    def real(self) -> Points:
        """The real minority points."""
        return self.X[self.is_minority]

    @property
    def majority(self) -> Points:
        """The points of every other class."""
        return self.X[~self.is_minority]

    @cached_property
    def smote_points(self) -> Points:
        """The points that SMOTE adds to balance the classes."""
        real, n_new = self.real / self.unit, len(self.majority) - len(self.real)
        if len(real) <= PLAIN_SMOTE_ROWS:
            return smote(real, n_new, self.k, self.smote_seed).points * self.unit
        return self._added_by(SMOTE(k_neighbors=self.k, random_state=self.smote_seed))

    def recipe_points(self, H: int) -> Points:
        """About H points by the article's GICaPS, whose noise follows the scale."""
        X, y = self.X / self.unit, ~self.is_minority
        return oversample(X, y, H, self.smote_seed, k=self.k) * self.unit

    def gicaps_points(self, H: int) -> Points:
        """H points by our GICaPS."""
        wanted = {MINORITY: len(self.real) + H}
        ours = GICaPS(sampling_strategy=wanted, standardize=False)
        return self._added_by(ours.set_params(random_state=self.smote_seed))

    def _added_by(self, sampler: Any) -> Points:
        y = np.where(self.is_minority, MINORITY, MAJORITY)
        return sampler.fit_resample(self.X / self.unit, y)[0][len(y) :] * self.unit


@dataclass(frozen=True, eq=False)
class Scenes:
    """The scenes in the article's order. The last four share one minority."""

    first_draw: Scene
    second_draw: Scene
    two_features: Scene  # the third draw
    three_features: Scene  # the third draw, with a column added
    ten_features: Scene
    overlap: Scene  # the third draw, with the majority narrowed to 0..300


def scenes(seed: int | None = None) -> Scenes:
    """The data of every scene in the article.

    The author's points are lost. With no seed you get a look-alike, picked so that its
    correlations and overlap resemble the article's: it illustrates, and proves nothing.
    Any whole number gives ordinary data sets, with `draw(seed)` as the third.
    """
    if seed is None:
        return _lookalike()
    return simulated_scenes(Scenario(n_features=10), seed)


def simulated_scenes(scenario: Scenario, seed: int) -> Scenes:
    """The scenes for any scenario. `ten_features` has all of its features.

    `overlap` narrows the majority, unless the scenario has its own `majority_high`.
    """
    third, two = scenario.draw(seed), replace(scenario, n_features=2)
    is_wide = scenario.majority_high == MINORITY_HIGH
    narrow = replace(two, majority_high=NARROW_HIGH) if is_wide else two
    seed = int(seed)  # a NumPy integer could overflow below
    draws = _by_scene(two.draw(seed + 1), two.draw(seed + 2), third, narrow.draw(seed))
    smote_seed = seed % 2**32  # the range that imbalanced-learn accepts
    return Scenes(
        **{
            name: Scene(
                *data, smote_seed, square=_square(narrow if name == "overlap" else two)
            )
            for name, data in draws.items()
        }
    )


def _square(scenario: Scenario) -> tuple[float, float] | None:
    """What both classes can reach. Gaussian classes have no edges."""
    high = min(scenario.majority_high, MINORITY_HIGH)
    has_one = scenario.shape == "uniform" and high > MINORITY_LOW
    return (MINORITY_LOW, high) if has_one else None


def _lookalike() -> Scenes:
    """The data and seeds that tools/find_lookalike.py stored."""
    folder = files(__package__)
    found = json.loads(folder.joinpath("lookalike.json").read_bytes())
    with folder.joinpath("lookalike.csv").open("rb") as file:
        table = pd.read_csv(file, comment="#")

    def stored(name: str) -> Draw:
        X = table.filter(like=f"{name}_").to_numpy(dtype=float, copy=True)
        return X, table["label"].to_numpy(copy=True)

    draws = _by_scene(*map(stored, ["first", "second", "third", "overlap"]))
    seeds, wide = found["smote_seeds"], (MINORITY_LOW, MINORITY_HIGH)
    squares = dict.fromkeys(draws, wide) | {"overlap": (MINORITY_LOW, NARROW_HIGH)}
    return Scenes(
        **{
            name: Scene(*data, seeds[name], picked=True, square=squares[name])
            for name, data in draws.items()
        }
    )


def _by_scene(first: Draw, second: Draw, third: Draw, overlap: Draw) -> dict[str, Draw]:
    X, y = third
    return {
        "first_draw": first,
        "second_draw": second,
        "two_features": (X[:, :2].copy(), y.copy()),
        "three_features": (X[:, :3].copy(), y.copy()),
        "ten_features": third,
        "overlap": overlap,
    }
