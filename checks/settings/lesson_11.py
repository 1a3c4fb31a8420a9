"""The settings that lesson 11 invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change(
        {
            "seed = 0": "seed = 3",
            "threshold = y.mean()": "threshold = 0.4",
            "k_neighbors=5": "k_neighbors=2",
            "n_draws=15": "n_draws=2",
        },
        ("a mean over 2 draws",),
        ("The two models agree", "The bridge becomes a region"),
    ),
]
