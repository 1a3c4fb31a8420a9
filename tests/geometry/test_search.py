"""The fast searches give what trying everything gives."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_limits

from benchmarks.speed import megabytes
from gicaps_edu.geometry._search import ends, intruders, sieve
from gicaps_edu.geometry.lands import find_lands
from gicaps_edu.geometry.neighbours import (
    distinct_rows,
    join_neighbours,
    nearest_rows,
)
from tests import oracle


def awkward(kind, n_rows, n_features):
    rng = np.random.default_rng(n_features)
    X = rng.normal(size=(n_rows, n_features))
    if kind == "ties":
        X = rng.integers(0, 40 if n_features < 3 else 3, X.shape).astype(float)
    elif kind == "far from zero":
        X += 1e9
    elif kind == "two far clusters":
        X[::2] += 1e7
    elif kind == "outlier":
        X[0] = 1e6
    elif kind == "one large unit":
        X[:, 0] *= 1e4
    elif kind in ("tight", "very tight"):
        X[200:] *= 0.05 if kind == "tight" else 1e-6
    elif kind == "copies":
        X[200:800] = 0.01
    elif kind in ("tiny", "huge"):
        X *= 1e-30 if kind == "tiny" else 1e30
    return X


KINDS = ["plain", "ties", "far from zero", "two far clusters", "outlier"]
KINDS += ["one large unit", "tiny", "huge"]
CROWDS = ["tight", "very tight", "copies"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("n_features", [1, 2, 5, 20])
def test_nearest_rows_break_ties_by_row_order(kind, n_features):
    X = awkward(kind, 400, n_features)
    distances = cdist(X, X, "sqeuclidean") + np.diag(np.full(400, np.inf))
    expected = np.argsort(distances, axis=1, kind="stable")[:, :6]
    assert_array_equal(nearest_rows(X, np.arange(400), 6), expected)


@pytest.mark.parametrize(
    "kind, n_features", [*product(KINDS, [1, 2, 4, 20]), *product(CROWDS, [2, 20])]
)
def test_the_fast_path_gives_the_oracles_lands(kind, n_features, monkeypatch):
    monkeypatch.setattr(intruders, "TILE_ROWS", 400)  # so that rows are split too
    monkeypatch.setattr(sieve, "JOB_PAIRS", 100_000)
    X = awkward(kind, 900, n_features)
    y = np.arange(900) >= 200
    a, b = join_neighbours(X, ~y, 12)
    monkeypatch.setattr(sieve, "CROWDED", 1)
    lands = np.transpose(find_lands(X, y, a, b))
    monkeypatch.setattr(sieve, "CROWDED", -1)  # the other way through a tile
    assert_allclose(np.transpose(find_lands(X, y, a, b)), lands, atol=1e-15)
    for module in intruders, ends:  # the k-d tree first, and then tiles for the rest
        monkeypatch.setattr(module, "MOST_NEAREST", 64)
    assert_allclose(np.transpose(find_lands(X, y, a, b)), lands, atol=1e-15)
    # Every segment by the oracle's formulas, from a table of all distances …
    at, bt = cdist(X[a], X[y], "sqeuclidean"), cdist(X[b], X[y], "sqeuclidean")
    ab = ((X[a] - X[b]) ** 2).sum(axis=1, keepdims=True)
    u = np.ma.array((at - bt + ab) / (2 * ab), mask=np.maximum(at, bt) >= ab)
    expected = np.transpose([u.min(1).filled(np.nan), u.max(1).filled(np.nan)])
    assert_allclose(lands, expected, atol=1e-9)
    assert np.isfinite(lands).any()
    # … and a few by its loops.
    for i in range(0, len(a), 300):
        slow = oracle.land(X.tolist(), y, a[i], b[i], margin=0)
        assert_allclose(lands[i], slow, atol=1e-9)


def test_threads_change_nothing():
    X, y = awkward("plain", 20_000, 8), np.arange(20_000) >= 300
    a, b = join_neighbours(X, ~y, 10)
    with threadpool_limits(1):
        alone = find_lands(X, y, a, b)
    with threadpool_limits(2):
        assert_array_equal(find_lands(X, y, a, b), alone)


def test_memory_stays_bounded_when_every_row_is_in_every_lens():
    X, y = awkward("plain", 130_000, 30), np.arange(130_000) >= 160
    X[y] *= 0.01  # a tight majority in the middle of the minority
    a, b = join_neighbours(X, ~y, 2)
    with threadpool_limits(1):
        assert megabytes(lambda: find_lands(X, y, a, b)) < 150


@pytest.mark.parametrize("kind", ["plain", *CROWDS])
def test_the_search_passes_on_only_a_few_rows_for_each_segment(kind, monkeypatch):
    X, y = awkward(kind, 20_000, 20), np.arange(20_000) >= 200
    a, b = join_neighbours(X, ~y, 5)
    passed = []

    def counted(*arguments):
        for segments, rows in intruders.may_intrude(*arguments):
            passed.append(len(rows))
            yield segments, rows

    monkeypatch.setattr("gicaps_edu.geometry.lands.may_intrude", counted)
    find_lands(X, y, a, b)
    assert 0 < sum(passed) < 100 * len(a)  # of 19,800 rows


def test_a_row_just_inside_the_lens_counts_and_one_on_its_edge_does_not():
    edge = np.array([[3.0, 4], [2, -4]])  # both are 5 from an end of ab
    X = np.vstack([[[0, 0], [5, 0]], edge, [[2.4, 0], [2.6, 0]]])
    segment = np.arange(6) > 1, np.array([0]), np.array([1])
    assert_allclose(find_lands(X, *segment), [[0.48], [0.52]])
    X[2:4, 1] *= 1 - 1e-9
    assert_allclose(find_lands(X, *segment), [[0.4], [0.6]])


def test_minus_zero_is_zero():
    first, which = distinct_rows(np.array([[1.0], [0.0], [-0.0], [1.0]]))
    assert (first.tolist(), which.tolist()) == ([0, 1], [0, 1, 1, 0])
