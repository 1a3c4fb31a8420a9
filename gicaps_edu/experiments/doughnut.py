"""Why SMOTE leaves a hole: its neighbour graph, and how full the middle is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd

from gicaps_edu._types import Indices, Points
from gicaps_edu.article.scenario import MINORITY, N_MAJORITY, N_MINORITY, Scenario
from gicaps_edu.measures import centre_share, correlation_drift, fill_hull
from gicaps_edu.sampling import smote, smote_neighbours
from gicaps_edu.simulation import plain_smote, simulate

__all__ = ["doughnut_draws", "smote_trial", "try_smote"]

NEW_PER_REAL = (N_MAJORITY - N_MINORITY) // N_MINORITY  # the article's 290 for 10


@dataclass(frozen=True, eq=False)
class Trial:
    """SMOTE on one minority. It knows its graph and its measures."""

    real: Points
    new: Points
    k: int

    @cached_property
    def pairs(self) -> Indices:
        """The neighbour graph: a row (a, b) for each segment that SMOTE may use."""
        joined = np.zeros((len(self.real), len(self.real)), dtype=bool)
        np.put_along_axis(joined, smote_neighbours(self.real, self.k), True, axis=1)
        return np.argwhere(np.triu(joined | joined.T))

    @property
    def n_all_pairs(self) -> int:
        """How many segments there would be if every pair were joined."""
        return len(self.real) * (len(self.real) - 1) // 2

    @property
    def centre_share(self) -> float:
        """The centre share, in a0 and a1."""
        return centre_share(self.real[:, :2], self.new[:, :2])

    @property
    def drift(self) -> float:
        """The correlation drift of a0 and a1, the pair that the article follows."""
        return correlation_drift(self.real[:, :2], self.new[:, :2])

    @property
    def r(self) -> tuple[float, float]:
        """The correlation of a0 and a1 in the real samples, and after SMOTE."""
        both = np.vstack([self.real[:, :2], self.new[:, :2]])
        before, after = (np.corrcoef(p[:, 0], p[:, 1]) for p in (self.real, both))
        return before[0, 1], after[0, 1]


def try_smote(real: Points, k: int = 5, seed: int = 0) -> Trial:
    """Let SMOTE generate 29 samples for each real one, as in the article."""
    real = np.asarray(real, dtype=float)
    if real.ndim != 2 or real.shape[1] < 2:
        raise ValueError(f"Need rows of two or more features, not shape {real.shape}.")
    new = smote(real, NEW_PER_REAL * len(real), k, seed % 2**32).points
    return Trial(real, new, k)


def smote_trial(
    seed: int, k: int = 5, n_minority: int = N_MINORITY, n_features: int = 2
) -> Trial:
    """`try_smote` on a simulated minority like the article's, of any size."""
    X, y = as_imbalanced(n_minority, n_features).draw(seed)
    return try_smote(X[y == MINORITY], k, int(seed))


def as_imbalanced(n_minority: int, n_features: int) -> Scenario:
    """The article's scenario in another size, still with 30 to 1."""
    return Scenario(n_minority, (NEW_PER_REAL + 1) * n_minority, n_features)


def _even_fill(real: Points, majority: Points, n_new: int, seed: int) -> Points:
    return fill_hull(real, 2000)


def doughnut_draws(
    n_draws: int = 1000, ks: Sequence[int] = (1, 3, 5, 9)
) -> pd.DataFrame:
    """For each data set and k: the centre share of SMOTE, and of an even fill."""
    samplers = {f"k = {k}": partial(plain_smote, k=k) for k in ks}
    runs = simulate(
        samplers | {"even": _even_fill}, Scenario(), n_draws, ["centre_share"]
    )
    shares = runs.pivot(index="seed", columns="method", values="centre_share")
    by_k = [pd.DataFrame({"k": k, "smote": shares[f"k = {k}"]}) for k in ks]
    table = pd.concat(by_k).join(shares["even"]).sort_index(kind="stable").reset_index()
    return table.assign(difference=table["smote"] - table["even"])
