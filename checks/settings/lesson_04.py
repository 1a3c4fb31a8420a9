"""The settings that lesson 4 invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change(
        {
            "n_new = 290": "n_new = 100",
            "n_draws=1000": "n_draws=100",
            "[2.0, 3.0]": "[4.0, 9.0]",
            "= 304, 305": "= 300, 301",
        },
        ("u is 12 / 16, or 0.75",),
        ("the longest of all", "Another 0 majority points"),
    ),
]
