import numpy as np
import pandas as pd
import pytest
from imblearn.pipeline import make_pipeline
from numpy.testing import assert_array_equal
from scipy.stats import gmean

from gicaps_edu import GICaPS, GICaPSUnderSampler, load_dataset
from gicaps_edu.datasets import DATASETS
from gicaps_edu.experiments.undersampling import coverage_ratios
from gicaps_edu.sampling import shrink_to


@pytest.mark.parametrize("seed", range(30))
def test_any_target_is_met_exactly_with_real_rows(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(70, rng.integers(1, 5))), rng.permutation(70) < 10
    X = np.rint(X) if seed % 2 else X  # repeats, and rows at a cluster's centre
    target = int(rng.choice([0, 1, 2, 17, 59, 60]))
    sampler = GICaPSUnderSampler(
        sampling_strategy={False: target},
        n_clusters=rng.choice([None, 1, 4, 1000]),
        standardize=bool(rng.integers(2)),
        random_state=seed,
    )
    X_kept, y_kept = sampler.fit_resample(X, y)
    kept = sampler.sample_indices_
    assert np.bincount(y_kept).tolist() == [target, 10]
    assert np.all(np.diff(kept) > 0)
    assert_array_equal(X_kept, X[kept])
    n_distinct = len(np.unique(X[~y], axis=0))
    assert len(np.unique(X_kept[~y_kept], axis=0)) == min(target, n_distinct)
    assert_array_equal(sampler.fit_resample(X, y)[0], X_kept)


def test_a_target_of_one_keeps_the_most_central_row():
    X, y = np.array([[0], [10], [5], [4], [6], [99]]), [0, 0, 0, 0, 0, 1]
    assert GICaPSUnderSampler().fit_resample(X, y)[0].tolist() == [[5], [99]]


def test_kept_rows_keep_their_index(X, y):
    X.index = y.index = [f"patient {i}" for i in range(26)]
    sampler = GICaPSUnderSampler(random_state=0)
    X_kept, y_kept = sampler.fit_resample(X, y)
    pd.testing.assert_frame_equal(X_kept, X.iloc[sampler.sample_indices_])
    pd.testing.assert_series_equal(y_kept, y.iloc[sampler.sample_indices_])


def test_the_units_and_their_origin_do_not_matter():
    X, y = np.random.default_rng(0).normal(size=(300, 3)), np.arange(300) < 40
    here, there = GICaPSUnderSampler(random_state=0), GICaPSUnderSampler(random_state=0)
    here.fit_resample(X, y)
    there.fit_resample(X * [1, 1e4, 0.01] + 1e4, y)
    assert_array_equal(here.sample_indices_, there.sample_indices_)


def test_it_covers_the_shipped_sets_better_than_chance():
    ratios = coverage_ratios(n_draws=3)
    ratios = ratios[ratios["mean"] > 0]  # a zero would decide a geometric mean alone
    assert len(ratios) >= 9
    assert gmean(ratios["mean"]) <= 0.95
    assert gmean(ratios["worst"]) <= 0.75


@pytest.mark.parametrize("size", [None, 40])
@pytest.mark.parametrize("name", DATASETS)
def test_both_samplers_meet_at_a_common_size(name, size):
    X, y = load_dataset(name)
    both = make_pipeline(
        GICaPSUnderSampler(sampling_strategy=shrink_to(size), random_state=0),
        GICaPS(random_state=0),
    )
    counts = both.fit_resample(X, y)[1].value_counts()
    assert counts.tolist() == [size or int(y.value_counts().median())] * y.nunique()
