"""Summaries of what `compare` returns. Neither averages over a failed fold."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from gicaps_edu.evaluation.learner import AS_GIVEN, BASELINE
from gicaps_edu.evaluation.results import run_of
from gicaps_edu.evaluation.scores import SCORES, TITLES

__all__ = ["corrected_interval", "mean_scores", "paired_differences"]

OF_GOALS = {"cost": "miss_cost=", "flagged": "min_recall= or capacity="}
NEAR_PERFECT = {"average_precision": 0.98, "f1": 0.95}


def mean_scores(
    results: pd.DataFrame, scores: str | Sequence[str] | None = None
) -> pd.DataFrame:
    """Each method's mean scores. If any fold failed, `failed` counts and says why."""
    results, scores = with_scores(results, scores, list(SCORES))
    by_method = results.groupby("method", sort=False)
    gaps = results[scores].isna().groupby(results["method"], sort=False).any()
    means = by_method[scores].mean().mask(gaps)
    failed = by_method["error"].agg(_failures)
    return means.assign(failed=failed) if (failed != "").any() else means


def paired_differences(
    results: pd.DataFrame,
    scores: str | Sequence[str] | None = None,
    baseline: str = BASELINE,
) -> pd.DataFrame:
    """Each method's score minus the baseline's on the same folds.

    There is a row for each score and method, with a 95% confidence interval from `low`
    to `high`. By default the scores are average precision, F1, the Brier score and the
    goal's. Where a fold has no score, the numbers are NaN and `reason` says why.
    """
    usual = ["recall", "precision"] if "flagged" in results else ["f1", "brier"]
    results, scores = with_scores(results, scores, ["average_precision", *usual])
    methods = {
        method: rows.set_index(["repeat", "fold"])
        for method, rows in results.groupby("method", sort=False)
    }
    if baseline == BASELINE and baseline not in methods and AS_GIVEN in methods:
        baseline = AS_GIVEN
    if baseline not in methods or len(methods) < 2:
        raise ValueError(f"Need {baseline!r} and another method, not {list(methods)}.")
    if results.duplicated(["method", "repeat", "fold"]).any():
        raise ValueError("These are results of several runs. Pass one run at a time.")
    base, records = methods.pop(baseline), []
    for score in scores:
        for method, rows in methods.items():
            differences = (rows[score] - base[score]).to_numpy()
            low, high = interval(differences, results)
            records.append(
                {
                    "score": score,
                    "method": method,
                    "difference": differences.mean(),
                    "low": low,
                    "high": high,
                    "reason": _reason(rows, base) if np.isnan(low) else "",
                    "baseline": baseline,
                    "positive": results["positive"].iloc[0],
                }
            )
    return pd.DataFrame(records)


def corrected_interval(
    differences: ArrayLike, n_splits: int, test_to_train: float | None = None
) -> tuple[float, float]:
    """A 95% confidence interval for a mean over folds that share training rows."""
    d = np.asarray(differences, dtype=float)
    overlap = test_to_train or 1 / (n_splits - 1)  # Nadeau and Bengio's correction
    error = np.sqrt((1 / len(d) + overlap) * d.var(ddof=1))
    half = stats.t.ppf(0.975, len(d) - 1) * error
    return float(d.mean() - half), float(d.mean() + half)


def interval(values: ArrayLike, results: pd.DataFrame) -> tuple[float, float]:
    """`corrected_interval` for a value from each fold, to suit the folds' sizes."""
    if np.size(values) < 2:
        return np.nan, np.nan
    sized = "test_rows" in results
    ratio = (results["test_rows"] / results["train_rows"]).mean() if sized else None
    return corrected_interval(values, results["fold"].nunique(), ratio)


def with_scores(
    results: pd.DataFrame, scores: str | Sequence[str] | None, usual: list[str]
) -> tuple[pd.DataFrame, list[str]]:
    """The results with a column for each score that is asked for, and their names."""
    if scores is None:
        scores = [*usual, *(name for name in OF_GOALS if name in results)]
    scores = [scores] if isinstance(scores, str) else list(scores)
    if not scores or not set(scores) <= set(TITLES):
        raise ValueError(f"Choose scores from {list(TITLES)}, not {scores}.")
    for name, goal in OF_GOALS.items():
        if name in scores and name not in results:
            raise ValueError(f"These results have no {name!r}. Pass {goal} to compare.")
    if "log_loss" in scores and "log_loss" not in results:  # saved by release aaa9f6f
        losses = run_of(results).extras["log_loss"]
        keys = pd.MultiIndex.from_frame(results[["method", "repeat", "fold"]])
        results = results.assign(log_loss=losses.reindex(keys).to_numpy())
    return results, scores


def near_perfect(results: pd.DataFrame) -> tuple[str, str, float] | None:
    """A method, score and mean that are so good that a leak is a likely cause."""
    means = mean_scores(results)
    for score, limit in NEAR_PERFECT.items():
        if means[score].max() >= limit:
            return str(means[score].idxmax()), score, means[score].max()
    return None


def _failures(errors: pd.Series) -> str:
    reasons = errors[errors.fillna("") != ""]  # a saved file reads "" back as NaN
    if reasons.empty:
        return ""
    return f"failed on {len(reasons)} of {len(errors)} folds: {reasons.iloc[0]}"


def _reason(rows: pd.DataFrame, base: pd.DataFrame) -> str:
    if failures := _failures(rows["error"]):
        return failures
    if failures := _failures(base["error"]):
        return f"the baseline {failures}"
    if len(rows) < 2:
        return "one split: a confidence interval needs two splits or more"
    return f"not scored: {rows['note'].iloc[0]}"
