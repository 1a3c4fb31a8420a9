"""Each assignment's table. Sizes and settings vary too, so that answers differ."""

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.model_selection import StratifiedKFold

from gicaps_edu.experiments.screening import predict_risk


def simulate_study(rng: np.random.Generator) -> pd.DataFrame:
    """Two readings for each person, in a study where about one in five is ill."""
    # No multiple of ten, or rounding could decide how many people are 90% of them.
    n_ill, n_healthy = rng.integers(31, 40), rng.integers(120, 200)
    ill = rng.permutation(n_ill + n_healthy) < n_ill
    readings = rng.normal(50, 10, (len(ill), 2)) + np.outer(ill, rng.uniform(16, 22, 2))
    return pd.DataFrame(readings.round(3), columns=["a0", "a1"]).assign(ill=ill)


def simulate_overlap(rng: np.random.Generator) -> pd.DataFrame:
    """Two classes that share a square, with some of the minority surely inside it."""
    majority = rng.uniform(0, 70, (80, 2))
    minority = np.vstack([rng.uniform(40, 70, (4, 2)), rng.uniform(40, 100, (8, 2))])
    table = pd.DataFrame(np.vstack([minority, majority]).round(3), columns=["a0", "a1"])
    return table.assign(minority=table.index < len(minority))


def simulate_predictions(rng: np.random.Generator) -> pd.DataFrame:
    """Out-of-fold probabilities, by a plain model and by one after SMOTE."""
    n, n_ill = rng.integers(2_500, 3_500), rng.integers(100, 160)
    ill = rng.permutation(n) < n_ill
    X = rng.normal(size=(n, 3)) + np.outer(ill, rng.uniform(0.8, 1.2, 3))
    sampler = SMOTE(random_state=rng.integers(2**31))
    fold, plain, smote = np.zeros(n, int), np.zeros(n), np.zeros(n)
    for number, (train, test) in enumerate(StratifiedKFold(10).split(X, ill)):
        balanced, labels = sampler.fit_resample(X[train], ill[train])
        fold[test] = number
        plain[test] = predict_risk(X[train], ill[train], X[test])
        smote[test] = predict_risk(balanced, labels, X[test])
    columns = {"fold": fold, "ill": ill, "plain": plain, "smote": smote}
    return pd.DataFrame(columns).round(4)


SIMULATE = {
    "scores": simulate_study,
    "geometry": simulate_overlap,
    "decisions": simulate_predictions,
}
