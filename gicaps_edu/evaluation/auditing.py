"""Look at a table before and after a sampler."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from scipy.stats import fisher_exact

from gicaps_edu import measures
from gicaps_edu._intake.source import source_name
from gicaps_edu._intake.wording import bullets, counted, listing, quote
from gicaps_edu._progress import progress
from gicaps_edu._types import Indices, Points
from gicaps_edu.evaluation.change import (
    DRAWN_ROWS,
    Change,
    View,
    resample,
    sample,
    samplers_in,
    strongest_pair,
    view_of,
)
from gicaps_edu.evaluation.page import Page
from gicaps_edu.sampling.resampling import steps_of

if TYPE_CHECKING:
    from gicaps_edu.plots.style import Picture

__all__ = ["Audit", "audit"]

MEASURES = [
    "intrusion",
    "real_intrusion",
    "novelty",
    "variance_ratio",
    "correlation_drift",
]
MEASURED_ROWS = 5_000  # new rows of a class: intrusion is then within ±1.4 points
MEASURED_IN_ALL = 50_000  # with over ten classes, each has fewer
CORRELATED_FEATURES = 300
PICTURED_CLASSES = 3
CLEARLY = 0.025  # the p-value for more intrusion than the real rows have

# Rules of thumb for what is worth a sentence. They are no tests of significance.
UNEQUAL_SPREAD = 2  # the largest standard deviation, over the smallest
LITTLE_NOVELTY = 0.25
NARROW, WIDE = 0.8, 1.25
MUCH_DRIFT = 0.1
FAR_OUT = 6  # standard deviations from the mean
FEW_ROWS = 10  # fewer say little about a spread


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

    template = "audit.html"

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
        A table or array with no missing values among its numbers, and its rows' labels.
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
        values[code], drift = _measure(change, code, correlated, most)
        if np.isfinite(values[code, -1]):
            drifts[code] = drift
    table[MEASURES] = values

    changed = (table["new"] + table["dropped"]).to_numpy()
    order = np.argsort(-changed, kind="stable")[: np.count_nonzero(changed)]
    views = [view_of(change, c, drifts.get(c)) for c in order[:PICTURED_CLASSES]]
    units = "on standardised features" if standardize else "in the table's own units"
    notes = [f"Distances are measured {units}.", *change.notes]
    notes += _shortcuts(table, views, len(change.features), most)
    findings = list(_added_and_dropped(table))
    if grown:
        findings += _new_rows(table.iloc[grown], change.impossible, most)
        findings += [*_moved_correlation(change, drifts), *_busiest_parent(change)]
    scaled = all(getattr(step, "standardize", False) for step in steps_of(sampler))
    if table["novelty"].max() > 0 and not (standardize and scaled):
        findings += _units(change)
    return Audit(name, table, findings, notes, views, _source(X, y, change))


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


def _measure(change: Change, code: int, correlated: Indices, most: int) -> tuple:
    """A class's measures, and the change in each of its correlations."""
    real, new = change.points[change.real(code)], change.points[change.new(code)]
    others = change.points[change.others(code)]
    # Only new rows are sampled: with fewer real rows, every distance would grow.
    some = new[sample(np.arange(len(new)), most)]
    both = real[:, correlated], new[:, correlated]
    names = pd.Index([change.features[j] for j in correlated], tupleize_cols=False)
    return [
        measures.intrusion(real, some, others),
        _real_intrusion(real, others, most),
        measures.novelty(real, some),
        measures.variance_ratio(real, new),
        measures.correlation_drift(*both),
    ], pd.DataFrame(measures.correlation_change(*both), names, names)


def _real_intrusion(real: Points, others: Points, most: int) -> float:
    """The intrusion of the real rows themselves, when each is left out in turn."""
    real = np.unique(real, axis=0)  # a repeated row would be its own neighbour
    if len(real) == 1:
        return 1.0  # only other classes are left
    some = real[sample(np.arange(len(real)), most)]
    to_own_class = measures.distance_to_nearest(some, real, rank=2)
    return float(np.mean(measures.distance_to_nearest(some, others) < to_own_class))


def _shortcuts(
    table: pd.DataFrame, views: list[View], n_features: int, most: int
) -> list[str]:
    """A note for each place where less than everything was measured or drawn."""
    notes = []
    if large := listing(map(quote, table.index[table["new"] > most])):
        notes.append(
            f"Intrusion and novelty come from a random subset of {most:,} "
            f"synthetic samples of {large}, measured against all real rows."
        )
    if n_features > CORRELATED_FEATURES:
        notes.append(
            f"Correlations come from a random subset of {CORRELATED_FEATURES} of the "
            f"{n_features:,} features."
        )
    if any(view.thinned for view in views):
        notes.append(f"Pictures show at most {DRAWN_ROWS:,} random rows of each kind.")
    if np.count_nonzero(table["new"] + table["dropped"]) > len(views):
        notes.append(f"Only the {len(views)} classes that changed most are pictured.")
    return notes


def _added_and_dropped(measures: pd.DataFrame) -> Iterator[str]:
    new, dropped = measures["new"].sum(), measures["dropped"].sum()
    if not new and not dropped:
        yield "The sampler changed nothing."
    if new:
        share = (measures["new"] / measures["after"]).dropna()
        yield (
            f"The sampler added {counted(new)}. Now {share.max():.0%} of "
            f"{quote(share.idxmax())} is synthetic or copied."
        )
    if dropped:
        share = measures["dropped"] / measures["before"]
        yield (
            f"The sampler dropped {counted(dropped, 'real row')}. "
            f"{quote(share.idxmax())} lost {share.max():.0%} of its own."
        )


