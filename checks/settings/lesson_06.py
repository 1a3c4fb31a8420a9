"""The settings that lesson 6 invites a learner to change."""

import pytest

from checks.rerun import Change, vary
from gicaps_edu.experiments.worth import worth_draws
from gicaps_edu.simulation import plain_smote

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


def more_neighbours_gain_less(run):
    def gain(draws):
        auc = draws.methods["k-NN", "ROC AUC"].groupby("method").mean()
        return auc["SMOTE"] - auc["Copies"]

    with_five = worth_draws({"SMOTE": plain_smote}, run.names["narrow"], 8)
    assert gain(run.names["scores"]["Uniform"]) < gain(with_five)


CHANGES = [
    Change(
        {"n_neighbors=5": "n_neighbors=25"} | QUICK, check=more_neighbours_gain_less
    ),
    Change(QUICK, says=("means of 8 data sets",)),
    *vary("spread = 0.5", "spread = {}", [0, 2], spread_follows, QUICK),
    Change(
        {RETURN: "return (copies + rng.choice(real, n_new)) / 2"} | QUICK,
        check=midpoints_shrink_the_variance,
    ),
]
