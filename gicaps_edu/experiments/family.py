"""What SMOTE's relatives do to a shape, over many runs."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn import config_context
from sklearn.base import is_classifier

from gicaps_edu.experiments.boundary import TEST_SEEDS, Learnt, learn
from gicaps_edu.experiments.draws import many_draws
from gicaps_edu.experiments.shapes import density_ratio, draw_shape

__all__ = ["family_draws", "learn_with"]

N_FRESH = 300  # test points of each class; every run has its own


def learn_with(method: Any, shape: str, seed: int = 0) -> Learnt:
    """k-NN after a method of `learn`. An ensemble is a model and a method in one."""
    if not isinstance(method, str) and is_classifier(method):
        return learn(shape, method, seed=seed)
    return learn(shape, "k-NN", method, seed=seed)


def _changes(learnt: Learnt, shape: str) -> dict[str, int]:
    """What was added and dropped, in all and at the outlier."""
    real, dropped = learnt.X[learnt.y == 1], learnt.dropped
    outlier = density_ratio(shape, real).argmin()  # where the majority is likeliest
    nearest = cdist(learnt.new, real).argmin(axis=1)
    return {
        "new points": len(nearest),
        "beside the stray": int(np.sum(nearest == outlier)),
        "stray dropped": int(dropped[learnt.y == 1][outlier]),
        "majority dropped": int(dropped[learnt.y == 0].sum()),
    }


def family_draws(
    shape: str, methods: Mapping[str, Any], n_draws: int = 30
) -> pd.DataFrame:
    """A row for each run on the shape and each named method of `learn_with`.

    The "stray" is the minority's outlier: its point deepest among the majority. A new
    point is beside it if no other real minority point is nearer. "false alarms" is the
    false positive rate.
    """

    def experiment(seed: int) -> Iterator[dict[str, Any]]:
        X, y = draw_shape(shape, TEST_SEEDS + seed, N_FRESH, N_FRESH)
        for name, method in methods.items():
            learnt = learn_with(method, shape, seed)
            flagged = learnt.calls(X)
            yield {
                "method": name,
                **_changes(learnt, shape),
                "recall": flagged[y == 1].mean(),
                "false alarms": flagged[y == 0].mean(),
            }

    with config_context(skip_parameter_validation=True):  # for speed
        return many_draws(experiment, n_draws)
