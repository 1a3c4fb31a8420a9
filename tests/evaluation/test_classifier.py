import re
import subprocess
import sys
import warnings

import joblib
import numpy as np
import pandas as pd
import polars as pl
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn import config_context
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    StratifiedKFold,
    cross_val_predict,
)
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import check_estimator

from gicaps_edu import RemedyClassifier, compare
from gicaps_edu.evaluation.decision import held_out_risks
from gicaps_edu.evaluation.learner import WEIGHTS
from tests.evaluation.tables import clinic, known_risks
from tests.lessons import ROOT

FOLDS = StratifiedKFold(3, shuffle=True, random_state=0)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_scikit_learns_checks():
    check_estimator(RemedyClassifier())


@pytest.fixture(scope="module")
def fitted():
    return RemedyClassifier(method="GICaPS", miss_cost=9, recalibrate=True).fit(
        *clinic()
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X[X.columns[::-1]].assign(remark="new"),
        lambda X: X.astype({"ward": "category", "visits": float}),
        lambda X: X.assign(day=X["day"].dt.strftime("%d %b %Y")),
        lambda X: X.assign(visits=X["visits"].astype(str)),
        pl.from_pandas,
        lambda X: X.to_numpy(),
    ],
)
def test_new_rows_may_come_in_another_form(fitted, change):
    X = clinic(30, seed=1)[0]
    np.testing.assert_allclose(fitted.predict_proba(change(X)), fitted.predict_proba(X))


def test_a_new_row_may_be_all_gaps_and_unseen_values(fitted):
    row = pd.DataFrame([{"ward": "west", "dose": None, "day": None, "visits": np.nan}])
    assert 0 < fitted.predict_proba(row)[0, 0] < 1
    assert fitted.predict(row)[0] in ("ill", "well")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda X: X.drop(columns="dose"), "lacks columns.*'dose'"),
        (lambda X: X.assign(dose="high"), "'dose' has 'high', which is no number"),
        (lambda X: X.assign(day=3), "'day' has '3', which is no date"),
        (lambda X: X.assign(dose=np.inf), "infinite.*'dose'"),
    ],
)
@pytest.mark.filterwarnings("ignore:Column .dose. has a median")
def test_bad_new_rows_are_named(fitted, change, message):
    with pytest.raises(ValueError, match=message):
        fitted.predict(change(clinic(5)[0]))


def test_predictions_follow_the_probability_of_the_rare_class(fitted):
    X = clinic(seed=1)[0]
    assert list(fitted.classes_) == ["ill", "well"] and fitted.positive_ == "ill"
    assert np.array_equal(
        fitted.predict(X) == "ill", fitted.predict_proba(X)[:, 0] > 0.1
    )


@pytest.mark.slow
def test_a_saved_model_works_in_a_new_process(fitted, tmp_path):
    X = clinic(seed=1)[0]
    X.to_pickle(tmp_path / "rows.pkl")
    joblib.dump(fitted, tmp_path / "model.joblib")
    content = (tmp_path / "model.joblib").read_bytes()
    program = """
import os, sys, joblib, numpy as np, pandas as pd, gicaps_edu
os.chdir(sys.argv[1])
np.save("risks", joblib.load("model.joblib").predict_proba(pd.read_pickle("rows.pkl")))
"""
    subprocess.run([sys.executable, "-c", program, tmp_path], cwd=ROOT, check=True)
    assert np.array_equal(np.load(tmp_path / "risks.npy"), fitted.predict_proba(X))
    # A release's saved models name these modules, so moving one needs a migration.
    ours = re.findall(rb"gicaps_edu\.evaluation\.([a-z_.]+)", content)
    assert set(ours) == {b"classifier", b"learner", b"preparation", b"study"}


@pytest.mark.parametrize("recalibrate", [False, True])
def test_compare_is_a_cross_validation_of_the_class(recalibrate):
    X, y = clinic()
    shared = {"miss_cost": 6, "recalibrate": recalibrate, "random_state": 3}
    results = compare(X, y, methods=["Tuned threshold", "GICaPS"], cv=FOLDS, **shared)
    risks = held_out_risks(results)[1].sort_index(level="row")
    for method, rows in results.groupby("method"):
        model = RemedyClassifier(method=method, **shared)
        if method == "No resampling":  # it keeps the default threshold, to be beaten
            model.set_params(miss_cost=None)
        expected, cost = np.empty(len(y)), []
        for train, test in FOLDS.split(X, y):
            model.fit(X.iloc[train], y[train])
            expected[test] = model.predict_proba(X.iloc[test])[:, 0]
            called, ill = model.predict(X.iloc[test]) == "ill", y[test] == "ill"
            cost.append(np.mean(6 * (ill & ~called) + (called & ~ill)))
        np.testing.assert_allclose(risks[method], expected)
        np.testing.assert_allclose(rows["cost"], cost)


def test_costs_are_those_of_a_loop_written_in_scikit_learn():
    X, y, _ = known_risks(600)
    plain = make_pipeline(StandardScaler(), LogisticRegression())
    by_hand = {
        "Threshold by cost": FixedThresholdClassifier(plain, threshold=1 / 21),
        WEIGHTS: clone(plain).set_params(logisticregression__class_weight="balanced"),
        "SMOTE": make_pipeline(StandardScaler(), SMOTE(random_state=0), plain[-1]),
    }
    results = compare(
        X, y, methods=list(by_hand), miss_cost=20, recalibrate=False, cv=FOLDS
    )
    for method, model in by_hand.items():
        called = cross_val_predict(model, X, y, cv=FOLDS)
        cost = 20 * (y > called) + (called > y)
        expected = [cost[test].mean() for _, test in FOLDS.split(X, y)]
        np.testing.assert_allclose(
            results["cost"][results["method"] == method], expected
        )


