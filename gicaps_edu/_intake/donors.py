"""Which real row each resampled row is, or is most like."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.neighbors import NearestNeighbors

from gicaps_edu._intake.origins import NEW, find_origins, identical_rows
from gicaps_edu._types import Indices, Points


def trace(
    fitted: Any, seen: pd.DataFrame, y: pd.Series, made: pd.DataFrame, made_y: pd.Series
) -> tuple[Indices, Indices]:
    """Each row's origin, and its donor: itself, a parent or the nearest row."""
    origins = find_origins(seen, y, made, made_y)
    picked = getattr(fitted, "sample_indices_", [])
    if len(picked) == len(made) and np.array_equal(y.take(picked), made_y):
        # Rows with equal numbers may differ in their text, so believe the sampler.
        same = (seen.take(picked).to_numpy() == made.to_numpy()).all(axis=1)
        if same[origins != NEW].all():
            is_real = same & ~pd.Series(picked).duplicated().to_numpy()
            return np.where(is_real, picked, NEW), np.asarray(picked)
    new, donors = np.flatnonzero(origins == NEW), origins.copy()
    parents = getattr(fitted, "provenance_", None)
    if parents is not None and len(parents) == len(new):
        donors[new] = np.where(parents["position"] <= 0.5, parents["a"], parents["b"])
        return origins, donors
    numbers = [dtype.kind == "f" for dtype in seen.dtypes]
    for label in made_y[new].unique():
        own, rows = np.flatnonzero(y == label), new[made_y[new] == label]
        real, invented = seen.iloc[own, numbers], made.iloc[rows, numbers]
        donors[rows] = own[_nearest(real.to_numpy(), invented.to_numpy(dtype=float))]
    return origins, donors


def _nearest(real: Points, new: Points) -> Indices:
    """The nearest real row to each new one. Equal real rows take turns."""
    group = identical_rows(real)
    members, sizes = np.argsort(group, kind="stable"), np.bincount(group)
    starts = np.cumsum(sizes) - sizes
    nearest = np.zeros(len(new), dtype=np.intp)
    if len(sizes) > 1:
        search = NearestNeighbors(n_neighbors=1).fit(real[members[starts]])
        nearest = search.kneighbors(new, return_distance=False)[:, 0]
    turn = pd.Series(nearest).groupby(nearest).cumcount().to_numpy()
    return members[starts[nearest] + turn % sizes[nearest]]
