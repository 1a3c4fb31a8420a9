from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist
from scipy.stats import kstest

from gicaps_edu.geometry import (
    pick_by_angle,
    segment_weights,
    skip_land,
    spread_evenly,
)
from gicaps_edu.geometry.angles import angular_spread, quotas


def test_the_cap_limits_length_before_the_land_is_taken_off():
    length, free = np.array([1.0, 2, 100]), np.array([1, 1, 0.5])
    assert segment_weights(length, free, 3).tolist() == [1, 2, 3]
    assert segment_weights(length, free, None).tolist() == [1, 2, 50]


@pytest.mark.parametrize("seed", range(10))
def test_each_segment_gets_its_share_to_within_two(seed):
    rng = np.random.default_rng(seed)
    weights = rng.exponential(size=30)
    segment, _ = spread_evenly(weights, 200, rng)
    counts = np.bincount(segment, minlength=30)
    assert counts.sum() == 200
    assert np.abs(counts - 200 * weights / weights.sum()).max() < 2


def test_points_are_uniform_on_the_free_pieces():
    _, through = spread_evenly(np.ones(1), 2000, np.random.default_rng(0))
    position = skip_land(through, np.array(0.2), np.array(0.7))
    closed_up = np.where(position > 0.7, position - 0.5, position) / 0.5
    assert kstest(closed_up, "uniform").statistic < 0.001


@pytest.mark.parametrize("draw", [0.0, np.nextafter(1, 0)])
def test_the_most_unlucky_draws_miss_the_ends_and_the_land(draw):
    rng = SimpleNamespace(random=lambda n: np.full(n, draw))
    _, through = spread_evenly(np.ones(1), 2, rng)
    position = skip_land(through, np.array(0.25), np.array(0.75))
    assert np.all((position > 0) & (position < 1))
    assert np.all((position < 0.25) | (position > 0.75))


@pytest.mark.parametrize("seed", range(20))
def test_quotas_are_exact_and_fit(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, 20, 8)
    total = rng.integers(8, sizes.sum() + 1)
    quota = quotas(rng.integers(0, 3, 8) * rng.random(8), sizes, total)
    assert quota.sum() == total
    assert np.all((quota >= 1) & (quota <= sizes))


def test_a_wider_cluster_gets_a_larger_quota():
    assert quotas(np.array([1.0, 3.0]), np.array([50, 50]), 10).tolist() == [3, 7]


@pytest.mark.parametrize("n_features", [2, 10])
def test_angular_spread_is_close_to_the_widest_of_all_pairs(n_features):
    clusters = np.random.default_rng(0).normal(2, 1, size=(50, 40, n_features))
    ratios = [
        angular_spread(rows, np.zeros(n_features))
        / np.arccos(1 - pdist(rows, "cosine").max())
        for rows in clusters
    ]
    assert 0.5 <= min(ratios) <= max(ratios) < 1 + 1e-6
    assert np.mean(ratios) > 0.95


def test_picking_starts_central_and_then_takes_the_widest_angle():
    points = np.random.default_rng(3).normal(size=(30, 3))
    arrows = points - points.mean(axis=0)
    expected = [int(np.linalg.norm(arrows, axis=1).argmin())]
    while len(expected) < 10:
        angles = [
            min(pdist(arrows[[i, j]], "cosine")[0] for j in expected) for i in range(30)
        ]
        expected.append(int(np.argmax(angles)))
    assert pick_by_angle(points, 10).tolist() == expected


def test_one_feature_has_two_directions_so_distance_decides():
    points = np.arange(11.0)[:, None]
    assert_allclose(np.sort(points[pick_by_angle(points, 3), 0]), [0, 5, 10])
