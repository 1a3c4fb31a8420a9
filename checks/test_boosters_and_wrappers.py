"""LightGBM, XGBoost and models around a Pipeline, which are slow to fit."""

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    StackingClassifier,
    VotingClassifier,
)
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV

from gicaps_edu import RemedyClassifier
from gicaps_edu.evaluation.differences import mean_scores
from tests.evaluation.test_real_models import PIPE, SEARCH, X, Y, quick


def lightgbm():
    kind = pytest.importorskip("lightgbm").LGBMClassifier
    return kind(n_estimators=10, min_child_samples=5, n_jobs=1, verbose=-1)


def xgboost(**options):
    return pytest.importorskip("xgboost").XGBClassifier(
        n_estimators=5, n_jobs=1, **options
    )


@pytest.mark.parametrize(
    "make",
    [
        lightgbm,
        lambda: xgboost(enable_categorical=True),
        lambda: HistGradientBoostingClassifier(max_iter=10, min_samples_leaf=5),
        lambda: HistGradientBoostingClassifier(
            max_iter=10, categorical_features=["ward"]
        ),
    ],
)
def test_a_model_that_reads_categories_gets_the_users_columns(make):
    table = X.drop(columns="day")
    own = table.astype({"ward": "category"})
    expected = make().fit(own, Y == "well").predict_proba(own)
    model = RemedyClassifier(make()).fit(table, Y)
    np.testing.assert_allclose(model.predict_proba(table), expected, atol=1e-6)
    for method in "SMOTE", "GICaPS", "Class weights":
        model = RemedyClassifier(make(), method=method, recalibrate=False).fit(X, Y)
        assert list(model.model_.feature_names_in_) == list(X)
        risks = model.predict_proba(X.replace("south", "unseen"))
        assert risks[:, 0].mean() > expected[:, 0].mean()


def test_xgboost_takes_text_labels_alone_and_in_a_search():
    methods = ["Class weights", "Tuned threshold", "SMOTE", "Balanced bagging"]
    search = GridSearchCV(xgboost(), {"max_depth": [2]}, cv=2)
    for model, chosen in (xgboost(), methods), (search, ["SMOTE"]):
        results = quick(model=model, methods=chosen)
        assert (results["roc_auc"] > 0.6).all() and (results["recall"] > 0).all()


@pytest.mark.parametrize(
    "model",
    [
        SEARCH,
        CalibratedClassifierCV(PIPE, cv=2),
        TunedThresholdClassifierCV(PIPE, cv=2, thresholds=5),
        StackingClassifier([("one", PIPE)], cv=2),
        VotingClassifier([("one", PIPE), ("two", SEARCH)], voting="soft"),
    ],
)
def test_a_model_may_wrap_a_pipeline_that_names_columns(model):
    results = quick(model=model, methods=["Class weights", "SMOTE"])
    assert (results["roc_auc"] > 0.7).all() and set(results["note"]) == {""}
    assert mean_scores(results)["brier"].is_unique


def test_the_weight_of_xgboost_is_a_remedy_of_its_own():
    with pytest.warns(UserWarning, match="scale_pos_weight=4"):
        results = quick(model=xgboost(scale_pos_weight=4))
    assert set(results["method"]) == {"Model as given"}


@pytest.mark.parametrize("make", [lightgbm, lambda: xgboost(enable_categorical=True)])
def test_a_booster_takes_any_names_of_columns(make):
    odd = X.rename(columns={"dose": "dose [mg]", "ward": "dose <mg:", "day": "a, b"})
    ours, plain = (
        RemedyClassifier(make()).fit(t, Y).predict_proba(t) for t in (odd, X)
    )
    np.testing.assert_array_equal(ours, plain)
