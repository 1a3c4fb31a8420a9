"""Check the chosen model once, on rows that were set aside at the start."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu._intake.frames import as_frame, refuse_shuffled
from gicaps_edu._intake.labels import Labels, codes_of
from gicaps_edu._types import Floats, Mask
from gicaps_edu.evaluation.classifier import RemedyClassifier

DRAWS = 2_000


@dataclass(frozen=True)
class LastCheck:
    """A model's calls on rows set aside. Each score has a value and an interval."""

    counts: pd.DataFrame
    scores: pd.DataFrame
    threshold: float | None


def last_check(model: RemedyClassifier, X: Any, y: Any, groups: Any) -> LastCheck:
    """Score a fitted model's calls. The intervals resample rows, or whole groups."""
    if model.positive_ is None:
        raise ValueError("The last check is for one class. Pass positive= to compare.")
    called = model.predict(X) == model.positive_
    refuse_shuffled(X, y)
    truth = Labels(y, len(called)).values == model.positive_
    if not truth.any():
        raise ValueError(f"No row that was set aside is {model.positive_!r}.")
    if pd.api.types.is_scalar(groups) and groups is not None:
        groups = as_frame(X)[groups]
    units = np.arange(len(truth)) if groups is None else groups
    codes = codes_of(units, "groups", len(truth))[0]
    cells = [truth & called, truth & ~called, ~truth & called, ~truth & ~called]
    by_unit = np.column_stack([np.bincount(codes, cell) for cell in cells])
    kinds, n = np.unique(by_unit, axis=0, return_counts=True)
    # A Bayesian bootstrap, with half a row added to each count. A plain one would
    # say that finding 8 of 8 rows leaves no doubt about recall.
    weights = np.random.default_rng(0).gamma(
        np.r_[n, [0.5] * 4], size=(DRAWS, len(n) + 4)
    )
    drawn = _scores(weights @ np.vstack([kinds, np.eye(4)]), model.miss_cost)
    value = _scores(by_unit.sum(axis=0, keepdims=True), model.miss_cost).iloc[0]
    low, high = drawn.quantile(0.025), drawn.quantile(0.975)
    ends = {"low": np.minimum(low, value), "high": np.maximum(high, value)}
    scores = pd.DataFrame({"value": value, **ends})
    return LastCheck(confusion(truth, called), scores, model.threshold_)


def confusion(truth: Mask, called: Mask) -> pd.DataFrame:
    """How many positive rows, and how many others, were called and were not."""
    counts = [[np.sum(t & c) for c in (called, ~called)] for t in (truth, ~truth)]
    return pd.DataFrame(counts, ["positive", "other"], ["called", "not called"])


def _scores(counts: Floats, miss_cost: float | None) -> pd.DataFrame:
    found, missed, false_alarms, _ = counts.T
    scores = {
        "f1": 2 * found / (2 * found + missed + false_alarms),
        "recall": found / (found + missed),
        "precision": found / np.maximum(found + false_alarms, 1e-12),
    }
    if miss_cost is not None:
        scores = {"cost": (miss_cost * missed + false_alarms) / counts.sum(1)} | scores
    return pd.DataFrame(scores)
