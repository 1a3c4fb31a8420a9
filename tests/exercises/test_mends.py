"""Any true mend passes, and a cosmetic one does not. Each is an edit of the starter."""

import linecache

import pytest

from gicaps_edu.exercises import find
from gicaps_edu.exercises.kinds import Mend, cell_text
from tests.exercises.test_all import ALL

IMPORTS = """
import numpy as np
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import *
from sklearn.preprocessing import *
from gicaps_edu.experiments.risk import correct_risk
"""
COPY = "X, ill = sampler.fit_resample(X, ill)"
RETURN_SPLIT = "return X_train, X_test, ill_train, ill_test"
THIN_TEST = "X_test, ill_test = sampler.fit_resample(X_test, ill_test)"
THIN_TRAINING = "X_train, ill_train = sampler.fit_resample(X_train, ill_train)"
BALANCE = "X, ill = SMOTE(random_state=0).fit_resample(X, ill)"
NO_LAND = "smote(X[y == article.MINORITY], 300, seed=0).points"
SCALE = "StandardScaler().fit_transform(X)"
FOLDS = "StratifiedKFold(5, shuffle=True, random_state=0)"
GROUPS = {"cv=folds": "cv=folds, groups=patient"}
DEAL = "StratifiedKFold(5, shuffle=True)"
PREDICT = "predict_risk(X, ill, X_new)"
TUNE = "min(choices, key=lambda t: cost_per_100(ill_test, risk > t, miss))"


def graded(name, edits):
    """Edit the exercise's cell, and run it as a notebook would."""
    cell = cell_text(find(name).starter)
    for old, new in edits.items():
        assert old in cell
        cell = cell.replace(old, new.replace("\n", "\n    "))
    cell, file, given = IMPORTS + cell, f"<{name} {edits}>", {}
    linecache.cache[file] = len(cell), None, cell.splitlines(keepends=True), file
    exec(compile(cell, file, "exec"), {"check": given.__setitem__})
    return find(name).grade(given[name])


def balanced_afterwards(sampler):
    line = f"X_train, ill_train = {sampler}.fit_resample(X_train, ill_train)"
    return {COPY: "", RETURN_SPLIT: f"{line}\n{RETURN_SPLIT}"}


def tuned_on(risk, ill):
    return {
        TUNE: f"0\nr, y = {risk}, {ill}\n"
        "best = min(choices, key=lambda t: cost_per_100(y, r > t, miss))"
    }


@pytest.mark.parametrize(
    "name", [exercise.name for exercise in ALL if isinstance(exercise, Mend)]
)
def test_a_starter_is_untried_and_a_comment_mends_nothing(name):
    assert graded(name, {}).status == "untried"
    feedback = graded(name, {"\n    return ": "\n# mended\nreturn "})
    assert feedback.status == "wrong" and find(name).hint not in feedback.text


