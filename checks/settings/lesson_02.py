"""The settings that lesson 2 invites a learner to change."""

import numpy as np
from imblearn.over_sampling import SMOTE

from checks.rerun import Change, vary
from gicaps_edu.measures import centre_share
from gicaps_edu.simulation import Scenario

QUICK = {"n_runs = 400": "n_runs = 20"}


def position(run, value):
    assert f"λ = {value}" in run.said


def agrees_with_the_package(run, _):
    assert "give the same 290 samples" in run.said
    assert "the interval that you computed by hand" in run.said


def unpicked(run, _):
    agrees_with_the_package(run, _)
    assert "picked" not in run.said
    hollow = centre_share(run.names["real"], run.names["scene"].smote_points) < 0.05
    assert ("the article's doughnut" in run.said) == hollow


def is_the_librarys_on_other_data(run):
    X, y = Scenario(23, 70, 5, shape="gaussian", correlation=0.4).draw(0)
    expected = SMOTE(k_neighbors=3, random_state=8).fit_resample(X, y)[0][93:]
    assert np.allclose(run.names["my_smote"](X[y == 0], 47, 3, 8), expected)


CHANGES = [
    Change(QUICK, ("of 20 simulated data sets",), check=is_the_librarys_on_other_data),
    *vary("position = 0.4", "position = {}", [0, 0.9, 1], position, QUICK),
    *vary("k = 5  #", "k = {}  #", [1, 2, 7, 9], agrees_with_the_package, QUICK),
    *vary("scenes(seed=None)", "scenes({})", [0, 2, 4, 15, 39], unpicked, QUICK),
    # This cell asserts that the learner's SMOTE and the library's agree.
    *vary("default_rng(0)  #", "default_rng({})  #", range(1, 6), also=QUICK),
]
