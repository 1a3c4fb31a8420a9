"""Choose test rows that share no group, and no equal row, with the training rows."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from gicaps_edu._intake.labels import Labels, codes_of
from gicaps_edu._intake.origins import identical_rows
from gicaps_edu._intake.wording import listing, quote
from gicaps_edu._types import Indices, Mask, Seed, generator
from gicaps_edu.tables.order import time_ranks

FEW_DISTINCT = 10  # with fewer, training would lack a whole answer to a question
SHUFFLES = 30  # large groups seldom add up to the right share at once


class Split(NamedTuple):
    """The test rows, the rows that can be on neither side, and a sentence on how."""

    test: Mask
    unused: Mask
    how: str


def choose_test_rows(
    X: pd.DataFrame,
    y: pd.Series,
    groups: pd.Series | None,
    order: pd.Series | None,
    share: float,
    random_state: Seed,
    equal_together: bool,
) -> Split:
    """About `share` of each class or, with an order, the latest `share` of the rows."""
    if not 0 < share < 1:
        raise ValueError(f"test_size must lie between 0 and 1, not {share!r}.")
    labels, rng, n = Labels(y, len(X)), generator(random_state), len(X)
    group = np.arange(n) if groups is None else codes_of(groups, "groups", n)[0]
    for together, how in _attempts(X, group, groups is not None, equal_together):
        if order is None:
            test, unused = (
                _at_random(together, labels.codes, share, rng),
                np.zeros(n, bool),
            )
        else:
            later = _latest(order, share)
            unused = later & np.isin(together, together[~later])
            test, how = later & ~unused, f"They are the latest. {how}"
        sides = [_sizes(labels.codes, rows) for rows in (test, ~test & ~unused)]
        lacking = np.flatnonzero(np.min(sides, axis=0) == 0)
        fair = share / 2 <= test.mean() <= (1 + share) / 2
        if not len(lacking) and (fair or together is group):
            return Split(test, unused, how)
    raise ValueError(
        f"No split puts rows of {listing(quote(labels.names[c]) for c in lacking)} on "
        "both sides"
        + ("" if groups is None else " and keeps each group whole")
        + ("" if order is None else " with the latest rows to test on")
        + ". Try another test_size, or look again at tidy's groups=, order= and merge=."
    )


def _attempts(
    X: pd.DataFrame, group: Indices, grouped: bool, equal_together: bool
) -> Iterator[tuple[Indices, str]]:
    """Which rows to keep on one side, the strictest way first, and a sentence on it."""
    how, equal = "No group is on both sides. " if grouped else "", identical_rows(X)
    distinct = equal.max() + 1
    if equal_together and distinct >= min(FEW_DISTINCT, len(X)):
        doubt = (
            f" But only {distinct:,} rows differ, so a model is tested on kinds of row "
            "that it never saw. If equal rows are separate cases, pass "
            "equal_together=False."
        )
        doubt = doubt if distinct < len(X) / 2 else ""
        yield _joined(group, equal), f"{how}No equal row is on both sides.{doubt}"
    why = ", since too few rows differ" if equal_together else ""
    yield group, f"{how}Equal rows count as separate cases{why}."


def _joined(group: Indices, equal: Indices) -> Indices:
    """Rows that are linked by a group or by being equal, directly or through others."""
    n = len(group)
    links = coo_array((np.ones(n), (group, n + equal)), shape=(2 * n, 2 * n))
    return pd.factorize(connected_components(links, directed=False)[1][group])[0]


def _at_random(
    group: Indices, classes: Indices, share: float, rng: np.random.Generator
) -> Mask:
    """Of a few shuffles, the one that is nearest to `share` of every class."""
    sizes = np.bincount(classes)
    best, least = np.zeros(len(group), dtype=bool), np.inf
    for _ in range(SHUFFLES):
        test = _deal(group, classes, share * sizes, rng)
        held = _sizes(classes, test)
        miss = np.maximum(np.abs(held - share * sizes) - 1, 0) / sizes
        error = miss.max() + np.sum((held == 0) | (held == sizes))
        if error < least:
            best, least = test, error
        if least < 0.01:
            break
    return best


def _deal(
    group: Indices, classes: Indices, wanted: Any, rng: np.random.Generator
) -> Mask:
    """Take shuffled groups until a class has its rows. The rarest class goes first."""
    taken, settled = np.zeros((2, group.max() + 1), dtype=bool)
    for code in np.argsort(wanted, kind="stable"):
        rows = np.bincount(group[classes == code], minlength=len(taken))
        free = rng.permutation(np.flatnonzero((rows > 0) & ~settled))
        totals = rows[taken].sum() + np.append(0, np.cumsum(rows[free]))
        n = np.where(totals > 0, np.abs(totals - wanted[code]), np.inf).argmin()
        taken[free[:n]], settled[free] = True, True
    return taken[group]


def _latest(order: pd.Series, share: float) -> Mask:
    """About `share` of the rows. Equal times stay on one side."""
    time = time_ranks(order, len(order))
    later = 1 - np.cumsum(np.bincount(time)) / len(time)
    return time > np.abs(later[:-1] - share).argmin() if time.any() else time > 0


def _sizes(classes: Indices, rows: Mask) -> Indices:
    return np.bincount(classes[rows], minlength=classes.max() + 1)
