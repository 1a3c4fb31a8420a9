"""The settings that lesson 5 invites a learner to change."""

import pytest

from checks.rerun import vary

FEW = {"n_runs = 1000": "n_runs = 200"}


def shares_add_up(run, value):
    names = run.names
    nm = names["table"].groupby("a")["Nm"].first()
    assert names["shares"]["Nm"].to_numpy() == pytest.approx(nm.to_numpy())
    assert nm.sum() == pytest.approx(names["H"])
    assert f"Synthetic samples: {round(names['Nv'])}." in run.said
    assert ("picked" in run.said) == (names["SEED"] is None)
    assert not run.retracted


PAIRS = ["300, 302", "304, 305", "305, 304", "309, 303"]
CHANGES = [
    *vary("SEED = None", "SEED = {}", range(8), shares_add_up, FEW),
    *vary("\nH = 300", "\nH = {}", [10, 20, 290, 5000], shares_add_up, FEW),
    *vary("row_a = 304", "row_a = {}", [300, 308], shares_add_up, FEW),
    *vary("= 308, 307", "= {}", PAIRS, shares_add_up, FEW),
]
