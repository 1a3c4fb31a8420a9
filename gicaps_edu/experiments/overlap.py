"""From the article's GICaPS to ours, one change at a time, on the overlap data."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gicaps_edu import article, measures
from gicaps_edu._types import Indices, Points
from gicaps_edu.article.scenario import N_MAJORITY, N_MINORITY, NARROW_HIGH
from gicaps_edu.experiments.draws import many_draws
from gicaps_edu.geometry import grow_class, point_at, skip_land, spread_evenly
from gicaps_edu.sampling import GICaPS, smote

__all__ = [
    "STEPS",
    "land_diagnosis",
    "new_points",
    "overlap_draws",
    "overlap_trial",
    "two_islands",
]

N_NEW = N_MAJORITY - N_MINORITY


def new_points(sampler: Any, X: Any, y: Any) -> Points:
    """Only the rows that an oversampler adds."""
    return np.asarray(sampler.fit_resample(X, y)[0], dtype=float)[len(X) :]


def _smote(X: Points, y: Indices, seed: int) -> Points:
    return smote(X[y == article.MINORITY], N_NEW, seed=seed).points


def _recipe(X: Points, y: Indices, seed: int, k: int = 5) -> Points:
    return article.oversample(X, y, random_state=seed, k=k)


def _recipe_placed_our_way(X: Points, y: Indices, seed: int) -> Points:
    table = article.recipe_table(X, y)
    rng = np.random.default_rng(seed)
    segment, through = spread_evenly(table["S"].to_numpy(), N_NEW, rng)
    a, b, start, end = (
        table[name].to_numpy()[segment] for name in ("a", "b", "land_start", "land_end")
    )
    return point_at(X[a], X[b], skip_land(through, start, end))


def _gicaps(X: Points, y: Indices, seed: int, **options: Any) -> Points:
    # Both features have one unit, so distances stay as the figures show them.
    return new_points(GICaPS(standardize=False, random_state=seed, **options), X, y)


def _grown(X: Points, y: Indices, seed: int, **options: Any) -> Points:
    """GICaPS's points without the sampler, whose checks and tables take most time."""
    rng = np.random.default_rng(seed)
    growth = grow_class(X, y == article.MINORITY, N_NEW, rng, **options)
    a, b = growth.a[growth.segment], growth.b[growth.segment]
    return point_at(X[a], X[b], growth.position)


METHODS: dict[str, Callable[[Points, Indices, int], Points]] = {
    "SMOTE": _smote,
    "Recipe, no land": partial(_recipe, k=0),
    "Recipe": _recipe,
    "+ placement": _recipe_placed_our_way,
    "+ lens": partial(_grown, margin=0, k_neighbors=None, length_cap=None),
    "+ margin": partial(_grown, k_neighbors=None, length_cap=None),
    "+ nearest partners": partial(_grown, length_cap=None),
    "+ cap = GICaPS": _gicaps,
}
STEPS = tuple(METHODS)
STEP_LABELS = {  # for figures
    "Recipe, no land": "Article's, without\nno man's land",
    "Recipe": "Article's GICaPS",
    "+ cap = GICaPS": "+ cap = our GICaPS",
}


def overlap_draws(steps: Iterable[str], n_draws: int) -> pd.DataFrame:
    """The measures of some of `STEPS`, all on the same simulated data sets."""
    methods = {step: METHODS[step] for step in steps}

    def one_run(seed: int) -> Iterator[dict[str, Any]]:
        X, y = article.draw(seed, majority_high=NARROW_HIGH)
        known: dict[bytes, dict[str, float]] = {}  # some steps change no point
        for step, method in methods.items():
            new = method(X, y, seed)
            if (key := new.tobytes()) not in known:
                known[key] = _measured(X, y, new, NARROW_HIGH)
            yield {"method": step, **known[key]}

    return many_draws(one_run, n_draws)


def land_diagnosis(n_draws: int) -> pd.DataFrame:
    """For each data set, three reasons why the article's no man's land does little."""

    def one_run(seed: int) -> Iterator[dict[str, float]]:
        table = article.recipe_table(*article.draw(seed, majority_high=NARROW_HIGH))
        counts = table["Nv"].round().astype(int)
        points = table.loc[table.index.repeat(counts)]
        position = points.groupby(level=0).cumcount() / points["Nv"]
        in_land = position.between(points["land_start"], points["land_end"])
        yield {
            "length that is land": table["l"].sum() / table["length"].sum(),
            "new points in a land": in_land.mean(),
            "new points on a": (position == 0).mean(),
        }

    return many_draws(one_run, n_draws).drop(columns="seed")


class OverlapTrial(NamedTuple):
    """Three methods on one data set: their samples, and their measures, by role."""

    scene: article.Scene
    majority_high: int
    new: dict[str, Points]
    measures: dict[str, dict[str, float]]


def overlap_trial(
    seed: int = 0, majority_high: int = NARROW_HIGH, margin: float = 0.1
) -> OverlapTrial:
    """SMOTE, the article's GICaPS and ours, on one simulated data set."""
    X, y = article.draw(seed, majority_high=majority_high)
    new = {
        "smote": _smote(X, y, seed),
        "recipe": _recipe(X, y, seed),
        "gicaps": _gicaps(X, y, seed, margin=margin),
    }
    results = {role: _measured(X, y, new[role], majority_high) for role in new}
    return OverlapTrial(article.Scene(X, y, seed), majority_high, new, results)


def two_islands(seed: int) -> article.Scene:
    """A minority of two groups of 15, with empty space between them."""
    rng = np.random.default_rng(seed)
    majority = rng.uniform([0, 0], [500, 120], size=(N_MAJORITY, 2))
    minority = rng.normal(np.repeat([[110, 410], [390, 410]], 15, axis=0), 25)
    y = np.repeat([article.MAJORITY, article.MINORITY], [len(majority), len(minority)])
    return article.Scene(np.vstack([majority, minority]), y, seed)


def _measured(X: Points, y: Indices, new: Points, high: int) -> dict[str, float]:
    real = X[y == article.MINORITY]
    return {
        "overlap": float(article.in_overlap(new, high).mean()),
        "gap": measures.mean_gap(real, new),
        "drift": measures.correlation_drift(real, new),
        "novelty": measures.novelty(real, new),
    }
