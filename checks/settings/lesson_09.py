"""The settings that lesson 9 invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change(
        {
            "miss = 9": "miss = 19",
            "n_draws=30": "n_draws=3",
            "n_draws=100)": "n_draws=10)",
            "n_draws=100, misses=(4, 19, 99)": "n_draws=10, misses=(2, 50)",
            '"Class weights", "SMOTE"': '"SMOTEENN", "ADASYN"',
        },
        ("19 false alarms, so the rule gives a threshold of 0.05", "at miss = 50:"),
    ),
    Change(
        {
            "draw_people(2_000": "draw_people(400",
            "draw_people(100_000": "draw_people(10_000",
            "SMOTE(random_state=0)": "SMOTE(sampling_strategy=0.06, random_state=0)",
            "miss = 9": "miss = 0.5",
            "n_draws=30": "n_draws=3",
            "n_draws=100)": "n_draws=3)",
            "n_draws=100,": "n_draws=3,",
        },
        ("a threshold of 0.67",),
        ("They lie far below it",),
    ),
]
