"""What SMOTE does to the minority's correlations and variance, by dimension."""

import numpy as np
import pandas as pd

from gicaps_edu.article import Scene

__all__ = ["correlation_table"]

REAL, AFTER = "real", "after SMOTE"


def correlation_table(scene: Scene) -> pd.DataFrame:
    """The minority's correlation matrix, above the same with SMOTE's points added."""
    features = [f"a{j}" for j in range(scene.X.shape[1])]
    rows = {REAL: scene.real, AFTER: np.vstack([scene.real, scene.smote_points])}
    matrices = {
        when: pd.DataFrame(points, columns=features).corr()
        for when, points in rows.items()
    }
    return pd.concat(matrices, names=["minority", "feature"])
