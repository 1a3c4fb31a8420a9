"""Does a sampler change a model by how many rows it adds, or by where they go?"""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from sklearn import config_context

from gicaps_edu._seeding import seeded
from gicaps_edu._types import Floats, Indices
from gicaps_edu.experiments.boundary import MODELS, PLAIN, SAMPLERS, fresh_points, learn
from gicaps_edu.experiments.draws import many_draws, summarise
from gicaps_edu.experiments.shapes import SHAPES, draw_shape

__all__ = ["count_and_place", "gain", "remedy_draws"]

# Each effect is the first method's score minus the second's.
EFFECTS = {
    "Count": ("Copies", PLAIN),
    "SMOTE's place": ("SMOTE", "Copies"),
    "GICaPS's place": ("GICaPS", "Copies"),
}


def _average_precision(y: Indices, probability: Floats, weights: Floats) -> float:
    """scikit-learn's score, without the checks that take longer than a small fit."""
    _, rank = np.unique(-probability, return_inverse=True)
    found, flagged = np.bincount(rank, weights * y), np.bincount(rank, weights)
    return float(np.average(found.cumsum() / flagged.cumsum(), weights=found))


def _scores(
    y: Indices, probability: Floats, threshold: float, weights: Floats
) -> dict[str, float]:
    flagged = probability > threshold
    recall, false_positive_rate = flagged[y == 1].mean(), flagged[y == 0].mean()
    return {
        "recall": recall,
        "false alarms": false_positive_rate,
        "balanced accuracy": (recall + 1 - false_positive_rate) / 2,
        "average precision": _average_precision(y, probability, weights),
    }


def _try_methods(shape: str, seed: int) -> Iterator[dict]:
    """Every model and method in one run. The models share each sampler's rows."""
    (X, y), (X_test, y_test) = draw_shape(shape, seed), fresh_points(shape, seed)
    as_rare = np.bincount(y)[y_test].astype(float)  # these restore the prevalence
    tables = {PLAIN: (X, y)} | {
        name: seeded(sampler, seed).fit_resample(X, y)
        for name, sampler in SAMPLERS.items()
    }
    for model in MODELS:
        for remedy, table in tables.items():
            # Rounded, so that equal votes tie exactly.
            probability = learn(table, model, seed=seed).risk(X_test).round(9)
            thresholds = {remedy: 0.5}
            if remedy == PLAIN:
                thresholds["Threshold"] = y.mean()
            for name, threshold in thresholds.items():
                names = {"shape": shape, "model": model, "remedy": name}
                yield names | _scores(y_test, probability, threshold, as_rare)


def remedy_draws(
    n_draws: int = 20, shapes: Sequence[str] = tuple(SHAPES)
) -> pd.DataFrame:
    """Test scores for each run, shape, model and method (the column `remedy`).

    The method "Threshold" is the plain model with its threshold at the prevalence.
    The column "false alarms" is the false positive rate.
    """

    def one_run(seed: int) -> Iterator[dict]:
        for shape in shapes:
            yield from _try_methods(shape, seed)

    with config_context(skip_parameter_validation=True):  # a good part of a small fit
        return many_draws(one_run, n_draws)


def gain(draws: pd.DataFrame, measure: str, of: str, over: str) -> pd.DataFrame:
    """One method's score minus another's, paired by run."""
    keys = ["remedy", "seed", "model", "shape"]
    scores = draws.set_index(keys)[measure]
    differences = (scores[of] - scores[over]).reset_index()
    return summarise(differences, measure, by=["model", "shape"])


def count_and_place(draws: pd.DataFrame, measure: str) -> pd.DataFrame:
    """The count's effect on a measure, and each place's; by effect, model and shape."""
    gains = {effect: gain(draws, measure, *pair) for effect, pair in EFFECTS.items()}
    return pd.concat(gains, names=["effect"])
