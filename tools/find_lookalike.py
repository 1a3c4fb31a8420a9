"""Search for draws that resemble the article's, and store them in the package.

uv run python tools/find_lookalike.py

One seed that meets all four printed correlations is too rare, so each step keeps the
columns found so far and tries seeds for the next. It takes about a minute.
"""

import json
from collections.abc import Callable
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

from gicaps_edu._types import Points
from gicaps_edu.article import draw, in_overlap, printed_correlations
from gicaps_edu.article.printed import OVERLAP_AFTER, OVERLAP_BEFORE
from gicaps_edu.article.scenario import (
    MINORITY_HIGH,
    N_MAJORITY,
    N_MINORITY,
    NARROW_HIGH,
)
from gicaps_edu.measures import centre_share
from gicaps_edu.sampling import smote

FOLDER = Path(__file__).parents[1] / "gicaps_edu" / "article"
NOTE = "Picked to resemble the article's draws by tools/find_lookalike.py."
PRINTED = (
    printed_correlations()
    .query("first == 'a0' and second == 'a1'")
    .set_index("features")
)
R_TOLERANCE, COUNT_TOLERANCE = 0.02, 2
EMPTY_MIDDLE = 0.08  # the largest centre share that still looks like a doughnut
RING_RADIUS = 95  # no real point is nearer to the middle in the first two draws
SMOTE_SEEDS = range(100)

Goal = Callable[[Points, Points], bool]


def columns(seeds: list[int], majority_high: int = MINORITY_HIGH) -> Points:
    """A draw whose column j comes from seeds[j]."""
    found = [draw(seed, j + 1, majority_high)[0][:, j] for j, seed in enumerate(seeds)]
    return np.column_stack(found)


def r_is_near(points: Points, printed: float) -> bool:
    return abs(np.corrcoef(points[:, 0], points[:, 1])[0, 1] - printed) < R_TOLERANCE


def is_ring(real: Points) -> bool:
    radii = np.linalg.norm(real - real.mean(axis=0), axis=1)
    return radii.min() >= RING_RADIUS


def is_doughnut(real: Points, new: Points) -> bool:
    return centre_share(real, new) <= EMPTY_MIDDLE


def drifts_as_printed(real: Points, new: Points) -> bool:
    return r_is_near(np.vstack([real, new]), PRINTED.after_smote[real.shape[1]])


def is_drifting_doughnut(real: Points, new: Points) -> bool:
    return drifts_as_printed(real, new) and is_doughnut(real, new)


def overlaps_as_printed(real: Points, new: Points) -> bool:
    after = in_overlap(np.vstack([real, new])).sum()
    return abs(after - OVERLAP_AFTER) <= COUNT_TOLERANCE


def starts_as_printed(real: Points) -> bool:
    return in_overlap(real).sum() == OVERLAP_BEFORE and r_is_near(real, PRINTED.real[2])


def smote_seed(real: Points, goal: Goal) -> int | None:
    """The first seed with which SMOTE meets the goal, if there is one."""
    n_new = N_MAJORITY - N_MINORITY
    meets = (s for s in SMOTE_SEEDS if goal(real, smote(real, n_new, seed=s).points))
    return next(meets, None)


def extend(
    seeds: list[int],
    n_features: int,
    goals: dict[str, Goal],
    suits: Callable[[Points], bool] = lambda real: True,
) -> tuple[list[int], dict[str, int | None]]:
    """Add columns that let SMOTE meet each scene's goal; give SMOTE's seeds too."""
    for seed in count():
        tried = seeds + [seed] * (n_features - len(seeds))
        real = columns(tried)[N_MAJORITY:]
        if suits(real):
            found = {scene: smote_seed(real, goal) for scene, goal in goals.items()}
            if None not in found.values():
                return tried, found
    raise AssertionError("count() never ends")


def search() -> tuple[dict[str, list[int]], dict[str, int | None]]:
    """The seeds of each draw's columns, and SMOTE's seed for each scene."""
    first, first_seed = extend([1], 2, {"first_draw": is_doughnut}, is_ring)
    second, second_seed = extend([2], 2, {"second_draw": is_doughnut}, is_ring)
    goals = {"two_features": is_drifting_doughnut, "overlap": overlaps_as_printed}
    two, two_seeds = extend([3], 2, goals, starts_as_printed)
    three, three_seed = extend(two, 3, {"three_features": drifts_as_printed})
    ten, ten_seed = extend(three, 10, {"ten_features": drifts_as_printed})
    column_seeds = {"first": first, "second": second, "third": ten, "overlap": two}
    return column_seeds, first_seed | second_seed | two_seeds | three_seed | ten_seed


def store(column_seeds: dict[str, list[int]], smote_seeds: dict) -> None:
    """Write the points themselves, since NumPy may change its random streams."""
    table = pd.DataFrame({"label": draw(0)[1]})
    for name, seeds in column_seeds.items():
        X = columns(seeds, NARROW_HIGH if name == "overlap" else MINORITY_HIGH)
        table[[f"{name}_a{j}" for j in range(len(seeds))]] = X.astype(int)
    found = {"note": NOTE, "column_seeds": column_seeds, "smote_seeds": smote_seeds}
    texts = {
        "lookalike.csv": f"# {NOTE}\n" + table.to_csv(index=False, lineterminator="\n"),
        "lookalike.json": json.dumps(found, indent=2) + "\n",
    }
    for name, text in texts.items():
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    store(*search())