def _new_rows(grown: pd.DataFrame, impossible: list, most: int) -> Iterator[str]:
    """For each measure, a sentence on the class that it finds worst."""
    shares = grown[["intrusion", "real_intrusion"]].to_numpy()
    sizes = np.minimum(grown[["new", "before"]].to_numpy(), most)
    counts = np.rint(np.stack([shares * sizes, (1 - shares) * sizes], axis=1))
    p = [fisher_exact(one, alternative="greater").pvalue for one in counts]
    label, (new, real) = grown.index[np.argmin(p)], shares[np.argmin(p)]
    usual = f"{'no' if new <= real else 'not clearly'} higher than among real rows"
    yield (
        f"Intrusion is {'high' if min(p) < CLEARLY else usual}: {new:.1%} of the "
        f"synthetic samples of {quote(label)} lie nearer to a real row of another "
        f"class than to one of their own, and so do {real:.1%} of its real rows."
    )
    novelty = grown["novelty"]
    if novelty.min() < LITTLE_NOVELTY:
        what = "copies" if novelty.min() == 0 else "close to being copies"
        yield (
            f"The rows added to {quote(novelty.idxmin())} are {what} of real ones "
            f"(novelty {novelty.min():.2f}). They act like a class weight."
        )
    ratios = grown.loc[grown["new"] >= FEW_ROWS, "variance_ratio"].sort_values()
    odd = ratios[ratios < NARROW].head(1), ratios[ratios > WIDE].tail(1)
    for label, ratio in pd.concat(odd).items():
        yield (
            f"The synthetic samples of {quote(label)} have {ratio:.0%} of the variance "
            f"of its real rows, so they spread {'less' if ratio < 1 else 'more'}."
        )
    if impossible:
        yield (
            f"Real rows hold whole numbers in {listing(map(quote, impossible))}, and "
            "synthetic samples hold fractions. OnTable(sampler) prevents that."
        )


def _units(change: Change) -> Iterator[str]:
    spread = pd.Series(change.values[~change.is_new].std(axis=0), change.features)
    spread = spread[np.ptp(change.values[~change.is_new], axis=0) > 0]
    if spread.max() > UNEQUAL_SPREAD * spread.min():
        yield (
            f"Units may decide these measures: {quote(spread.idxmax())} spreads "
            f"{spread.max() / spread.min():,.0f} times as widely as "
            f"{quote(spread.idxmin())}. To compare samplers, audit each as "
            "OnTable(sampler), which standardises, and keep standardize=True."
        )


def _moved_correlation(change: Change, drifts: dict) -> Iterator[str]:
    pairs = {code: strongest_pair(drift) for code, drift in drifts.items()}
    if not pairs:
        return
    code = max(pairs, key=lambda code: abs(pairs[code][2]))
    first, second, shift = pairs[code]
    if abs(shift) < MUCH_DRIFT:
        yield f"No correlation that was measured moved by {MUCH_DRIFT} or more."
    else:
        yield (
            f"In {quote(change.labels[code])}, the correlation of {str(first)!r} and "
            f"{str(second)!r} {'rose' if shift > 0 else 'fell'} by {abs(shift):.2f}. "
            "Read correlations from the real rows only."
        )


def _busiest_parent(change: Change) -> Iterator[str]:
    if change.parents is None:
        return
    children = np.bincount(change.parents.ravel(), minlength=len(change.codes))
    classes = map(change.real, np.unique(change.codes[change.is_new]))
    busiest = [int(real[children[real].argmax()]) for real in classes]
    # A tiny class has the busiest rows of all, and must not hide another's outlier.
    for rank, row in enumerate(sorted(busiest, key=lambda row: -children[row])):
        code = change.codes[row]
        n_new, real = len(change.new(code)), change.real(code)
        oddity = _oddity(change, row, real[real != row])
        if rank == 0 or oddity:
            yield (
                f"In {quote(change.labels[code])}, the row at {_place(change, row)} "
                f"is a parent most often: {children[row]:,} of "
                f"{counted(n_new, 'synthetic sample')}, against "
                f"{children[real].mean():,.1f} for the average row.{oddity}"
            )


def _place(change: Change, row: int) -> str:
    if change.lines is not None:
        return f"line {change.lines[row]} of the file"
    name = change.index[row]
    index = "" if str(name) == str(row) else f", with the index {name},"
    return f"position {row}{index}"


def _oddity(change: Change, row: int, classmates: Indices) -> str:
    """The row's most unusual value, if it lies far outside the rest of its class."""
    if len(classmates) < FEW_ROWS:
        return ""
    rest, values = change.values[classmates], change.values[row]
    spread = np.where(np.ptp(rest, axis=0) > 0, rest.std(axis=0), np.inf)
    beyond = (values < rest.min(axis=0)) | (values > rest.max(axis=0))
    distance = beyond * np.abs(values - rest.mean(axis=0)) / spread
    j = int(distance.argmax())
    if distance[j] < FAR_OUT:
        return ""
    return (
        f" Check its {str(change.features[j])!r}: it is {values[j]:g}, and the rest "
        f"of its class runs from {rest[:, j].min():g} to {rest[:, j].max():g}."
    )
