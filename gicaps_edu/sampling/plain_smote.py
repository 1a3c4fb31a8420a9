"""SMOTE, short enough to read. For work, use imbalanced-learn's."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from gicaps_edu._types import Fractions, Indices, Points
from gicaps_edu.geometry import point_at

MAX_ROWS = 10_000  # the table of distances then takes 800 MB


class Synthetic(NamedTuple):
    """New points, the rows a and b that parent each, and its fraction from a to b."""

    points: Points
    a: Indices
    b: Indices
    position: Fractions


def smote_neighbours(real: Points, k: int = 5) -> Indices:
    """For each row, its k nearest other rows, the nearest first."""
    if not 0 < k < len(real) <= MAX_ROWS:
        raise ValueError(f"Need 0 < k < rows ≤ {MAX_ROWS}: k={k}, {len(real)} rows.")
    distances = cdist(real, real)
    np.fill_diagonal(distances, np.inf)  # a row is not its own neighbour
    return np.argsort(distances, axis=1, kind="stable")[:, :k]


def smote(real: Points, n_new: int, k: int = 5, seed: int | None = None) -> Synthetic:
    """Generate points, each between a real row and one of its nearest neighbours."""
    real = np.asarray(real, dtype=float)
    rng = np.random.RandomState(seed)  # imbalanced-learn's kind, so the points agree
    neighbours = smote_neighbours(real, k)
    a, rank = np.divmod(rng.randint(neighbours.size, size=n_new), k)
    b = neighbours[a, rank]
    position = rng.uniform(size=n_new)
    return Synthetic(point_at(real[a], real[b], position), a, b, position)
