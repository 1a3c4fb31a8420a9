"""The settings that lesson 3 invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change(
        {
            "scenes()": "scenes(4)",
            "[2, 3, 10, 30]": "[3, 5, 50]",
            "n_draws=1000": "n_draws=40",
            "rho = 0.6": "rho = -0.5",
            "= 10, 100": "= 8, 20",
            "= 2, 30": "= 5, 12",
            "drift_draws(100,": "drift_draws(20,",
        },
        ("-0.5 that is 0.500", "with 3 features"),
        ("almost cured",),
    ),
]
