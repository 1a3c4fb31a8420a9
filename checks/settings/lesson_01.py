"""The settings that lesson 1 invites a learner to change."""

from checks.rerun import Change, vary

QUICK = {"resampling_draws(100)": "resampling_draws(5)"}


def clinic(run, sizes):
    n_ill, n_healthy = map(int, sizes.split(","))
    assert f"{n_healthy / (n_ill + n_healthy):.0%} accurate, and finds 0" in run.said
    assert ("prefers the useless test" in run.said) == (n_ill < 7)


def blood_test(run, _):
    precision = run.names["blood_test"].precision
    assert f"The precision is {precision:.1%}" in run.said
    assert ("less than half" in run.said) == (precision < 0.5)


def model(run, _):
    cancer, threshold = run.names["cancer_test"], run.names["threshold"]
    before, after = (
        (run.names[name][cancer] > threshold).sum()
        for name in ("probability", "probability_more")
    )
    assert ("Recall rises" in run.said) == (after > before)


CHANGES = [
    Change({}, says=("prefers the useless", "Recall rises", "seems to jump")),
    *vary("= 5, 95", "= {}", ["1, 99", "7, 93", "20, 180", "50, 50"], clinic, QUICK),
    *vary(
        "prevalence=0.05, threshold=50",
        "{}",
        [f"{p}, {t}" for p in (0.001, 0.3) for t in (0, 60, 100)],
        blood_test,
        QUICK,
    ),
    *vary("rare_cancer(seed=0)", "rare_cancer({})", range(1, 7), model, QUICK),
    *vary("threshold = 0.5", "threshold = {}", [0.05, 0.2, 0.9], model, QUICK),
]
