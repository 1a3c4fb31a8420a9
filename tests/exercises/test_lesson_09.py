import numpy as np
import pytest
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.under_sampling import NearMiss, TomekLinks

from gicaps_edu import GICaPS
from gicaps_edu.experiments.risk import cost_per_100, draw_people
from gicaps_edu.experiments.screening import predict_risk
from tests.exercises.cases import Edit, follow, graded

BALANCE = "X, ill = SMOTE(random_state=0).fit_resample(X, ill)"
PREDICT = "predict_risk(X, ill, X_new)"
TUNE = "min(choices, key=lambda t: cost_per_100(ill_test, risk > t, miss))"


def tuned_on(risk, ill):
    return {
        TUNE: f"0\nr, y = {risk}, {ill}\n"
        "best = min(choices, key=lambda t: cost_per_100(y, r > t, miss))"
    }


GRID = np.linspace(0, 1, 101)


def costs(ill, risk, miss, thresholds=GRID):
    return [cost_per_100(ill, risk > t, miss) for t in thresholds]


def never_calls_everyone(ill, risk, miss):
    return risk[np.argmin(costs(ill, risk, miss, risk))]


def cheapest_choice():
    """Exercise 7's four choices, tried on lesson 9's people."""
    (X, ill), (X_new, ill_new) = draw_people(2_000, 0), draw_people(20_000, 1)
    plain = predict_risk(X, ill, X_new)
    smote = predict_risk(*SMOTE(random_state=0).fit_resample(X, ill), X_new)
    flagged = {"a": smote > 0.5, "b": plain > 0.1, "c": smote > 0.1, "d": plain > 0.5}
    return min(flagged, key=lambda letter: cost_per_100(ill_new, flagged[letter], 9))


RIGHT = [
    ("cost_in_disguise", 98 / 2),
    ("ill_people_needed", np.ceil(np.log(0.1) / np.log(0.95))),
    ("keep_the_sampler", cheapest_choice()),
    ("clinic_threshold", 0.06),
    ("cheapest_threshold", lambda *given: GRID[np.argmin(costs(*given))]),
    ("break_the_correction", GICaPS(margin=0.9)),
    (
        "risks_to_tell",
        Edit(
            {
                BALANCE: f"real = ill.mean()\n{BALANCE}",
                PREDICT: f"correct_risk({PREDICT}, 0.5, real)",
            }
        ),
    ),
    (
        "risks_to_tell",
        Edit(
            {
                BALANCE: "model = make_pipeline(SMOTE(), LogisticRegression())",
                PREDICT: "CalibratedClassifierCV(model, cv=2, method='isotonic')"
                ".fit(X, ill).predict_proba(X_new)[:, 1]",
            }
        ),
    ),
    ("threshold_and_cost", Edit({TUNE: "1 / (1 + miss)"})),
    (
        "threshold_and_cost",
        Edit(
            {
                "choices = ": "A, B, a, b = train_test_split(X_train, ill_train)\n"
                "choices = "
            }
            | tuned_on("predict_risk(A, a, B)", "b")
        ),
    ),
]
WRONG = [
    ("cost_in_disguise", 1 / 0.02, "1 + miss"),
    ("ill_people_needed", 1 / 0.05, "over a third"),
    ("ill_people_needed", np.log(0.1) / np.log(0.95), "smallest whole n"),
    ("keep_the_sampler", "c", "twice"),
    ("break_the_correction", "NearMiss", "no sampler"),
    ("break_the_correction", SMOTE(k_neighbors=500), "n_neighbors"),
    ("clinic_threshold", 0.067, "Nearly"),
    ("clinic_threshold", 0.5, "Not yet"),
    ("cheapest_threshold", lambda *given: min(costs(*given)), "lowest cost"),
    ("cheapest_threshold", lambda ill, risk, miss: 1 / (1 + miss), "trusts"),
    ("cheapest_threshold", lambda ill, risk, miss: risk[ill].min(), "just below"),
    ("cheapest_threshold", never_calls_everyone, "Not yet"),
    ("cheapest_threshold", lambda *given: GRID, "one number"),
    ("break_the_correction", SMOTE(), "Not far enough"),
    ("break_the_correction", SMOTE, "brackets"),
    ("break_the_correction", TomekLinks(), "Balance"),
    (
        "risks_to_tell",
        Edit({PREDICT: f"correct_risk({PREDICT}, 0.5, ill.mean())"}),
        "a mean probability of",
    ),
    (
        "risks_to_tell",
        Edit({PREDICT: f"correct_risk({PREDICT}, 0.5, 0.05)"}),
        "a mean probability of",
    ),
    (
        "risks_to_tell",
        Edit(
            {
                BALANCE: f"real = ill.mean()\n{BALANCE}",
                PREDICT: f"{PREDICT} * real / {PREDICT}.mean()",
            }
        ),
        "each person's number",
    ),
    ("threshold_and_cost", Edit({TUNE: "0.5"}), "by its cost"),
    (
        "threshold_and_cost",
        Edit(tuned_on("risk[::2]", "ill_test[::2]")),
        "without the test rows",
    ),
    (
        "threshold_and_cost",
        Edit(
            {
                TUNE: "1 / (1 + miss)\nill_test = ill_train\n"
                "risk = predict_risk(X_train, ill_train, X_train)"
            }
        ),
        "cost on the test rows",
    ),
]
test_answers = graded(RIGHT, WRONG)


@pytest.mark.parametrize("way_out", [GICaPS(margin=0.9), NearMiss()])
def test_break_the_correction(way_out):
    moves = {
        "with brackets": lambda kind, _: kind(),
        "equally large": lambda *_: RandomOverSampler(),
        "margin of 0.9 or more, or NearMiss()": lambda *_: way_out,
    }
    follow("break_the_correction", TomekLinks, moves, steps=4)
