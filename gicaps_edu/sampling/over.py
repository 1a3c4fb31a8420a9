"""GICaPS oversampling."""

from functools import partial
from numbers import Real
from typing import Any, ClassVar, Literal

import numpy as np
import pandas as pd
from imblearn.over_sampling.base import BaseOverSampler
from sklearn.utils._param_validation import Interval, StrOptions

from gicaps_edu._intake.frames import take_rows
from gicaps_edu._intake.labels import Labels
from gicaps_edu._intake.limits import check_neighbours, check_result
from gicaps_edu._types import Floats, Indices, Points, Seed, generator
from gicaps_edu.geometry.lands import find_classmates, find_lands, no_lands
from gicaps_edu.geometry.method import Growth, grow_class
from gicaps_edu.geometry.neighbours import SMALLEST, distinct_rows
from gicaps_edu.sampling.base import COUNT_OR_NONE, TableSampler, shared_constraints
from gicaps_edu.sampling.table import Table


class GICaPS(TableSampler, BaseOverSampler):
    """Generate rows between neighbours of a class, but not where another class lies.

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
    land : "projection", "crossing" or None
        What makes no man's land: intruders' projections, or lines between close rows.
        With `None` there is none, so that you can measure what it does.
    margin : float in [0, 1)
        The fraction of each free piece of a segment that is added to no man's land.
    length_cap : float or None
        No segment counts as longer than this many median segments of its class.
    jitter : float
        The size of added noise, in standard deviations of a feature within the class.
    standardize : bool
        Measure distances in standard deviations, so that no feature decides by its
        unit alone. `False` measures in X's units. Rows always come back in X's units.
    random_state : int, RandomState, Generator or None
        An int gives the same rows each time.
    shares : "length" or "row"
        Whether new rows are shared among segments by free length, which leaves the
        overlap, or equally among the distinct rows, which keeps the class's shape.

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
        "land": [StrOptions({"projection", "crossing"}), None],
        "margin": [Interval(Real, 0, 1, closed="left")],
        "length_cap": [Interval(Real, 0, None, closed="neither"), None],
        "jitter": [Interval(Real, 0, None, closed="left")],
        "shares": [StrOptions({"length", "row"})],
    }

    def __init__(
        self,
        *,
        sampling_strategy: Any = "auto",
        k_neighbors: int | None = 10,
        m_neighbors: int | None = None,
        land: Literal["projection", "crossing"] | None = "projection",
        margin: float = 0.1,
        length_cap: float | None = 3.0,
        jitter: float = 0.0,
        standardize: bool = True,
        random_state: Seed = None,
        shares: Literal["length", "row"] = "length",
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
        self.shares = shares

    def _fit_resample(
        self, table: Table, labels: Labels, targets: dict[int, int]
    ) -> tuple[Any, Any]:
        check_result(table.n_rows + sum(targets.values()), table.n_columns)
        points, codes = table.points(self.standardize), labels.codes
        growing = {code: n for code, n in targets.items() if n}
        for code in growing:
            self._check_class(table, points, labels, code)
        mates = find_classmates(points, codes) if self.land == "crossing" else None
        search = partial(find_lands, m=self.m_neighbors, classmates=mates)
        grow = partial(
            grow_class,
            k_neighbors=self.k_neighbors,
            margin=self.margin,
            length_cap=self.length_cap,
            shares=self.shares,
            find_lands=search if self.land else no_lands,
        )
        rng = generator(self.random_state)
        grown = _stacked([grow(points, codes == c, n, rng) for c, n in growing.items()])
        a, b, position = grown.a[grown.segment], grown.b[grown.segment], grown.position
        self.segments_ = _segments(grown, labels)
        self.provenance_ = pd.DataFrame(dict(a=a, b=b, position=position), copy=False)
        noise = self._noise(table.numbers, codes, a, rng) if self.jitter else None
        return (
            table.with_new_rows(a, b, position, noise),
            take_rows(labels.given, np.append(np.arange(table.n_rows), a), True),
        )

    def _check_class(
        self, table: Table, points: Points, labels: Labels, code: int
    ) -> None:
        """A class that grows needs enough distinct rows, and not too many."""
        members, name = np.flatnonzero(labels.codes == code), labels.names[code]
        n_distinct = len(distinct_rows(points[members])[0])
        if n_distinct < 2 and (width := np.ptp(table.numbers[members], axis=0).max()):
            raise ValueError(
                f"The rows of class {name!r} differ by at most {width:.0e}, which is "
                f"too little to measure: values below {SMALLEST} count as zero, and "
                "standardising keeps about 16 digits. Use a smaller unit, or take "
                "logarithms."
            )
        if n_distinct < 2:
            raise ValueError(
                f"Class {name!r} has only 1 distinct row (of {len(members):,}) in its "
                "numeric columns, and a segment needs 2. Add rows, leave the class out "
                "of sampling_strategy, or copy it with imbalanced-learn's "
                "RandomOverSampler."
            )
        check_neighbours(n_distinct, len(points), self.k_neighbors, self.m_neighbors)

    def _noise(
        self, numbers: Floats, codes: Indices, a: Indices, rng: np.random.Generator
    ) -> Floats:
        spreads = pd.DataFrame(numbers).groupby(codes).std(ddof=0).to_numpy()
        return rng.normal(scale=self.jitter * spreads[codes[a]])


def _stacked(grown: list[Growth]) -> Growth:
    """All classes as one, with their segments numbered on; empty if no class grew."""
    if len(grown) == 1:
        return grown[0]
    rows, floats = np.empty(0, dtype=np.intp), np.empty(0)
    parts = [Growth(rows, rows, floats, floats, floats, rows, floats)]
    n_segments = 0
    for growth in grown:
        parts.append(growth._replace(segment=growth.segment + n_segments))
        n_segments += len(growth.a)
    return Growth(*map(np.concatenate, zip(*parts, strict=True)))


def _segments(grown: Growth, labels: Labels) -> pd.DataFrame:
    columns = grown._asdict()
    del columns["segment"], columns["position"]
    label = pd.Index(labels.names).take(labels.codes[grown.a])
    n_new = np.bincount(grown.segment, minlength=len(grown.a))
    return pd.DataFrame({"label": label, **columns, "n_new": n_new}, copy=False)
