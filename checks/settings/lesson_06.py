"""The settings that lesson 6 invites a learner to change."""

from checks.rerun import Change, vary

QUICK = {"n_runs = 150": "n_runs = 8", "n_repeats=4": "n_repeats=1"}
QUICK["novelty_of, 30"] = "novelty_of, 8"


def unpicked(run, _):
    assert "picked" not in run.said


def bridge(run, n_partners):
    # Each cluster has 15 samples, so a 15th partner is in the other.
    assert (f"{n_partners} partners: 0 of" in run.said) == (n_partners < 15)


def huddle(run, high):
    assert ("little more than copying" in run.said) == (high > 400)


def capped(run, cap):
    assert f"length_cap={cap}: a parent of {run.names['share']:.0%}" in run.said


CHANGES = [
    *vary("scenes(seed=None)", "scenes({})", [0, 2, 4, 15, 39], unpicked, QUICK),
    *vary("n_partners = 10", "n_partners = {}", [1, 5, 20, 100], bridge, QUICK),
    *vary("majority_high = 500", "majority_high = {}", [200, 300, 490], huddle, QUICK),
    *vary("cap = 3", "cap = {}", [1, 1.5, 50], capped, QUICK),
    Change(QUICK | {"n_runs = 150": "n_runs = 20"}, says=("20 simulated data sets",)),
    Change(
        {"Regression()": 'Regression(class_weight="balanced")'} | QUICK,
        retracts=("more than doubles",),
    ),
]
