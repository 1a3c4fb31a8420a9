"""Models that are fitted already, choose validation rows, or need their input so."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_transformer
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.pipeline import make_pipeline

from gicaps_edu import RemedyClassifier
from gicaps_edu.evaluation import models
from gicaps_edu.evaluation.learner import BAGGING, BASELINE, WEIGHTS
from tests.evaluation.tables import clinic, known_risks


@pytest.mark.parametrize("stops", ["auto", True])
def test_boosting_stops_early_on_real_rows_that_it_never_learnt(stops, monkeypatch):
    monkeypatch.setattr(models, "STOPS_ABOVE", 500)
    X, y, _ = known_risks(600)
    shown = {}

    class Watched(HistGradientBoostingClassifier):
        def fit(self, X, y):
            assert self.early_stopping is False
            shown["learnt"] = X
            return super().fit(X, y)

        def predict_proba(self, X):
            shown["validated"] = X
            return super().predict_proba(X)

    boosting = Watched(early_stopping=stops, max_iter=300)
    model = RemedyClassifier(boosting, method="SMOTE", recalibrate=False).fit(X, y)
    real = model.learner_.rows(pd.DataFrame(X))[:, 0]
    validated = shown["validated"][:, 0]
    assert len(validated) == 60 and np.isin(validated, real).all()
    assert not np.isin(validated, shown["learnt"]).any()
    assert model.model_.n_iter_ < 100 and not model.notes_


def test_synthetic_rows_do_not_make_a_small_table_stop_early():
    X, y, _ = known_risks(6_000)
    boosting = HistGradientBoostingClassifier(max_iter=2)
    model = RemedyClassifier(boosting, method="SMOTE", recalibrate=False).fit(X, y)
    assert not model.model_.do_early_stopping_


def test_validation_rows_that_are_out_of_reach_are_pointed_out():
    boosting = GradientBoostingClassifier(n_estimators=2, n_iter_no_change=1)
    (note,) = RemedyClassifier(boosting, method="SMOTE").fit(*clinic()).notes_
    assert "may be synthetic" in note


def test_equal_rows_stay_together_in_a_models_own_folds():
    X, y, _ = known_risks(100)
    X, y = np.tile(X, (2, 1)), np.tile(y, 2)
    search = GridSearchCV(LogisticRegression(), {"C": [1]}, cv=2)
    folds = RemedyClassifier(search).fit(X, y).model_.cv
    assert len(folds) == 2
    assert not any(np.isin(X[test, 0], X[train, 0]).any() for train, test in folds)


@pytest.mark.parametrize("labels", [[0, 1], ["well", "ill"]])
def test_a_fitted_model_gets_its_own_columns_and_a_threshold(labels):
    def table(seed):
        X, y, _ = known_risks(1_500, seed)
        X = pd.DataFrame(X * [10, 9_000] + [50, 40_000], columns=["age", "income"])
        return X, np.array(labels)[y]

    old = LogisticRegression(solver="newton-cholesky").fit(*table(0))
    (X, y), frozen = table(1), FrozenEstimator(old)
    same = RemedyClassifier(frozen).fit(X, y)
    np.testing.assert_allclose(same.predict_proba(X), old.predict_proba(X))
    X = X.assign(ward="a")[["income", "ward", "age"]]
    model = RemedyClassifier(frozen, capacity=0.2).fit(X, y)
    assert np.mean(model.predict(X) == labels[1]) == pytest.approx(0.2, abs=0.005)
    with pytest.raises(ValueError, match="cannot learn from resampled"):
        RemedyClassifier(frozen, method="SMOTE").fit(X, y)
    with pytest.raises(ValueError, match="knows the classes"):
        RemedyClassifier(frozen).fit(X, np.where(y == labels[1], "a", "b"))


def test_a_fitted_model_keeps_the_missing_values_that_it_learnt_from():
    y = np.arange(200) < 50
    X = pd.DataFrame({"insulin": np.where(y, 1, np.nan), "dose": np.arange(200) % 7.5})
    old = HistGradientBoostingClassifier(max_iter=5).fit(X, y)
    model = RemedyClassifier(FrozenEstimator(old)).fit(X, y)
    np.testing.assert_allclose(model.predict_proba(X), old.predict_proba(X))


@pytest.mark.parametrize("model", [MultinomialNB(), ComplementNB()])
@pytest.mark.parametrize("method", [BASELINE, "SMOTE", "GICaPS", WEIGHTS, BAGGING])
def test_a_model_of_counts_gets_counts(model, method):
    y = np.arange(200) < 40
    X = np.random.default_rng(0).poisson(np.where(y[:, None], [9, 2, 4], [4, 6, 4]))
    p = RemedyClassifier(model, method=method).fit(X, y).predict_proba(X)
    assert roc_auc_score(y, p[:, 1]) > 0.95
    if method == BASELINE:
        np.testing.assert_allclose(p, model.fit(X, y).predict_proba(X))


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("form", ["list", "series", "table", "named column"])
def test_a_text_vectoriser_gets_texts(form):
    rng, y = np.random.default_rng(0), np.arange(120) < 30
    words = rng.choice(["ward", "bed", "night", "dose", "day", "nurse"], (120, 6))
    words[y, 0] = "Fever"
    texts = list(map(" ".join, words))
    X = {"list": texts, "series": pd.Series(texts)}.get(
        form, pd.DataFrame({"t": texts})
    )
    first = CountVectorizer()
    if form == "named column":
        first = make_column_transformer((TfidfVectorizer(), "t"))
    pipeline = make_pipeline(first, MultinomialNB())
    model = RemedyClassifier(pipeline, method="SMOTE", miss_cost=1)
    assert np.mean(model.fit(X, y).predict(X) == y) > 0.95


class Keeper(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_, self.rows_ = np.unique(y), X
        return self

    def predict(self, X):
        return self.classes_[np.zeros(len(X), int)]


@pytest.mark.parametrize("method", ["SMOTE", "GICaPS"])
@pytest.mark.parametrize("text", [False, True])
def test_synthetic_counts_are_whole_and_a_missing_flag_is_no_half(method, text):
    X, y = clinic()
    X = X.assign(smoker=np.resize([0, 1, np.nan], len(X)))
    X = X[["visits", "smoker", "dose", *["ward"] * text]]
    model = RemedyClassifier(Keeper(), method=method).fit(X, y)
    ours = model.learner_.steps_[-1]
    values = model.model_.rows_[:, :3] * ours.spreads + ours.centres
    assert len(values) > 1.5 * len(X)
    assert set(values[:, 0].round(6)) == set(range(1, 9))
    assert set(values[:, 1].round(6)) == {0, 1}
