"""Run any sampler on a real table, and keep its new rows to possible values."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTEN
from sklearn import config_context
from sklearn.base import clone
from sklearn.neighbors import NearestNeighbors

from gicaps_edu._intake.columns import (
    Kind,
    as_floats,
    check_values,
    kind_of,
    spreads,
    zero_one_columns,
)
from gicaps_edu._intake.frames import as_series
from gicaps_edu._intake.labels import Labels
from gicaps_edu._intake.limits import MAX_CATEGORIES
from gicaps_edu._intake.origins import NEW, find_origins, identical_rows
from gicaps_edu._types import Floats, Indices, Mask, Points
from gicaps_edu.sampling.table import floats_like


class Resampled(NamedTuple):
    """The rows in the sampler's order. `origins` gives their places in X, or NEW."""

    X: pd.DataFrame
    y: pd.Series
    origins: Indices
    donors: Indices  # the row of X that each row is, or started as
    sampler: Any  # the fitted copy; of a Pipeline, its last step


def steps_of(sampler: Any) -> list[Any]:
    """A sampler, or the samplers of a Pipeline."""
    if hasattr(sampler, "steps"):
        used = [step for _, step in sampler.steps if step not in (None, "passthrough")]
        return [inner for step in used for inner in steps_of(step)]
    if isinstance(sampler, type) or not hasattr(sampler, "fit_resample"):
        raise TypeError(
            "This needs a sampler, such as SMOTE(), or a Pipeline of samplers only, "
            f"and got {sampler!r:.80}. Impute or scale X beforehand."
        )
    return [sampler]


def resample(
    sampler: Any,
    X: pd.DataFrame,
    y: Any,
    standardize: bool = False,
    kinds: Sequence[Kind] | None = None,
) -> Resampled:
    """What a copy of the sampler makes of X, in X's columns, types and units.

    The sampler sees the numbers. Each new row starts as a copy of a real one, its
    donor, and then takes the possible values that are nearest to the sampler's. A
    caller that has decided the columns' `kinds` passes them.
    """
    kinds = kinds or [kind_of(column) for _, column in X.items()]
    rows = np.arange(len(X))
    result = Resampled(X, as_series(y, "y", len(X)), rows, rows, sampler)
    for step in steps_of(sampler):
        with config_context(transform_output="default"):
            made = _one_step(step, result.X, result.y, kinds, standardize)
        origins = np.where(made.origins == NEW, NEW, result.origins[made.origins])
        result = made._replace(origins=origins, donors=result.donors[made.donors])
    return result


def dummies(X: pd.DataFrame) -> pd.DataFrame:
    """A 0/1 column for each common value, for a table that has no numbers."""
    parts = {}
    for name, column in X.items():
        text = column.astype(object).map(str)
        for value in sorted(text.value_counts().index[:MAX_CATEGORIES]):
            parts[f"{name}_{value}"] = (text == value).to_numpy(dtype=float)
    return pd.DataFrame(parts)


def _one_step(
    sampler: Any,
    X: pd.DataFrame,
    y: pd.Series,
    kinds: Sequence[Kind],
    standardize: bool,
) -> Resampled:
    named = _named_categories(sampler, X, kinds)
    at = [
        j for j, kind in enumerate(kinds) if kind.is_number and j not in (named or [])
    ]
    real = np.array([as_floats(X.iloc[:, j], kinds[j]) for j in at])
    real = real.reshape(len(at), len(X)).T
    check_values(real, X.columns[at])
    centre, spread = np.zeros(len(at)), np.ones(len(at))
    if standardize:
        centre, spread = real.mean(axis=0), spreads(real)

    seen = pd.DataFrame((real - centre) / spread, columns=X.columns[at])
    if named is not None:
        seen = _in_place(X, seen, at, named)
    elif not at:
        seen = dummies(X)
    if not all(isinstance(name, str) for name in seen):  # scikit-learn's rule
        seen = seen.set_axis(range(seen.shape[1]), axis=1)
    labels = pd.Series(Labels(y, len(X)).plain)
    fitted = clone(sampler, safe=False)
    made, made_y = fitted.fit_resample(seen.copy(), labels.copy())
    made = pd.DataFrame(made).set_axis(seen.columns, axis=1).reset_index(drop=True)
    made_y = pd.Series(np.asarray(made_y))

    origins, donors = _trace(fitted, seen, labels, made, made_y)
    new = origins == NEW
    result = X.take(donors).reset_index(drop=True)
    if new.any():
        places = list(range(len(at))) if named is None else at
        values = made.iloc[:, places].to_numpy(dtype=float)[new]
        copied = values == seen.iloc[:, places].to_numpy(dtype=float)[donors[new]]
        values = np.where(copied, real[donors[new]], values * spread + centre)
        values = _one_category(values, real, donors[new])
        for i, j in enumerate(at):
            column = _snap(result.iloc[:, j], new, values[:, i], X.iloc[:, j], kinds[j])
            result.isetitem(j, column)
        for j in named or []:  # the sampler chose these itself
            chosen = pd.concat([seen.iloc[:, j], made.iloc[:, j]]).to_frame()
            which = identical_rows(chosen)
            first = np.unique(which[: len(X)], return_index=True)[1]
            result.isetitem(j, X.iloc[first[which[len(X) :]], j].array)
    y = y.take(donors).reset_index(drop=True)
    return Resampled(result, y, origins, donors, fitted)


