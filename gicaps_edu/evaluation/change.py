"""Run a sampler once: which rows are real, dropped or new, and where they lie."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.base import clone
from sklearn.decomposition import PCA

from gicaps_edu._intake.columns import (
    Kind,
    as_floats,
    fill,
    kind_of,
    learn_fills,
    number_columns,
)
from gicaps_edu._intake.frames import as_table
from gicaps_edu._intake.labels import Labels
from gicaps_edu._intake.limits import MAX_CLASSES
from gicaps_edu._intake.origins import NEW, find_origins
from gicaps_edu._intake.source import source_lines
from gicaps_edu._intake.wording import listing, quote
from gicaps_edu._types import Indices, Mask, Points
from gicaps_edu.sampling.on_table import OnTable
from gicaps_edu.sampling.resampling import dummies, steps_of
from gicaps_edu.sampling.table import Table

MANY_CLASSES, MAX_ROWS_OF_MANY = 100, 250_000  # each class is a search of its own
DRAWN_ROWS = 1_500  # of each kind
DRAWN_FEATURES = 10


@dataclass(frozen=True)
class Change:
    """The real rows and then the new ones, as numbers."""

    features: list[Any]
    labels: list[Any]
    index: pd.Index  # of the real rows
    lines: Indices | None  # theirs in the user's file
    values: Points  # in the user's units
    points: Points  # in the units of distances
    codes: Indices  # each row's place in `labels`
    is_new: Mask
    is_dropped: Mask
    parents: Indices | None  # a and b of each new row, if the sampler tells
    impossible: list[Any]  # counts and 0/1 columns in which new rows hold a fraction
    notes: list[str]

    def real(self, code: int) -> Indices:
        """The positions of a class's real rows."""
        return np.flatnonzero(self.codes[: len(self.index)] == code)

    def new(self, code: int) -> Indices:
        """The positions of a class's new rows."""
        return np.flatnonzero(self.is_new & (self.codes == code))

    def others(self, code: int) -> Indices:
        """The positions of all other classes' real rows."""
        return np.flatnonzero(self.codes[: len(self.index)] != code)


def resample(X: Any, y: Any, sampler: Any, standardize: bool) -> Change:
    """What a copy of the sampler does to X and y."""
    is_cloud = isinstance(X, np.ndarray) and X.dtype.kind == "f"
    X, y = as_table(X, y)
    lines, labels = source_lines(X), Labels(y, len(X))
    _check_classes(labels, sampler)
    if numbers := number_columns(X):
        Table(X)  # unlike most samplers, it names a column with missing values
    X = fill(X, learn_fills(X[numbers].loc[:, X[numbers].isna().any()]))  # blank ticks
    # imbalanced-learn fails to put a fraction into a nullable type, such as Int64.
    X = X.astype({n: getattr(X[n].dtype, "numpy_dtype", X[n].dtype) for n in numbers})
    y = pd.Series(labels.plain)
    text = listing(map(quote, X.columns.drop(numbers)))
    notes = [f"Not numbers, and so in no measure or picture: {text}."] if text else []
    if not numbers:
        notes = ["No column holds numbers, so each category is measured as 0 or 1."]
    try:
        fitted, X_after, y_after = _run(sampler, X, y, is_cloud)
    except (TypeError, ValueError):
        if len(numbers) in (0, X.shape[1]):
            raise
        X = X[numbers]  # most samplers take nothing but numbers
        fitted, X_after, y_after = _run(sampler, X, y, is_cloud)
        notes.append("The sampler refused the whole table, so it got the numbers only.")

    origins = find_origins(X, y, X_after, y_after)
    added = origins == NEW
    rows = pd.concat([X, X_after[added]], ignore_index=True)
    measured = rows[numbers] if numbers else dummies(rows)
    columns = [as_floats(column, Kind.FLOAT) for _, column in measured.items()]
    points = values = np.column_stack(columns)
    if standardize:
        real = values[: len(X)]
        spread = np.where(np.ptp(real, axis=0) > 0, real.std(axis=0), 1)
        points = (values - real.mean(axis=0)) / spread
    position = np.arange(len(rows))
    whole = [] if is_cloud else [n for n in numbers if kind_of(X[n]) is not Kind.FLOAT]
    in_order = pd.Index(y.take(np.unique(labels.codes, return_index=True)[1]))
    return Change(
        features=list(measured),
        labels=labels.names,
        index=X.index,
        lines=lines,
        values=values,
        points=points,
        codes=np.append(labels.codes, in_order.get_indexer(y_after[added])),
        is_new=position >= len(X),
        is_dropped=(position < len(X)) & ~np.isin(position, origins),
        parents=_parents(fitted, int(added.sum())),
        impossible=[n for n in whole if np.any(as_floats(rows[n], Kind.FLOAT) % 1)],
        notes=notes,
    )


