"""How long each lesson takes to run, and each live figure to answer.

uv run python -m benchmarks.lessons
"""

from functools import partial
from itertools import cycle, islice
from statistics import median
from timeit import timeit
from typing import Any

from gicaps_edu.widgets.overlap import live_overlap
from gicaps_edu.widgets.screening import live_screening
from gicaps_edu.widgets.segment import live_segment
from gicaps_edu.widgets.smote import live_smote
from tools.store_lessons import NOTEBOOKS, run

N_UPDATES = 40


def time_updates(name: str, changes: list[tuple[Any, str, Any]]) -> None:
    """Make the changes in turn. Each returns when the new picture has been sent."""
    times = [
        timeit(partial(setattr, *change), number=1)
        for change in islice(cycle(changes), N_UPDATES)
    ]
    print(f"| `{name}` | {median(times):.3f} | {max(times):.3f} |", flush=True)


def slider_changes(figure: Any) -> list[tuple[Any, str, Any]]:
    """Every slider to its far end, and then every one back."""
    sliders = [s for s in figure.children[0].children if hasattr(s, "max")]
    there = [(slider, "value", slider.max) for slider in sliders]
    return there + [(slider, "value", slider.value) for slider in sliders]


def main() -> None:
    print("| Live figure | Median, s | Slowest, s |\n|---|---|---|")
    for live in (live_screening, live_smote, live_overlap):
        time_updates(live.__name__, slider_changes(live()))
    others = [[210, 300], [270, 170], [300, 290]]
    segment = live_segment([100, 250], [400, 250], others)
    moves = [[[x, 250], [400, 250], *others] for x in (150, 100)]
    time_updates("live_segment", [(segment, "points", points) for points in moves])

    print("\n| Lesson | Seconds, with the kernel's start |\n|---|---|")
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        print(
            f"| {path.stem} | {timeit(partial(run, path), number=1):.0f} |", flush=True
        )


if __name__ == "__main__":
    main()
