import numpy as np
import pytest

from gicaps_edu._intake.origins import identical_rows
from gicaps_edu.evaluation.comparison.folds import deal_folds


@pytest.mark.parametrize("seed", range(5))
def test_folds_are_stratified_and_keep_groups_whole(seed):
    y = np.repeat([0, 1, 2], [103, 22, 5])
    folds = deal_folds(y, np.arange(130), 5, seed)
    for label in range(3):
        assert np.ptp(np.bincount(folds[y == label], minlength=5)) <= 1
    groups = np.r_[np.arange(125) % 40, 1, 2, 3, 4, 5]
    folds = deal_folds(y, groups, 5, seed)
    assert all(len(set(folds[groups == group])) == 1 for group in range(40))
    assert all(set(y[folds == fold]) == {0, 1, 2} for fold in range(5))


def test_a_fold_without_a_class_is_refused():
    with pytest.raises(ValueError, match="a row of every class"):
        deal_folds(np.array([0, 0, 1, 1]), np.array([0, 1, 2, 2]), 2, 0)


def test_rows_with_the_same_gap_are_identical():
    X = np.array([[1, np.nan], [1, 0.0], [1, np.nan], [1, -0.0]])
    assert identical_rows(X).tolist() == [0, 1, 0, 1]
