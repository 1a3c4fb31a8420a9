"""The settings that lesson 3 invites a learner to change."""

import pytest

from checks.rerun import Change, vary

QUICK = {"drift_draws(1000": "drift_draws(30", "drift_draws(100,": "drift_draws(10,"}


def unpicked(run, _):
    after = run.names["r"]["after SMOTE"]
    assert "picked" not in run.said
    assert ("It can." in run.said) == (after.max() - after.min() > 0.01)


def dimensions(run, values):
    assert run.names["change"].index.tolist() == sorted(values)[1:]


def formula(run, rho):
    assert run.names["measured"] == pytest.approx((2 + rho) / 3, abs=0.005)


CHANGES = [
    *vary("scenes(seed=None)", "scenes({})", [0, 2, 4, 15, 39], unpicked, QUICK),
    *vary("[2, 3, 10, 30]", "{}", [[3, 5, 50], [20, 4], [2, 100]], dimensions, QUICK),
    *vary("rho = 0.6", "rho = {}", [-1, -0.5, 0, 1], formula, QUICK),
    *(
        Change({old: new} | QUICK, retracts=("little is lost",))
        for old, new in [
            ("= 10, 100", "= 8, 20"),
            ("= 10, 100", "= 100, 10"),
            ("= 2, 30", "= 2, 3"),
            ("= 2, 30", "= 20, 50"),
        ]
    ),
]
