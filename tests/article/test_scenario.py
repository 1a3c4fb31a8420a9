import numpy as np
import pytest

from gicaps_edu import article


def test_a_draw_has_300_majority_rows_then_10_minority_rows_of_whole_floats():
    X, y = article.draw(0)
    assert X.shape == (310, 2) and X.dtype == float
    assert y.tolist() == [1] * 300 + [0] * 10
    assert np.array_equal(X, X.round())


@pytest.mark.parametrize("high", [300, 500])
def test_both_ends_of_each_range_are_included(high):
    X, _ = article.draw(0, n_features=500, majority_high=high)
    assert (X[:300].min(), X[:300].max()) == (0, high)
    assert (X[300:].min(), X[300:].max()) == (200, 500)


def test_more_features_extend_the_same_draw():
    assert np.array_equal(article.draw(4, 10)[0][:, :3], article.draw(4, 3)[0])


def test_narrowing_the_majority_keeps_the_minority():
    narrow, wide = article.draw(4, majority_high=300)[0], article.draw(4)[0]
    assert np.array_equal(narrow[300:], wide[300:])


def test_every_whole_number_is_a_seed_of_its_own():
    seeds = [0, 1, -1, 2**32, 2**32 + 1, 10**40, -(10**40), np.int8(-128)]
    assert len({article.draw(seed)[0].tobytes() for seed in seeds}) == len(seeds)
    assert np.array_equal(article.draw(np.int8(-128))[0], article.draw(-128)[0])


@pytest.mark.parametrize(
    ("arguments", "error", "named"),
    [
        ((1.5,), TypeError, "seed"),
        (("7",), TypeError, "seed"),
        ((0, 0), ValueError, "n_features"),
        ((0, 10**9), ValueError, "n_features"),
        ((0, 2, -1), ValueError, "majority_high"),
    ],
)
def test_a_bad_argument_is_named(arguments, error, named):
    with pytest.raises(error, match=named):
        article.draw(*arguments)


def test_the_overlap_includes_its_edges():
    points = np.array([[200, 300], [250, 250], [199.9, 250], [250, 300.1]])
    assert article.in_overlap(points).tolist() == [True, True, False, False]
