"""The scenes of the article's story: each is some data, and SMOTE's points for it."""

import json
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

import pandas as pd

from gicaps_edu._types import Indices, Points
from gicaps_edu.article.scenario import MAJORITY, MINORITY, NARROW_HIGH, draw
from gicaps_edu.sampling import smote

Draw = tuple[Points, Indices]


@dataclass(frozen=True, eq=False)
class Scene:
    """Data, and a seed for SMOTE. `picked` says they were chosen for their looks."""

    X: Points
    y: Indices
    smote_seed: int
    picked: bool = False

    @property
    def real(self) -> Points:
        """The real minority points."""
        return self.X[self.y == MINORITY]

    @property
    def majority(self) -> Points:
        """The majority points."""
        return self.X[self.y == MAJORITY]

    @cached_property
    def smote_points(self) -> Points:
        """The points that default SMOTE adds to balance the classes."""
        n_new = len(self.majority) - len(self.real)
        return smote(self.real, n_new, seed=self.smote_seed).points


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
    X, y = draw(seed, n_features=10)
    seed = int(seed)  # a NumPy integer could overflow below
    overlap = draw(seed, majority_high=NARROW_HIGH)
    draws = _by_scene(draw(seed + 1), draw(seed + 2), (X, y), overlap)
    smote_seed = seed % 2**32  # the range that imbalanced-learn accepts
    return Scenes(**{name: Scene(*data, smote_seed) for name, data in draws.items()})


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
    seeds = found["smote_seeds"]
    return Scenes(
        **{name: Scene(*data, seeds[name], picked=True) for name, data in draws.items()}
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
