"""The settings that lesson 11 invites a learner to change."""

from checks.rerun import Change, vary

FEW = {"n_runs = 15": "n_runs = 2"}


def rates_are_the_figures(run, _):
    recall = max(fit.rates()[0] for fit in run.names["plain"].values())
    assert f"find at most {recall:.0%}" in run.said
    fpr = {name: fit.rates()[1] for name, fit in run.names["bridge"].items()}
    assert ("The bridge becomes" in run.said) == (fpr["SMOTE"] > fpr["Copies"])


def agreement_is_claimed_only_near_the_prevalence(run, threshold):
    assert f"Threshold {threshold:.3f}" in run.said
    assert ("The two models agree" in run.said) == (threshold == 0.05)


def a_bridge_needs_a_third_neighbour(run, k):
    assert (f"With k = {k}, SMOTE must" in run.said) == (k > 2)


CHANGES = [
    *vary(
        '"overlap", 0',
        "{}",
        [("ring", 0), ("ring", 5), ("clusters", 1), ("outlier", 2), ("overlap", 3)],
        rates_are_the_figures,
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
