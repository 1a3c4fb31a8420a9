import numpy as np
import pandas as pd

from gicaps_edu.exercises import find
from gicaps_edu.experiments.drift import drift_draws
from gicaps_edu.measures import correlation_drift
from tests.exercises.cases import Edit, graded

BALANCE = "X, ill = SMOTE(random_state=0).fit_resample(X, ill)"


def change_with_pandas(real, new):
    real, new = pd.DataFrame(real), pd.DataFrame(new)
    return pd.concat([real, new]).corr().iloc[0, 1] - real.corr().iloc[0, 1]


RIGHT = [
    ("midpoint_variance", 1 / 2),
    ("pair_drift", correlation_drift),
    ("pair_drift", lambda real, new: abs(change_with_pandas(real, new))),
    (
        "balance_and_describe",
        Edit(
            {
                BALANCE: f"n = len(X)\n{BALANCE}",
                "X[ill, 0], X[ill, 1]": "X[:n][ill[:n]].T",
            }
        ),
    ),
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
    ("balance_and_describe", Edit({BALANCE: ""}), "Keep the resampling"),
]
test_answers = graded(RIGHT, WRONG)


def test_exactly_the_seeds_that_tell_the_opposite_story_pass():
    draws = drift_draws(80, dimensions=(2, 3, 10))
    two, three, ten = draws["drift"].to_numpy().reshape(-1, 3).T
    tells = (two < three) & (three < ten) & (ten - two >= 0.1)
    passes = [find("opposite_story").grade(s).status == "right" for s in range(80)]
    assert passes == tells.tolist() and 0 < sum(passes) < 20
