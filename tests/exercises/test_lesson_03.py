import numpy as np
import pandas as pd

from gicaps_edu.exercises import find
from gicaps_edu.experiments.drift import drift_draws
from gicaps_edu.measures import correlation_drift
from tests.exercises.cases import Edit, graded

BALANCE = "X, ill = SMOTE(random_state=0).fit_resample(X, ill)"
REAL_ROWS = {
    BALANCE: f"n = len(X)\n{BALANCE}",
    "X[ill, 0], X[ill, 1]": "X[:n][ill[:n]].T",
}
ADASYN = {"import SMOTE": "import ADASYN", "SMOTE(": "ADASYN("}
two, three, ten = drift_draws(80, (2, 3, 10))["drift"].to_numpy().reshape(-1, 3).T
TELLS = (two < three) & (three < ten) & (ten - two >= 0.1)


def keeps_most_variance():
    runs = drift_draws(5, dimensions=(2, 30), sizes=(10, 100))
    best = runs.groupby(["minority", "features"])["variance_ratio"].mean().idxmax()
    return {(10, 2): "a", (10, 30): "b", (100, 30): "c", (100, 2): "d"}[best]


def change_with_pandas(real, new):
    real, new = pd.DataFrame(real), pd.DataFrame(new)
    return pd.concat([real, new]).corr().iloc[0, 1] - real.corr().iloc[0, 1]


RIGHT = [
    ("midpoint_variance", 1 / 2),
    ("pair_drift", correlation_drift),
    ("pair_drift", lambda real, new: abs(change_with_pandas(real, new))),
    ("pair_drift", lambda real, new: round(correlation_drift(real, new), 2)),
    ("balance_and_describe", Edit(REAL_ROWS)),
    ("balance_and_describe", Edit(REAL_ROWS | {"ill, r": "ill, round(r, 2)"})),
    ("balance_and_describe", Edit(REAL_ROWS | ADASYN)),
    ("keep_the_spread", keeps_most_variance()),
    ("opposite_story", int(np.flatnonzero(TELLS)[-1])),
]
WRONG = [
    ("midpoint_variance", 0.67, "mean over all λ"),
    ("pair_drift", change_with_pandas, "drop its sign"),
    ("pair_drift", lambda real, new: np.corrcoef(real)[0, 1], "two columns"),
    ("opposite_story", 0.5, "whole number"),
    ("opposite_story", None, "rise at both steps"),
    (
        "balance_and_describe",
        Edit({"X[ill, 0], X[ill, 1]": "X[:310].T"}),
        "real ill rows",
    ),
    ("balance_and_describe", Edit({BALANCE: ""}), "must be balanced"),
    ("keep_the_spread", "c", "far off"),
]
test_answers = graded(RIGHT, WRONG)


def test_exactly_the_seeds_that_tell_the_opposite_story_pass():
    passes = [find("opposite_story").grade(s).status == "right" for s in range(80)]
    assert passes == TELLS.tolist() and 0 < sum(passes) < 20
