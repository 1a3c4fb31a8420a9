"""Run a sampler once, and sort its result into real, dropped and new rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from gicaps_edu._intake.labels import Labels
from gicaps_edu._intake.table import Table
from gicaps_edu._intake.wording import listing, quote
from gicaps_edu._types import Indices, Mask, Points
from gicaps_edu.evaluation.comparison.preparation import MAX_CATEGORIES
from gicaps_edu.evaluation.comparison.study import MAX_CLASSES
from gicaps_edu.tables.origins import NEW, as_table, find_origins, number_columns


@dataclass(frozen=True)
class Change:
    """The real rows and then the new ones, as numbers."""

    features: list[Any]
    labels: list[Any]
    index: pd.Index  # of the real rows
    values: Points  # in the user's units
    points: Points  # in the units of distances
    codes: Indices  # each row's place in `labels`
    is_new: Mask
    is_dropped: Mask
    parents: Indices | None  # a and b of each new row, if the sampler tells
    notes: list[str]

    def real(self, code: int) -> Indices:
        """The positions of a class's real rows."""
        return np.flatnonzero((self.codes == code) & ~self.is_new)

    def new(self, code: int) -> Indices:
        """The positions of a class's new rows."""
        return np.flatnonzero((self.codes == code) & self.is_new)

    def others(self, code: int) -> Indices:
        """The positions of all other classes' real rows."""
        return np.flatnonzero((self.codes != code) & ~self.is_new)


def steps_of(sampler: Any) -> list[Any]:
    """A sampler, or the samplers of a Pipeline."""
    if hasattr(sampler, "steps"):
        used = [step for _, step in sampler.steps if step not in (None, "passthrough")]
        return [inner for step in used for inner in steps_of(step)]
    if isinstance(sampler, type) or not hasattr(sampler, "fit_resample"):
        raise TypeError(
            f"audit needs a sampler, such as SMOTE(), or a Pipeline of samplers only, "
            f"and got {sampler!r:.80}. Impute or scale X before the audit."
        )
    return [sampler]


def resample(X: Any, y: Any, sampler: Any, standardize: bool) -> Change:
    """What a copy of the sampler does to X and y."""
    X, y = as_table(X, y)
    labels = Labels(y, len(X)).names
    if len(labels) > MAX_CLASSES:
        raise ValueError(
            f"y holds {len(labels):,} classes, and the limit is {MAX_CLASSES:,}. "
            "Is it the right column?"
        )
    if numbers := number_columns(X):
        Table(X)  # refuses gaps by the column's name, which most samplers do not
    notes = _text_notes(X, numbers)
    try:
        fitted, X_after, y_after = _run(sampler, X, y)
    except (TypeError, ValueError):
        if len(numbers) in (0, X.shape[1]):
            raise
        X = X[numbers]  # most samplers take nothing but numbers
        fitted, X_after, y_after = _run(sampler, X, y)
        notes.append("The sampler refused the whole table, so it got the numbers only.")

    origins = find_origins(X, y, X_after, y_after)
    invented = origins == NEW
    rows = pd.concat([X, X_after[invented]], ignore_index=True)
    features, values = (numbers, Table(rows).numbers) if numbers else _one_hot(rows)
    points = values
    if standardize:
        points = StandardScaler().fit(values[: len(X)]).transform(values)
    position = np.arange(len(rows))
    return Change(
        features=features,
        labels=labels,
        index=X.index,
        values=values,
        points=points,
        codes=pd.Index(labels).get_indexer([*y, *y_after[invented]]),
        is_new=position >= len(X),
        is_dropped=(position < len(X)) & ~np.isin(position, origins),
        parents=_parents(fitted, int(invented.sum())),
        notes=notes,
    )


def _run(
    sampler: Any, X: pd.DataFrame, y: pd.Series
) -> tuple[Any, pd.DataFrame, pd.Series]:
    fitted = clone(sampler, safe=False)
    X_after, y_after = fitted.fit_resample(X.copy(), y.copy())
    X_after, y_after = as_table(X_after, y_after)
    return fitted, X_after.set_axis(X.columns, axis=1), y_after


def _parents(fitted: Any, n_new: int) -> Indices | None:
    provenance = getattr(fitted, "provenance_", None)
    if provenance is None or len(provenance) != n_new:
        return None
    return provenance[["a", "b"]].to_numpy()


def _one_hot(rows: pd.DataFrame) -> tuple[list[Any], Points]:
    encoder = OneHotEncoder(max_categories=MAX_CATEGORIES, sparse_output=False)
    values = np.asarray(encoder.fit_transform(rows.astype(str).rename(columns=str)))
    return list(encoder.get_feature_names_out()), values


def _text_notes(X: pd.DataFrame, numbers: list[Any]) -> list[str]:
    if not numbers:
        return ["No column holds numbers, so each category is measured as 0 or 1."]
    if text := listing(map(quote, X.columns.drop(numbers))):
        return [f"Not numbers, and so in no measure or picture: {text}."]
    return []
