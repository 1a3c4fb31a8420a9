"""What SMOTE does to the minority's correlations and variance, by dimension."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from gicaps_edu._types import Points
from gicaps_edu.article import Scene
from gicaps_edu.experiments.doughnut import as_imbalanced
from gicaps_edu.measures import centre_share
from gicaps_edu.simulation import MEASURES, plain_smote, simulate

__all__ = ["correlation_table", "drift_draws"]

REAL, AFTER = "real", "after SMOTE"


def correlation_table(scene: Scene) -> pd.DataFrame:
    """The minority's correlation matrix, above the same after SMOTE."""
    features = list(scene.features)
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
    measures = {
        "drift": lambda run: abs(_r(run.both) - _r(run.real)),
        "r_grew": lambda run: abs(_r(run.both)) > abs(_r(run.real)),
        "centre_share": lambda run: centre_share(run.real[:, :2], run.new[:, :2]),
        "variance_ratio": MEASURES["variance_ratio"],
    }
    runs = pd.concat(
        simulate(
            {"SMOTE": plain_smote}, as_imbalanced(size, n_features), n_draws, measures
        ).assign(minority=size, features=n_features)
        for size, n_features in product(sizes, dimensions)
    )
    columns = ["seed", "minority", "features", *measures]
    return runs.loc[runs["method"] == "SMOTE", columns].sort_values(
        "seed", kind="stable", ignore_index=True
    )


def _r(points: Points) -> float:
    """Pearson's r of a0 and a1."""
    return np.corrcoef(points[:, 0], points[:, 1])[0, 1]
