"""The settings that lesson 5 invites a learner to change."""

import numpy as np

from checks.rerun import Change, vary
from gicaps_edu import article
from gicaps_edu.simulation import Scenario

FEW = {"n_runs = 300": "n_runs = 10", "s, 40, [gap]": "s, 4, [gap]"}
FEW["400), 100,"] = "400), 10,"


def agrees_with_the_package(run, value):
    names = run.names
    assert f"same {len(names['own'])} samples, for an H of {names['H']}." in run.said
    assert f"Synthetic samples: {round(names['share'])}." in run.said
    assert ("picked" in run.said) == (names["SEED"] is None)


def is_the_packages_on_other_data(run):
    X, y = Scenario(7, 60, 4, shape="gaussian", correlation=0.5).draw(0)
    own = run.names["my_gicaps"](X, y, 200, seed=5)
    assert np.allclose(own, article.oversample(X, y, 200, 5))


PAIRS = ["300, 302", "304, 305", "305, 304", "309, 303"]
CHANGES = [
    Change(FEW, ("means of 10 simulated",), check=is_the_packages_on_other_data),
    *vary("SEED = None", "SEED = {}", range(8), agrees_with_the_package, FEW),
    *vary("\nH = 300", "\nH = {}", [100, 290, 5000], agrees_with_the_package, FEW),
    *vary("= 308, 307", "= {}", PAIRS, agrees_with_the_package, FEW),
    Change(
        {"n_minority=100": "n_minority=55"} | FEW,
        says=(r"warned in \d+ of 10 runs",),
        retracts=("generates no sample at all",),
    ),
]
