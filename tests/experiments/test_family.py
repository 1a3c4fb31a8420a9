import numpy as np
from imblearn import FunctionSampler
from imblearn.ensemble import BalancedBaggingClassifier

from gicaps_edu.experiments.family import family_draws, learn_with


def stray_of(X, y):
    """In the outlier shape, it is the minority point nearest to the origin."""
    return np.flatnonzero(y)[X[y == 1].sum(axis=1).argmin()]


def crowd_the_stray(X, y):
    new = X[stray_of(X, y)] + [[0.1, 0], [0, 0.1], [900, 900]]
    return np.vstack([X, new]), np.r_[y, 1, 1, 1]


def drop_the_stray_and_two(X, y):
    rows = [0, 1, stray_of(X, y)]
    return np.delete(X, rows, axis=0), np.delete(y, rows)


def test_known_changes_are_counted():
    methods = {
        "crowd": FunctionSampler(func=crowd_the_stray),
        "drop": FunctionSampler(func=drop_the_stray_and_two),
        "none": "No remedy",
    }
    draws = family_draws("outlier", methods, n_draws=3)
    counts = ["new points", "beside the stray", "stray dropped", "majority dropped"]
    expected = [[3, 2, 0, 0], [0, 0, 1, 2], [0, 0, 0, 0]]
    assert draws[counts].to_numpy().tolist() == expected * 3
    # Eleven in twelve of the minority are easy to find.
    assert draws["recall"].between(0.8, 0.95).all()
    assert draws["false alarms"].max() < 0.1


def test_an_ensemble_is_the_model_and_is_seeded():
    first, second = (learn_with(BalancedBaggingClassifier(), "ring") for _ in range(2))
    assert isinstance(first.model, BalancedBaggingClassifier) and not len(first.new)
    assert np.array_equal(first.risk(first.X), second.risk(first.X))
