"""The setting that lesson 0 invites a learner to change."""

from checks.rerun import vary


def counts_are_those_drawn(run, seed):
    assert "picked" not in run.said and not run.retracted
    for points in run.names["new"].values():
        inside = ((points >= 200) & (points <= 300)).all(axis=1).sum()
        assert run.said.count(f" {inside} of {len(points)}") >= 3  # title, alt, prose


SEEDS = [*range(12), 39, -1]
CHANGES = vary("SEED = None", "SEED = {}", SEEDS, counts_are_those_drawn)
