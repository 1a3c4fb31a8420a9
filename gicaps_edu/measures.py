"""How synthetic samples compare with real ones, for lessons, `audit` and benchmarks.

In every function `real` holds the real samples of one class, and `new` its synthetic
samples. A measure that has no value, such as a correlation of one feature, is NaN.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import Delaunay, KDTree
from sklearn.neighbors import NearestNeighbors

from gicaps_edu._types import Floats, Points
from gicaps_edu.geometry._search.nearest import TREE_FEATURES

__all__ = [
    "centre_share",
    "correlation_change",
    "correlation_drift",
    "distance_to_nearest",
    "fill_hull",
    "intrusion",
    "mean_gap",
    "novelty",
    "variance_ratio",
]


def intrusion(real: ArrayLike, new: ArrayLike, others: ArrayLike) -> float:
    """The share of synthetic samples whose nearest real sample is among `others`."""
    to_own_class = distance_to_nearest(new, real)
    to_others = distance_to_nearest(new, others)
    return float(np.mean(to_others < to_own_class))  # a tie is no intrusion


def novelty(real: ArrayLike, new: ArrayLike) -> float:
    """The mean distance to a real sample, over the real spacing: 0 for copies."""
    real = np.unique(np.asarray(real, dtype=float), axis=0)  # repeats count once
    if len(real) == 1:
        return np.nan  # one row has no spacing
    to_real = distance_to_nearest(new, real)
    spacing = distance_to_nearest(real, real, rank=2)  # rank 1 is the row itself
    return float(to_real.mean() / spacing.mean())


def correlation_change(real: ArrayLike, new: ArrayLike) -> Floats:
    """For each pair of features, r after resampling minus r in the real samples."""
    return _correlations(np.vstack([real, new])) - _correlations(real)


def correlation_drift(real: ArrayLike, new: ArrayLike) -> float:
    """The size of the change in Pearson's r, averaged over pairs of features."""
    change = correlation_change(real, new)
    pairs = np.triu(np.isfinite(change), k=1)
    return float(np.abs(change[pairs]).mean()) if pairs.any() else np.nan


def variance_ratio(real: ArrayLike, new: ArrayLike) -> float:
    """Synthetic variance over real variance, averaged over the features that vary."""
    real, new = _points(real), _points(new)
    varies = np.ptp(real, axis=0) > 0
    ratios = new.var(axis=0)[varies] / real.var(axis=0)[varies]
    return float(ratios.mean()) if varies.any() else np.nan


def mean_gap(real: ArrayLike, new: ArrayLike) -> float:
    """The mean distance from a place in the real hull to a synthetic sample."""
    return float(distance_to_nearest(fill_hull(real, 2000), new).mean())


def centre_share(real: ArrayLike, new: ArrayLike) -> float:
    """The share of `new` within half the real samples' median radius of their mean."""
    real, new = _points(real), _points(new)
    centre = real.mean(axis=0)
    radius = np.median(np.linalg.norm(real - centre, axis=1))
    return float(np.mean(np.linalg.norm(new - centre, axis=1) <= radius / 2))


def distance_to_nearest(points: ArrayLike, rows: ArrayLike, rank: int = 1) -> Floats:
    """The distance from each point to its nearest row (rank 2: its second nearest)."""
    points, rows = _points(points), _points(rows)
    if rows.shape[1] <= TREE_FEATURES:
        return KDTree(rows).query(points, k=[rank])[0][:, 0]
    # Matrix products find the row quickly but blur its distance, so measure it again.
    centre = np.median(rows, axis=0)
    search = NearestNeighbors(n_neighbors=rank, algorithm="brute").fit(rows - centre)
    nearest = search.kneighbors(points - centre, return_distance=False)[:, -1]
    return np.linalg.norm(points - rows[nearest], axis=1)


def fill_hull(real: ArrayLike, n: int) -> Points:
    """n uniform points in the rows' convex hull (two features), the same each time."""
    real = _points(real)
    if real.shape[1] != 2 or np.linalg.matrix_rank(real - real[0]) < 2:
        raise ValueError("A hull needs two features, and rows that are not in line.")
    triangles = real[Delaunay(real).simplices]
    areas = np.abs(np.linalg.det(triangles[:, 1:] - triangles[:, :1]))
    rng = np.random.default_rng(0)
    chosen = rng.choice(triangles, size=n, p=areas / areas.sum())
    return np.einsum("pc,pcf->pf", rng.dirichlet([1, 1, 1], size=n), chosen)


def _correlations(rows: ArrayLike) -> Floats:
    """Pearson's r for each pair of features; NaN where a feature is constant."""
    rows = _points(rows)
    varies = np.ptp(rows, axis=0) > 0
    r = np.full((len(varies), len(varies)), np.nan)
    if varies.any():
        r[np.ix_(varies, varies)] = np.corrcoef(rows[:, varies], rowvar=False)
    return r


def _points(rows: ArrayLike) -> Points:
    points = np.asarray(rows, dtype=float)
    if points.ndim != 2 or points.size == 0:
        raise ValueError(f"Expected rows × features, got the shape {points.shape}.")
    return points
