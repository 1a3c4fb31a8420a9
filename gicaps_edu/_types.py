"""Names for the arrays and seeds that the package passes around."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = NDArray[np.float64]  # features along the last axis
Floats: TypeAlias = NDArray[np.float64]
Fractions: TypeAlias = NDArray[np.float64]  # along a segment: 0 at a, 1 at b
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Seed: TypeAlias = int | np.random.RandomState | np.random.Generator | None


def generator(seed: Seed) -> np.random.Generator:
    """`default_rng` for any seed. Before NumPy 2.2 it refuses a `RandomState`."""
    if isinstance(seed, np.random.RandomState):
        return np.random.Generator(seed._bit_generator)  # as newer versions do
    return np.random.default_rng(seed)
