"""From a model's scores to calibrated probabilities, and from a goal to a threshold."""

from dataclasses import asdict, dataclass
from math import ceil, log
from numbers import Real
from typing import Any

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit
from scipy.stats import binom
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve

from gicaps_edu._types import Floats, Indices, Mask

__all__ = ["safe_rank"]

CONFIDENCE = 0.9  # with which min_recall holds on new data
TINY = 1e-15  # keeps the logarithm of a probability finite
NUDGE = 1e-9  # breaks a tie between scores, and is far above their rounding errors
ROUNDING = 1e-14
SMALL_TIE = 0.1  # of the rows: for a recall it is flagged whole, on the safe side
MEANINGS = {  # by goal: what it means, and its upper limit
    "miss_cost": (
        "how many false positives cost as much as one false negative",
        np.inf,
    ),
    "min_recall": ("the share of positive rows that must be found, such as 0.9", 1),
    "capacity": ("the share of all rows that can be flagged, such as 0.05", 1),
}
PLAIN_METHODS = {  # by goal: the name of the plain model, held to it
    "miss_cost": "Threshold by cost",
    "min_recall": "Threshold by recall",
    "capacity": "Threshold by capacity",
}


@dataclass(frozen=True)
class Goal:
    """What the user needs of a model: at most one of three things."""

    miss_cost: float | None = None
    min_recall: float | None = None
    capacity: float | None = None

    def __post_init__(self) -> None:
        if len(self.settings) > 1:
            raise ValueError(
                "Give one goal only, since each sets the threshold. You gave "
                f"{' and '.join(self.settings)}."
            )
        for name, value in self.settings.items():
            meaning, limit = MEANINGS[name]
            is_number = isinstance(value, Real) and not isinstance(value, bool)
            if not (is_number and 0 < value < limit):
                below = " and below 1" if limit == 1 else ""
                raise ValueError(
                    f"{name} is {meaning}. It must be a number above 0{below}, "
                    f"not {value!r}."
                )

    def __bool__(self) -> bool:
        return bool(self.settings)

    def __str__(self) -> str:
        if self.miss_cost is not None:
            return f"a false negative costs {self.miss_cost:g} times a false positive"
        if self.min_recall is not None:
            return f"recall must be at least {100 * self.min_recall:g}%"
        if self.capacity is not None:
            return f"{100 * self.capacity:g}% of rows can be flagged"
        return "no goal"

    @property
    def settings(self) -> dict[str, Any]:
        """The goal as a keyword argument, or an empty dict."""
        return {k: value for k, value in asdict(self).items() if value is not None}

    @property
    def name(self) -> str:
        """The argument that gives the goal, or "" if there is none."""
        return next(iter(self.settings), "")

    @property
    def method(self) -> str | None:
        """The name of the plain model, held to this goal."""
        return PLAIN_METHODS.get(self.name)

    @property
    def score(self) -> str:
        """What methods are judged by."""
        scores = {"miss_cost": "cost", "min_recall": "precision", "capacity": "recall"}
        return scores.get(self.name, "f1")

    @property
    def beside(self) -> str | None:
        """The score that shows whether the goal was met."""
        return {"min_recall": "recall", "capacity": "flagged"}.get(self.name)

    @property
    def positives_needed(self) -> int:
        """The smallest n for which the lowest of n positive scores is low enough."""
        return ceil(log(1 - CONFIDENCE) / log(self.settings["min_recall"]))

    def tuned_threshold(
        self, truth: Mask, scores: Floats, units: Indices | None = None
    ) -> float:
        """The score above which to flag a row, from held-out rows and their scores.

        Rows of one unit, such as a patient's visits, are not independent evidence.
        """
        if self.miss_cost is not None:
            return cheapest_threshold(truth, scores, self.miss_cost)
        if self.capacity is not None:
            highest_left = np.sort(scores)[::-1][int(self.capacity * len(scores))]
            above = scores[scores > highest_left + ROUNDING]
            return _halfway(highest_left, above, highest_left + ROUNDING)
        if self.min_recall is None:
            return best_threshold(truth, scores)
        positives = np.sort(scores[truth])
        n = len(positives if units is None else np.unique(units[truth]))
        if n < self.positives_needed:
            what = "rows" if n == len(positives) else "groups or distinct rows"
            raise ValueError(
                f"min_recall={self.min_recall} needs at least {self.positives_needed} "
                f"positive {what} to validate on, and there are {n}. Collect more, or "
                "lower min_recall."
            )
        k = safe_rank(n, self.min_recall, CONFIDENCE)  # Tong, Feng and Li (2018)
        lowest_flagged = positives[(k - 1) * len(positives) // n]
        tied = np.mean(np.abs(scores - lowest_flagged) < NUDGE)
        below = scores < lowest_flagged - (NUDGE if tied < SMALL_TIE else ROUNDING)
        return _halfway(lowest_flagged, scores[below], -np.inf)


def safe_rank(n: int, recall: float, confidence: float = 0.9) -> int:
    """The largest k for which the k-th lowest of n positive scores is low enough."""
    k = np.arange(1, n + 1)
    chance = binom.sf(k - 1, n, 1 - recall)  # of k or more among the lowest scores
    return int(np.sum(chance >= confidence))


def untied(scores: Floats, row_hashes: np.ndarray) -> Floats:
    """Nudge each score by its own row's values, so that a threshold can split a tie."""
    return scores + NUDGE * (row_hashes / 2.0**64 - scores)


def on_final_scale(
    held_out: Floats, inner: Floats, final: Floats, are_probabilities: bool
) -> Floats:
    """An inner model's held-out scores, as the final model would have given them.

    `inner` and `final` are the two models' scores for rows that both learnt from. A
    held-out score moves by as much as those differ at its quantile. If it ties with
    some of `inner`, as a tree's or a vote's does, it takes their rank in `final`.
    """
    inner, final = np.sort(inner), np.sort(final)
    at = held_out.argsort().argsort() * len(inner) // len(held_out)
    if are_probabilities:  # in log odds, which are not squeezed near 0 and 1
        moved = expit(logit(held_out) + logit(final[at]) - logit(inner[at]))
    else:
        moved = held_out + final[at] - inner[at]

    def rank(margin: float) -> Indices:
        return np.searchsorted(inner, held_out + margin)

    tied = rank(-NUDGE) < rank(NUDGE)
    middle = (rank(-ROUNDING) + rank(ROUNDING)) // 2  # of any rows that equal it
    return np.where(tied, final[np.minimum(middle, len(final) - 1)], moved)


def costs_at(truth: Mask, scores: Floats, thresholds: Floats, miss: float) -> Floats:
    """The cost per row of flagging the rows that score above each threshold."""
    misses = np.searchsorted(np.sort(scores[truth]), thresholds, side="right")
    cleared = np.searchsorted(np.sort(scores[~truth]), thresholds, side="right")
    return (miss * misses + np.sum(~truth) - cleared) / len(truth)


def cheapest_threshold(truth: Mask, scores: Floats, miss: float) -> float:
    """The threshold with the lowest cost. It may flag everyone, or no one."""
    cuts = np.unique(scores)
    thresholds = np.r_[-np.inf, (cuts[:-1] + cuts[1:]) / 2, np.inf]
    return float(thresholds[costs_at(truth, scores, thresholds, miss).argmin()])


def best_threshold(truth: Mask, scores: Floats) -> float:
    """The threshold with the best F1, halfway between two of the scores."""
    precision, recall, cuts = precision_recall_curve(truth, scores)
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    best = f1[:-1].argmax()
    return float(cuts[best - 1 : best + 1].mean()) if best else float(cuts[0] - 1e-9)


def learn_calibration(truth: Mask, scores: Floats, are_probabilities: bool) -> list:
    """For each class, a straight line from the model's log odds to the true ones.

    This is Platt scaling. It is fitted to log odds, because resampling shifts those,
    while it bends the probabilities. Of two classes, only the second needs a line.
    """
    lines = []
    for c in _with_lines(scores):
        limits = _limits(scores[:, c]) if are_probabilities else None
        x = _log_odds(scores[:, c], limits)
        centre, spread = x.mean(), x.std() or 1.0
        # The light penalty matters only if the scores separate a few rows perfectly.
        fit = LogisticRegression(C=10).fit((x[:, None] - centre) / spread, truth[:, c])
        slope, middle = fit.coef_.item(), fit.intercept_.item()
        if slope <= 0:  # the scores say nothing, which is no reason to reverse them
            slope, middle = 1e-6, logit(truth[:, c].mean())
        slope /= spread
        intercept = middle - slope * centre
        lines.append({"limits": limits, "slope": slope, "intercept": intercept})
    return lines


def with_means(scores: Floats, means: Floats, lines: list | None = None) -> list:
    """Move each line up or down, until these rows' probabilities have these means.

    Without `lines`, only the model's odds are scaled, as for a change of prevalence.
    """

    def excess(intercept: float, x: Floats, mean: float) -> float:
        return expit(x + intercept).mean() - mean

    moved = []
    for i, c in enumerate(_with_lines(scores)):
        unchanged: dict = {"limits": _limits(scores[:, c]), "slope": 1.0}
        line = lines[i] if lines else unchanged
        x = line["slope"] * _log_odds(scores[:, c], line["limits"])
        mean = np.clip(means[c], TINY, 1 - TINY)
        low, high = logit(mean) - x.max() - 1, logit(mean) - x.min() + 1
        moved.append(line | {"intercept": brentq(excess, low, high, (x, mean))})
    return moved


def calibrated(scores: Floats, lines: list | None) -> Floats:
    """Probabilities that add up to 1, from scores and `learn_calibration`'s lines."""
    if lines is None:
        return scores
    p = np.column_stack(
        [
            expit(line["slope"] * _log_odds(column, line["limits"]) + line["intercept"])
            for column, line in zip(scores.T[-len(lines) :], lines, strict=True)
        ]
    )
    if len(lines) == 1:
        return np.hstack([1 - p, p])
    return (p + TINY) / (p + TINY).sum(axis=1, keepdims=True)


def _with_lines(scores: Floats) -> list[int]:
    return [1] if scores.shape[1] == 2 else list(range(scores.shape[1]))


def _halfway(score: float, others: Floats, otherwise: float) -> float:
    """Halfway to the nearest other score, so that rounding cannot decide a tie."""
    if not len(others):
        return float(otherwise)
    return float(score + others[np.abs(others - score).argmin()]) / 2


def _limits(p: Floats) -> tuple[float, float]:
    """Votes give probabilities of 0 and 1. Those count as halfway to the next one."""
    inside = np.append(p[(p > 0) & (p < 1)], 0.5)
    low = inside.min() / 2 if p.min() <= 0 else 0
    high = (1 + inside.max()) / 2 if p.max() >= 1 else 1
    return max(float(low), TINY), min(float(high), 1 - TINY)


def _log_odds(scores: Floats, limits: tuple[float, float] | None) -> Floats:
    return scores if limits is None else logit(np.clip(scores, *limits))
