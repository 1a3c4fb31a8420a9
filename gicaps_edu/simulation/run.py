"""One method on one simulated data set, and what can be measured there."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from gicaps_edu import measures
from gicaps_edu._types import Indices, Points
from gicaps_edu.article import MINORITY, in_overlap
from gicaps_edu.article.scenario import MINORITY_HIGH, MINORITY_LOW, Scenario

CENTRE_FEATURES = 3  # with more, even real samples are seldom near the centre
LEAST_OVERLAP = 0.01  # of the true minority


@dataclass(frozen=True, eq=False)
class Run:
    """What a measure is given: the real classes, and the method's `new` samples."""

    scenario: Scenario
    seed: int
    real: Points
    majority: Points
    new: Points

    @property
    def both(self) -> Points:
        """The minority after resampling: its real and its new samples."""
        return np.vstack([self.real, self.new])

    @property
    def test_set(self) -> tuple[Points, Indices]:
        """1,000 samples of each class that no method has seen, as X and y."""
        return _test_set(self.scenario, self.seed)


Measure: TypeAlias = Callable[[Run], float]
Measures: TypeAlias = Mapping[str, Measure] | Iterable[str | Measure]


class NoMeaning(Exception):
    """A measure says nothing about this scenario."""


def centre_share(run: Run) -> float:
    """The share of the new samples near the centre of the real ones."""
    if run.scenario.n_features > CENTRE_FEATURES:
        raise NoMeaning(f"above {CENTRE_FEATURES} features, a centre is all but empty")
    return measures.centre_share(run.real, run.new)


def drift(run: Run) -> float:
    """How far the new samples move the minority's correlations."""
    if run.scenario.n_features < 2:
        raise NoMeaning("a correlation needs two features")
    return measures.correlation_drift(run.real, run.new)


def variance_ratio(run: Run) -> float:
    """The new samples' variance over the real samples'."""
    return measures.variance_ratio(run.real, run.new)


def overlap(run: Run) -> float:
    """The share of the new samples in the square that both classes can reach."""
    scenario = run.scenario
    if scenario.shape != "uniform":
        raise NoMeaning("Gaussian classes have no edges, so they share no square")
    side = (scenario.majority_high - MINORITY_LOW) / (MINORITY_HIGH - MINORITY_LOW)
    if np.clip(side, 0, 1) ** scenario.n_features < LEAST_OVERLAP:
        raise NoMeaning(f"under {LEAST_OVERLAP:.0%} of the minority's space is shared")
    return float(in_overlap(run.new, scenario.majority_high).mean())


def intrusion(run: Run) -> float:
    """The share of the new samples whose nearest real sample is of the majority."""
    return measures.intrusion(run.real, run.new, run.majority)


def gap_to_truth(run: Run) -> float:
    """The mean distance from an unseen minority sample to the nearest that we have."""
    X, y = run.test_set
    return float(measures.distance_to_nearest(X[y == MINORITY], run.both).mean())


MEASURES: dict[str, Measure] = {
    measure.__name__: measure
    for measure in (
        centre_share,
        drift,
        variance_ratio,
        overlap,
        intrusion,
        gap_to_truth,
    )
}


def by_name(wanted: Measures | None) -> dict[str, Measure]:
    """Measures by their columns' names, from a mapping or from names and functions."""
    if isinstance(wanted, Mapping):
        return dict(wanted)
    if isinstance(wanted, str) or callable(wanted):
        raise TypeError('Give the measures as a list, such as ["drift"].')
    found = {}
    for measure in MEASURES if wanted is None else wanted:
        if callable(measure):
            name, function = measure.__name__, measure
        elif measure in MEASURES:
            name, function = measure, MEASURES[measure]
        else:
            raise ValueError(f"{measure!r} is not among {', '.join(MEASURES)}.")
        if name in found:
            raise ValueError(f"Two measures are named {name!r}. Name them in a dict.")
        found[name] = function
    return found


def take(
    chosen: Mapping[str, Measure], run: Run, meaningless: dict[str, str]
) -> dict[str, float]:
    """Each measure's value, or NaN. `meaningless` collects the reasons for a NaN."""
    values = dict.fromkeys(chosen, np.nan)
    for name, measure in chosen.items() if len(run.new) else ():
        try:
            values[name] = measure(run)
        except NoMeaning as reason:
            meaningless[name] = str(reason)
    return values


@lru_cache(maxsize=1)  # every method of a run asks for the same one
def _test_set(scenario: Scenario, seed: int) -> tuple[Points, Indices]:
    X, y = scenario.test_set(seed)
    X.flags.writeable = y.flags.writeable = False
    return X, y
