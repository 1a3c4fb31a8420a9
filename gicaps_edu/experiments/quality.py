"""Stored scores on the ten shipped sets, which the first release's lessons read.

In each set the smallest class with at least 20 rows is positive. Scores are those of
`compare` with its defaults. `experiments.study` has the course's present evidence.
"""

import pandas as pd

from gicaps_edu.evaluation.learner import BASELINE
from gicaps_edu.experiments.draws import summarise
from gicaps_edu.experiments.study import stored

__all__ = ["gains_over_sets", "stored_new_rows", "stored_scores"]


def stored_scores() -> pd.DataFrame:
    """Stored, not computed now: mean scores for each data set, learner and method."""
    return stored("quality_scores")


def stored_new_rows() -> pd.DataFrame:
    """Stored, not computed now: intrusion and novelty for each set and oversampler."""
    return stored("quality_new_rows")


def gains_over_sets(
    scores: pd.DataFrame, score: str, baseline: str = BASELINE
) -> pd.DataFrame:
    """Each method's mean gain on the baseline, with a 95% interval over data sets.

    Learners are averaged within a set first, as they are not separate evidence. A
    set on which a method failed is left out for that method, and `sets` shows it.
    """
    wide = scores.pivot(index=["dataset", "learner"], columns="method", values=score)
    methods = [method for method in scores["method"].unique() if method != baseline]
    gains = wide[methods].sub(wide[baseline], axis=0)
    complete = gains.notna().groupby("dataset").all()
    per_set = gains.groupby("dataset").mean().where(complete).melt(value_name="gain")
    by_method = per_set["gain"].groupby(per_set["method"], sort=False)
    return summarise(per_set, "gain", "method").assign(
        better=by_method.agg(lambda g: ((-g if score == "brier" else g) > 0).sum()),
        sets=by_method.count(),
    )
