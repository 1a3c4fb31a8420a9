"""Repeat an experiment with many seeds, and say how precise its means are."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import pandas as pd
from scipy import stats

from gicaps_edu._progress import progress

__all__ = ["many_draws", "summarise", "summarise_differences"]


def many_draws(
    experiment: Callable[[int], Iterable[Mapping[str, Any]]], n_draws: int = 1000
) -> pd.DataFrame:
    """Run `experiment(seed)` for seeds 0, 1, 2, … and stack the rows that it gives."""
    seeds = progress(range(n_draws), "Runs")
    return pd.DataFrame(
        {"seed": seed, **row} for seed in seeds for row in experiment(seed)
    )


def summarise(results: pd.DataFrame, measure: str, by: str | list[str]) -> pd.DataFrame:
    """Each group's mean of `measure`, with a 95% confidence interval (low, high)."""
    groups = results.groupby(by, sort=False)[measure]
    mean, half = groups.mean(), groups.sem() * stats.t.ppf(0.975, groups.count() - 1)
    return pd.DataFrame({"mean": mean, "low": mean - half, "high": mean + half})


def summarise_differences(
    results: pd.DataFrame, measure: str, baseline: Any, by: str = "method"
) -> pd.DataFrame:
    """`summarise` of each group's `measure` minus the baseline's, paired by seed."""
    is_baseline = results[by] == baseline
    if not is_baseline.any():
        raise ValueError(f"No {by} is {baseline!r}: {results[by].unique().tolist()}.")
    of_baseline = results[is_baseline].set_index("seed")[measure]
    others = results[~is_baseline]
    differences = others[measure] - others["seed"].map(of_baseline)
    return summarise(others.assign(difference=differences), "difference", by)