def samplers_in(sampler: Any) -> list[Any]:
    """The samplers that do the work, inside any Pipeline or OnTable."""
    found = []
    for step in steps_of(sampler):
        found += samplers_in(step.sampler) if isinstance(step, OnTable) else [step]
    return found


def _check_classes(labels: Labels, sampler: Any) -> None:
    n = len(labels.names)
    if n > MAX_CLASSES:
        raise ValueError(
            f"y holds {n:,} classes, and the limit is {MAX_CLASSES:,}. "
            "Is it the right column?"
        )
    first = samplers_in(sampler)[0]
    grows = getattr(first, "_sampling_type", None) == "over-sampling"
    grows = grows and first.sampling_strategy in ("auto", "all", "not majority")
    rows = n * int(np.bincount(labels.codes).max())
    if grows and n > MANY_CLASSES and rows > MAX_ROWS_OF_MANY:
        raise ValueError(
            f"Balancing {n:,} classes would make {rows:,} rows. With over "
            f"{MANY_CLASSES} classes, an audit's limit is {MAX_ROWS_OF_MANY:,}. Merge "
            "classes, or name some in the sampler's sampling_strategy."
        )


def _run(
    sampler: Any, X: pd.DataFrame, y: pd.Series, as_array: bool
) -> tuple[Any, pd.DataFrame, pd.Series]:
    fitted = clone(sampler, safe=False)
    given = X.to_numpy(copy=True) if as_array else X.reset_index(drop=True)
    if not as_array and not all(isinstance(name, str) for name in X):
        given.columns = range(X.shape[1])  # scikit-learn refuses names of two types
    with config_context(transform_output="default"):
        X_after, y_after = as_table(*fitted.fit_resample(given.copy(), y.copy()))
    return fitted, X_after.set_axis(X.columns, axis=1), y_after


def _parents(fitted: Any, n_new: int) -> Indices | None:
    if isinstance(fitted, OnTable) and not hasattr(fitted.sampler, "steps"):
        fitted = fitted.sampler_
    provenance = getattr(fitted, "provenance_", None)
    if provenance is None or len(provenance) != n_new:
        return None
    return provenance[["a", "b"]].to_numpy()


@dataclass(frozen=True)
class Plane:
    """Rows along two axes, or along one if the table has only one feature."""

    axes: list[str]
    before: dict[str, Points]  # "others" and "real"
    after: dict[str, Points]  # the same, less the dropped rows, and "new"


@dataclass(frozen=True)
class View:
    """One class. `drift` is the change in r among the features that changed most."""

    label: Any
    planes: list[Plane]
    drift: pd.DataFrame | None
    thinned: bool  # only a sample of the rows is drawn


def sample(rows: Indices, most: int) -> Indices:
    """All the rows or, if there are too many, the same random ones each time."""
    if len(rows) <= most:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def strongest_pair(drift: pd.DataFrame) -> tuple[Any, Any, float]:
    """The two features whose correlation changed most, and that change."""
    size = np.triu(np.nan_to_num(np.abs(drift.to_numpy()), nan=-1) + 1, k=1)
    i, j = np.unravel_index(size.round(12).argmax(), size.shape)
    return drift.index[i], drift.columns[j], float(drift.iat[i, j])


def view_of(change: Change, code: int, drift: pd.DataFrame | None) -> View:
    """A class on a pair of its features and, if there are more, on a projection."""
    whole = {
        "others": change.others(code),
        "real": change.real(code),
        "new": change.new(code),
    }
    rows = {kind: sample(some, DRAWN_ROWS) for kind, some in whole.items()}

    def plane(axes: list[Any], place: Any) -> Plane:
        after = {kind: some[~change.is_dropped[some]] for kind, some in rows.items()}
        return Plane(
            [str(name) for name in axes],
            {kind: place(rows[kind]) for kind in ("others", "real")},
            {kind: place(some) for kind, some in after.items() if len(some)},
        )

    varying = np.flatnonzero(np.ptp(change.values, axis=0) > 0)
    pair = list(varying[:2]) or [0]
    if drift is not None:
        pair = [change.features.index(name) for name in strongest_pair(drift)[:2]]
        largest = drift.abs().max().dropna().round(12).nlargest(DRAWN_FEATURES)
        chosen = drift.index.isin(largest.index)
        drift = drift.loc[chosen, chosen]
    names = [change.features[j] for j in pair]
    planes = [plane(names, lambda some: change.values[np.ix_(some, pair)])]
    if len(varying) > 2:
        real = change.points[np.append(rows["others"], rows["real"])]
        pca = PCA(2, random_state=0).set_output(transform="default").fit(real)
        shares = enumerate(pca.explained_variance_ratio_, start=1)
        names = [f"PC {i} ({share:.0%} of the variance)" for i, share in shares]
        planes.append(plane(names, lambda some: pca.transform(change.points[some])))
    thinned = any(len(some) > DRAWN_ROWS for some in whole.values())
    return View(change.labels[code], planes, drift, thinned)
