import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import RandomOverSampler
from imblearn.pipeline import make_pipeline
from scipy.stats import multivariate_normal
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu.experiments.mixture import MixtureClassifier
from gicaps_edu.experiments.undersampling import coverage
from gicaps_edu.experiments.whole_method import confusion_counts, cross_predict, recalls


def test_one_cloud_for_each_class_gives_bayes_rule():
    rng = np.random.default_rng(0)
    y = np.repeat(["a", "b"], [80, 20])
    X, new = rng.normal(size=(100, 2)) + (y == "b")[:, None], rng.normal(size=(200, 2))
    weighted = [
        len(rows) * multivariate_normal(rows.mean(0), spread).pdf(new)
        for rows in (X[:80], X[80:])
        for spread in [np.cov(rows.T, ddof=0) + 0.1 * np.eye(2)]
    ]
    predicted = MixtureClassifier(n_components=1).fit(X, y).predict(new)
    np.testing.assert_array_equal(predicted == "b", weighted[1] > weighted[0])
    assert set(predicted) == {"a", "b"}


def test_no_copy_of_a_test_row_reaches_training():
    X, y = np.random.default_rng(0).normal(size=(200, 3)), np.arange(200) < 30
    copying = make_pipeline(RandomOverSampler(random_state=0), KNeighborsClassifier(1))
    predictions = cross_predict({"copying": copying}, X, y, n_repeats=2)
    assert len(predictions) == 400
    assert recalls(predictions)["copying"][True] < 0.4  # a leak would give 1


def test_recalls_and_confusions_by_hand():
    predictions = pd.DataFrame(
        {
            "method": "m",
            "seed": [0, 0, 0, 1, 1, 1],
            "true": list("aabaab"),
            "predicted": list("abaaaa"),
        }
    )
    assert recalls(predictions)["m"].to_dict() == {"a": 0.75, "b": 0}
    assert recalls(predictions, by="seed")["m"].to_dict() == {0: 0.25, 1: 0.5}
    assert confusion_counts(predictions)["m"].to_numpy().tolist() == [
        [1.5, 0.5],
        [1, 0],
    ]


def test_coverage_by_hand():
    X, y = [[0], [1], [5], [99]], [0, 0, 0, 1]  # by angle keeps the central row, 1
    _, by_angle = coverage(X, y, seed=0)
    assert (by_angle["mean"], by_angle["worst"]) == pytest.approx((5 / 3, 4))
