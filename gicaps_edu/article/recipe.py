"""The article's GICaPS as published, kept to re-run its figures.

It keeps the article's symbols, and its weaknesses, which lesson 6 measures.
"""

import warnings

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import check_X_y

from gicaps_edu._types import Floats, Indices, Mask, Points, Seed, generator
from gicaps_edu.geometry.projection import foot, point_at, squared_distance

MAX_MINORITY, MAX_VALUES = 1_000, 100_000_000


def space_v(X: Points, y: NDArray, a: int, k: int = 5) -> Indices:
    """V: the rows of another class among the k rows nearest to row a."""
    by_distance = np.argsort(squared_distance(X[a], X), kind="stable")
    nearest = by_distance[by_distance != a][:k]
    return nearest[y[nearest] != y[a]]


def counts_for_land(a: Points, b: Points, t: Points) -> Mask:
    """The article's test: t is ahead of a, and nearer to a than b is."""
    ahead = np.vecdot(t - a, b - a) > 0  # the angle at a is under 90°
    return ahead & (squared_distance(a, t) < squared_distance(a, b))


def land_ends(a: Points, b: Points, V: Points) -> Floats:
    """For each b, u of the nearest and the farthest intruder; NaN unless it has two."""
    ends = np.full((len(b), 2), np.nan)
    counts = counts_for_land(a, b[:, None], V)
    enough = counts.sum(axis=1) >= 2
    if enough.any():
        distance = np.where(counts[enough], squared_distance(a, V), np.nan)
        t = V[[np.nanargmin(distance, axis=1), np.nanargmax(distance, axis=1)]]
        ends[enough] = np.sort(foot(a, b[enough], t).T)
    return ends


def recipe_table(
    X: ArrayLike, y: ArrayLike, H: int = 300, p: float = 1, k: int = 5
) -> pd.DataFrame:
    """Steps 1 to 5: a row for each ordered pair (a, b) of the smallest class."""
    X, y, minority = _checked(X, y, H, p, k)
    V = {a: X[space_v(X, y, a, k)] for a in minority}
    ends = [land_ends(X[a], X[minority[minority != a]], V[a]) for a in minority]
    start, end = np.vstack(ends).T
    a, b = minority[np.argwhere(minority[:, None] != minority).T]  # all ordered pairs
    length = np.linalg.norm(X[b] - X[a], axis=1)
    l = np.nan_to_num(end - start) * length  # noqa: E741
    S = p * (length - l)
    Nv = H * S / S.sum()  # the same as Nm · S / (a's sum of S)
    Nm = np.bincount(a, weights=Nv)[a]
    steps = dict(length=length, land_start=start, land_end=end, l=l, S=S, Nm=Nm, Nv=Nv)
    return pd.DataFrame({"a": a, "b": b, **steps})


def lay_points(a: Points, b: Points, Nv: float) -> Points:
    """Step 6 without its noise: round(Nv) points, equal steps apart, from a onward."""
    return point_at(a, b, np.arange(round(Nv)) / Nv)


def oversample(
    X: ArrayLike,
    y: ArrayLike,
    H: int = 300,
    random_state: Seed = 0,
    *,
    p: float = 1,
    k: int = 5,
) -> Points:
    """About H synthetic samples for the smallest class. k=0 ignores the majority."""
    table, X = recipe_table(X, y, H, p, k), np.asarray(X, dtype=float)
    used = table[table["Nv"].round() > 0]
    segments = zip(X[used["a"]], X[used["b"]], used["Nv"], strict=True)
    new = np.vstack([X[:0], *(lay_points(a, b, Nv) for a, b, Nv in segments)])
    if len(new) < H / 2:
        warnings.warn(
            f"The article's GICaPS generated {len(new):,} of {H:,} samples: each of "
            f"its {len(table):,} segments rounds its own share, and most round to 0. "
            "The sampler GICaPS has an exact total.",
            stacklevel=2,
        )
    return new + generator(random_state).random(new.shape)


def _checked(
    X: ArrayLike, y: ArrayLike, H: int, p: float, k: int
) -> tuple[Points, NDArray, Indices]:
    """X and y as arrays, and the rows of the smallest class."""
    points, labels = check_X_y(X, y, dtype=float)
    most = MAX_VALUES // points.shape[1]
    if not (0 <= H <= most and p > 0 and k >= 0):
        raise ValueError(f"Need 0 ≤ H ≤ {most:,}, p > 0, k ≥ 0: H={H}, p={p}, k={k}.")
    classes, sizes = np.unique(labels, return_counts=True)
    minority = np.flatnonzero(labels == classes[sizes.argmin()])
    if len(classes) < 2 or len(np.unique(points[minority], axis=0)) < 2:
        raise ValueError(
            "The article's GICaPS needs two classes, and two distinct minority rows."
        )
    if len(minority) > MAX_MINORITY:
        raise ValueError(
            f"The article's GICaPS joins all pairs, so it takes up to {MAX_MINORITY:,} "
            f"minority rows, not {len(minority):,}. Use the sampler GICaPS."
        )
    return points, labels, minority
