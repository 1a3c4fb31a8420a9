"""From the article's GICaPS to ours, one change at a time, on the overlap data."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gicaps_edu import article, measures
from gicaps_edu._types import Points
from gicaps_edu.article.scenario import MINORITY_LOW, N_MAJORITY, NARROW_HIGH, Scenario
from gicaps_edu.experiments.draws import many_draws
from gicaps_edu.geometry import grow_class, point_at, skip_land, spread_evenly
from gicaps_edu.simulation import MEASURES, Run, articles_gicaps, plain_smote, simulate
from gicaps_edu.simulation.methods import COPIES, REAL_SAMPLES, Method, as_table

__all__ = [
    "STEPS",
    "land_diagnosis",
    "new_points",
    "overlap_draws",
    "overlap_trial",
    "two_islands",
]

OVERLAP = Scenario(majority_high=NARROW_HIGH)


def new_points(sampler: Any, X: Any, y: Any) -> Points:
    """Only the rows that an oversampler adds."""
    return np.asarray(sampler.fit_resample(X, y)[0], dtype=float)[len(X) :]


def _placed_our_way(real: Points, majority: Points, n_new: int, seed: int) -> Points:
    """The article's steps 1 to 5, and then our placement."""
    X, y = as_table(real, majority)
    table = article.recipe_table(X, y)
    rng = np.random.default_rng(seed)
    segment, through = spread_evenly(table["S"].to_numpy(), n_new, rng)
    a, b, start, end = (
        table[name].to_numpy()[segment] for name in ("a", "b", "land_start", "land_end")
    )
    return point_at(X[a], X[b], skip_land(through, start, end))


def _grown(
    real: Points, majority: Points, n_new: int, seed: int, **options: Any
) -> Points:
    """`GICaPS(standardize=False)` without its checks and tables, which take longest."""
    X, y = as_table(real, majority)
    rng = np.random.default_rng(seed)
    growth = grow_class(X, y == article.MINORITY, n_new, rng, **options)
    a, b = growth.a[growth.segment], growth.b[growth.segment]
    return point_at(X[a], X[b], growth.position)


METHODS: dict[str, Method] = {
    "SMOTE": plain_smote,
    "Recipe, no land": partial(articles_gicaps, k=0),
    "Recipe": articles_gicaps,
    "+ placement": _placed_our_way,
    "+ lens": partial(_grown, margin=0, k_neighbors=None, length_cap=None),
    "+ margin": partial(_grown, k_neighbors=None, length_cap=None),
    "+ nearest partners": partial(_grown, length_cap=None),
    "+ cap = GICaPS": _grown,
}
STEPS = tuple(METHODS)
STEP_LABELS = {  # for figures
    "Recipe, no land": "Article's, without\nno man's land",
    "Recipe": "Article's GICaPS",
    "+ cap = GICaPS": "+ cap = our GICaPS",
}
STEP_MEASURES = {
    "overlap": lambda run: article.in_overlap(
        run.new, run.scenario.majority_high
    ).mean(),
    "gap": lambda run: measures.mean_gap(run.real, run.new),
    "drift": MEASURES["drift"],
    "novelty": lambda run: measures.novelty(run.real, run.new),
}


def overlap_draws(steps: Iterable[str], n_draws: int) -> pd.DataFrame:
    """The measures of some of `STEPS`, or of the controls, on the same data sets."""
    steps = list(steps)
    samplers = {s: METHODS[s] for s in steps if s not in (COPIES, REAL_SAMPLES)}
    runs = simulate(samplers, OVERLAP, n_draws, STEP_MEASURES)
    wanted = runs.loc[runs["method"].isin(steps), ["seed", "method", *STEP_MEASURES]]
    return wanted.reset_index(drop=True)


def land_diagnosis(n_draws: int) -> pd.DataFrame:
    """For each data set, three reasons why the article's no man's land does little."""

    def one_run(seed: int) -> Iterator[dict[str, float]]:
        table = article.recipe_table(*OVERLAP.draw(seed))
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
    scenario = Scenario(majority_high=majority_high)
    scene = article.Scene(
        *scenario.draw(seed), seed, square=(MINORITY_LOW, majority_high)
    )
    real, majority = scene.real, scene.majority
    methods: dict[str, Method] = {
        "smote": plain_smote,
        "recipe": articles_gicaps,
        "gicaps": partial(_grown, margin=margin),
    }
    new, results = {}, {}
    for role, method in methods.items():
        new[role] = method(real, majority, len(majority) - len(real), seed)
        run = Run(scenario, seed, real, majority, new[role])
        results[role] = {name: measure(run) for name, measure in STEP_MEASURES.items()}
    return OverlapTrial(scene, majority_high, new, results)


def two_islands(seed: int, size: int = 15, divided: bool = False) -> article.Scene:
    """A minority of two groups, with the majority below or, if `divided`, between."""
    rng = np.random.default_rng(seed)
    low, high = ([200, 0], [300, 500]) if divided else ([0, 0], [500, 120])
    majority = rng.uniform(low, high, size=(N_MAJORITY, 2))
    minority = rng.normal(np.repeat([[110, 410], [390, 410]], size, axis=0), 25)
    return article.Scene(*as_table(minority, majority), seed)
