"""What SMOTE does to the minority's correlations and variance, by dimension."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
import pandas as pd

from gicaps_edu.article import Scene
from gicaps_edu.article.scenario import draw_minority
from gicaps_edu.experiments.doughnut import try_smote
from gicaps_edu.experiments.draws import many_draws
from gicaps_edu.measures import variance_ratio

__all__ = ["correlation_table", "drift_draws"]

REAL, AFTER = "real", "after SMOTE"


def correlation_table(scene: Scene) -> pd.DataFrame:
    """The minority's correlation matrix, above the same after SMOTE."""
    features = [f"a{j}" for j in range(scene.X.shape[1])]
    rows = {REAL: scene.real, AFTER: np.vstack([scene.real, scene.smote_points])}
    matrices = {
        when: pd.DataFrame(points, columns=features).corr()
        for when, points in rows.items()
    }
    return pd.concat(matrices, names=["minority", "feature"])


def drift_draws(
    n_draws: int = 1000,
    dimensions: Sequence[int] = (2, 3, 10, 30),
    sizes: Sequence[int] = (10,),
) -> pd.DataFrame:
    """A row for each simulated data set, minority size and number of features.

    Columns are added to the same samples, as in the article. `drift`, `r_grew` (in
    size) and `centre_share` are about a0 and a1; `variance_ratio` is about all.
    """

    def one_run(seed: int) -> Iterator[dict]:
        points = draw_minority(seed, max(sizes), max(dimensions))
        for size, n_features in product(sizes, dimensions):
            trial = try_smote(points[:size, :n_features], seed=seed)
            before, after = trial.r
            yield {
                "minority": size,
                "features": n_features,
                "drift": abs(after - before),
                "r_grew": abs(after) > abs(before),
                "centre_share": trial.centre_share,
                "variance_ratio": variance_ratio(trial.real, trial.new),
            }

    return many_draws(one_run, n_draws)
