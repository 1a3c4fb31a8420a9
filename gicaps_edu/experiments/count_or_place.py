"""Does a sampler change a model by how many rows it adds, or by where they go?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.metrics import average_precision_score

from gicaps_edu._types import Indices, Points
from gicaps_edu.experiments.boundary import (
    MODELS,
    SAMPLERS,
    Learnt,
    fresh_points,
    learn,
)
from gicaps_edu.experiments.draws import many_draws, summarise
from gicaps_edu.experiments.shapes import SHAPES

__all__ = ["count_and_place", "gain", "remedy_draws"]

# Each effect is the first remedy's score minus the second's.
EFFECTS = {
    "Count": ("Copies", "No remedy"),
    "SMOTE's place": ("SMOTE", "Copies"),
    "GICaPS's place": ("GICaPS", "Copies"),
}


def _scores(learnt: Learnt, X: Points, y: Indices) -> dict[str, float]:
    risk = learnt.risk(X).round(9)  # so that equal votes tie exactly
    called = risk > learnt.threshold
    recall, alarms = called[y == 1].mean(), called[y == 0].mean()
    as_rare = np.bincount(learnt.y)[y]  # weights that restore the prevalence
    return {
        "recall": recall,
        "false alarms": alarms,
        "balanced accuracy": (recall + 1 - alarms) / 2,
        "average precision": average_precision_score(y, risk, sample_weight=as_rare),
    }


def remedy_draws(
    n_draws: int = 20, shapes: Sequence[str] = tuple(SHAPES)
) -> pd.DataFrame:
    """Scores on fresh points, for each draw, shape, model and remedy.

    The remedy "Threshold" is the plain model, calling above the prevalence.
    """

    def one_draw(seed: int) -> Iterator[dict]:
        for shape, model in product(shapes, MODELS):
            test = fresh_points(shape, seed)
            plain = learn(shape, model, seed=seed)
            fits = {
                "No remedy": plain,
                "Threshold": replace(plain, threshold=plain.y.mean()),
                **{name: learn(shape, model, name, seed=seed) for name in SAMPLERS},
            }
            for remedy, learnt in fits.items():
                names = {"shape": shape, "model": model, "remedy": remedy}
                yield names | _scores(learnt, *test)

    with config_context(skip_parameter_validation=True):  # a good part of a small fit
        return many_draws(one_draw, n_draws)


def gain(draws: pd.DataFrame, measure: str, of: str, over: str) -> pd.DataFrame:
    """One remedy's score minus another's, on the same draws."""
    keys = ["remedy", "seed", "model", "shape"]
    scores = draws.set_index(keys)[measure]
    differences = (scores[of] - scores[over]).reset_index()
    return summarise(differences, measure, by=["model", "shape"])


def count_and_place(draws: pd.DataFrame, measure: str) -> pd.DataFrame:
    """The count's effect on a measure, and each place's; by effect, model and shape."""
    gains = {effect: gain(draws, measure, *pair) for effect, pair in EFFECTS.items()}
    return pd.concat(gains, names=["effect"])
