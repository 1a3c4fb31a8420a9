"""The settings that lesson 1 invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change(
        {
            "= 5, 95": "= 20, 180",
            "careful[-6:]": "careful[-2:]",
            "prevalence=0.05, threshold=50": "prevalence=0.3, threshold=60",
            "rare_cancer(seed=0)": "rare_cancer(seed=3)",
            "threshold = 0.5": "threshold = 0.2",
            "n_draws=100": "n_draws=10",
        },
        ("90% accurate, and it sends 20 of", "makes 3 mistakes", "leaves 40 rows"),
        ("accuracy prefers the useless test", "less than half"),
    ),
]
