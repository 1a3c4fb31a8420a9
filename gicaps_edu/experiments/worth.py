"""How many real minority samples train a model as well as a few and a sampler do?"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn import config_context
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

from gicaps_edu._types import Floats, Mask
from gicaps_edu.article import MAJORITY, MINORITY
from gicaps_edu.experiments.draws import many_draws
from gicaps_edu.simulation import Run, Scenario, copies, simulate
from gicaps_edu.simulation.methods import as_table

__all__ = ["WorthDraws", "real_equivalent", "worth_draws"]

MODELS = {"k-NN": KNeighborsClassifier(), "Logistic regression": LogisticRegression()}
N_TEST = 300  # of each class
N_RESAMPLES = 1000  # of the bootstrap
SIZES = (0.3, 0.6, 1, 1.5, 2.5, 4, 8)  # times the minority's size; then all that fit


class WorthDraws(NamedTuple):
    """Test scores, in a column for each (model, score)."""

    curve: pd.DataFrame  # by seed and number of real samples, balanced by copies
    methods: pd.DataFrame  # by seed and method


def balanced_accuracy(is_minority: Mask, probability: Floats) -> float:
    """The mean of the two classes' recalls, at a threshold of 0.5."""
    right = (probability > 0.5) == is_minority
    return (right[is_minority].mean() + right[~is_minority].mean()) / 2


def roc_auc(is_minority: Mask, probability: Floats) -> float:
    """How often a minority sample outranks a majority sample. A tie counts a half."""
    n, n_others = is_minority.sum(), (~is_minority).sum()
    return (rankdata(probability)[is_minority].mean() - (n + 1) / 2) / n_others


SCORES = {"Balanced accuracy": balanced_accuracy, "ROC AUC": roc_auc}


def worth_draws(
    samplers: Mapping[str, Any],
    scenario: Scenario,
    n_runs: int = 100,
    models: Mapping[str, Any] = MODELS,
) -> WorthDraws:
    """Test models after each sampler, and after more real samples, on the same data."""
    columns = pd.MultiIndex.from_product([models, SCORES], names=["model", "score"])

    @lru_cache(maxsize=1)  # one fit of each model gives all of its scores
    def scores(run: Run) -> dict[str, float]:
        X, y = as_table(run.both, run.majority)
        X_test, y_test = scenario.test_set(run.seed, N_TEST)
        centre, unit = run.majority.mean(), run.majority.std() or 1
        found = {}
        for name, model in models.items():
            fitted = clone(model).fit((X - centre) / unit, y == MINORITY)
            probability = fitted.predict_proba((X_test - centre) / unit)[:, 1]
            for score, function in SCORES.items():
                found[f"{name}: {score}"] = function(y_test == MINORITY, probability)
        return found

    def with_more_real(seed: int) -> Iterator[dict[str, float]]:
        X, y = scenario.draw(seed)
        real, majority = X[y == MINORITY], X[y == MAJORITY]
        more = scenario.more_minority(seed, len(majority) - len(real))
        sizes = np.clip(np.rint(np.multiply(SIZES, len(real))), 2, len(majority))
        for n in sorted({*sizes.astype(int), len(majority)}):
            few = np.vstack([real, more])[:n]
            new = copies(few, majority, len(majority) - n, seed)
            yield {"real": n, **scores(Run(scenario, seed, few, majority, new))}

    names = [f"{model}: {score}" for model, score in product(models, SCORES)]
    measures = {name: lambda run, name=name: scores(run)[name] for name in names}
    # Threads, and the checks of parameters, cost more than such small fits.
    with threadpool_limits(1), config_context(skip_parameter_validation=True):
        methods = simulate(samplers, scenario, n_runs, measures)
        curve = many_draws(with_more_real, n_runs)
    return WorthDraws(
        curve.set_index(["seed", "real"])[names].set_axis(columns, axis=1),
        methods.set_index(["seed", "method"])[names].set_axis(columns, axis=1),
    )


def real_equivalent(draws: WorthDraws) -> pd.DataFrame:
    """The number of real samples whose mean score equals each method's.

    `low` and `high` are a 95% bootstrap confidence interval, over the data sets. A
    value at either end of the curve means "this or beyond". There is no value, only
    NaN, for a score that more real samples do not clearly raise.
    """
    levels = [*map(draws.curve.columns.unique, ["model", "score"])]
    levels.append(draws.methods.index.unique("method"))
    rows = []
    for model, score, method in product(*levels):
        own = draws.methods[model, score].xs(method, level="method").dropna()
        curve = draws.curve[model, score].unstack("real").loc[own.index]
        rows.append(_with_interval(curve, own.to_numpy()))
    # With codes in rising order, table.loc[model, score] needs no sorting.
    codes = np.indices([len(level) for level in levels]).reshape(3, -1)
    index = pd.MultiIndex(levels, codes, names=[level.name for level in levels])
    return pd.DataFrame(rows, index, ["worth", "low", "high"])


def _with_interval(curve: pd.DataFrame, own: Floats) -> list[float]:
    if len(own) < 2 or not _rises(curve):
        return [np.nan] * 3
    sizes, scores = curve.columns.to_numpy(), curve.to_numpy()
    resamples = np.random.default_rng(0).choice(len(own), (N_RESAMPLES, len(own)))
    again = [_read_off(sizes, scores[r].mean(0), own[r].mean()) for r in resamples]
    worth = _read_off(sizes, scores.mean(0), own.mean())
    return [worth, *np.quantile(again, [0.025, 0.975])]


def _rises(curve: pd.DataFrame) -> bool:
    """Do the most real samples clearly beat the fewest, and clearly lose to no size?"""
    gains = curve.rsub(curve.iloc[:, -1], axis=0)
    error = 2 * gains.sem()
    return gains.mean().iloc[0] > error.iloc[0] and (gains.mean() >= -error).all()


def _read_off(sizes: Floats, curve: Floats, score: float) -> float:
    """Where the curve first reaches the score, between sizes on a logarithmic scale."""
    reached = np.flatnonzero(curve >= score - 1e-12)  # rounding must not break a tie
    if not len(reached):
        return sizes[-1]
    around = slice(max(reached[0] - 1, 0), reached[0] + 1)
    return np.exp(np.interp(score, curve[around], np.log(sizes[around])))
