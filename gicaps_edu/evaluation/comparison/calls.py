"""From a model's scores to risks that are right, and from risks to calls."""

from numbers import Real

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve

from gicaps_edu._types import Floats, Mask

TINY = 1e-15  # keeps the logarithm of a risk finite


def check_miss_cost(miss_cost: object) -> None:
    """Refuse a cost that is not a positive number."""
    is_number = isinstance(miss_cost, Real) and not isinstance(miss_cost, bool)
    if miss_cost is not None and not (is_number and 0 < miss_cost < np.inf):  # type: ignore[operator]
        raise ValueError(
            "miss_cost is how many false alarms cost as much as one miss. It must be "
            f"a number above 0, not {miss_cost!r}."
        )


def costs_at(truth: Mask, scores: Floats, thresholds: Floats, miss: float) -> Floats:
    """The cost per row of calling the rows that score above each threshold."""
    misses = np.searchsorted(np.sort(scores[truth]), thresholds, side="right")
    cleared = np.searchsorted(np.sort(scores[~truth]), thresholds, side="right")
    return (miss * misses + np.sum(~truth) - cleared) / len(truth)


def cheapest_threshold(truth: Mask, scores: Floats, miss: float) -> float:
    """The threshold with the lowest cost. It may call everyone, or no one."""
    cuts = np.unique(scores)
    thresholds = np.r_[-np.inf, (cuts[:-1] + cuts[1:]) / 2, np.inf]
    return float(thresholds[costs_at(truth, scores, thresholds, miss).argmin()])


def best_threshold(truth: Mask, scores: Floats) -> float:
    """The threshold with the best F1, halfway between two of the scores."""
    precision, recall, cuts = precision_recall_curve(truth, scores)
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    best = f1[:-1].argmax()
    return float(cuts[best - 1 : best + 1].mean()) if best else float(cuts[0] - 1e-9)


def learn_recalibration(truth: Mask, scores: Floats, are_risks: bool) -> list[dict]:
    """For each class, a straight line from the model's log odds to the true ones.

    This is Platt's scaling. It is fitted to log odds, because resampling shifts
    those, while the risks themselves bend. Of two classes, only the second needs it.
    """
    lines = []
    for c in [1] if truth.shape[1] == 2 else range(truth.shape[1]):
        line = {"limits": _limits(scores[:, c]) if are_risks else None}
        x = _log_odds(scores[:, c], line["limits"])
        centre, spread = x.mean(), x.std() or 1.0
        # The light penalty matters only if the scores separate a few rows perfectly.
        fit = LogisticRegression(C=10).fit((x[:, None] - centre) / spread, truth[:, c])
        slope, middle = fit.coef_.item(), fit.intercept_.item()
        if slope <= 0:  # the scores say nothing, which is no reason to reverse them
            slope, middle = 1e-6, logit(truth[:, c].mean())
        slope /= spread
        lines.append(line | {"slope": slope, "intercept": middle - slope * centre})
    return lines


def recalibrated(scores: Floats, lines: list[dict]) -> Floats:
    """Risks that add up to 1, from scores and the lines of `learn_recalibration`."""
    risks = np.column_stack(
        [
            expit(line["slope"] * _log_odds(column, line["limits"]) + line["intercept"])
            for column, line in zip(scores.T[-len(lines) :], lines, strict=True)
        ]
    )
    if len(lines) == 1:
        return np.hstack([1 - risks, risks])
    return (risks + TINY) / (risks + TINY).sum(axis=1, keepdims=True)


def _limits(risks: Floats) -> tuple[float, float]:
    """Votes give risks of 0 and 1. Those count as halfway to the nearest other risk."""
    inside = np.append(risks[(risks > 0) & (risks < 1)], 0.5)
    low = inside.min() / 2 if risks.min() <= 0 else 0
    high = (1 + inside.max()) / 2 if risks.max() >= 1 else 1
    return max(float(low), TINY), min(float(high), 1 - TINY)


def _log_odds(scores: Floats, limits: tuple[float, float] | None) -> Floats:
    return scores if limits is None else logit(np.clip(scores, *limits))
