"""Which rows must stay together, and the splits that keep them so."""

import heapq
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from gicaps_edu._intake.origins import identical_rows
from gicaps_edu._intake.wording import listing, quote
from gicaps_edu._types import Indices, Mask

Split: TypeAlias = tuple[Indices, Indices]  # the training rows, and the test rows
FEW = 10  # with fewer units, a class is hard to spread over folds
SHUFFLES = 30  # large groups seldom add up to the right share at once


@dataclass(frozen=True)
class SplitRule:
    """No group and no equal row is on both sides, and test rows are the later ones.

    Each array has a number for each row. Rows with the same number belong together.
    """

    groups: Indices | None  # by IDs, if there are any
    copies: Indices  # by being equal
    units: Indices  # by either: these are what is shuffled
    times: Indices | None = None  # ranks
    equal_together: bool = True

    @property
    def grouped(self) -> bool:
        """Do IDs put the rows in groups?"""
        return self.groups is not None

    @property
    def binds(self) -> bool:
        """Would a plain shuffle break this rule?"""
        return self.times is not None or _count(self.units) < len(self.units)

    def take(self, rows: Indices | Mask) -> Self:
        """The same rule for some of the rows."""
        arrays = {k: v for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        taken: dict[str, Any] = {name: one[rows] for name, one in arrays.items()}
        return replace(self, **taken)

    def folds(self, y: np.ndarray, n_splits: int, seed: int) -> list[Split]:
        """Stratified folds or, with times, folds that run forward."""
        if self.times is not None:
            return [self.apart(*s) for s in forward_splits(self.times, n_splits)]
        classes, rng = pd.factorize(y)[0], np.random.default_rng(seed)
        fold = _stratify(classes, self.units, [1] * n_splits, rng)
        if not all(_sizes(classes, fold == f).all() for f in range(n_splits)):
            raise ValueError(
                f"These groups do not give each of {n_splits} folds a row of every "
                "class. Lower n_splits, or use smaller groups."
            )
        sides = (_sides(fold == f) for f in range(n_splits))
        return [self.apart(train, test) for train, test in sides]

    def hold_out(self, y: Any, share: float, rng: np.random.Generator) -> Split:
        """Test on about `share` of each class or, with times, on the latest rows.

        A row that is linked to a training row cannot be tested, and is in neither.
        """
        if not 0 < share < 1:
            raise ValueError(f"test_size must lie between 0 and 1, not {share!r}.")
        classes, names = pd.factorize(np.asarray(y))
        if self.times is None:
            train, test = _sides(_stratified_share(classes, self.units, share, rng))
        else:
            train, test = _sides(_latest(self.times, share))
        test = test[~self._linked(test, train)]
        lacking = np.minimum(_sizes(classes, train), _sizes(classes, test)) == 0
        if lacking.any():
            raise ValueError(
                f"No split puts rows of {listing(map(quote, names[lacking]))} on both "
                "sides"
                + (" and keeps each group whole" if self.grouped else "")
                + ("" if self.times is None else " with the latest rows to test on")
                + ". Try another test_size, or look again at tidy's groups=, order= "
                "and merge=."
            )
        return train, test

    def apart(self, train: Indices, test: Indices) -> Split:
        """A split without the training rows that would give a test row away."""
        if self.times is not None:
            train = train[self.times[train] < self.times[test].min()]
        return train[~self._linked(train, test)], test

    def describe(self) -> str:
        """What a split by this rule ensures, in sentences."""
        sentences, n, distinct = [], len(self.copies), _count(self.copies)
        if self.times is not None:
            sentences.append("Test rows are later than all their training rows.")
        if self.groups is not None:
            groups = _count(self.groups)
            sentences.append(f"None of the {groups:,} groups is on both sides.")
        if not self.equal_together:
            sentences.append("Equal rows count as separate cases.")
        elif distinct < n:
            sentences.append("No equal row is on both sides.")
        if distinct < n / 2:
            sentences.append(
                f"Only {distinct:,} rows differ, so a model is tested on combinations "
                "of values that it never saw."
            )
        return " ".join(sentences)

    def _linked(self, rows: Indices, others: Indices) -> Mask:
        """Which of `rows` share a group with one of `others`, or are equal to one?"""
        links = [one for one in (self.groups, self.copies) if one is not None]
        return np.any([np.isin(one[rows], one[others]) for one in links], axis=0)


def split_rule(
    X: pd.DataFrame,
    y: Any,
    groups: Iterable[Any] = (),
    times: Indices | None = None,
    equal_together: bool = True,
) -> SplitRule:
    """The rule for a table. Each of `groups` is a column of IDs, and all are joined."""
    classes, copies = pd.factorize(np.asarray(y))[0], identical_rows(X)
    if not equal_together or _equal_by_chance(X, classes, copies):
        copies, equal_together = np.arange(len(X)), False
    ids = [group_numbers(one) for one in groups]
    if not ids:
        return SplitRule(None, copies, copies, times, equal_together)
    by_id = joined(ids)
    units = joined([by_id, copies])
    # Equal rows may chain a few large groups into one. Then `apart` removes them.
    if _count(units) < FEW or _crowded(classes, by_id, units).any():
        units = by_id
    return SplitRule(by_id, copies, units, times, equal_together)


def group_numbers(ids: Any) -> Indices:
    """A number for each ID. A row without one is a group of its own."""
    codes = pd.factorize(pd.Series(ids))[0]
    return pd.factorize(np.where(codes < 0, -1 - np.arange(len(ids)), codes))[0]


def forward_splits(times: Indices, n_splits: int) -> list[Split]:
    """Cut time into n_splits + 1 periods, and test on each from all earlier ones.

    The cuts are TimeSeriesSplit's, moved so that equal times stay on one side.
    """
    _, moment, counts = np.unique(times, return_inverse=True, return_counts=True)
    if len(counts) <= n_splits:
        raise ValueError(
            f"{n_splits} forward folds need {n_splits + 1} different times, and order "
            f"has {len(counts)}. Lower n_splits, or give finer times."
        )
    size, cuts = len(times) // (n_splits + 1), [0]
    for left in range(n_splits, 0, -1):
        cut = np.searchsorted(np.cumsum(counts), len(times) - left * size, side="right")
        cuts.append(int(np.clip(cut, cuts[-1] + 1, len(counts) - left)))
    period = np.searchsorted(cuts, moment, side="right") - 1
    return [
        (np.flatnonzero(period < p), np.flatnonzero(period == p))
        for p in range(1, n_splits + 1)
    ]


def _stratify(
    classes: Indices, units: Indices, shares: Sequence[float], rng: np.random.Generator
) -> Indices:
    """Each row's part. Shuffled units go, one by one, to the part that lags most.

    scikit-learn's StratifiedGroupKFold balances all classes at once, and can leave a
    fold without a rare one. Here the rarest class goes first.
    """
    units = pd.factorize(units)[0]
    content = np.zeros((units.max() + 1, classes.max() + 1), dtype=np.int32)
    np.add.at(content, (units, classes), 1)
    part_of, size = np.full(len(content), -1), content.sum(axis=1)
    for c in np.argsort(np.count_nonzero(content, axis=0), kind="stable"):
        waiting = rng.permutation(np.flatnonzero((content[:, c] > 0) & (part_of < 0)))
        weights = np.column_stack([content[:, c], size])  # of this class, and of all
        queue = sorted(
            (*(weights[part_of == part].sum(axis=0) / share).tolist(), part)
            for part, share in enumerate(shares)
        )
        parts = []
        # Two long lists are quicker to make than a short one for each unit.
        for own, total in zip(*weights[waiting].T.tolist(), strict=True):
            of_class, of_all, part = queue[0]
            fuller = of_class + own / shares[part], of_all + total / shares[part], part
            heapq.heapreplace(queue, fuller)
            parts.append(part)
        part_of[waiting] = parts
    return part_of[units]


def _stratified_share(
    classes: Indices, units: Indices, share: float, rng: np.random.Generator
) -> Mask:
    """Of a few shuffles, the one that is nearest to `share` of every class."""
    sizes, tried = np.bincount(classes), []
    for _ in range(SHUFFLES):
        test = _stratify(classes, units, [1 - share, share], rng) == 1
        held = _sizes(classes, test)
        off = np.maximum(np.abs(held - share * sizes) - 1, 0) / sizes
        tried.append((off.max() + np.sum((held == 0) | (held == sizes)), test))
        if tried[-1][0] < 0.01:
            break
    return min(tried, key=lambda attempt: attempt[0])[1]


def _latest(times: Indices, share: float) -> Mask:
    """About `share` of the rows. Equal times stay on one side."""
    later = 1 - np.cumsum(np.bincount(times)) / len(times)
    return times > (np.abs(later[:-1] - share).argmin() if times.any() else 0)


def _equal_by_chance(X: pd.DataFrame, classes: Indices, copies: Indices) -> bool:
    """Is the table so coarse, as a few yes-or-no answers are, that rows must coincide?

    Then equal rows are separate cases, and a class could not be split otherwise.
    """
    if _count(copies) == len(X):
        return False
    # Copies of one case would have one label.
    disagree = pd.Series(classes).groupby(copies).transform("nunique") > 1
    crowded = _crowded(classes, np.arange(len(X)), copies)
    if crowded[classes[disagree]].any():
        return True
    if not crowded.any() and disagree.mean() < 0.5:
        return False
    possible = np.log([_count(identical_rows(one)) for _, one in X.items()]).sum()
    return bool(possible < np.log(len(X)))


def _crowded(classes: Indices, before: Indices, after: Indices) -> Mask:
    """By class: has joining left it a handful of units, or half of it in one?"""
    if _count(before) == _count(after):
        return np.zeros(classes.max() + 1, dtype=bool)
    crowded = []
    for c in range(classes.max() + 1):
        old, new = (np.bincount(units[classes == c]) for units in (before, after))
        handful = np.count_nonzero(new) <= min(FEW - 1, np.count_nonzero(old) / 2)
        crowded.append(handful or new.max() > max(new.sum() / 2, 2 * old.max()))
    return np.array(crowded)


def joined(links: list[Indices]) -> Indices:
    """Rows that share a number in any of `links`, directly or through other rows."""
    n, k = len(links[0]), len(links)
    rows = np.tile(np.arange(n), k)
    numbers = np.concatenate([(j + 1) * n + one for j, one in enumerate(links)])
    graph = coo_array((np.ones(n * k), (rows, numbers)), shape=(n * (k + 1),) * 2)
    return pd.factorize(connected_components(graph, directed=False)[1][:n])[0]


def _sides(test: Mask) -> Split:
    return np.flatnonzero(~test), np.flatnonzero(test)


def _sizes(classes: Indices, rows: Indices | Mask) -> Indices:
    return np.bincount(classes[rows], minlength=classes.max() + 1)


def _count(numbers: Indices) -> int:
    return int(np.count_nonzero(np.bincount(numbers)))
