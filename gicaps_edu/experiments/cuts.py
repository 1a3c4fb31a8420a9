"""Where a model with ample data puts its threshold in lesson 9, and what that costs.

Both readings shift alike, so their mean tells all that they tell together. It is normal
in each class, and so every cost here is exact.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from gicaps_edu._types import Floats
from gicaps_edu.evaluation.goals import Goal
from gicaps_edu.experiments.screening import SHIFT

__all__ = ["Cuts"]

SPREAD = np.sqrt(1 / 2)  # of the mean of two readings


@dataclass(frozen=True)
class Cuts:
    """Two thresholds on a person's mean reading, above which they are flagged."""

    prevalence: float
    miss: float

    def __post_init__(self) -> None:
        Goal(miss_cost=self.miss)  # refuses a cost that is no number above 0
        if not 0 < self.prevalence < 1:
            raise ValueError(f"prevalence must lie between 0 and 1: {self.prevalence}.")

    @property
    def by_cost(self) -> float:
        """Where the true probability is 1 / (1 + miss)."""
        return _cut(self.prevalence, 1 / (1 + self.miss))

    @property
    def balanced(self) -> float:
        """Where the probability is 0.5, for a model that learnt that half are ill."""
        return _cut(0.5, 0.5)

    def cost_per_100(self, cut: ArrayLike) -> Floats:
        """The cost of flagging everyone above `cut`."""
        cut = np.asarray(cut)
        false_negatives = self.prevalence * ndtr((cut - SHIFT) / SPREAD)
        false_positives = (1 - self.prevalence) * ndtr(-cut / SPREAD)
        return 100 * (self.miss * false_negatives + false_positives)


def _cut(share_ill: float, risk: float) -> float:
    """The mean reading at which Bayes' rule gives this probability."""
    odds_needed = risk / (1 - risk) * (1 - share_ill) / share_ill
    return float(SHIFT / 2 + SPREAD**2 / SHIFT * np.log(odds_needed))
