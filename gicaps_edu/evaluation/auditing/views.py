"""What an audit's pictures show of one class: its rows on planes, and its drift."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA

from gicaps_edu._types import Indices, Points
from gicaps_edu.evaluation.auditing.change import Change

DRAWN_ROWS = 1_500  # of each kind
DRAWN_FEATURES = 10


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
    names = [change.features[j] for j in pair]
    planes = [plane(names, lambda some: change.values[np.ix_(some, pair)])]
    if len(varying) > 2:
        real = change.points[np.append(rows["others"], rows["real"])]
        pca = PCA(2, random_state=0).set_output(transform="default").fit(real)
        shares = enumerate(pca.explained_variance_ratio_, start=1)
        names = [f"Direction {i} ({share:.0%} of the variance)" for i, share in shares]
        planes.append(plane(names, lambda some: pca.transform(change.points[some])))
    thinned = any(len(some) > DRAWN_ROWS for some in whole.values())
    return View(change.labels[code], planes, _most_changed(drift), thinned)


def _most_changed(drift: pd.DataFrame | None) -> pd.DataFrame | None:
    if drift is None:
        return None
    largest = drift.abs().max().dropna().round(12).nlargest(DRAWN_FEATURES)
    chosen = drift.index.isin(largest.index)
    return drift.loc[chosen, chosen]
