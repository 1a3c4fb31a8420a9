"""Each short rule gives what imbalanced-learn gives, on data unlike the lesson's."""

import numpy as np
import pytest
from imblearn.ensemble import BalancedBaggingClassifier
from imblearn.over_sampling import ADASYN, SMOTENC, BorderlineSMOTE
from imblearn.under_sampling import EditedNearestNeighbours, TomekLinks

from gicaps_edu.sampling.family import (
    adasyn,
    balanced_bag,
    edited_out,
    in_danger,
    in_tomek_link,
    other_class_share,
    smote_nc,
)

seeds = pytest.mark.parametrize("seed", range(6))


def table(seed):
    """Shuffled rows of 1 to 6 skewed features, and how many the minority lacks."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat([0, 1], [90, 25 + seed]))
    X = rng.exponential(size=(len(y), seed + 1)) + 0.5 * y[:, None]
    return X * rng.uniform(1, 5, seed + 1), y, 65 - seed


def test_shares_on_a_line():
    X, y = np.array([[0], [1], [3], [7], [15]]), np.array([0, 0, 1, 0, 1])
    assert other_class_share(X, y, 2).tolist() == [0.5, 0.5, 1, 0.5, 0.5]


@seeds
@pytest.mark.parametrize("k", [3, 10])
def test_borderline_starts_from_the_rows_in_danger(seed, k):
    X, y, _ = table(seed)
    library = BorderlineSMOTE(m_neighbors=k)
    library.fit_resample(X, y)
    assert np.array_equal(
        np.flatnonzero(in_danger(X, y, k)), library.in_danger_indices[1]
    )


@seeds
@pytest.mark.parametrize("k", [2, 5])
def test_adasyn_point_for_point(seed, k):
    X, y, n_new = table(seed)
    theirs = ADASYN(n_neighbors=k, random_state=seed).fit_resample(X, y)[0][len(y) :]
    np.testing.assert_allclose(adasyn(X, y, n_new, k, seed), theirs)


def test_adasyn_refuses_classes_that_never_meet():
    X, y, n_new = table(1)
    with pytest.raises(ValueError, match="No minority row has a majority"):
        adasyn(X + 1000 * y[:, None], y, n_new)


@seeds
@pytest.mark.parametrize("strategy", ["auto", "all"])
@pytest.mark.parametrize(
    ("rule", "kind"),
    [(in_tomek_link, TomekLinks), (edited_out, EditedNearestNeighbours)],
)
def test_a_cleaner_drops_the_marked_rows(seed, strategy, rule, kind):
    X, y, _ = table(seed)
    library = kind(sampling_strategy=strategy)
    library.fit_resample(X, y)
    dropped = rule(X, y) & ((y == 0) | (strategy == "all"))
    assert dropped.any()
    assert set(library.sample_indices_) == set(np.flatnonzero(~dropped))


@seeds
@pytest.mark.parametrize("n_categories", [2, 4])
def test_smote_nc_point_for_point_but_for_tied_votes(seed, n_categories):
    X, y, n_new = table(seed)
    category = np.random.default_rng(seed).integers(n_categories, size=len(y))
    library = SMOTENC([0], random_state=seed)
    theirs = library.fit_resample(np.c_[category, X], y)[0][len(y) :]
    points, voted = smote_nc(X[y == 1], category[y == 1], n_new, seed=seed)
    np.testing.assert_allclose(points, theirs[:, 1:])
    # The library breaks a tie at random. Five votes for two categories cannot tie.
    nearest = library.nn_k_.kneighbors(return_distance=False)[:, :5]
    a = np.random.RandomState(seed).randint(nearest.size, size=n_new) // 5
    ballots = category[y == 1][nearest[a]]
    ours, library_s = ((ballots == c[:, None]).sum(1) for c in (voted, theirs[:, 0]))
    assert np.array_equal(ours, library_s)


@seeds
def test_every_bag_is_the_librarys_and_their_risks_are_averaged(seed):
    X, y, _ = table(seed)
    library = BalancedBaggingClassifier(n_estimators=3, random_state=seed).fit(X, y)
    for rows, member in zip(library.estimators_samples_, library, strict=True):
        bag = balanced_bag(y[rows], member["sampler"].random_state)
        assert np.array_equal(bag, member["sampler"].sample_indices_)
    risks = [member.predict_proba(X) for member in library]
    np.testing.assert_allclose(library.predict_proba(X), np.mean(risks, axis=0))
