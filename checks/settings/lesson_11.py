"""The settings that lesson 11 invites a learner to change."""

from checks.rerun import Change, vary

FEW = {"n_runs = 15": "n_runs = 2"}


def recall_is_the_figures(run, _):
    recall = max(fit.rates()[0] for fit in run.names["plain"].values())
    said = f"find at most {recall:.0%}" in run.said
    assert said == (recall < 0.7) and "straight line halfway" not in run.said


def agreement_is_claimed_only_near_the_prevalence(run, threshold):
    assert f"Threshold {threshold:.3f}" in run.said
    assert ("The two models agree" in run.said) == (threshold == 0.05)


def a_bridge_needs_a_third_neighbour(run, k):
    assert (f"must find {k} neighbours" in run.said) == (k > 2)


CHANGES = [
    *vary(
        '"overlap", 0',
        "{}",
        [("ring", 0), ("ring", 5), ("clusters", 1), ("outlier", 2), ("overlap", 3)],
        recall_is_the_figures,
        FEW,
    ),
    *vary(
        "threshold = y.mean()",
        "threshold = {}",
        [0, 0.01, 0.05, 0.4, 1],
        agreement_is_claimed_only_near_the_prevalence,
        FEW,
    ),
    *vary("k = 5", "k = {}", [1, 2, 4, 11], a_bridge_needs_a_third_neighbour, FEW),
    Change(FEW, ("a mean over 2 runs",)),
]
