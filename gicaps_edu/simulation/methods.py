"""The methods of a simulation. Each is a function (real, majority, n_new, seed)."""

import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from sklearn.base import clone

from gicaps_edu._types import Indices, Points
from gicaps_edu.article import MAJORITY, MINORITY, oversample
from gicaps_edu.article.scenario import Scenario
from gicaps_edu.sampling import smote

Method: TypeAlias = Callable[[Points, Points, int, int], Points]
COPIES, REAL_SAMPLES = "Copies", "Real samples"


def copies(real: Points, majority: Points, n_new: int, seed: int) -> Points:
    """Real samples again, chosen at random. They add no information."""
    return np.random.default_rng(seed).choice(real, n_new)


def plain_smote(
    real: Points, majority: Points, n_new: int, seed: int, k: int = 5
) -> Points:
    """SMOTE, without the library's checks of its input, which take most of its time."""
    return smote(real, n_new, k, seed).points


def articles_gicaps(
    real: Points, majority: Points, n_new: int, seed: int, k: int = 5
) -> Points:
    """The article's GICaPS. As in the article, H is the size of the majority."""
    return oversample(*as_table(real, majority), len(majority), seed, k=k)


def as_table(minority: Points, majority: Points) -> tuple[Points, Indices]:
    """X and y, in the article's order."""
    y = np.repeat([MAJORITY, MINORITY], [len(majority), len(minority)])
    return np.vstack([majority, minority]), y


def between_controls(
    samplers: Mapping[str, Any], scenario: Scenario
) -> dict[str, Method]:
    """Copies, then each sampler as a function, then fresh real samples."""
    if not isinstance(samplers, Mapping):
        raise TypeError('Give each sampler a name, as in {"SMOTE": SMOTE()}.')

    def real_samples(real: Points, majority: Points, n_new: int, seed: int) -> Points:
        return scenario.more_minority(seed, n_new)

    methods = {name: _as_method(name, sampler) for name, sampler in samplers.items()}
    return {COPIES: copies, **methods, REAL_SAMPLES: real_samples}


def attempt(
    method: Method, real: Points, majority: Points, seed: int
) -> tuple[Points, str]:
    """A method's new samples, and what went wrong, if anything did."""
    n_new = len(majority) - len(real)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        try:
            new = _checked(method(real.copy(), majority.copy(), n_new, seed), real)
        except Exception as error:  # one bad data set must not end a thousand runs
            return real[:0], f"failed: {type(error).__name__}: {error}"
    if not len(new):
        return new, "added nothing"
    return new, f"warned: {caught[0].message}" if caught else ""


def _as_method(name: str, sampler: Any) -> Method:
    if name in (COPIES, REAL_SAMPLES):
        raise ValueError(f"{name!r} is always a method. Give yours another name.")
    if isinstance(sampler, type):
        raise TypeError(f"{name!r} is a class. Give {sampler.__name__}() instead.")
    if hasattr(sampler, "fit_resample"):
        return partial(_added_by, sampler)
    if not callable(sampler):
        raise TypeError(
            f"{name!r} must be an oversampler, or a function (real, majority, n_new, "
            "seed) that returns the synthetic samples."
        )
    return sampler


def _added_by(
    sampler: Any, real: Points, majority: Points, n_new: int, seed: int
) -> Points:
    """The minority rows that a fresh, seeded copy of an oversampler adds."""
    sampler = clone(sampler, safe=False)
    if hasattr(sampler, "get_params"):
        seeds = [name for name in sampler.get_params() if name.endswith("random_state")]
        sampler.set_params(**dict.fromkeys(seeds, seed))
    X, y = as_table(real, majority)
    X_more, y_more = map(np.asarray, sampler.fit_resample(X.copy(), y))
    if not np.array_equal(X_more[: len(X)], X):
        raise ValueError("An oversampler must return the real rows first, unchanged.")
    return X_more[len(X) :][y_more[len(X) :] == MINORITY]


def _checked(returned: Any, real: Points) -> Points:
    if returned is None:
        raise ValueError("It returned None. End the function with `return`.")
    new = np.asarray(returned, dtype=float)
    if not new.size:
        return real[:0]
    if new.shape[1:] != real.shape[1:]:
        raise ValueError(
            f"It returned the shape {new.shape}, and not rows of {real.shape[1]} "
            "features."
        )
    if not np.isfinite(new).all():
        raise ValueError("It returned a missing or infinite value.")
    return new
