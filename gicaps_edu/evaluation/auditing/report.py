"""Look at a table before and after a sampler."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from gicaps_edu import measures
from gicaps_edu._intake.source import source_name
from gicaps_edu._intake.wording import bullets, counted, listing, quote
from gicaps_edu._progress import progress
from gicaps_edu._types import Indices
from gicaps_edu.evaluation.auditing.change import Change, resample, samplers_in
from gicaps_edu.evaluation.auditing.findings import findings
from gicaps_edu.evaluation.auditing.views import DRAWN_ROWS, View, sample, view_of
from gicaps_edu.evaluation.page import Page

if TYPE_CHECKING:
    from gicaps_edu.plots.style import Picture

MEASURES = ["intrusion", "novelty", "variance_ratio", "correlation_drift"]
MEASURED_ROWS = 5_000  # new rows of a class: intrusion is then within ±1.4 points
MEASURED_IN_ALL = 50_000  # with over ten classes, each has fewer
CORRELATED_FEATURES = 300
PICTURED_CLASSES = 3


@dataclass(frozen=True, repr=False, eq=False)
class Audit(Page):
    """What a sampler did. A notebook shows it as a report, and `print` as text.

    `measures` has a row for each class, `findings` says what stands out, and `notes`
    says how it was measured. `source` names the table.
    """

    sampler: str
    measures: pd.DataFrame
    findings: list[str]
    notes: list[str]
    _views: list[View]
    source: str = ""

    template = "auditing/report.html"

    # The drawing is imported late, so that `import gicaps_edu` loads no matplotlib.
    def pictures(self) -> list["Picture"]:
        """The class counts, then the rows and drift of the most changed classes."""
        from gicaps_edu.plots.before_after import audit_pictures

        return audit_pictures(self.measures, self._views)

    def _values(self) -> dict[str, Any]:
        return {"audit": self, "classes": self.measures.to_dict("index")}

    def __repr__(self) -> str:
        table = self.measures.to_string(float_format="{:.2f}".format, na_rep="–")
        sentences = bullets([*self.findings, *self.notes])
        return "\n".join([f"Audit of {self.sampler}", self.source, table, sentences])


def audit(X: Any, y: Any, sampler: Any, *, standardize: bool = True) -> Audit:
    """Resample once, and compare the result with the real rows.

    Parameters
    ----------
    X, y
        A table or array without gaps in its numbers, and its rows' labels.
    sampler
        Any imbalanced-learn sampler, or a Pipeline of samplers. A copy is fitted.
    standardize
        Measure distances on standardised features, so that units do not matter.
        The sampler gets X as it is either way.
    """
    name = " + ".join(type(step).__name__ for step in samplers_in(sampler))
    change = resample(X, y, sampler, standardize)
    table = _counts(change)
    correlated = sample(np.arange(len(change.features)), CORRELATED_FEATURES)
    values, drifts = np.full((len(table), len(MEASURES)), np.nan), {}
    grown = np.flatnonzero(table["new"]).tolist()
    most = min(MEASURED_ROWS, MEASURED_IN_ALL // max(len(grown), 1))
    for code in progress(grown, "Classes"):
        values[code] = _measure(change, code, correlated, most)
        if np.isfinite(values[code, -1]):
            drifts[code] = _drift(change, code, correlated)
    table[MEASURES] = values

    changed = (table["new"] + table["dropped"]).to_numpy()
    order = np.argsort(-changed, kind="stable")[: np.count_nonzero(changed)]
    views = [view_of(change, c, drifts.get(c)) for c in order[:PICTURED_CLASSES]]
    units = "on standardised features" if standardize else "in the table's own units"
    notes = [f"Distances are measured {units}.", *change.notes]
    notes += _shortcuts(table, views, len(change.features), most)
    source = _source(X, y, change)
    return Audit(name, table, findings(change, table, drifts), notes, views, source)


def _source(X: Any, y: Any, change: Change) -> str:
    file, label = source_name(X), getattr(y, "name", None)
    return (
        f"{counted(len(change.index))}{f' of {file}' if file else ''}"
        f"{'' if label in (None, '') else f', labelled by {quote(label)}'}."
    )


def _counts(change: Change) -> pd.DataFrame:
    before, dropped, new = (
        np.bincount(change.codes[rows], minlength=len(change.labels))
        for rows in (~change.is_new, change.is_dropped, change.is_new)
    )
    counts = {"before": before, "dropped": dropped, "new": new}
    index = pd.Index(change.labels, name="class")
    return pd.DataFrame({**counts, "after": before - dropped + new}, index=index)


def _measure(change: Change, code: int, correlated: Indices, most: int) -> list[float]:
    real, new = change.points[change.real(code)], change.points[change.new(code)]
    # Only new rows are sampled: with fewer real rows, every distance would grow.
    some = new[sample(np.arange(len(new)), most)]
    return [
        measures.intrusion(real, some, change.points[change.others(code)]),
        measures.novelty(real, some),
        measures.variance_ratio(real, new),
        measures.correlation_drift(real[:, correlated], new[:, correlated]),
    ]


def _drift(change: Change, code: int, correlated: Indices) -> pd.DataFrame:
    real, new = (
        change.points[np.ix_(rows, correlated)]
        for rows in (change.real(code), change.new(code))
    )
    names = pd.Index([change.features[j] for j in correlated], tupleize_cols=False)
    return pd.DataFrame(measures.correlation_change(real, new), names, names)


def _shortcuts(
    table: pd.DataFrame, views: list[View], n_features: int, most: int
) -> list[str]:
    """A note for each place where less than everything was measured or drawn."""
    notes = []
    if large := listing(map(quote, table.index[table["new"] > most])):
        notes.append(
            f"Intrusion and novelty come from a random sample of {most:,} new "
            f"rows of {large}, measured against all real rows."
        )
    if n_features > CORRELATED_FEATURES:
        notes.append(
            f"Correlations come from a random sample of {CORRELATED_FEATURES} of the "
            f"{n_features:,} features."
        )
    if any(view.thinned for view in views):
        notes.append(f"Pictures show at most {DRAWN_ROWS:,} random rows of each kind.")
    if np.count_nonzero(table["new"] + table["dropped"]) > len(views):
        notes.append(f"Only the {len(views)} classes that changed most are pictured.")
    return notes
