"""A goal sets the threshold, on probabilities that are calibrated by default."""

import pickle

import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.goals import fits
from gicaps_edu import RemedyClassifier
from gicaps_edu.evaluation.goals import Goal, cheapest_threshold, safe_rank
from gicaps_edu.evaluation.learner import BAGGING, BASELINE, SAMPLERS, WEIGHTS
from tests.evaluation.tables import clinic, known_risks

X, Y, _ = known_risks(4_000)
NEW, NEW_Y, TRUE = known_risks(5_000, seed=1)


@pytest.mark.parametrize("method", [*SAMPLERS, WEIGHTS, BAGGING])
def test_every_method_is_calibrated_by_default(method):
    model = RemedyClassifier(method=method).fit(X, Y)
    inflated = model.learner_.predict_proba(pd.DataFrame(NEW))[:, 1]
    assert np.abs(inflated - TRUE).mean() > 0.15
    assert np.abs(model.predict_proba(NEW)[:, 1] - TRUE).mean() < 0.015
    assert np.array_equal(model.predict(NEW), inflated > 0.5)  # there is no goal


def test_a_models_own_weights_are_calibrated_unless_that_is_turned_off():
    model = RemedyClassifier(LogisticRegression(class_weight="balanced"), miss_cost=9)
    assert model.fit(X, Y).predict_proba(X)[:, 1].mean() == pytest.approx(0.1, abs=0.01)
    model.set_params(recalibrate=False).fit(X, Y)
    assert model.predict_proba(X)[:, 1].mean() > 0.3 and model.threshold_ is None


@pytest.mark.parametrize("model", [KNeighborsClassifier(25), LinearSVC()])
def test_votes_and_decision_scores_are_calibrated_too(model):
    model = RemedyClassifier(model, method="SMOTE", recalibrate=True).fit(X, Y)
    p = model.predict_proba(NEW)[:, 1]
    for band in TRUE < 0.05, TRUE >= 0.05:
        assert p[band].mean() == pytest.approx(TRUE[band].mean(), abs=0.03)


def test_an_undersampled_model_is_calibrated_as_well_as_by_scikit_learn():
    errors = []
    for seed in range(8):
        X, y, _ = known_risks(400, seed)
        sampler = RandomUnderSampler(random_state=seed)
        theirs = CalibratedClassifierCV(
            make_pipeline(sampler, LogisticRegression()), cv=3
        )
        both = (m.fit(X, y) for m in (RemedyClassifier(method=sampler), theirs))
        errors.append([np.abs(m.predict_proba(NEW)[:, 1] - TRUE).mean() for m in both])
    ours, theirs = np.mean(errors, axis=0)
    assert ours < 1.1 * theirs


@pytest.mark.parametrize("method", [BASELINE, "SMOTE", WEIGHTS])
def test_a_cost_sets_the_threshold(method):
    def cost(flagged):
        return np.where(flagged, 1 - TRUE, 100 * TRUE).mean()

    model = RemedyClassifier(method=method, miss_cost=100).fit(X, Y)
    assert model.threshold_ == 1 / 101
    assert cost(model.predict(NEW)) < 1.02 * cost(TRUE > 1 / 101)


@pytest.mark.parametrize("miss", [0.1, 3, 1000])
def test_the_tuned_threshold_is_the_cheapest(miss):
    rng = np.random.default_rng(0)
    scores = rng.integers(10, size=60) / 10
    truth = rng.random(60) < 0.2 + scores / 3

    def cost(t):
        return np.sum(miss * (truth & (scores <= t)) + (~truth & (scores > t)))

    best = cheapest_threshold(truth, scores, miss)
    assert cost(best) == pytest.approx(min(map(cost, [-1, *scores])))


@pytest.mark.parametrize(("n", "recall"), [(22, 0.9), (100, 0.9), (60, 0.7)])
def test_the_safe_rank_is_the_highest_that_holds_nine_times_in_ten(n, recall):
    # Above a threshold t lie 1 − t of uniform scores.
    scores = np.sort(np.random.default_rng(0).random((20_000, n)))
    holds = np.mean(1 - scores >= recall, axis=0)
    k = safe_rank(n, recall)
    assert holds[k - 1] > 0.895 and holds[k] < 0.9


@pytest.mark.parametrize("model", [None, LinearSVC(), KNeighborsClassifier(15)])
def test_a_recall_is_reached_on_new_rows(model):
    model = RemedyClassifier(model, method="SMOTE", min_recall=0.8).fit(X, Y)
    flagged = model.predict(NEW) == 1
    assert 0.8 <= TRUE[flagged].sum() / TRUE.sum() < 0.92


@pytest.mark.parametrize("capacity", [0.02, 0.3])
def test_a_capacity_is_the_share_that_is_flagged(capacity):
    model = RemedyClassifier(method=WEIGHTS, capacity=capacity).fit(X, Y)
    flagged = model.predict(NEW) == 1
    assert flagged.mean() == pytest.approx(capacity, rel=0.25)
    assert NEW_Y[flagged].mean() > 2 * NEW_Y.mean()


def test_tied_scores_keep_a_recall_and_a_capacity():
    truth, scores = np.arange(100) < 30, np.repeat([0.9, 0.5, 0.1], [20, 30, 50])
    assert np.sum(scores > Goal(min_recall=0.9).tuned_threshold(truth, scores)) == 50
    assert np.sum(scores > Goal(capacity=0.4).tuned_threshold(truth, scores)) == 20


