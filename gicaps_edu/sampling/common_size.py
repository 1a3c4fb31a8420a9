"""A sampling strategy with which the two samplers meet at one class size."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from statistics import median
from typing import Any


def shrink_to(size: int | None = None) -> Callable[[Iterable[Any]], dict[Any, int]]:
    """An undersampler's strategy: cut larger classes to `size`, or to the median size.

    An oversampler after it then fills the smaller classes to the same size. Unlike a
    dict of counts, it suits every fold of a cross-validation.
    """
    return partial(_at_most, size)  # a partial can be pickled; an inner function cannot


def _at_most(size: int | None, y: Iterable[Any]) -> dict[Any, int]:
    counts = Counter(y)
    limit = int(median(counts.values())) if size is None else size
    return {label: min(count, limit) for label, count in counts.items()}
