"""The samplers as imbalanced-learn and scikit-learn see them."""

import pickle
from collections import Counter

import numpy as np
import pytest
from imblearn.over_sampling import RandomOverSampler
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from imblearn.utils import estimator_checks
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV

from gicaps_edu import GICaPS, GICaPSUnderSampler
from gicaps_edu.sampling import shrink_to

SEEDED = [GICaPS(random_state=0), GICaPSUnderSampler(random_state=0)]


@pytest.mark.parametrize(
    "estimator, check",
    [pair for s in SEEDED for pair in estimator_checks.estimator_checks_generator(s)],
)
def test_imbalanced_learns_checks(estimator, check):
    check(estimator)


def test_imbalanced_learns_checks_of_parameters_and_names(sampler):
    name = type(sampler).__name__
    estimator_checks.check_param_validation(name, sampler)
    estimator_checks.check_dataframe_column_names_consistency(name, sampler)


@pytest.mark.slow
def test_grid_search_in_two_processes_with_seven_ill_rows(X, y):
    y[19] = "ill"
    pipeline = make_pipeline(
        GICaPSUnderSampler(sampling_strategy=shrink_to(10), random_state=0),
        GICaPS(random_state=0),
        LogisticRegression(),
    )
    grid = {"gicaps__margin": [0, 0.5]}
    scores = [
        GridSearchCV(pipeline, grid, cv=5, n_jobs=jobs, error_score="raise")
        .fit(X, y)
        .cv_results_["mean_test_score"]
        .tolist()
        for jobs in (1, 2)
    ]
    assert scores[0] == scores[1]


def test_clone_and_pickle(sampler, X, y):
    expected = sampler.fit_resample(X, y)[0]
    for copy in (clone(sampler), pickle.loads(pickle.dumps(sampler))):
        assert copy.fit_resample(X, y)[0].equals(expected)


@pytest.mark.parametrize(
    "sizes, strategy",
    [
        ([41, 14], "auto"),
        ([41, 14], 0.7),
        ([41, 14], 1),
        *(([41, 14, 9], s) for s in ["auto", "all", "not minority", "not majority"]),
        ([41, 14, 9], {"b": 14}),
        ([41, 14, 9], lambda y: {"c": Counter(y)["c"]}),
    ],
)
def test_counts_are_imbalanced_learns(sampler, sizes, strategy):
    y = np.repeat(["a", "b", "c"][: len(sizes)], sizes)
    X = np.random.default_rng(0).normal(size=(len(y), 2))
    peer = RandomOverSampler if isinstance(sampler, GICaPS) else RandomUnderSampler
    theirs = peer(sampling_strategy=strategy)
    ours = sampler.set_params(sampling_strategy=strategy)
    assert Counter(ours.fit_resample(X, y)[1]) == Counter(theirs.fit_resample(X, y)[1])
    assert ours.sampling_strategy_ == theirs.sampling_strategy_


@pytest.mark.parametrize(
    "options, message",
    [
        ({"margin": 1}, r"'margin'.*\[0.0, 1.0\)"),
        ({"margin": np.nan}, "'margin'"),
        ({"k_neighbors": 0}, r"'k_neighbors'.*\[1, inf\)"),
        ({"sampling_strategy": {"sick": 9}}, r"'sick'.*\['ill', 'well'\]"),
        ({"sampling_strategy": {"ill": 9.5}}, "whole number.*'ill'"),
    ],
)
def test_a_bad_parameter_is_named(X, y, options, message):
    with pytest.raises(ValueError, match=message):
        GICaPS(**options).fit_resample(X, y)


@pytest.mark.parametrize("kind", [int, np.random.RandomState, np.random.default_rng])
def test_every_kind_of_seed_repeats(sampler, kind):
    X, y = np.random.default_rng(0).normal(size=(200, 2)), np.arange(200) < 30
    one, same, other = (
        sampler.set_params(random_state=kind(seed)).fit_resample(X, y)[0]
        for seed in (1, 1, 2)
    )
    assert np.array_equal(one, same) and not np.array_equal(one, other)


def test_no_seed_leaves_the_global_generator_alone(sampler, X, y):
    before = pickle.dumps(np.random.get_state())  # noqa: NPY002
    sampler.set_params(random_state=None).fit_resample(X, y)
    assert pickle.dumps(np.random.get_state()) == before  # noqa: NPY002
