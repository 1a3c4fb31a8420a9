"""The settings that lesson 0 invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change(
        {
            "scenes()": "scenes(7)",
            "GICaPS(random_state=0), scene": "GICaPS(margin=0), scene",
        },
    ),
]
