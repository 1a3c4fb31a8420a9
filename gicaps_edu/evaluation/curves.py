"""Held-out probabilities, and what they say of calibration, ranking and cost."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import norm
from sklearn.metrics import precision_recall_curve, roc_curve

from gicaps_edu._intake.labels import codes_of
from gicaps_edu._types import Floats, Mask
from gicaps_edu.evaluation.goals import Goal, cheapest_threshold, costs_at
from gicaps_edu.evaluation.results import KEY, run_of
from gicaps_edu.evaluation.scores import no_model_scores


def held_out_risks(
    results: pd.DataFrame, repeat: int | None = 0
) -> tuple[pd.Series, pd.DataFrame]:
    """Which rows are positive, and each method's out-of-fold probability for them.

    Both are indexed by repeat, fold and row, which is the position in X. One repeat
    holds a row at most once, and `None` gives all repeats. A method that failed on any
    fold has no column. A model without `predict_proba` gives its decision scores.
    """
    run = run_of(results)
    if run.truth is None or run.scores is None:
        raise ValueError(
            "Probabilities are kept for one class. Pass positive= to compare."
        )
    repeats = run.truth.index.get_level_values("repeat")
    if repeat is not None and repeat not in repeats:
        raise ValueError(
            f"repeat must be None or 0 to {repeats.max()}, not {repeat!r}."
        )
    rows = np.full(len(repeats), True) if repeat is None else repeats == repeat
    methods = [method for method in results["method"].unique() if method in run.scores]
    risks = run.scores.loc[rows, methods]
    risks.attrs[KEY] = run  # so that `reliability` knows the rows' groups
    return run.truth[rows], risks


def reliability(
    ill: ArrayLike, risks: pd.DataFrame, groups: ArrayLike | None = None
) -> pd.DataFrame:
    """By column, in ten bins: the mean probability, and the share that is positive.

    That share has Wilson's 95% confidence interval, from `low` to `high`. Rows of one
    of the `groups` count for less, as far as their outcomes go together. The table from
    `held_out_risks` brings its own groups.
    """
    ill, units, tables = _checked(ill, risks), _units(risks, groups), []
    for method, column in risks.items():
        p = column.to_numpy()
        band = np.minimum(np.floor(10 * p), 9).astype(int)
        rows = pd.DataFrame({"band": band, "unit": units, "p": p, "ill": ill})
        table = rows.groupby("band").agg(
            predicted=("p", "mean"), observed=("ill", "mean"), people=("ill", "size")
        )
        low, high = _wilson(table["observed"], table["people"] / _design_effect(rows))
        table = table.assign(low=low, high=high).reset_index()
        table.insert(0, "method", method)
        tables.append(table)
    return pd.concat(tables, ignore_index=True)


def cost_curves(ill: Mask, risks: pd.DataFrame, miss: float) -> pd.DataFrame:
    """The cost per 100 rows at each threshold, for each column of probabilities.

    The thresholds are 0.01 to 0.99, and go further if a best one lies beyond.
    """
    goal = Goal(miss_cost=miss)  # refuses a cost that is no number above 0
    ill = _checked(ill, risks)
    columns = {method: risk.to_numpy() for method, risk in risks.items()}
    best = [cheapest_threshold(ill, risk, miss) for risk in columns.values()]
    wanted = np.array([1 / (1 + miss), *filter(np.isfinite, best)])
    low, high = _tail(wanted), 1 - _tail(1 - wanted)
    thresholds = np.unique(np.r_[low, np.arange(1, 100) / 100, high])
    curves = pd.DataFrame(
        {m: 100 * costs_at(ill, risk, thresholds, miss) for m, risk in columns.items()},
        index=pd.Index(thresholds, name="threshold"),
    )
    rules = no_model_scores("cost", float(ill.mean()), goal)
    curves.attrs["for scale"] = {name: 100 * cost for name, cost in rules.items()}
    return curves


def ranking_curves(truth: ArrayLike, scores: pd.DataFrame) -> dict[str, dict]:
    """By method: the points of precision against recall, and of the ROC curve."""
    curves = {}
    for method, column in scores.items():
        precision, recall, _ = precision_recall_curve(
            truth, column, drop_intermediate=True
        )
        false_positive_rate, found, _ = roc_curve(truth, column)
        curves[str(method)] = {
            "pr": (recall, precision),
            "roc": (false_positive_rate, found),
        }
    return curves


def _units(risks: pd.DataFrame, groups: ArrayLike | None) -> np.ndarray:
    if groups is not None:
        return codes_of(groups, "groups", len(risks))[0]
    units = getattr(risks.attrs.get(KEY), "units", None)
    if units is None or "row" not in risks.index.names:
        return np.arange(len(risks))
    return units.loc[risks.index.get_level_values("row")].to_numpy()


def _design_effect(rows: pd.DataFrame) -> pd.Series:
    """By bin: how many rows are worth one independent row (Kish's 1 + (m − 1) ρ)."""
    share = rows.groupby("band")["ill"].transform("mean")
    residual, variance = rows["ill"] - share, share * (1 - share)
    together = residual.groupby([rows["band"], rows["unit"]])
    others = together.transform("size") - 1  # of the row's group, in its bin
    alike = (residual * (together.transform("sum") - residual)).sum()
    at_most = (others * variance).sum()
    correlation = np.clip(alike / at_most, 0, 1) if at_most else 1
    return 1 + correlation * others.groupby(rows["band"]).mean()


def _wilson(share: pd.Series, n: pd.Series) -> tuple[pd.Series, pd.Series]:
    prior = norm.ppf(0.975) ** 2 / n
    half = np.sqrt(prior * share * (1 - share) + prior**2 / 4)
    low, high = ((share + prior / 2 + side) / (1 + prior) for side in (-half, half))
    return low.clip(0, share), high.clip(share, 1)


def _tail(wanted: Floats) -> Floats:
    """Thresholds below 0.01, if any is wanted: those, and a tenfold range beyond."""
    wanted = wanted[(wanted > 0) & (wanted < 0.01)]
    if not len(wanted):
        return wanted
    return np.r_[wanted, np.geomspace(wanted.min() / 10, 0.01, 40, endpoint=False)]


def _checked(ill: ArrayLike, risks: pd.DataFrame) -> Mask:
    ill = np.asarray(ill)
    if ill.shape != (len(risks),) or not np.isin(ill, [0, 1]).all():
        raise ValueError(
            f"ill must be True or False for each of the {len(risks):,} rows."
        )
    if not ((risks >= 0) & (risks <= 1)).all(axis=None):
        raise ValueError(
            "Probabilities must lie between 0 and 1. If these are decision scores, "
            "pass recalibrate=True to compare."
        )
    return ill.astype(bool)
