"""Time and peak memory of GICaPS beside SMOTE and its peers.

uv run python benchmarks/speed.py [main] [more] [shipped] [lesson] [under]

With no argument it runs all but `under`.
"""

import argparse
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from timeit import default_timer, timeit
from typing import Any

import nbformat
import numpy as np
from imblearn.over_sampling import ADASYN, SMOTE, BorderlineSMOTE
from imblearn.under_sampling import ClusterCentroids, RandomUnderSampler
from nbclient import NotebookClient
from scipy.stats import gmean
from sklearn.datasets import make_classification

from gicaps_edu import GICaPS, GICaPSUnderSampler, article, load_dataset
from gicaps_edu.datasets import DATASETS
from gicaps_edu.experiments.undersampling import coverage_ratios

Case = tuple[str, Any, Any]
OVERSAMPLERS = {
    "SMOTE": SMOTE(random_state=0),
    "BorderlineSMOTE": BorderlineSMOTE(random_state=0),
    "ADASYN": ADASYN(random_state=0),
    "GICaPS": GICaPS(random_state=0),
    "GICaPS by row": GICaPS(shares="row", random_state=0),
}
FIRST_LESSON = Path(__file__).parents[1] / "notebooks" / "00_start_here.ipynb"


def synthetic(n_rows: int, n_features: int, minority: float = 0.02) -> Case:
    """make_classification's defaults, as far as the number of features allows."""
    X, y = make_classification(
        n_rows,
        n_features,
        n_redundant=min(2, n_features - 2),
        weights=[1 - minority],
        random_state=0,
    )
    return f"{n_rows:,} × {n_features}, {minority:.0%}", X, y


def main_cases() -> Iterator[Case]:
    for n_rows, n_features in [(10**5, 2), (10**5, 10), (10**5, 30), (10**6, 4)]:
        yield synthetic(n_rows, n_features)


def more_cases() -> Iterator[Case]:
    yield "the article's 310 points", *article.draw(0)
    yield synthetic(10**5, 10, minority=0.2)
    name, X, y = synthetic(10**5, 2)
    X[np.argmax(y == 1)] = 1e6
    yield f"{name}, a far outlier", X, y
    X, y = np.random.default_rng(0).normal(size=(10**5, 30)), np.arange(10**5) < 2000
    X[~y] *= 0.05  # our worst case: nearly every majority row is in every lens
    yield "100,000 × 30, 2%, a tight majority", X, y
    yield synthetic(10**6, 10)


def shipped_cases() -> Iterator[Case]:
    return ((name, *load_dataset(name)) for name in DATASETS)


def seconds(runs: list[Callable[[], Any]]) -> list[float]:
    """Each run's median time over up to 21 rounds, or as many as start in 12 seconds.

    The runs take turns, so that a slow spell of the machine falls on all alike.
    """
    rounds: list[list[float]] = []
    while np.sum(rounds) < 12 and len(rounds) < 21:
        rounds.append([timeit(run, number=1) for run in runs])
    return np.median(rounds, axis=0).tolist()


def works(run: Callable[[], Any]) -> bool:
    """imbalanced-learn's samplers refuse tiny classes."""
    try:
        run()
    except (ValueError, RuntimeError):
        return False
    return True


def megabytes(run: Callable[[], Any]) -> float:
    """The most that Python and NumPy hold at once, result included."""
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def oversampling(cases: Iterator[Case]) -> list[float]:
    """Print a Markdown table, in which a sampler that refuses a case has "fails"."""
    columns = [f"{name}, s" for name in OVERSAMPLERS]
    row("Case", *columns, "GICaPS ÷ faster peer", "MB: ADASYN, GICaPS")
    row(*["---"] * (len(columns) + 3))
    ratios = []
    for case, X, y in cases:
        runs = {name: partial(s.fit_resample, X, y) for name, s in OVERSAMPLERS.items()}
        runs = {name: run for name, run in runs.items() if len(X) > 10**4 or works(run)}
        memory = [
            f"{megabytes(runs[name]):.0f}" if name in runs else "–"
            for name in ("ADASYN", "GICaPS")
        ]
        times = dict(zip(runs, seconds(list(runs.values())), strict=True))
        peers = [times[peer] for peer in ("ADASYN", "BorderlineSMOTE") if peer in times]
        ratios += [times["GICaPS"] / min(peers)] if peers else []
        cells = [f"{times[s]:.3g}" if s in times else "fails" for s in OVERSAMPLERS]
        row(case, *cells, f"{ratios[-1]:.2f}" if peers else "–", ", ".join(memory))
    print()
    return ratios


def main_table() -> None:
    ratios = oversampling(main_cases())
    print(f"Geometric mean against the faster peer: {gmean(ratios):.2f}\n")


def seconds_to_a_figure(lesson: Path) -> float:
    """From a new kernel's start until a cell has sent a picture."""
    notebook = nbformat.read(lesson, as_version=4)
    client, start = NotebookClient(notebook), default_timer()
    with client.setup_kernel():
        for number, cell in enumerate(notebook.cells):
            if "image/png" in str(client.execute_cell(cell, number).get("outputs")):
                return default_timer() - start
    raise ValueError(f"{lesson.name} has no figure.")


def first_figure() -> None:
    times = [seconds_to_a_figure(FIRST_LESSON) for _ in range(3)]
    listed = ", ".join(f"{time:.1f}" for time in times)
    print(f"Lesson 0, from the kernel's start to its figure: {listed} s\n")


def undersampling() -> None:
    """Time on a majority of 100,000 rows, then coverage on the shipped sets."""
    samplers = [RandomUnderSampler, ClusterCentroids, GICaPSUnderSampler]
    _, X, y = synthetic(103_000, 10)
    rows = np.append(np.flatnonzero(y == 0)[:100_000], np.flatnonzero(y == 1))
    row("Rows to keep", *(f"{s.__name__}, s" for s in samplers), "Ours, MB")
    row(*["---"] * 5)
    for n in (20, 200, 2000):
        made = [s(sampling_strategy={0: n}, random_state=0) for s in samplers]
        runs = [partial(sampler.fit_resample, X[rows], y[rows]) for sampler in made]
        times = [f"{time:.3g}" for time in seconds(runs)]
        row(f"{n:,}", *times, f"{megabytes(runs[-1]):.0f}")
    ratios = coverage_ratios(n_draws=20)
    print(f"\nDistance to the nearest kept row, over random undersampling's:\n{ratios}")
    print(f"Geometric means, without zeros:\n{ratios[ratios['mean'] > 0].agg(gmean)}")


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


PARTS: dict[str, Callable[[], object]] = {
    "main": main_table,
    "more": lambda: oversampling(more_cases()),
    "shipped": lambda: oversampling(shipped_cases()),
    "lesson": first_figure,
    "under": undersampling,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*")
    parts = parser.parse_args().parts or list(PARTS)[:-1]
    if unknown := set(parts) - set(PARTS):
        parser.error(f"unknown: {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
    for part in parts:
        PARTS[part]()
