import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.spatial.distance import cdist

from gicaps_edu import measures
from gicaps_edu.experiments.draws import many_draws, summarise

SQUARE = np.array([[0.0, 0], [2, 0], [0, 2], [2, 2]])


def test_intrusion_counts_rows_nearer_to_another_class():
    assert (
        measures.intrusion(SQUARE, [[1, 1], [9, 9], [2, 2], [3, 3]], [[8, 8]]) == 0.25
    )


@pytest.mark.parametrize("n_features", [2, 20])
def test_copies_score_zero_even_when_another_class_has_the_same_rows(n_features):
    real = np.random.default_rng(0).normal(1e6, size=(50, n_features))
    assert measures.intrusion(real, real, real) == measures.novelty(real, real) == 0


def test_novelty_is_not_fooled_by_repeated_rows():
    assert measures.novelty(np.repeat(SQUARE, 2, axis=0), [[1, 0]]) == 0.5


@pytest.mark.parametrize("n_features", [3, 30])
def test_nearest_distances_are_exact(n_features):
    points, rows = np.random.default_rng(0).normal(size=(2, 80, n_features))
    assert measures.distance_to_nearest(points, rows) == approx(
        cdist(points, rows).min(1)
    )


def test_drift_is_the_mean_over_pairs_and_skips_constant_features():
    real, new = np.random.default_rng(0).normal(size=(2, 12, 4))
    real[:, 3] = new[:, 3] = 0.1
    change = pd.DataFrame(np.vstack([real, new])).corr() - pd.DataFrame(real).corr()
    expected = np.abs([change[0][1], change[0][2], change[1][2]]).mean()
    assert measures.correlation_drift(real, new) == approx(expected)
    assert np.isnan(measures.correlation_drift(real[:, :1], new[:, :1]))


def test_variance_ratio():
    assert measures.variance_ratio(SQUARE, SQUARE * [1, 0.5]) == (1 + 0.25) / 2


def test_mean_gap_from_the_middle_of_a_square_is_the_known_integral():
    expected = (np.sqrt(2) + np.arcsinh(1)) / 3
    uneven = np.vstack([SQUARE, [[0.1, 0.2]]])  # triangles of very different areas
    assert measures.mean_gap(uneven, [[1, 1]]) == approx(expected, abs=0.015)


def test_centre_share():
    assert measures.centre_share(SQUARE, [[1, 1], [1, 1.7], [1, 1.8], [0, 0]]) == 0.5


def test_bad_shapes_are_explained():
    with pytest.raises(ValueError, match="two features"):
        measures.mean_gap([[0, 0], [1, 1], [2, 2]], [[1, 1]])
    with pytest.raises(ValueError, match="rows × features"):
        measures.novelty(SQUARE, [])


def test_the_interval_is_students():
    results = many_draws(lambda seed: [{"group": "g", "value": seed}], 3)
    assert summarise(results, "value", "group").loc["g"].tolist() == approx(
        [1, -1.484, 3.484], abs=1e-3
    )