def _named_categories(
    sampler: Any, X: pd.DataFrame, kinds: Sequence[Kind]
) -> list[int] | None:
    """The columns that a sampler treats as categories, if it is one that does."""
    if isinstance(sampler, SMOTEN):
        return list(range(X.shape[1]))
    inner = getattr(sampler, "smote", None) or sampler
    named = getattr(inner, "categorical_features", None)
    if named is None:
        return None
    if isinstance(named, str):  # "auto"
        return [j for j, kind in enumerate(kinds) if kind is Kind.TEXT]
    if np.asarray(named).dtype.kind in "biu":
        return np.arange(X.shape[1])[np.asarray(named)].tolist()
    return [j for j, name in enumerate(X.columns) if name in list(named)]


def _in_place(
    X: pd.DataFrame, numbers: pd.DataFrame, at: list[int], named: list[int]
) -> pd.DataFrame:
    """X's columns in their places. What is neither a number nor named is all 0."""
    seen = pd.DataFrame(np.zeros(X.shape), columns=X.columns)
    for i, j in enumerate(at):
        seen.isetitem(j, numbers.iloc[:, i])
    for j in named:
        seen.isetitem(j, pd.Categorical(X.iloc[:, j].astype(object).map(str)))
    return seen


def _trace(
    fitted: Any, seen: pd.DataFrame, y: pd.Series, made: pd.DataFrame, made_y: pd.Series
) -> tuple[Indices, Indices]:
    """Each row's origin, and its donor: itself, a parent or the nearest row."""
    origins = find_origins(seen, y, made, made_y)
    picked = getattr(fitted, "sample_indices_", [])
    if len(picked) == len(made) and np.array_equal(y.take(picked), made_y):
        # Rows with equal numbers may differ in their text, so believe the sampler.
        same = (seen.take(picked).to_numpy() == made.to_numpy()).all(axis=1)
        if same[origins != NEW].all():
            is_real = same & ~pd.Series(picked).duplicated().to_numpy()
            return np.where(is_real, picked, NEW), np.asarray(picked)
    new, donors = np.flatnonzero(origins == NEW), origins.copy()
    parents = getattr(fitted, "provenance_", None)
    if parents is not None and len(parents) == len(new):
        donors[new] = np.where(parents["position"] <= 0.5, parents["a"], parents["b"])
        return origins, donors
    numbers = [dtype.kind == "f" for dtype in seen.dtypes]
    for label in made_y[new].unique():
        own, rows = np.flatnonzero(y == label), new[made_y[new] == label]
        real, invented = seen.iloc[own, numbers], made.iloc[rows, numbers]
        donors[rows] = own[_nearest(real.to_numpy(), invented.to_numpy(dtype=float))]
    return origins, donors


def _nearest(real: Points, new: Points) -> Indices:
    """The nearest real row to each new one. Equal real rows take turns."""
    group = identical_rows(real)
    members, sizes = np.argsort(group, kind="stable"), np.bincount(group)
    starts = np.cumsum(sizes) - sizes
    nearest = np.zeros(len(new), dtype=np.intp)
    if len(sizes) > 1:
        search = NearestNeighbors(n_neighbors=1).fit(real[members[starts]])
        nearest = search.kneighbors(new, return_distance=False)[:, 0]
    turn = pd.Series(nearest).groupby(nearest).cumcount().to_numpy()
    return members[starts[nearest] + turn % sizes[nearest]]


def _one_category(values: Points, real: Points, donors: Indices) -> Points:
    """Where rounding would give dummy columns two categories or none, the donor's."""
    flags = zero_one_columns(real)
    for first in range(len(flags)):
        ones = np.zeros(len(real))
        for last in range(first, len(flags)):
            ones += real[:, flags[last]]
            if ones.max() > 1 or ones.min() == 1:
                break
        if np.all(ones == 1):
            block = flags[first : last + 1]
            wrong = np.flatnonzero((values[:, block] > 0.5).sum(axis=1) != 1)
            values[np.ix_(wrong, block)] = real[np.ix_(donors[wrong], block)]
    return values


def _snap(
    column: pd.Series, new: Mask, values: Floats, real: pd.Series, kind: Kind
) -> pd.Series:
    """The column, with the possible values nearest to `values` in its new rows."""
    numbers = as_floats(real, kind)
    low, high = numbers.min(), numbers.max()
    cells, values = np.asarray(column).copy(), np.clip(values, low, high)
    if np.all((numbers == low) | (numbers == high)):
        rows = np.where(values > (low + high) / 2, numbers.argmax(), numbers.argmin())
        cells[new] = np.asarray(real)[rows]
    elif kind is Kind.WHOLE:
        cells[new] = np.rint(values)
    else:
        cells[new] = floats_like(np.asarray(real), values)
    return pd.Series(cells, dtype=real.dtype)
