"""GICaPS oversampling."""

from numbers import Real
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np
import pandas as pd
from imblearn.over_sampling.base import BaseOverSampler
from sklearn.utils._param_validation import Interval, StrOptions

from gicaps_edu._intake.labels import Labels
from gicaps_edu._intake.limits import check_neighbours, check_result
from gicaps_edu._intake.table import Table, take_rows
from gicaps_edu._types import Floats, Fractions, Indices, Mask, Points, Seed, generator
from gicaps_edu.geometry._search.lands import find_classmates, find_lands
from gicaps_edu.geometry._search.neighbours import (
    distinct_rows,
    join_neighbours,
    row_distances,
)
from gicaps_edu.geometry.placement import (
    free_fraction,
    segment_weights,
    skip_land,
    spread_evenly,
)
from gicaps_edu.geometry.projection import add_margin
from gicaps_edu.sampling.base import COUNT_OR_NONE, TableSampler, shared_constraints


class Segments(NamedTuple):
    """The columns of `segments_`, after `label`."""

    a: Indices
    b: Indices
    length: Floats
    land_start: Fractions
    land_end: Fractions
    n_new: Indices


class GICaPS(TableSampler, BaseOverSampler):
    """Invent rows between neighbours of a class, but not where another class lies.

    Use it wherever imbalanced-learn's `SMOTE` goes. The real rows come back first and
    unchanged, and every column keeps its dtype.

    Parameters
    ----------
    sampling_strategy : str, float, dict or callable
        Which classes grow, and to what size, as in imbalanced-learn.
    k_neighbors : int or None
        How many nearest distinct rows of its class each row is joined to. `None`
        joins all pairs.
    m_neighbors : int or None
        If given, only rows among either end's m nearest can intrude on a segment.
    land : "projection" or "crossing"
        Whether a land is made by intruders' feet, or by lines between close rows.
    margin : float in [0, 1)
        The fraction of each free piece of a segment that is added to its land.
    length_cap : float or None
        No segment counts as longer than this many median segments of its class.
    jitter : float
        The size of added noise, in standard deviations of a feature within the class.
    standardize : bool
        Do the geometry on standardised features. Rows come back in your units.
    random_state : int, RandomState, Generator or None
        An int gives the same rows each time.

    Attributes
    ----------
    segments_ : DataFrame
        A row for each segment: `label`, the row positions `a` and `b`, `length`,
        `land_start` and `land_end` (fractions from a to b, or NaN), and `n_new`.
    provenance_ : DataFrame
        A row for each new row, in output order: `a`, `b`, and `position` between them.
    sampling_strategy_ : dict
        The number of new rows for each class.
    """

    _parameter_constraints: ClassVar[dict[str, list[Any]]] = {
        **shared_constraints("minority"),
        "k_neighbors": COUNT_OR_NONE,
        "m_neighbors": COUNT_OR_NONE,
        "land": [StrOptions({"projection", "crossing"})],
        "margin": [Interval(Real, 0, 1, closed="left")],
        "length_cap": [Interval(Real, 0, None, closed="neither"), None],
        "jitter": [Interval(Real, 0, None, closed="left")],
    }

    def __init__(
        self,
        *,
        sampling_strategy: Any = "auto",
        k_neighbors: int | None = 10,
        m_neighbors: int | None = None,
        land: Literal["projection", "crossing"] = "projection",
        margin: float = 0.1,
        length_cap: float | None = 3.0,
        jitter: float = 0.0,
        standardize: bool = False,
        random_state: Seed = None,
    ) -> None:
        self.sampling_strategy = sampling_strategy
        self.k_neighbors = k_neighbors
        self.m_neighbors = m_neighbors
        self.land = land
        self.margin = margin
        self.length_cap = length_cap
        self.jitter = jitter
        self.standardize = standardize
        self.random_state = random_state

    def _fit_resample(
        self, table: Table, labels: Labels, targets: dict[int, int]
    ) -> tuple[Any, Any]:
        check_result(table.n_rows + sum(targets.values()), table.n_columns)
        points, codes = table.points(self.standardize), labels.codes
        ends = {c: self._ends(points, labels, c) for c, n in targets.items() if n}
        mates = find_classmates(points, codes) if self.land == "crossing" else None
        rng = generator(self.random_state)
        grown = [
            self._grow(points, rows, codes != code, mates, targets[code], rng)
            for code, rows in ends.items()
        ]
        segments, position = _stacked(grown)
        a, b = (np.repeat(end, segments.n_new) for end in (segments.a, segments.b))
        label = pd.Index(labels.names).take(codes[segments.a])
        self.segments_ = pd.DataFrame(
            {"label": label, **segments._asdict()}, copy=False
        )
        self.provenance_ = pd.DataFrame(dict(a=a, b=b, position=position), copy=False)
        noise = self._noise(table.numbers, codes, a, rng) if self.jitter else None
        return (
            table.with_new_rows(a, b, position, noise),
            take_rows(labels.given, np.append(np.arange(table.n_rows), a), True),
        )

    def _grow(
        self,
        points: Points,
        rows: Indices,
        is_other: Mask,
        classmates: Indices | None,
        n: int,
        rng: np.random.Generator,
    ) -> tuple[Segments, Fractions]:
        """The whole method for one class: its segments, and n positions on them."""
        a, b = (rows[end] for end in join_neighbours(points[rows], self.k_neighbors))
        u_min, u_max = find_lands(points, is_other, a, b, self.m_neighbors, classmates)
        start, end = add_margin(u_min, u_max, self.margin)
        length = row_distances(points, a, b)
        weights = segment_weights(length, free_fraction(start, end), self.length_cap)
        segment, through = spread_evenly(weights, n, rng)
        position = skip_land(through, start[segment], end[segment])
        n_new = np.bincount(segment, minlength=len(a))
        return Segments(a, b, length, start, end, n_new), position

    def _ends(self, points: Points, labels: Labels, code: int) -> Indices:
        """The distinct rows of a class, if there are enough and not too many."""
        members = np.flatnonzero(labels.codes == code)
        rows = members[distinct_rows(points[members])[0]]
        if len(rows) < 2:
            raise ValueError(
                f"Class {labels.names[code]!r} has only 1 distinct row (of "
                f"{len(members):,}) in its numeric columns, and a segment needs 2. Add "
                "rows, leave the class out of sampling_strategy, or copy it with "
                "imbalanced-learn's RandomOverSampler."
            )
        check_neighbours(len(rows), len(points), self.k_neighbors, self.m_neighbors)
        return rows

    def _noise(
        self, numbers: Floats, codes: Indices, a: Indices, rng: np.random.Generator
    ) -> Floats:
        spreads = pd.DataFrame(numbers).groupby(codes).std(ddof=0).to_numpy()
        return rng.normal(scale=self.jitter * spreads[codes[a]])


def _stacked(grown: list[tuple[Segments, Fractions]]) -> tuple[Segments, Fractions]:
    """All classes' segments and positions; empty if no class grew."""
    rows, floats = np.empty(0, dtype=np.intp), np.empty(0)
    nothing = Segments(rows, rows, floats, floats, floats, rows), floats
    segments, positions = zip(nothing, *grown, strict=True)
    columns = map(np.concatenate, zip(*segments, strict=True))
    return Segments(*columns), np.concatenate(positions)
