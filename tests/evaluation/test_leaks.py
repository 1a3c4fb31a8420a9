"""Models that record what they were shown prove what reaches a fold."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import StackingClassifier
from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    RepeatedStratifiedKFold,
    ShuffleSplit,
    TimeSeriesSplit,
    TunedThresholdClassifierCV,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from gicaps_edu import RemedyClassifier, compare
from gicaps_edu._intake.splitting import forward_splits
from gicaps_edu.evaluation.decision import held_out_risks
from gicaps_edu.evaluation.differences import corrected_interval, paired_differences

N = 120
rng = np.random.default_rng(0)
X = pd.DataFrame({"mark": rng.random(N), "dose": rng.normal(size=N)})
TIME = rng.permutation(N) // 3
Y = (TIME % 4 == 1).astype(int)
GROUP = np.arange(N) // 2
ROW = {mark: row for row, mark in enumerate(X["mark"])}
SHOWN = []  # pairs of what a model learnt from and was asked about; -1 is invented


def rows_of(table):
    return np.array([ROW.get(mark, -1) for mark in np.asarray(table)[:, 0]])


class Witness(ClassifierMixin, BaseEstimator):
    def __init__(self, lean=0.0):
        self.lean = lean

    def fit(self, X, y):
        self.classes_, self.learnt_ = np.unique(y), rows_of(X)
        return self

    def predict_proba(self, X):
        SHOWN.append((self.learnt_, rows_of(X)))
        risk = np.asarray(X)[:, 0]
        return np.column_stack([1 - risk, risk])

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


class WitnessStep(TransformerMixin, BaseEstimator):
    def fit(self, X, y):
        self.learnt_ = rows_of(X)
        return self

    def fit_transform(self, X, y):
        self.fit(X, y)
        return X

    def transform(self, X):
        SHOWN.append((self.learnt_, rows_of(X)))
        return X


PIPE = make_pipeline(WitnessStep(), Witness())
MODELS = {
    "pipeline": PIPE,
    "search": GridSearchCV(PIPE, {"witness__lean": [0]}, cv=2),
    "search last": make_pipeline(
        FunctionTransformer(), GridSearchCV(Witness(), {"lean": [0]}, cv=KFold(2))
    ),
    "calibrated": CalibratedClassifierCV(PIPE, cv=2),
    "tuned": TunedThresholdClassifierCV(PIPE, cv=2),
    "stack": StackingClassifier([("one", PIPE)], cv=2),
}
RULES = {"groups": {"groups": GROUP}, "order": {"order": TIME}}
RULES["both"] = RULES["groups"] | RULES["order"]


@pytest.mark.parametrize(
    ("model", "rule"),
    [("pipeline", rule) for rule in RULES]
    + [(model, "groups") for model in list(MODELS)[1:]]
    + [("search", "order"), ("calibrated", "order")],
)
def test_no_invented_later_or_kindred_row_is_ever_tested(model, rule):
    SHOWN.clear()
    options = {"n_splits": 2, "n_repeats": 1, "miss_cost": 4, **RULES[rule]}
    if model == "pipeline":
        methods = ["Tuned threshold", "SMOTE", "GICaPS"]
        compare(X, Y, model=PIPE, methods=methods, recalibrate=True, **options)
        compare(X, Y, model=PIPE, methods=methods[:1], **options)
    else:  # forward folds leave too few rows to calibrate around a model's own folds
        options["recalibrate"] = "auto" if rule == "groups" else False
        compare(X, Y, model=MODELS[model], methods=["SMOTE"], **options)
    assert len({len(asked) for _, asked in SHOWN}) > 1  # inner folds, and outer
    assert any((learnt < 0).any() for learnt, _ in SHOWN)
    for learnt, asked in SHOWN:
        learnt = learnt[learnt >= 0]
        if rule == "both" and set(asked) == set(learnt):
            continue  # too few rows for inner folds, so only the mean is matched
        assert (asked >= 0).all() and not np.isin(asked, learnt).any()
        if "groups" in RULES[rule]:
            assert not np.isin(GROUP[asked], GROUP[learnt]).any()
        if "order" in RULES[rule]:
            assert TIME[learnt].max() < TIME[asked].min()


def test_the_model_that_is_taken_away_keeps_to_the_order_too():
    SHOWN.clear()
    model = RemedyClassifier(PIPE, recalibrate=True).fit(X.assign(t=TIME), Y, order="t")
    assert SHOWN and all(TIME[a].max() < TIME[b].min() for a, b in SHOWN)
    assert list(model.feature_names_in_) == list(X)
    assert np.array_equal(model.predict(X.assign(t=0)), model.predict(X))


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_a_model_that_tunes_itself_does_so_on_real_rows():
    model = RemedyClassifier(LogisticRegressionCV(Cs=2, cv=3), method="SMOTE").fit(X, Y)
    assert sorted(np.concatenate([test for _, test in model.model_.cv])) == list(
        range(N)
    )
    assert max(train.max() for train, _ in model.model_.cv) < N


def test_folds_that_are_out_of_reach_are_pointed_out():
    inner = CalibratedClassifierCV(Witness(), cv=2)
    model = RemedyClassifier(TunedThresholdClassifierCV(inner, cv=2))
    (note,) = model.fit(X, Y, groups=GROUP).notes_
    assert "CalibratedClassifierCV" in note and "ignoring groups" in note


def quick(**options):
    return compare(**{"X": X, "y": Y, "methods": [], "n_splits": 3} | options)


def test_forward_folds_are_scikit_learns_unless_times_are_equal():
    for ours, theirs in zip(
        forward_splits(np.arange(23), 4),
        TimeSeriesSplit(4).split(range(23)),
        strict=True,
    ):
        assert list(map(list, ours)) == list(map(list, theirs))
    lumpy = np.repeat([0, 1, 2, 3], [1, 1, 50, 1])
    assert [len(test) for _, test in forward_splits(lumpy, 3)] == [1, 50, 1]


DAYS = pd.Series(pd.Timestamp("2023-12-20") + pd.to_timedelta(TIME, "D"))


@pytest.mark.parametrize(
    "order",
    [
        DAYS,
        DAYS.dt.date.tolist(),
        DAYS.dt.strftime("%d %b %Y"),
        [f"{day.year}/{day.month}/{day.day}" for day in DAYS],
        TIME.astype(str),
    ],
)
def test_times_may_be_numbers_dates_or_text(order):
    expected = quick(order=TIME)
    assert list(expected["train_rows"]) == [30, 60, 90]
    assert quick(X=X.assign(when=order), order="when").equals(expected)


def test_any_splitter_gives_its_own_folds_and_an_interval_to_suit():
    cv = ShuffleSplit(4, test_size=0.4, random_state=0)
    results = quick(cv=cv, methods=["SMOTE"])
    rows = held_out_risks(results, repeat=None)[0].index.get_level_values("row")
    assert list(rows) == [row for _, test in cv.split(X) for row in test]
    d = np.diff(results["brier"])[::2]
    half = 3.18245 * np.sqrt((1 / 4 + 48 / 72) * d.var(ddof=1))
    low = paired_differences(results, "brier").loc[0, "low"]
    assert low == pytest.approx(d.mean() - half, rel=1e-4)

    cv = RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=0)
    results = quick(cv=cv, methods=["SMOTE"])
    assert list(results["repeat"][::2]) == [0, 0, 0, 1, 1, 1]
    ends = paired_differences(results, "brier").loc[0, ["low", "high"]]
    assert list(ends) == pytest.approx(
        corrected_interval(np.diff(results["brier"])[::2], 3)
    )


def test_a_splitter_gets_the_groups_and_the_rows_in_order():
    assert len(quick(cv=GroupKFold(2), groups=GROUP)) == 2
    results = quick(cv=TimeSeriesSplit(2, test_size=20), order=TIME)
    assert list(results["train_rows"]) == [78, 99]  # equal times stay on one side


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"order": np.where(TIME == 0, np.nan, TIME)}, "no time for 3 rows"),
        ({"order": DAYS.mask(TIME == 0)}, "no time for 3 rows"),
        ({"order": ["soon"] * N}, "numbers or dates.*soon"),
        ({"order": "when"}, "not among the columns"),
        ({"order": TIME // 20}, "need 4 different times"),
        (
            {"order": TIME, "y": TIME > 30},
            "Forward fold 1 of 3 has no row of class True",
        ),
        (
            {"order": TIME, "y": TIME < 9},
            "no row of class True among its 30 rows to test",
        ),
        ({"order": TIME, "model": MODELS["stack"]}, "cannot keep to an order"),
        ({"order": TIME, "cv": KFold(3)}, "later than"),
        ({"groups": np.arange(N) % 30, "cv": KFold(3)}, "one group on both sides"),
        ({"cv": [(np.arange(N), np.arange(N))]}, "also trains on"),
        ({"y": TIME % 3, "miss_cost": 5}, "Name it with positive="),
    ],
)
def test_splits_that_cannot_be_made_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        quick(**options)
