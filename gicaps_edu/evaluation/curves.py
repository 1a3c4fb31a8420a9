"""Held-out risks, and what they say of calibration, ranking and cost."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.stats import binomtest
from sklearn.metrics import precision_recall_curve, roc_curve

from gicaps_edu._types import Floats, Mask
from gicaps_edu.evaluation.goals import (
    Goal,
    cheapest_threshold,
    costs_at,
)
from gicaps_edu.evaluation.results import run_of

EVERYONE, NO_ONE = "Call everyone", "Call no one"


def held_out_risks(
    results: pd.DataFrame, repeat: int | None = 0
) -> tuple[pd.Series, pd.DataFrame]:
    """Which rows are positive, and each method's risk from the fold that tested them.

    Both are indexed by repeat, fold and row, which is the position in X. One repeat
    holds a row at most once, and `None` gives all repeats. A method that failed on any
    fold has no column. A model without `predict_proba` gives its decision scores.
    """
    run = run_of(results)
    if run.truth is None or run.scores is None:
        raise ValueError("Risks are kept for one class. Pass positive= to compare.")
    repeats = run.truth.index.get_level_values("repeat")
    if repeat is not None and repeat not in repeats:
        raise ValueError(
            f"repeat must be None or 0 to {repeats.max()}, not {repeat!r}."
        )
    rows = np.full(len(repeats), True) if repeat is None else repeats == repeat
    methods = [method for method in results["method"].unique() if method in run.scores]
    return run.truth[rows], run.scores.loc[rows, methods]


def reliability(ill: ArrayLike, risks: pd.DataFrame) -> pd.DataFrame:
    """For each column of risks, in ten bands: the mean risk, and the share who are ill.

    That share's 95% interval, from `low` to `high`, is wide in a band of few people.
    """
    ill, bands = _checked(ill, risks), []
    for method, column in risks.items():
        risk = column.to_numpy()
        band_of = np.minimum(np.floor(10 * risk), 9).astype(int)
        for band in np.unique(band_of):
            here = band_of == band
            share = binomtest(int(ill[here].sum()), int(here.sum()))
            low, high = share.proportion_ci(method="wilson")
            bands.append(
                {"method": method, "band": band, "predicted": risk[here].mean()}
                | {"observed": share.statistic, "people": share.n}
                | {"low": low, "high": high}
            )
    return pd.DataFrame(bands)


def cost_curves(ill: Mask, risks: pd.DataFrame, miss: float) -> pd.DataFrame:
    """The cost per 100 people at each threshold (rows), for each column of risks.

    The thresholds are 0.01 to 0.99, and go further if a best one lies beyond.
    """
    Goal(miss_cost=miss)  # refuses a cost that is no number above 0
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
    scale = {name: float(100 * cost) for name, cost in blind_costs(ill, miss).items()}
    curves.attrs["for scale"] = scale
    return curves


def blind_costs(truth: Mask, miss: float) -> dict[str, float]:
    """The cost per row of the two policies that need no model."""
    return {EVERYONE: float(1 - truth.mean()), NO_ONE: float(miss * truth.mean())}


def ranking_curves(truth: ArrayLike, scores: pd.DataFrame) -> dict[str, dict]:
    """By method: the points of precision against recall, and of the ROC curve."""
    curves = {}
    for method, column in scores.items():
        precision, recall, _ = precision_recall_curve(
            truth, column, drop_intermediate=True
        )
        false_alarms, found, _ = roc_curve(truth, column)
        curves[str(method)] = {"pr": (recall, precision), "roc": (false_alarms, found)}
    return curves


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
            f"ill must be True or False for each of the {len(risks):,} rows of risks."
        )
    if not ((risks >= 0) & (risks <= 1)).all(axis=None):
        raise ValueError(
            "Risks must lie between 0 and 1. If these are a model's decision scores, "
            "pass recalibrate=True to compare."
        )
    return ill.astype(bool)