TRUE_MENDS = {
    "worth_of_place": [{'"No remedy"': '"Copies"'}],
    "training_and_test": [
        balanced_afterwards("SMOTE()"),
        balanced_afterwards("sampler") | {"0.5, stratify=ill, random_state=0": "0.2"},
    ],
    "report_precision": [
        {THIN_TEST: "", "RandomUnderSampler(random_state=0)": "SMOTE()"}
    ],
    "size_of_the_hole": [{"hole > 0": "True", "seed=0": "seed=1"}],
    "balance_and_describe": [
        {BALANCE: f"n = len(X)\n{BALANCE}", "X[ill, 0], X[ill, 1]": "X[:n][ill[:n]].T"}
    ],
    "effect_of_the_land": [{NO_LAND: "article.oversample(X, y, 300, 7, k=0)"}],
    "held_out_risks": [
        {SCALE: "StandardScaler().fit(X[train]).transform(X)", "random_state=0": ""},
        {SCALE: "(X - X[train].min(axis=0)) / np.ptp(X[train], axis=0)"},
    ],
    "auc_for_new_patients": [
        {FOLDS: "GroupKFold(4)"} | GROUPS,
        {FOLDS: "GroupShuffleSplit(3)"} | GROUPS,
        {FOLDS: "5\nfirst = np.unique(patient, True)[1]\nX, y = X[first], y[first]"},
    ],
    "gains_in_recall": [{DEAL: "3"}, {DEAL: f"list({DEAL}.split(X, y))"}],
    "risks_to_tell": [
        {
            BALANCE: f"real = ill.mean()\n{BALANCE}",
            PREDICT: f"correct_risk({PREDICT}, 0.5, real)",
        },
        {
            BALANCE: "model = make_pipeline(SMOTE(), LogisticRegression())",
            PREDICT: "CalibratedClassifierCV(model, cv=2, method='isotonic')"
            ".fit(X, ill).predict_proba(X_new)[:, 1]",
        },
    ],
    "threshold_and_cost": [
        {TUNE: "1 / (1 + miss)"},
        {"choices = ": "A, B, a, b = train_test_split(X_train, ill_train)\nchoices = "}
        | tuned_on("predict_risk(A, a, B)", "b"),
    ],
}
FALSE_MENDS = {
    "worth_of_place": [({'"SMOTE"': '"Copies"'}, "as many minority rows")],
    "training_and_test": [
        ({"RandomOverSampler(random_state=0)": "SMOTE()"}, "invented"),
        ({"stratify=ill": "shuffle=False"}, "both in the training rows"),
        ({COPY: ""}, "still be balanced"),
        ({COPY: "", RETURN_SPLIT: f"{THIN_TEST}\n{RETURN_SPLIT}"}, "repeated"),
    ],
    "report_precision": [
        ({THIN_TRAINING: ""}, "test rows as they came"),
        ({THIN_TRAINING: "", THIN_TEST: ""}, "Balance the training rows"),
        ({'["precision"]': '["precision"] / 4.5'}, "the clinic will see"),
    ],
    "size_of_the_hole": [
        ({"hole > 0": "hole >= 0"}, "Every draw"),
        ({"len(holes)": "len(draws)"}, "Every draw"),
        ({"hole > 0": "True", "append(hole)": "append(abs(hole))"}, "own sign"),
    ],
    "balance_and_describe": [
        ({"X[ill, 0], X[ill, 1]": "X[:310].T"}, "real ill rows"),
        ({BALANCE: ""}, "Keep the resampling"),
    ],
    "effect_of_the_land": [
        ({NO_LAND: "with_land"}, "V empty"),
        ({NO_LAND: "article.oversample(X, y, p=2)"}, "V empty"),
    ],
    "held_out_risks": [
        ({SCALE: "MinMaxScaler().fit_transform(X)"}, "learns from the test rows"),
        ({SCALE: "X"}, "needs its scaling"),
        (
            {f"X = {SCALE}": "X[train], X[test] = scale(X[train]), scale(X[test])"},
            "learns from the test rows",
        ),
    ],
    "auc_for_new_patients": [
        ({FOLDS: "StratifiedKFold(3)"}, "one side"),
        ({FOLDS: "GroupKFold(3)"}, "groups=patient"),
        (
            {FOLDS: "GroupKFold(3)", "cv=folds": "cv=folds, groups=range(len(y))"},
            "side",
        ),
    ],
    "gains_in_recall": [
        ({"StratifiedKFold(5": "StratifiedKFold(3"}, "the same for both"),
        ({DEAL: "3", "resampled - plain": "plain - resampled"}, "minus the recall"),
    ],
    "risks_to_tell": [
        ({PREDICT: f"correct_risk({PREDICT}, 0.5, ill.mean())"}, "a mean risk of"),
        ({PREDICT: f"correct_risk({PREDICT}, 0.5, 0.05)"}, "a mean risk of"),
        (
            {
                BALANCE: f"real = ill.mean()\n{BALANCE}",
                PREDICT: f"{PREDICT} * real / {PREDICT}.mean()",
            },
            "each person's risk",
        ),
    ],
    "threshold_and_cost": [
        ({TUNE: "0.5"}, "by its cost"),
        (tuned_on("risk[::2]", "ill_test[::2]"), "without the test rows"),
        (
            {
                TUNE: "1 / (1 + miss)\nill_test = ill_train\n"
                "risk = predict_risk(X_train, ill_train, X_train)"
            },
            "cost on the test rows",
        ),
    ],
}


@pytest.mark.parametrize(
    ("name", "edits"), [(name, e) for name, mends in TRUE_MENDS.items() for e in mends]
)
def test_a_true_mend_passes(name, edits):
    feedback = graded(name, edits)
    assert feedback.status == "right", feedback


@pytest.mark.parametrize(
    ("name", "edits", "hint"),
    [(name, *mend) for name, mends in FALSE_MENDS.items() for mend in mends],
)
def test_a_false_mend_is_told_what_is_still_wrong(name, edits, hint):
    feedback = graded(name, edits)
    assert feedback.status == "wrong" and hint in feedback.text, feedback
