"""The settings that lesson 6 invites a learner to change."""

import pytest

from checks.rerun import Change, vary

QUICK = {
    "n_runs = 100": "n_runs = 8",
    "s, 50, measures": "s, 4, measures",
    "n_trainings = 50": "n_trainings = 8",
}
RETURN = "return copies + rng.normal(scale=spread, size=copies.shape)"


def spread_follows(run, factor):
    ratio = run.names["found"]["variance_ratio"].loc["Your sampler", "mean"]
    assert ratio == pytest.approx(1 + factor**2, rel=0.1)
    assert factor or "your sampler is worth 10," in run.said


def midpoints_shrink_the_variance(run):
    ratio = run.names["found"]["variance_ratio"].loc["Your sampler", "mean"]
    assert ratio == pytest.approx(0.5, rel=0.1)


CHANGES = [
    Change(QUICK, says=("means of 8 data sets",)),
    *vary("spread = 0.5", "spread = {}", [0, 2], spread_follows, QUICK),
    Change(
        {RETURN: "return (copies + rng.choice(real, n_new)) / 2"} | QUICK,
        check=midpoints_shrink_the_variance,
    ),
]
