"""How long each lesson takes to run, and the CPU time of each figure with sliders.

uv run python -m benchmarks.lessons
"""

from functools import partial
from itertools import cycle, islice
from statistics import median
from time import process_time
from timeit import timeit
from typing import Any

from gicaps_edu.widgets.cuts import live_cuts
from gicaps_edu.widgets.overlap import live_overlap
from gicaps_edu.widgets.playground import live_playground
from gicaps_edu.widgets.screening import live_screening
from gicaps_edu.widgets.sliders import LiveFigure
from gicaps_edu.widgets.smote import live_smote
from tools.store_lessons import NOTEBOOKS, run

N_UPDATES = 40


def control_changes(figure: LiveFigure) -> list[tuple[Any, str, Any]]:
    """Every control to its far end, and then every one back."""
    there = [
        (one, "index", len(one.options) - 1)
        if hasattr(one, "options")
        else (one, "value", one.max)
        for one in figure.children[0].children
    ]
    return there + [(one, name, getattr(one, name)) for one, name, _ in there]


def time_figure(name: str, figure: LiveFigure) -> None:
    """Time updates, which end when the picture is sent, and then the frames ahead."""
    times = [
        timeit(partial(setattr, *change), number=1, timer=process_time)
        for change in islice(cycle(control_changes(figure)), N_UPDATES)
    ]
    start, size = process_time(), len(figure.html())
    print(
        f"| `{name}` | {median(times):.3f} | {max(times):.3f} "
        f"| {process_time() - start:.0f} | {size / 1e6:.1f} |",
        flush=True,
    )


def main() -> None:
    print("| Live figure | Median, s | Slowest, s | All frames, s | All frames, MB |")
    print("|---|---|---|---|---|")
    for live in (live_screening, live_smote, live_overlap, live_cuts, live_playground):
        time_figure(live.__name__, live())

    print("\n| Lesson | Seconds, with the kernel's start |\n|---|---|")
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        print(
            f"| {path.stem} | {timeit(partial(run, path), number=1):.0f} |", flush=True
        )


if __name__ == "__main__":
    main()
