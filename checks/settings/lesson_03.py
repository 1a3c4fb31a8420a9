"""The settings that lesson 3 invites a learner to change."""

from checks.rerun import Change, vary

ALL_RUNS_OF_BIAS = {
    "drift_draws(1000": "drift_draws(30",
    "drift_draws(60": "drift_draws(6",
    "n_runs=300": "n_runs=30",
    "scenario, 50,": "scenario, 5,",
    "300, [pairs_that_grew]": "10, [pairs_that_grew]",
    "150, [change_in_r]": "10, [change_in_r]",
}
QUICK = ALL_RUNS_OF_BIAS | {"scenario, 60,": "scenario, 10,"}


def unpicked(run, _):
    assert "picked" not in run.said
    assert f"In the ten real samples it is {run.names['r_real']:.3f}" in run.said


def dimensions(run, values):
    assert run.names["change"].index.tolist() == sorted(values)[1:]


def strengthened(run, true_r):
    assert f"when the truth is {true_r}" in run.said
    assert ("strengthens a real correlation" in run.said) == (true_r > 0)


CHANGES = [
    *vary("scenes(seed=None)", "scenes({})", [0, 2, 4, 15, 39], unpicked, QUICK),
    *vary("[2, 3, 10, 30]", "{}", [[3, 5, 50], [20, 4], [2, 100]], dimensions, QUICK),
    *vary("true_r = 0.6", "true_r = {}", [0, 0.4, 0.9], strengthened, ALL_RUNS_OF_BIAS),
    Change({'shape="uniform"': 'shape="gaussian"'} | QUICK, ("drift alone is no",)),
]
