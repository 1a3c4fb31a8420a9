"""GICaPS undersampling."""

from typing import Any, ClassVar

import numpy as np
from imblearn.under_sampling.base import BaseUnderSampler
from sklearn.cluster import KMeans

from gicaps_edu._intake.frames import take_rows
from gicaps_edu._intake.labels import Labels
from gicaps_edu._types import Indices, Points, Seed, generator
from gicaps_edu.geometry.angles import angular_spread, pick_by_angle, quotas
from gicaps_edu.geometry.neighbours import distinct_rows
from gicaps_edu.sampling.base import COUNT_OR_NONE, TableSampler, shared_constraints
from gicaps_edu.sampling.table import Table

KEPT_PER_CLUSTER = 3
MAX_DEFAULT_CLUSTERS = 500
NUDGE = 1e-7
KMEANS_ROUNDS = 30  # the clusters only share out the rows, so need not be the best


class GICaPSUnderSampler(TableSampler, BaseUnderSampler):
    """Keep real rows that cover a class: cluster it, and choose by angle in each.

    The kept rows come back unchanged, in their first order and with their index.

    Parameters
    ----------
    sampling_strategy : str, float, dict or callable
        Which classes shrink, and to what size, as in imbalanced-learn.
    n_clusters : int or None
        The number of k-means clusters in a class; never more than the rows to keep.
        `None` takes one for every three rows to keep, and at most 500.
    standardize : bool
        Measure distances and angles on standardised features, so that no feature
        decides by its unit alone. `False` measures in X's units.
    random_state : int, RandomState, Generator or None
        An int gives the same rows each time.

    Attributes
    ----------
    sample_indices_ : array
        The positions of the kept rows in the input.
    sampling_strategy_ : dict
        The number of rows to keep of each class that shrinks.
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        **shared_constraints("majority"),
        "n_clusters": COUNT_OR_NONE,
    }

    def __init__(
        self,
        *,
        sampling_strategy: Any = "auto",
        n_clusters: int | None = None,
        standardize: bool = True,
        random_state: Seed = None,
    ) -> None:
        self.sampling_strategy = sampling_strategy
        self.n_clusters = n_clusters
        self.standardize = standardize
        self.random_state = random_state

    def _fit_resample(
        self, table: Table, labels: Labels, targets: dict[int, int]
    ) -> tuple[Any, Any]:
        points = table.points(self.standardize)
        rng = generator(self.random_state)
        keep = ~np.isin(labels.codes, list(targets))
        for code, n in targets.items():
            rows = np.flatnonzero(labels.codes == code)
            keep[rows[self._shrink(points[rows], n, rng)]] = True
        self.sample_indices_ = kept = np.flatnonzero(keep)
        return take_rows(table.given, kept), take_rows(labels.given, kept)

    def _shrink(self, points: Points, n: int, rng: np.random.Generator) -> Indices:
        """n rows of one class. A repeat is kept only when every distinct row is."""
        first, _ = distinct_rows(points)
        if n >= len(first):
            repeats = np.setdiff1d(np.arange(len(points)), first)
            return np.append(first, rng.choice(repeats, n - len(first), replace=False))
        if n == 0:
            return first[:0]
        clusters = find_clusters(points[first], n, self.n_clusters, rng)
        return first[keep_by_angle(points[first], clusters, n)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.sampler_tags.sample_indices = True
        return tags


def find_clusters(
    points: Points, n: int, n_clusters: int | None, rng: np.random.Generator
) -> list[Indices]:
    """The rows of each k-means cluster, for a class of which n rows will be kept."""
    suited = min(-(-n // KEPT_PER_CLUSTER), MAX_DEFAULT_CLUSTERS)
    k_means = KMeans(
        min(n_clusters or suited, n),
        max_iter=KMEANS_ROUNDS,
        random_state=int(rng.integers(2**32)),
    )
    # Whole numbers are full of ties. A nudge lets the seed break them, where rounding
    # would break them differently on each machine.
    nudged = rng.normal(points - points[0], NUDGE * np.median(points.std(axis=0)))
    cluster = k_means.fit_predict(nudged)
    order = np.argsort(cluster, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(cluster[order])) + 1)


def keep_by_angle(points: Points, clusters: list[Indices], n: int) -> Indices:
    """Give each cluster a quota by its angular spread, and fill the quota by angle."""
    mean = points.mean(axis=0)
    spreads = np.array([angular_spread(points[rows], mean) for rows in clusters])
    sizes = np.array([len(rows) for rows in clusters])
    shares = zip(clusters, quotas(spreads, sizes, n), strict=True)
    return np.hstack(
        [rows[pick_by_angle(points[rows], quota)] for rows, quota in shares]
    )
