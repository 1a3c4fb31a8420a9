import numpy as np
import pytest
from numpy.testing import assert_allclose

from gicaps_edu.geometry import add_margin, crossing, foot, in_lens, no_mans_land
from gicaps_edu.geometry.crossings import crossing_land
from tests import oracle

A, B = np.array([0.0, 0.0]), np.array([10.0, 0.0])


@pytest.mark.parametrize("n_features", [1, 2, 7])
def test_foot_and_lens_agree_with_the_oracle(n_features):
    a, b, t = np.random.default_rng(0).normal(size=(3, 400, n_features))
    triples = list(zip(a, b, t, strict=True))
    inside = in_lens(a, b, t)
    assert_allclose(foot(a, b, t), [oracle.foot(*triple) for triple in triples])
    assert inside.tolist() == [oracle.intrudes(*triple) for triple in triples]
    assert inside.any()
    assert np.all((foot(a, b, t)[inside] > 0) & (foot(a, b, t)[inside] < 1))


@pytest.mark.parametrize("scale, shift", [(1, 0), (0.1, 0.3), (0.01, 7), (1, 1e9)])
def test_the_edge_and_the_ends_are_outside_the_lens(scale, shift):
    a, b, *edge = np.array([A, B, [6, 8], [4, 8], [4, -8], A, B]) * scale + shift
    assert not in_lens(a, b, np.array(edge)).any()
    assert in_lens(a, b, np.array([5, 8]) * scale + shift)


def test_a_land_runs_from_the_first_foot_to_the_last():
    others = np.array([[7.0, -1], [2, 3], [4, 0], [12, 0], [9, 9]])
    assert_allclose(no_mans_land(A, B, others), (0.2, 0.7))
    assert_allclose(add_margin(0.2, 0.7, 0.1), (0.18, 0.73))


@pytest.mark.parametrize("others", [np.empty((0, 2)), np.array([[20.0, 0]])])
def test_no_intruder_means_no_land(others):
    assert np.isnan(add_margin(*no_mans_land(A, B, others), 0.1)).all()


def test_many_segments_are_the_same_call_as_one():
    a, b, others = np.random.default_rng(1).normal(size=(3, 20, 3))
    one_by_one = [no_mans_land(a[i], b[i], others) for i in range(20)]
    assert_allclose(np.transpose(no_mans_land(a, b, others)), one_by_one)


def test_every_true_crossing_in_the_plane_is_found():
    points = np.random.default_rng(2).normal(size=(4, 3000, 2))
    true = np.array(
        [oracle.true_crossing(*four) for four in zip(*points, strict=True)], dtype=float
    )
    meets = ~np.isnan(true)
    assert meets.sum() > 500
    assert_allclose(crossing(*points)[meets], true[meets])


@pytest.mark.parametrize(
    "t1, t2, land",
    [
        ([3, 0], [6, 0], (0.3, 0.6)),  # along ab: both feet count
        ([3, 0], [14, 0], (0.3, 0.3)),  # unless one is beyond b
        ([4, 0.9], [6, 0.9], (0.5, 0.5)),  # a near miss
        ([4, 1.1], [6, 1.1], (np.nan, np.nan)),
        ([5, 3], [5, 4], (np.nan, np.nan)),  # their line crosses, their segment not
        ([5, 0.5], [5, 0.5], (0.5, 0.5)),  # a repeated row
    ],
)
def test_special_crossings(t1, t2, land):
    assert_allclose(crossing_land(A, B, np.array([t1]), np.array([t2])), land)
