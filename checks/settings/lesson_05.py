"""The settings that lesson 5 invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change(
        {
            "scenes()": "scenes(2)",
            "H = 300": "H = 20",
            "row_a = 304": "row_a = 301",
            "= 308, 307": "= 300, 302",
            "n_draws=500": "n_draws=20",
        },
        ("from row 300 to row 302 gets",),
        ("evenly spaced",),
    ),
]
