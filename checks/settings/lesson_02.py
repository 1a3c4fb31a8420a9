"""The settings that lesson 2 invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change(
        {
            "position = 0.4": "position = 0.9",
            "scenes()": "scenes(4)",
            "SMOTE(random_state": "SMOTE(k_neighbors=3, random_state",
            "third.real, k=5": "third.real, k=9",
            "n_draws=1000": "n_draws=60",
            "in (1, 3, 9)": "in (2, 7)",
            "seed=0, k=5, n_minority=10": "seed=1, k=3, n_minority=30",
        },
        (r"at \(430, 390\)", "With k = 9, 45 pairs"),
        ("They do, point for point", "skips the long diagonals"),
    ),
]
