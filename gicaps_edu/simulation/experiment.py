"""The one loop: every method on every simulated data set."""

import warnings
from collections.abc import Mapping
from numbers import Integral
from typing import Any

import pandas as pd

from gicaps_edu._progress import progress
from gicaps_edu.article import MAJORITY, MINORITY
from gicaps_edu.article.scenario import Scenario
from gicaps_edu.simulation.methods import attempt, between_controls
from gicaps_edu.simulation.run import Measures, Run, by_name, take

ARTICLE = Scenario()
OWN_COLUMNS = {"seed", "method", "n_new", "problem"}
MAX_RUNS = 1_000_000


def simulate(
    samplers: Mapping[str, Any],
    scenario: Scenario = ARTICLE,
    n_runs: int = 1000,
    measures: Measures | None = None,
) -> pd.DataFrame:
    """Measure samplers, and the two controls, on the same simulated data sets."""
    methods, measures = between_controls(samplers, scenario), by_name(measures)
    _check(scenario, n_runs, measures)
    rows, meaningless = [], dict[str, str]()
    for seed in progress(range(n_runs), "Runs"):
        X, y = scenario.draw(seed)
        real, majority = X[y == MINORITY], X[y == MAJORITY]
        for name, method in methods.items():
            new, problem = attempt(method, real, majority, seed)
            run = Run(scenario, seed, real, majority, new)
            row = {"seed": seed, "method": name, **take(measures, run, meaningless)}
            rows.append(row | {"n_new": len(new), "problem": problem})
    results = pd.DataFrame(rows)
    _report(results, n_runs, meaningless)
    return results


def _check(scenario: Scenario, n_runs: int, measures: Mapping[str, Any]) -> None:
    if not isinstance(scenario, Scenario):
        raise TypeError(f"scenario must be a Scenario(...), not {scenario!r}.")
    if not (isinstance(n_runs, Integral) and 1 <= n_runs <= MAX_RUNS):
        raise ValueError(
            f"n_runs is a whole number from 1 to {MAX_RUNS:,}: {n_runs!r}."
        )
    if taken := OWN_COLUMNS & measures.keys():
        raise ValueError(
            f"The results have a column {min(taken)!r}. Rename the measure."
        )


def _report(results: pd.DataFrame, n_runs: int, meaningless: dict[str, str]) -> None:
    """One warning for each measure without meaning, and for each kind of problem."""
    lines = [f"{name} is left empty: {why}." for name, why in meaningless.items()]
    kinds = results["problem"].str.partition(": ")
    for (method, kind), runs in kinds.groupby([results["method"], 0], sort=False):
        if kind:
            first = runs[2].iloc[0]
            lines.append(
                f"{method} {kind} in {len(runs):,} of {n_runs:,} runs"
                + ("." if kind == "warned" else ", whose measures are left empty.")
                + (f" The first message: {first}" if first else "")
            )
    for line in lines:
        warnings.warn(line, stacklevel=3)
