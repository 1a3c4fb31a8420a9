import numpy as np
import pytest
from scipy import stats

from gicaps_edu import article
from gicaps_edu.simulation import Scenario

SHAPES = ["uniform", "gaussian"]


@pytest.mark.parametrize("seed", [0, 7])
def test_the_default_is_the_articles_data_value_for_value(seed):
    columns = []
    for j in range(2):
        rng = np.random.default_rng([j, 0, seed])
        minority = rng.integers(200, 501, 10)
        columns.append([*rng.integers(0, 501, 300), *minority])
    for X, y in Scenario().draw(seed), article.draw(seed):
        assert X.T.tolist() == columns and y.tolist() == [1] * 300 + [0] * 10


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("n_features", "r"), [(2, -0.9), (4, -0.3), (3, 0), (6, 0.6)])
def test_each_class_has_its_mean_variance_correlation_and_shape(shape, n_features, r):
    X, y = Scenario(40_000, 50_000, n_features, 120, shape, r).draw(1)
    for label, values, true_r in (0, range(200, 501), r), (1, range(121), 0):
        rows = X[y == label]
        assert rows.mean(0) == pytest.approx(np.mean(values), rel=0.012)
        assert rows.var(0) == pytest.approx(np.var(values), rel=0.03)
        pairs = np.corrcoef(rows.T)[np.triu_indices(n_features, 1)]
        assert pairs == pytest.approx(true_r, abs=0.015)
        kurtosis = -1.2 if shape == "uniform" else 0
        assert stats.kurtosis(rows) == pytest.approx(kurtosis, abs=0.1)
        assert (set(rows.flat) == set(values)) == (shape == "uniform")


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("r", [0, 0.5])
def test_more_rows_and_features_extend_the_same_minority(shape, r):
    small = Scenario(10, 50, 2, shape=shape, correlation=r).draw(4)[0][50:]
    large = Scenario(35, 90, 5, shape=shape, correlation=r).draw(4)[0][90:]
    assert np.array_equal(large[:10, :2], small)


def test_training_further_and_test_samples_are_independent():
    scenario = Scenario(500, 501, shape="gaussian")
    parts = [
        scenario.draw(3)[0][501:],
        scenario.more_minority(3, 500),
        scenario.test_set(3, 500)[0][500:],
        scenario.draw(4)[0][501:],
    ]
    r = np.corrcoef([part.ravel() for part in parts])
    assert np.abs(r[np.triu_indices(4, 1)]).max() < 0.1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"n_minority": 1}, "n_minority must be from 2"),
        ({"n_minority": 300}, "smaller class"),
        ({"n_minority": 10.5}, "whole number"),
        ({"n_majority": "300"}, "n_majority"),
        ({"n_majority": 10**9}, "n_majority"),
        ({"shape": "normal"}, '"uniform" or "gaussian"'),
        ({"correlation": 1}, "below 1"),
        ({"correlation": np.nan}, "below 1"),
        ({"correlation": 0.5, "n_features": 1}, "two features"),
        ({"correlation": -0.6, "n_features": 3}, "cannot all"),
    ],
)
def test_an_impossible_scenario_names_its_cause(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Scenario(**settings)
