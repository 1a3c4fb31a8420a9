"""Cut large jobs into blocks that fit in the cache, and run them in threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from itertools import chain, islice
from typing import TypeVar

from threadpoolctl import ThreadpoolController

from gicaps_edu._types import Indices

Pairs = tuple[Indices, Indices]  # a segment, and a row to try on it
Job = TypeVar("Job")
Result = TypeVar("Result")

BLOCK = 2**18  # values in one working array: 2 MB
MAX_THREADS = 8  # more would only queue for Python's lock


def blocks(n_items: int, values_each: int = 1, size: int = BLOCK) -> Iterator[slice]:
    """Slices that cover n_items, each with about `size` values."""
    step = max(1, size // max(1, values_each))
    return (slice(start, start + step) for start in range(0, n_items, step))


def in_threads(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Like `map`, with as many threads as NumPy's matrix products are allowed.

    So the limits that joblib and OMP_NUM_THREADS set apply here too.
    """
    jobs = iter(jobs)
    first = list(islice(jobs, 2))
    n_threads = 1 if len(first) < 2 else _allowed_threads()
    if n_threads == 1:
        yield from map(work, chain(first, jobs))
        return
    with _matrix_libraries().limit(limits=1), ThreadPoolExecutor(n_threads) as pool:
        running: deque[Future[Result]] = deque()
        for job in chain(first, jobs):
            running.append(pool.submit(work, job))
            if len(running) > 2 * n_threads:  # waiting jobs hold memory
                yield running.popleft().result()
        yield from (future.result() for future in running)


def _allowed_threads() -> int:
    allowed = (library["num_threads"] for library in _matrix_libraries().info())
    return min(min(allowed, default=1), MAX_THREADS)


@cache
def _matrix_libraries() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
