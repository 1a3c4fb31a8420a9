"""The settings that the appendix invites a learner to change."""

from checks.rerun import Change

CHANGES = [
    Change({"SEED = None": "SEED = 7"}),
]
