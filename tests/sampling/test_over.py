from functools import partial

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import ortho_group

from gicaps_edu import GICaPS, article, load_dataset
from gicaps_edu.datasets import DATASETS
from gicaps_edu.geometry import grow_class, point_at
from gicaps_edu.measures import correlation_drift, intrusion, mean_gap
from gicaps_edu.sampling import smote
from tests import oracle

in_units = partial(GICaPS, standardize=False)


def random_problem(seed):
    """Three classes in 1 to 5 features; odd seeds are full of ties and repeats."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat([0, 1, 2], [30, rng.integers(5, 14), 4]))
    X = rng.normal(size=(len(y), rng.integers(1, 6)))
    return (np.rint(3 * X) if seed % 2 else X), y, rng


@pytest.mark.parametrize("land", ["projection", "crossing"])
@pytest.mark.parametrize("seed", range(30))
def test_every_promise_against_the_oracle(seed, land):
    X, y, rng = random_problem(seed)
    k, m = rng.choice([None, 1, 3, 10]), rng.choice([None, None, 2, 5, 100])
    margin, rows = rng.choice([0, 0.1, 0.9]), X.tolist()
    options = dict(k_neighbors=k, m_neighbors=m, land=land, margin=margin)
    sampler = GICaPS(standardize=seed % 4 == 0, random_state=seed, **options)
    seen = (X / X.std(axis=0)).tolist() if sampler.standardize else rows
    X_all, y_all = sampler.fit_resample(X, y)
    segments, (a, b, position) = sampler.segments_, sampler.provenance_.values.T
    a, b = a.astype(int), b.astype(int)

    assert_array_equal(X_all[: len(X)], rows)
    assert np.bincount(y_all).tolist() == [30, 30, 30]
    assert_array_equal([y[a], y[b]], [y_all[len(y) :]] * 2)
    assert_allclose(X_all[len(X) :], X[a] + position[:, None] * (X[b] - X[a]))
    assert_array_equal(sampler.fit_resample(X, y)[0], X_all)
    for label in (1, 2):
        pairs = segments.loc[segments["label"] == label, ["a", "b"]].to_numpy()
        assert set(map(frozenset, pairs)) == oracle.segments(seen, y, label, k)
        assert len(pairs) == len(set(map(frozenset, pairs)))
    for segment in segments.itertuples():
        start, end = oracle.land(seen, y, segment.a, segment.b, margin, m, land)
        assert_allclose([segment.land_start, segment.land_end], [start, end], atol=1e-7)
        here = position[(a == segment.a) & (b == segment.b)]
        assert len(here) == segment.n_new
        assert not np.any((here <= 0) | (here >= 1) | ((here >= start) & (here <= end)))


@pytest.mark.parametrize("seed", range(12))
def test_shares_by_row_against_the_oracle(seed):
    X, y, rng = random_problem(seed)
    k, cap = rng.choice([None, 1, 3]), rng.choice([None, 0.5, 3])
    n, margin = rng.choice([3, 5000, 5001]), rng.choice([0, 0.1, 0.9])
    options = dict(k_neighbors=k, length_cap=cap, margin=margin, random_state=seed)
    options["sampling_strategy"] = {1: np.sum(y == 1) + n}
    default, sampler = in_units(**options), in_units(shares="row", **options)
    default.fit_resample(X, y)
    new = sampler.fit_resample(X, y)[0][len(X) :]
    a, b, position = (column.to_numpy() for _, column in sampler.provenance_.items())
    owner, partner = np.where(position < 0.5, [a, b], [b, a])

    assert_allclose(new, X[a] + position[:, None] * (X[b] - X[a]))
    assert sampler.segments_.iloc[:, :-1].equals(default.segments_.iloc[:, :-1])
    for s in sampler.segments_.itertuples():
        here = position[(a == s.a) & (b == s.b)]
        assert len(here) == s.n_new
        assert not np.any((here >= s.land_start) & (here <= s.land_end))
    pieces = oracle.end_pieces(X.tolist(), y, 1, k, margin, cap)
    counts = [np.sum(owner == row) for row in pieces]
    assert sum(counts) == n and np.ptp(counts) <= 1
    for (row, own), count in zip(pieces.items(), counts, strict=True):
        total = sum(weight for _, weight in own.values())
        for other, (reach, weight) in own.items():
            here = np.minimum(position, 1 - position)[
                (owner == row) & (partner == other)
            ]
            assert abs(len(here) - count * weight / total) < 2
            assert np.all(here < reach)
            assert abs(np.sum(here < reach / 2) - len(here) / 2) <= 2


@pytest.mark.parametrize("margin", [0, 0.1, np.nextafter(1, 0)])
def test_a_row_that_is_hemmed_in_still_gets_its_share(margin):
    X = np.array([0, 1, 5, 1e-90, 1 - 1e-10, *range(6, 16)])[:, None]
    sampler = in_units(shares="row", k_neighbors=1, margin=margin, random_state=0)
    sampler.fit_resample(X, np.arange(15) < 3)
    a, b, position = sampler.provenance_.to_numpy().T
    assert np.all((position > 0) & (position < 1))
    assert np.bincount(np.where(position < 0.5, a, b).astype(int)).tolist() == [3, 3, 3]


@pytest.mark.parametrize("shares", ["length", "row"])
def test_the_function_that_lessons_show_gives_the_samplers_rows(shares):
    X, y = article.draw(0, majority_high=300)
    grown = grow_class(X, y == 0, 290, np.random.default_rng(5), shares=shares)
    a, b = grown.a[grown.segment], grown.b[grown.segment]
    new = in_units(shares=shares, random_state=5).fit_resample(X, y)[0][310:]
    assert_array_equal(new, point_at(X[a], X[b], grown.position))


def test_ties_between_decimals_follow_the_decimals_and_not_their_rounding():
    X, y, _ = random_problem(7)
    X = np.round(X / 10 + 0.3, 1)
    sampler = in_units(k_neighbors=None)
    sampler.fit_resample(X, y)
    for s in sampler.segments_.itertuples():
        expected = np.array(oracle.land(oracle.exact(X), y, s.a, s.b), dtype=float)
        assert_allclose([s.land_start, s.land_end], expected)


@pytest.mark.parametrize("land", ["projection", "crossing"])
@pytest.mark.parametrize("n_features", [2, 3, 12])
def test_segments_and_lands_move_with_the_data(n_features, land):
    X = np.random.default_rng(0).normal(size=(300, n_features))
    y, turn = np.arange(300) < 40, ortho_group.rvs(n_features, random_state=0)
    here, there = (in_units(land=land, random_state=0) for _ in range(2))
    new_here = here.fit_resample(X, y)[0]
    new_there = there.fit_resample(250 * X @ turn + 1e4, y)[0]
    scaled = here.segments_.assign(length=250 * here.segments_["length"])
    pd.testing.assert_frame_equal(there.segments_, scaled)
    assert_allclose(new_there, 250 * new_here @ turn + 1e4)


@pytest.mark.slow
def test_over_1000_draws_it_avoids_the_overlap_and_spreads_more_evenly():
    results = []
    for seed in range(1000):
        X, y = article.draw(seed, majority_high=300)
        ours = GICaPS(random_state=seed).fit_resample(X, y)[0][len(X) :]
        both = smote(X[y == 0], 290, seed=seed).points, ours
        results.append(
            [(article.in_overlap(new).sum(), mean_gap(X[y == 0], new)) for new in both]
        )
    (smote_overlap, smote_gap), (overlap, gap) = np.mean(results, axis=0)
    assert overlap <= smote_overlap / 5
    assert gap <= 0.9 * smote_gap


def test_shares_by_row_keep_the_shape_and_stay_in_the_overlap():
    results = []
    for seed in range(40):
        X, y = article.draw(seed, majority_high=300)
        real, others = X[y == 0], X[y == 1]
        for shares in ("length", "row"):
            new = GICaPS(shares=shares, random_state=seed).fit_resample(X, y)[0][310:]
            drift = correlation_drift(real, new)
            results.append(
                [drift, intrusion(real, new, others), article.in_overlap(new).mean()]
            )
    drift, intruding, overlap = np.mean(results[1::2], 0) / np.mean(results[::2], 0)
    assert drift < 0.5 and intruding < 1 and overlap > 3


@pytest.mark.parametrize("name", DATASETS)
def test_every_shipped_set_is_balanced(name):
    X, y = load_dataset(name)
    X_all, y_all = GICaPS(random_state=0).fit_resample(X, y)
    assert set(y_all.value_counts()) == {y.value_counts().max()}
    pd.testing.assert_frame_equal(X_all[: len(X)], X)
    assert X_all.notna().all(axis=None)


def test_the_cap_bounds_an_outliers_share():
    X, y = load_dataset("haberman")
    typo = np.flatnonzero(y != y.mode()[0])[0]
    X.loc[typo, "age"] = 999

    def share(cap):
        sampler = in_units(length_cap=cap, random_state=0)
        sampler.fit_resample(X, y)
        return (sampler.provenance_[["a", "b"]] == typo).any(axis=1).mean()

    assert share(3) < 0.15 < 0.7 < share(None)


def test_age_beside_income_puts_no_new_row_among_the_majority():
    rng = np.random.default_rng(0)
    ill = np.arange(360) < 60
    age = np.where(ill, rng.choice([20, 80], 360), 50) + rng.uniform(-10, 10, 360)
    X = np.column_stack([age, rng.normal(50_000, 15_000, 360)])

    def among_the_majority(sampler):
        new_age = sampler.fit_resample(X, ill)[0][360:, 0]
        return np.mean(abs(new_age - 50) < 10)

    assert among_the_majority(GICaPS(random_state=0)) == 0
    assert among_the_majority(in_units(random_state=0)) > 0.02


def test_the_default_ignores_units_and_returns_the_users(X, y):
    units = pd.Series({"height": 1e4, "weight": 1.0})
    X = X.assign(constant=0.1)
    sampler = GICaPS(k_neighbors=2, random_state=0)
    plain = sampler.fit_resample(X, y)[0]
    stretched = sampler.fit_resample(X.assign(**(X[units.index] * units)), y)[0]
    assert_allclose(stretched[units.index], plain[units.index] * units)
    assert (stretched["constant"] == 0.1).all()


def test_jitter_has_zero_mean_and_the_spread_of_the_class(X, y):
    X.loc[y == "ill", "height"] *= 100
    X = X.assign(flag=np.arange(26) % 2, small=np.arange(26, dtype="uint8") % 7)
    options = dict(sampling_strategy={"ill": 5000}, random_state=0)
    jittered = GICaPS(jitter=0.5, **options).fit_resample(X, y)[0]
    plain = GICaPS(**options).fit_resample(X, y)[0]
    noise = ((jittered - plain)[26:] / X[20:].std(ddof=0))[["height", "weight"]]
    assert_allclose(noise.mean(), 0, atol=0.03)
    assert_allclose(noise.std(), 0.5, atol=0.03)
    assert jittered["flag"].equals(plain["flag"])
    assert jittered["small"].max() < 20  # below zero, it must not wrap round to 255


@pytest.mark.parametrize("n_ill", [2, 5])
def test_a_small_class_is_enough(X, y, n_ill):
    _, y_all = GICaPS().fit_resample(X[: 20 + n_ill], y[: 20 + n_ill])
    assert (y_all == "ill").sum() == 20


@pytest.mark.parametrize("n_ill", [1, 6])
def test_nothing_to_join(X, y, n_ill):
    X[20:] = 1.5
    with pytest.raises(
        ValueError, match=r"'ill' has only 1 distinct.*RandomOverSampler"
    ):
        GICaPS().fit_resample(X[: 20 + n_ill], y[: 20 + n_ill])


@pytest.mark.parametrize("options", [{}, {"land": "crossing"}, {"m_neighbors": 3}])
def test_repeated_rows_and_rows_in_both_classes(X, y, options):
    X.iloc[23:] = X.iloc[20:23].to_numpy()
    X.iloc[:2] = X.iloc[20].to_numpy()
    X_all, _ = GICaPS(random_state=0, **options).fit_resample(X, y)
    assert len(X_all) == 40
    assert np.isfinite(X_all).all(axis=None)


def test_rows_too_close_for_floats_to_measure_count_as_one():
    X, y = np.array([[0], [1e-200], [1], [2], [3], [4], [5]]), [0, 0, 0, 1, 1, 1, 1]
    assert np.isfinite(GICaPS().fit_resample(X, y)[0]).all()
    with pytest.raises(ValueError, match=r"at most 1e-149.*too little to measure"):
        GICaPS().fit_resample(X * 2e-150, y)


def test_a_class_too_small_to_measure_is_told_so():
    X, y = np.array([[0], [2e-150], [1], [2], [3]]), [0, 0, 1, 1, 1]
    with pytest.raises(ValueError, match="at most 2e-150, which is too little"):
        GICaPS().fit_resample(X, y)


def test_balanced_data_comes_back_as_it_is(X):
    sampler = GICaPS(jitter=0.1)
    assert sampler.fit_resample(X, [0, 1] * 13)[0].equals(X)
    assert sampler.provenance_.columns.tolist() == ["a", "b", "position"]
    assert sampler.provenance_.empty and sampler.segments_.empty


@pytest.mark.parametrize(
    "options, n_ill, message",
    [
        ({"sampling_strategy": {1: 10**10}}, 5, r"10,000,020,000 rows.*720.0 GB"),
        ({"k_neighbors": None}, 9000, "80,991,000 pairs.*k_neighbors"),
        ({"k_neighbors": None}, 5000, "tests for intruders.*k_neighbors"),
        ({"m_neighbors": 10**6}, 9000, "pairs.*m_neighbors"),
    ],
)
def test_too_large_a_request_is_refused_with_its_size(options, n_ill, message):
    y = np.repeat([0, 1], [20_000, n_ill])
    with pytest.raises(ValueError, match=message):
        GICaPS(**options).fit_resample(np.arange(len(y))[:, None], y)


@pytest.mark.parametrize("k", [1, 5, 9])
def test_our_short_smote_gives_imbalanced_learns_points(k):
    X, y = np.random.default_rng(k).normal(size=(60, 3)), np.arange(60) < 10
    theirs = SMOTE(k_neighbors=k, random_state=4).fit_resample(X, y)[0][60:]
    points, a, b, position = smote(X[y], 40, k, seed=4)
    assert_allclose(points, theirs)
    assert_allclose(points, X[a] + position[:, None] * (X[b] - X[a]))
