import numpy as np
from sklearn.metrics import roc_auc_score

from tests.exercises.cases import Edit, graded

SCALE = "StandardScaler().fit_transform(X)"
FOLDS = "StratifiedKFold(5, shuffle=True, random_state=0)"
GROUPS = {"cv=folds": "cv=folds, groups=patient"}
UNSEEDED = "StratifiedKFold(5, shuffle=True)"


def by_hand(output):
    def auc(X, y, sampler, model, folds):
        scores = []
        for train, test in folds.split(X, y):
            model.fit(*sampler.fit_resample(X[train], y[train]))
            scores.append(roc_auc_score(y[test], output(model, X[test])))
        return sum(scores) / len(scores)

    return auc


RIGHT = [
    ("rows_in_a_fold", np.array([144.0, 20])),
    ("honest_auc", by_hand(lambda model, X: model.predict_proba(X)[:, 1])),
    ("lucky_seed", np.int64(9)),
    ("read_the_intervals", "(C)"),
    ("the_missing_rival", "A."),
    (
        "held_out_risks",  # a scaler after SMOTE leaks nothing
        Edit({SCALE: "X", "state=0), ": "state=0), StandardScaler(), "}),
    ),
    (
        "held_out_risks",
        Edit(
            {SCALE: "StandardScaler().fit(X[train]).transform(X)", "random_state=0": ""}
        ),
    ),
    (
        "held_out_risks",
        Edit({SCALE: "(X - X[train].min(axis=0)) / np.ptp(X[train], axis=0)"}),
    ),
    ("auc_for_new_patients", Edit({FOLDS: "GroupKFold(4)"} | GROUPS)),
    ("auc_for_new_patients", Edit({FOLDS: "GroupShuffleSplit(3)"} | GROUPS)),
    (
        "auc_for_new_patients",
        Edit(
            {FOLDS: "5\nfirst = np.unique(patient, True)[1]\nX, y = X[first], y[first]"}
        ),
    ),
    ("gains_in_recall", Edit({UNSEEDED: "3"})),
    ("gains_in_recall", Edit({UNSEEDED: f"list({UNSEEDED}.split(X, y))"})),
]
WRONG = [
    ("rows_in_a_fold", [144, 36], "before the split"),
    ("rows_in_a_fold", 144, "Not yet"),
    ("honest_auc", by_hand(lambda model, X: model.predict(X)), "Not yet"),
    ("honest_auc", lambda *given: 0.5, "Not yet"),
    ("read_the_intervals", "d", "does not prove no effect"),
    ("the_missing_rival", "b", "generates rows too"),
    (
        "held_out_risks",
        Edit({SCALE: "X / X[train].std(axis=0)", "[:, 1]": "[:, 0]"}),
        "of class 1",
    ),
    ("lucky_seed", 2, "Let a loop"),
    ("lucky_seed", 0.05, "not its gain"),
    ("lucky_seed", -1, "from 0 up"),
    (
        "held_out_risks",
        Edit({SCALE: "MinMaxScaler().fit_transform(X)"}),
        "learns from the test rows",
    ),
    ("held_out_risks", Edit({SCALE: "X"}), "needs its scaling"),
    (
        "held_out_risks",
        Edit({f"X = {SCALE}": "X[train], X[test] = scale(X[train]), scale(X[test])"}),
        "learns from the test rows",
    ),
    ("auc_for_new_patients", Edit({FOLDS: "StratifiedKFold(3)"}), "one side"),
    ("auc_for_new_patients", Edit({FOLDS: "GroupKFold(3)"}), "groups=patient"),
    (
        "auc_for_new_patients",
        Edit({FOLDS: "GroupKFold(3)", "cv=folds": "cv=folds, groups=range(len(y))"}),
        "side",
    ),
    (
        "gains_in_recall",
        Edit({"StratifiedKFold(5": "StratifiedKFold(3"}),
        "the same for both",
    ),
    (
        "gains_in_recall",
        Edit({UNSEEDED: "3", "resampled - plain": "plain - resampled"}),
        "minus the recall",
    ),
]
test_answers = graded(RIGHT, WRONG)
