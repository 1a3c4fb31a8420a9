"""Two classes in a plane, drawn from bell curves, so the best boundary is known."""

from typing import NamedTuple

import numpy as np

from gicaps_edu._types import Floats, Indices, Points

__all__ = ["SHAPES", "draw_shape"]

LIMITS = (0.0, 500.0)  # of both features, as in the article
N_MAJORITY, N_MINORITY = 240, 12


class Blob(NamedTuple):
    """A round bell curve. A class is a list of them."""

    a0: float
    a1: float
    spread: float
    parts: int = 1  # its share of the class, beside the other blobs' parts


def _circle(radius: float, spread: float, n_blobs: int) -> list[Blob]:
    turns = radius * np.exp(2j * np.pi * np.arange(n_blobs) / n_blobs)
    return [Blob(250 + turn.real, 250 + turn.imag, spread) for turn in turns]


# The majority's blobs, and the minority's.
SHAPES = {
    "overlap": ([Blob(200, 200, 65)], [Blob(300, 300, 65)]),
    "clusters": (
        [Blob(170, 330, 55), Blob(250, 250, 55), Blob(330, 170, 55)],
        [Blob(120, 120, 30), Blob(380, 380, 30, parts=3)],
    ),
    "ring": ([Blob(250, 250, 60)], _circle(175, 33, n_blobs=24)),
    # One minority point in twelve is a majority point with the wrong label.
    "outlier": (
        [Blob(190, 190, 65)],
        [Blob(380, 380, 40, parts=11), Blob(190, 190, 65)],
    ),
}


def _blobs(shape: str) -> tuple[list[Blob], list[Blob]]:
    if shape not in SHAPES:
        raise ValueError(f"The shapes are {', '.join(SHAPES)}; not {shape!r}.")
    return SHAPES[shape]


def _draw_class(blobs: list[Blob], n: int, rng: np.random.Generator) -> Points:
    """Each blob gives its share of the points, as nearly as whole numbers allow."""
    table = np.array(blobs)
    deck = np.repeat(table, table[:, 3].astype(int), axis=0)
    dealt = deck[np.resize(rng.permutation(len(deck)), n)]
    return rng.normal(dealt[:, :2], dealt[:, 2:3])


def draw_shape(
    shape: str,
    seed: int = 0,
    n_majority: int = N_MAJORITY,
    n_minority: int = N_MINORITY,
) -> tuple[Points, Indices]:
    """Points X of one of SHAPES, and their classes y. The minority is class 1."""
    majority, minority = _blobs(shape)
    rng = np.random.default_rng(seed)
    X = [_draw_class(majority, n_majority, rng), _draw_class(minority, n_minority, rng)]
    return np.vstack(X), np.repeat([0, 1], [n_majority, n_minority])


def _density(blobs: list[Blob], points: Points) -> Floats:
    table = np.array(blobs)
    centres, variances, parts = table[:, :2], table[:, 2] ** 2, table[:, 3]
    squares = ((points[..., None, :] - centres) ** 2).sum(axis=-1)
    bells = np.exp(-squares / (2 * variances)) / (2 * np.pi * variances)
    return bells @ parts / parts.sum()


def density_ratio(shape: str, points: Points) -> Floats:
    """How many times as likely a minority point is to fall here as a majority point."""
    majority, minority = _blobs(shape)
    return _density(minority, points) / _density(majority, points)
