"""Summaries of what `compare` returns. Neither averages over a failed fold."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats

from gicaps_edu.evaluation.comparison.remedies import BASELINE
from gicaps_edu.evaluation.comparison.scores import SCORES


def mean_scores(results: pd.DataFrame) -> pd.DataFrame:
    """Each method's mean scores. If any fold failed, `failed` counts and says why."""
    by_method = results.groupby("method", sort=False)
    means = by_method[list(SCORES)].mean(skipna=False)
    failed = by_method["error"].agg(_failures)
    return means.assign(failed=failed) if (failed != "").any() else means


def paired_differences(
    results: pd.DataFrame,
    scores: str | Sequence[str] = ("average_precision", "f1", "brier"),
    baseline: str = BASELINE,
) -> pd.DataFrame:
    """Each method's score minus the baseline's on the same folds, with a 95% interval.

    There is a row for each score and method. Where a fold has no score, the numbers
    are NaN and `reason` says why.
    """
    scores = [scores] if isinstance(scores, str) else list(scores)
    if not scores or not set(scores) <= set(SCORES):
        raise ValueError(f"Choose scores from {list(SCORES)}, not {scores}.")
    methods = {
        method: rows.set_index(["repeat", "fold"])
        for method, rows in results.groupby("method", sort=False)
    }
    if baseline not in methods or len(methods) < 2:
        raise ValueError(f"Need {baseline!r} and another method, not {list(methods)}.")
    if results.duplicated(["method", "repeat", "fold"]).any():
        raise ValueError("These are results of several runs. Pass one run at a time.")
    base, records = methods.pop(baseline), []
    for score in scores:
        for method, rows in methods.items():
            differences = (rows[score] - base[score]).to_numpy()
            low, high = corrected_interval(differences, results["fold"].nunique())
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


def corrected_interval(differences: ArrayLike, n_splits: int) -> tuple[float, float]:
    """A 95% interval for the mean of differences on folds that share training rows."""
    d = np.asarray(differences, dtype=float)
    test_per_training_row = 1 / (n_splits - 1)  # the correction of Nadeau and Bengio
    error = np.sqrt((1 / len(d) + test_per_training_row) * d.var(ddof=1))
    half = stats.t.ppf(0.975, len(d) - 1) * error
    return float(d.mean() - half), float(d.mean() + half)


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
    return f"not scored: {rows['note'].iloc[0]}"
