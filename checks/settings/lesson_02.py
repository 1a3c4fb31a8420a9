"""The settings that lesson 2 invites a learner to change."""

from checks.rerun import vary
from gicaps_edu.measures import centre_share

QUICK = {"doughnut_draws(1000": "doughnut_draws(40"}


def position(run, value):
    assert f"λ = {value}" in run.said


def neighbours(run, k):
    pairs = len(run.names["trial"].pairs)
    assert f"k = {k}: {pairs} of 45 pairs" in run.said
    assert f"With k = {k}, SMOTE puts" in run.said
    assert k < 8 or "skips the long diagonals" in run.retracted


def unpicked(run, _):
    assert "picked" not in run.said + run.names["fig"].axes[0].get_title()
    hollow = centre_share(run.names["real"], run.names["first"].smote_points) < 0.05
    assert ("the article's doughnut" in run.said) == hollow


CHANGES = [
    *vary("position = 0.4", "position = {}", [0, 0.9, 1], position, QUICK),
    *vary("k = 5  #", "k = {}  #", [1, 2, 4, 7, 8, 9], neighbours, QUICK),
    *vary("scenes(seed=None)", "scenes({})", [0, 2, 4, 15, 39], unpicked, QUICK),
    # This cell asserts that our SMOTE and the library's agree.
    *vary("default_rng(0)", "default_rng({})", range(1, 6), also=QUICK),
]
