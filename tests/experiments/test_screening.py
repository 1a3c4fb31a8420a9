import numpy as np
import pytest
from sklearn import metrics

from gicaps_edu import load_dataset
from gicaps_edu.experiments import screening
from gicaps_edu.experiments.screening import (
    confusion_table,
    rare_cancer,
    scores,
    screen,
)


def test_scores_and_the_table_agree_with_scikit_learn():
    ill, called = np.random.default_rng(0).random((2, 200)) < [[0.2], [0.4]]
    assert scores(ill.astype(int), called.tolist()) == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(ill, called),
            "recall": metrics.recall_score(ill, called),
            "precision": metrics.precision_score(ill, called),
        }
    )
    expected = metrics.confusion_matrix(ill, called, labels=[True, False])
    assert np.array_equal(confusion_table(ill, called), expected)


def test_a_share_of_nobody_has_no_value():
    assert np.isnan(scores([1, 0], [0, 0])["precision"])
    assert np.isnan(scores([0, 0], [1, 0])["recall"])


@pytest.mark.parametrize("count", [scores, confusion_table])
@pytest.mark.parametrize(
    ("called", "cause"),
    [([0.2, 0.9], "True or False"), (["no", "yes"], "True or False"), ([1], "length")],
)
def test_probabilities_text_or_too_few_answers_are_refused(count, called, cause):
    with pytest.raises(ValueError, match=cause):
        count([False, True], called)


@pytest.mark.parametrize(("prevalence", "threshold"), [(0.05, 50), (0.3, 62)])
def test_screening_agrees_with_simulated_people(prevalence, threshold):
    rng = np.random.default_rng(0)
    ill = rng.random(400_000) < prevalence
    simulated = scores(ill, rng.normal(np.where(ill, 65, 35), 10) > threshold)
    result = screen(prevalence, threshold)
    for name, value in simulated.items():
        assert getattr(result, name) == pytest.approx(value, abs=0.01)


@pytest.mark.parametrize("settings", [(5, 50), (0, 50), (0.05, 101), (np.nan, 50)])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(ValueError, match="prevalence between 0 and 1"):
        screen(*settings)


def test_thinning_keeps_real_rows_and_all_the_benign():
    all_X, y = load_dataset("breast_cancer_wisconsin")
    X, ill = rare_cancer(0)
    assert (ill.sum(), (~ill).sum()) == (24, 444)
    assert X.equals(all_X.loc[X.index, X.columns])
    assert (y[ill.index] == "malignant").tolist() == ill.tolist()
    assert not X.index.equals(rare_cancer(1)[0].index)


def test_only_the_training_rows_are_resampled(monkeypatch):
    sizes, predict_risk = [], screening.predict_risk

    def watched(X_train, ill_train, X_test):
        sizes.append((np.bincount(ill_train).tolist(), len(X_test)))
        return predict_risk(X_train, ill_train, X_test)

    monkeypatch.setattr(screening, "predict_risk", watched)
    draws = screening.resampling_draws(1)
    assert draws["training"].tolist() == ["as it is", "undersampled", "oversampled"]
    assert sizes == [([222, 12], 234), ([12, 12], 234), ([222, 222], 234)]