def test_it_works_in_a_search_and_in_cross_val_predict():
    X, y = clinic()
    grid = {"method": ["No resampling", SMOTE()], "model__C": [1e-9, 1]}
    model = RemedyClassifier(LogisticRegression())
    search = GridSearchCV(model, grid, scoring="neg_log_loss", cv=2).fit(X, y)
    assert search.best_params_ == {"method": "No resampling", "model__C": 1}
    risks = cross_val_predict(model, X, y, cv=2, method="predict_proba")[:, 0]
    assert risks[y == "ill"].mean() > 1.5 * risks[y == "well"].mean()
    model.set_params(
        method="Threshold by cost", miss_cost=4, positive="ill", recalibrate=False
    )
    named = cross_val_predict(model, X, y, cv=2, method="predict_proba")[:, 0]
    assert np.array_equal(named, risks)
    with pytest.raises(ValueError, match="'ill' is not among the classes"):
        model.fit(X, (y == "ill").astype(int)).predict(X)


def test_new_rows_may_be_dicts_and_one_row_a_dict_or_a_series(fitted):
    X = clinic(20, seed=1)[0]
    p = fitted.predict_proba(X)
    np.testing.assert_allclose(fitted.predict_proba(X.to_dict("records")), p)
    for i, row in X.iterrows():
        np.testing.assert_allclose(fitted.predict_proba(row), p[[i]])
        np.testing.assert_allclose(fitted.predict_proba(row.to_dict()), p[[i]])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"dose": np.nan}, "'dose' is empty"),
        ({"ward": "west"}, "'ward' has only new categories.*'north'"),
        ({"dose": lambda X: X["dose"] / 18}, r"'dose' has a median of 2\..*between 3"),
    ],
)
def test_a_column_that_changed_is_pointed_out(fitted, change, message):
    X = clinic(50, seed=1)[0]
    with warnings.catch_warnings(action="error"):
        fitted.predict(X)
    with pytest.warns(UserWarning, match=message) as caught:
        fitted.predict_proba(X.assign(**change))
    assert [warning.filename for warning in caught] == [__file__]


def test_the_columns_that_the_model_sees_are_named():
    X, y = clinic(600)
    model = RemedyClassifier().fit(X, y)
    weights = pd.Series(-model.model_.coef_[0], model.feature_names_out_)
    wards = {f"ward={ward}" for ward in ["north", "south", "東", "(missing)"]}
    assert set(weights.index) == {"dose", "day", "visits"} | wards
    assert set(weights.nlargest(2).index) == {"dose", "ward=東"}
    pipeline = make_pipeline(SelectKBest(k=1), LogisticRegression())
    model = RemedyClassifier(pipeline).fit(*known_risks(300)[:2])
    assert list(model.feature_names_out_) == ["x0"]


@pytest.mark.parametrize("form", [bool, int, str])
def test_the_mark_of_a_balanced_table_is_never_learnt(form):
    X, y, _ = known_risks(300)
    X, y = SMOTE(random_state=0).fit_resample(pd.DataFrame(X, columns=["a", "b"]), y)
    marked = X.assign(invented=(X.index >= 300).astype(form))
    with pytest.warns(UserWarning, match=f"holds {len(X) - 300} synthetic samples"):
        model = RemedyClassifier().fit(marked, y)
    expected = RemedyClassifier().fit(X, y).predict_proba(X)
    np.testing.assert_allclose(model.predict_proba(X), expected)
    with pytest.raises(ValueError, match="needs real rows"):
        RemedyClassifier(min_recall=0.9).fit(marked, y)


def test_one_of_many_classes_is_flagged_by_its_cost():
    X, y = clinic()
    y = y.mask((y == "well") & (X["visits"] > 4), "tired")
    model = RemedyClassifier(miss_cost=19, recalibrate=True, positive="ill").fit(X, y)
    risks, calls = model.predict_proba(X), model.predict(X)
    np.testing.assert_allclose(risks.sum(axis=1), 1)
    assert np.array_equal(calls == "ill", risks[:, 0] > 0.05) and len(set(calls)) == 3
    with pytest.raises(ValueError, match=r"y has 3\. Name it with positive="):
        RemedyClassifier(miss_cost=19).fit(X, y)


def test_pandas_output_changes_nothing(fitted):
    X, y = clinic()
    with config_context(transform_output="pandas"):
        risks = clone(fitted).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(risks, fitted.predict_proba(X))


def test_a_tick_or_a_blank_is_a_flag():
    y = np.arange(60) < 15
    X = pd.DataFrame({"insulin": np.where(y, 1, np.nan)})
    model = RemedyClassifier().fit(X, y)
    assert np.array_equal(model.predict(X), y) and not model.predict(X[-1:])[0]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "smote"}, "Choose from"),
        ({"method": SMOTE}, "must be a sampler"),
        ({"recalibrate": "isotonic"}, "True or False"),
        ({"positive": "dead"}, "not among the classes"),
        (
            {"model": LinearSVC(), "miss_cost": 9, "recalibrate": False},
            "recalibrate=True makes them",
        ),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises((TypeError, ValueError), match=message):
        RemedyClassifier(**settings).fit(*clinic())


def test_measurements_with_a_stray_word_stop_the_fit():
    X = pd.DataFrame({"dose": [*np.linspace(1, 9, 59), "?"]})
    with pytest.raises(ValueError, match="'dose' holds numbers, and words"):
        RemedyClassifier().fit(X, np.arange(60) < 15)