@pytest.mark.parametrize(
    ("name", "ordered"),
    [
        ("The same, C=0.01", True),
        ("The same, on TF-IDF", False),
        ("Tree of depth 3", False),
        ("5-NN after SMOTE", False),
    ],
)
def test_goals_hold_with_ties_and_on_the_final_models_scale(name, ordered):
    flagged = fits(name, 600, ordered, 6, capacity=0.05)["flagged"]
    assert flagged.mean() == pytest.approx(0.05, rel=0.2) and flagged.std() < 0.02
    found = fits(name, 600, ordered, 4, min_recall=0.9)
    assert 0.9 < found["recall"].mean() < 0.97 and found["flagged"].max() < 0.95


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_tie_is_broken_by_the_row_alone(n_classes):
    (X, y), new = clinic(600), clinic(2_000, seed=1)[0]
    y = y.mask((y == "well") & (X["visits"] > 4) & (n_classes == 3), "tired")
    model = RemedyClassifier(DecisionTreeClassifier(), capacity=0.1, positive="ill")
    flagged, p = model.fit(X, y).predict(new) == "ill", model.predict_proba(new)
    assert flagged.mean() == pytest.approx(0.1, rel=0.25)
    assert np.array_equal(flagged, p[:, 0] > model.threshold_)
    np.testing.assert_allclose(p.sum(axis=1), 1, rtol=1e-8)

    tied = np.flatnonzero(np.isclose(p[:, 0], model.threshold_))
    assert 0.2 < flagged[tied].mean() < 0.8
    loaded, some = pickle.loads(pickle.dumps(model)), tied[:40]
    assert new.iloc[some].isna().any(axis=None)
    alone = [loaded.predict(new.iloc[row].to_dict())[0] == "ill" for row in some]
    assert alone == flagged[some].tolist()
    assert np.array_equal(model.predict(new.iloc[::-1, ::-1]) == "ill", flagged[::-1])


@pytest.mark.parametrize("goal", [{"capacity": 0.05}, {"min_recall": 0.95}])
def test_equal_rows_that_tie_at_the_threshold_are_named(goal):
    rng = np.random.default_rng(0)
    answers = rng.integers(2, size=(800, 2))
    y = rng.random(800) < 0.1 + 0.1 * answers.sum(axis=1)
    with pytest.raises(ValueError, match="rows are equal, so their scores tie"):
        RemedyClassifier(**goal).fit(answers, y)
    flagged = RemedyClassifier(capacity=0.3).fit(answers, y).predict(answers)
    assert np.array_equal(flagged, answers.all(axis=1))


def test_a_recall_that_takes_every_row_is_pointed_out():
    x = np.r_[-9, 1 + np.arange(21) / 21, np.arange(178) / 178]
    with pytest.warns(UserWarning, match="every row is flagged"):
        model = RemedyClassifier(min_recall=0.9).fit(x[:, None], np.arange(200) < 22)
    assert model.predict(x[:, None]).all()


def test_a_calibrator_inside_the_model_is_not_weighted():
    inside = CalibratedClassifierCV(LogisticRegression(), cv=3)
    model = RemedyClassifier(inside, method=WEIGHTS, recalibrate=False).fit(X, Y)
    assert model.predict_proba(NEW)[:, 1].mean() == pytest.approx(Y.mean(), abs=0.01)


def test_a_search_inside_the_model_keeps_a_recall_on_new_groups():
    def patients(n, seed):
        X, y, _ = known_risks(n, seed)
        group, rng = np.repeat(np.arange(n), 4), np.random.default_rng(seed)
        return X[group] + rng.normal(0, 0.01, (4 * n, 2)), y[group], group

    (X, y, groups), (new, ill, _) = patients(400, 0), patients(2_000, 1)
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [3, 9]}, cv=2)
    model = RemedyClassifier(search, min_recall=0.9)
    assert model.fit(X, y, groups=groups).predict(new)[ill == 1].mean() > 0.9
    assert model.fit(X, y).predict(new)[ill == 1].mean() < 0.8


def test_too_few_positives_are_told_how_many_are_needed():
    model, rows = RemedyClassifier(min_recall=0.9), np.arange(200)
    assert model.fit(X[:200], rows < 22).predict(X[:22]).mean() > 0.9
    with pytest.raises(ValueError, match=r"at least 22 positive rows.* are 21"):
        model.fit(X[:200], rows < 21)
    with pytest.raises(ValueError, match=r"at least 22 positive groups.* are 15"):
        model.fit(X[:200], rows < 60, groups=rows // 4)


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ({"miss_cost": 9, "capacity": 0.1}, "one goal.*miss_cost and capacity"),
        ({"miss_cost": 0}, "above 0"),
        ({"miss_cost": "9"}, "above 0"),
        ({"miss_cost": np.nan}, "above 0"),
        ({"min_recall": 90}, "such as 0.9.*below 1, not 90"),
        ({"min_recall": 1}, "below 1"),
        ({"capacity": 50}, "share of all rows"),
        ({"capacity": True}, "not True"),
        ({"method": "Threshold by cost", "capacity": 0.1}, "needs miss_cost"),
    ],
)
def test_a_bad_goal_is_named(goal, message):
    with pytest.raises(ValueError, match=message):
        RemedyClassifier(**goal).fit(X, Y)
