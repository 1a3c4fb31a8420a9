"""One rule says which rows stay together, in every kind of split."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from gicaps_edu._intake.origins import identical_rows
from gicaps_edu._intake.splitting import split_rule


def visits(seed, n=240):
    """Families of patients, with some rows entered twice under another patient."""
    rng = np.random.default_rng(seed)
    X, y = pd.DataFrame(rng.normal(size=(n, 2))), rng.random(n) < 0.3
    patient = np.sort(rng.integers(n // 2, size=n))
    family = np.arange(n) // 3 if seed % 2 else patient // 2
    copies, originals = rng.choice(n, (2, 12), replace=False)
    X.iloc[copies], y[copies] = X.iloc[originals], y[originals]
    return X, y, [patient, family]


@pytest.mark.parametrize(
    ("seed", "n_ids", "timed"), list(product(range(4), range(3), [0, 1]))
)
def test_no_split_shares_an_id_or_a_row_or_looks_ahead(seed, n_ids, timed):
    X, y, ids = visits(seed)
    times = np.arange(len(y)) // 4 if timed else None
    rule = split_rule(X, y, ids[:n_ids], times)
    splits = [*rule.folds(y, 3, seed)]
    splits.append(rule.hold_out(y, 0.25, np.random.default_rng(seed)))
    outer = splits[2][0]
    splits += [(outer[a], outer[b]) for a, b in rule.take(outer).folds(y[outer], 2, 0)]
    for train, test in splits:
        for values in [list(map(tuple, X.to_numpy())), *ids[:n_ids]]:
            assert not {values[i] for i in train} & {values[i] for i in test}
        assert min(len(train), len(test)) >= 20
        assert not timed or times[train].max() < times[test].min()
    if not timed:
        assert all(len(a) + len(b) == len(y) for a, b in splits[:4])
        assert sorted(np.concatenate([b for _, b in splits[:3]])) == list(range(len(y)))
        assert y[splits[3][1]].sum() == pytest.approx(y.sum() / 4, abs=3)


@pytest.mark.parametrize("seed", range(5))
def test_folds_are_stratified_and_each_has_the_rarest_class(seed):
    X, y = pd.DataFrame(np.arange(130)), np.repeat([0, 1, 2], [103, 22, 5])
    sizes = [np.bincount(y[test]) for _, test in split_rule(X, y).folds(y, 5, seed)]
    assert np.ptp(sizes, axis=0).max() == 1
    groups = np.r_[np.arange(125) % 40, 1, 2, 3, 4, 5]
    folds = split_rule(X, y, [groups]).folds(y, 5, seed)
    assert all(set(y[test]) == {0, 1, 2} for _, test in folds)


def test_a_fold_without_a_class_is_refused():
    y = np.array([0, 0, 1, 1])
    with pytest.raises(ValueError, match="a row of every class"):
        split_rule(pd.DataFrame(np.arange(4)), y, [[0, 1, 2, 2]]).folds(y, 2, 0)


def test_one_equal_row_does_not_merge_two_hospitals():
    X, y, _ = visits(0)
    hospital = np.arange(len(y)) % 4
    for train, test in split_rule(X, y, [hospital]).folds(y, 4, 0):
        assert len(set(hospital[test])) == 1 and len(set(hospital[train])) == 3
        assert X.iloc[train].merge(X.iloc[test]).empty


def test_rows_that_must_coincide_are_separate_cases_but_copies_never_are():
    rng = np.random.default_rng(0)
    answers = pd.DataFrame(rng.random((400, 4)) < 0.1)
    for y in answers.any(axis=1), rng.random(400) < 0.1:
        assert not split_rule(answers, y).binds
    oversampled = np.r_[np.arange(200), 200 + np.arange(200) % 4]
    X = pd.DataFrame(rng.normal(size=(204, 2))[oversampled])
    assert len(set(split_rule(X, oversampled >= 200).units)) == 204


def test_rows_with_the_same_missing_value_are_identical():
    X = np.array([[1, np.nan], [1, 0.0], [1, np.nan], [1, -0.0]])
    assert identical_rows(X).tolist() == [0, 1, 0, 1]
