"""The setting that the appendix invites a learner to change."""

from checks.rerun import vary


def nothing_is_called_picked(run, seed):
    assert "picked" not in run.said


CHANGES = vary("SEED = None", "SEED = {}", [0, 7, -1], nothing_is_called_picked)
