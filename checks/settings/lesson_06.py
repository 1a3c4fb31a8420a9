"""The settings that lesson 6 invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change(
        {
            "n_draws=150": "n_draws=10",
            "308, 305, Nv=12": "301, 302, Nv=5",
            "n_partners = 10": "n_partners = 25",
            "n_draws=30": "n_draws=5",
            "= 999": "= 50",
            "cap = 3": "cap = 1.5",
            'shares="row", random_state=seed': 'shares="length", random_state=seed',
            "n_draws=200": "n_draws=10",
            "majority_high = 500": "majority_high = 220",
            "n_repeats=4": "n_repeats=1",
            "Regression()": 'Regression(class_weight="balanced")',
        },
        ("with a cap of 1.5", "majority up to 220"),
        (
            "the bridge is gone",
            "drifts less than SMOTE",
            "stays in the overlap",
            "little more than copying",
            "more than doubles",
        ),
    ),
]
