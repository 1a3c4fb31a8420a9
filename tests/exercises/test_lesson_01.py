from itertools import product

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score, f1_score

from gicaps_edu.exercises import find
from tests.exercises.cases import Edit, follow, graded

COPY = "X, ill = sampler.fit_resample(X, ill)"
RETURN_SPLIT = "return X_train, X_test, ill_train, ill_test"
THIN_TEST = "X_test, ill_test = sampler.fit_resample(X_test, ill_test)"
SCORE = "precision_score(ill_test, model.predict(X_test))"
THIN_TRAINING = "X_train, ill_train = sampler.fit_resample(X_train, ill_train)"


def balanced_afterwards(sampler):
    line = f"X_train, ill_train = {sampler}.fit_resample(X_train, ill_train)"
    return {COPY: "", RETURN_SPLIT: f"{line}\n{RETURN_SPLIT}"}


def with_sampler(sampler):
    imports = "from imblearn.over_sampling import ADASYN\nfrom gicaps_edu import GICaPS"
    new = f"{imports}\nsampler = {sampler}"
    return {"sampler = RandomUnderSampler(random_state=0)": new}


def by_counting(ill, predicted):
    pairs = list(zip(ill, predicted, strict=True))
    found, cleared = pairs.count((True, True)), pairs.count((False, False))
    return 0.5 * found / sum(ill) + 0.5 * cleared / (len(ill) - sum(ill))


RIGHT = [
    ("clinic_precision", 1 / 5),
    ("mean_recall", balanced_accuracy_score),
    ("mean_recall", by_counting),
    ("false_alarms", (0.002, 53)),
    ("false_alarms", [0.0001, 56.2]),
    ("training_and_test", Edit(balanced_afterwards("SMOTE()"))),
    (
        "training_and_test",
        Edit(
            balanced_afterwards("sampler")
            | {"0.5, stratify=ill, random_state=0": "0.2"}
        ),
    ),
    *(
        ("report_precision", Edit({THIN_TEST: ""} | with_sampler(sampler)))
        for sampler in ["SMOTE()", "ADASYN()", "GICaPS()", "GICaPS(shares='row')"]
    ),
    ("report_precision", Edit({THIN_TEST: "", SCORE: f"round({SCORE}, 2)"})),
    ("more_recall", "c"),
]
WRONG = [
    ("clinic_precision", 24 / 2000, "How many people test positive"),
    ("mean_recall", f1_score, "Hint"),
    ("mean_recall", lambda i, c: (c[i].mean() + c[~i].mean()) / 2, "~ swaps"),
    ("false_alarms", (0.05, 55), "fewer people"),
    ("false_alarms", (0.001, 40), "Raise the threshold"),
    ("false_alarms", (0.001, 60), "Lower the threshold"),
    ("false_alarms", (228**240, 50), "ordinary numbers"),
    ("false_alarms", (5, 50), "5% is 0.05"),
    (
        "training_and_test",
        Edit({"RandomOverSampler(random_state=0)": "SMOTE()"}),
        "synthetic",
    ),
    (
        "training_and_test",
        Edit({"stratify=ill": "shuffle=False"}),
        "in both the training set",
    ),
    ("training_and_test", Edit({COPY: ""}), "still be balanced"),
    (
        "training_and_test",
        Edit({COPY: "", RETURN_SPLIT: f"{THIN_TEST}\n{RETURN_SPLIT}"}),
        "repeated",
    ),
    ("report_precision", Edit({"=0)": "=1)"}), "test set as it came"),
    (
        "report_precision",
        Edit({THIN_TRAINING: "", THIN_TEST: ""}),
        "Balance the training set",
    ),
    ("report_precision", Edit({SCORE: f"{SCORE} / 4.5"}), "as it came"),
    ("report_precision", Edit({THIN_TEST: "", SCORE: f"{SCORE} / 2"}), "itself"),
    ("report_precision", Edit({THIN_TEST: "", SCORE: f"100 * {SCORE}"}), "a share"),
    ("more_recall", "a", "higher curve"),
]
test_answers = graded(RIGHT, WRONG)


@pytest.mark.parametrize("step", [1, 3, 10])
def test_false_alarms(step):
    moves = {
        "Lower the threshold": lambda x, _: (x[0], x[1] - step),
        "Raise the threshold, up to 56": lambda x, _: (x[0], min(x[1] + step, 56)),
        "fewer people": lambda x, _: (x[0] / 2, x[1]),
    }
    for start in product([0.001, 0.05, 0.5, 0.99], [0, 30, 50, 56.6, 57, 100]):
        follow("false_alarms", start, moves, steps=100)


@pytest.mark.filterwarnings("ignore:Mean of empty slice")
def test_precision_is_not_taken_for_recall():
    text = find("mean_recall").grade(lambda ill, flagged: np.mean(ill[flagged])).text
    assert "That is precision" in text
