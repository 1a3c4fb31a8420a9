"""The quality benchmark's problems and learners, and its stored results."""

from importlib.resources import files
from typing import Any

import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu.datasets import load_dataset
from gicaps_edu.evaluation.comparison.remedies import BASELINE
from gicaps_edu.experiments.draws import summarise

__all__ = ["gains_over_sets", "stored_new_rows", "stored_scores"]

FEWEST_POSITIVES = 20  # four in each test fold
LEARNERS: dict[str, Any] = {
    "k-NN": KNeighborsClassifier(),
    "Logistic regression": LogisticRegression(max_iter=1000),
    "Gradient boosting": HistGradientBoostingClassifier(
        max_depth=3, early_stopping=False
    ),
}


def one_against_rest(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """A shipped set in two classes: its smallest with 20 rows or more, and the rest."""
    X, y = load_dataset(name)
    sizes = y.value_counts()
    return X, y.where(y == sizes[sizes >= FEWEST_POSITIVES].idxmin(), "rest")


def stored_scores() -> pd.DataFrame:
    """Stored, not computed now: mean scores for each data set, learner and method."""
    return _stored("quality_scores.csv")


def stored_new_rows() -> pd.DataFrame:
    """Stored, not computed now: intrusion and novelty for each set and oversampler."""
    return _stored("quality_new_rows.csv")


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


def _stored(name: str) -> pd.DataFrame:
    with files("gicaps_edu.experiments").joinpath(name).open("rb") as file:
        return pd.read_csv(file, dtype={"failed": "str"}).fillna({"failed": ""})
