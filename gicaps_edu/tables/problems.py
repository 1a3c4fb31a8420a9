"""What to know about a table before resampling it."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gicaps_edu._intake.aside import MARK, marks
from gicaps_edu._intake.columns import as_floats, kind_of, number_columns, varies
from gicaps_edu._intake.frames import as_table
from gicaps_edu._intake.guessing import Finding, examine
from gicaps_edu._intake.labels import measurements, unlabelled
from gicaps_edu._intake.origins import identical_rows
from gicaps_edu._intake.schema import recorded
from gicaps_edu._intake.source import not_data, source_lines
from gicaps_edu._intake.wording import bullets, counted, listing, places, plain, quote
from gicaps_edu._types import Indices, Mask

SCALE_RATIO = 20  # a column this much narrower gives 1/400 of a squared distance
LEAK_VALUES = 20  # a measurement that separates the classes may simply be a good one
LEAK_ERRORS = 0.05  # of a class's rows
ROWS_PER_VALUE = 5  # with fewer, any column would seem to predict the label


class Problem(NamedTuple):
    """One thing to look at: its kind, the columns of X concerned, and a sentence."""

    kind: str
    columns: tuple[Any, ...]
    text: str


class Problems(list[Problem]):
    """A list of problems that prints as sentences."""

    def columns(self, *kinds: str) -> list[Any]:
        """The columns that have a problem of one of these kinds."""
        found = (name for one in self if one.kind in kinds for name in one.columns)
        return list(dict.fromkeys(found))

    def __repr__(self) -> str:
        return bullets(f"{p.kind}: {p.text}" for p in self) or "No problems found."


def find_problems(X: Any, y: Any, *, n_splits: int = 5) -> Problems:
    """Point out what would mislead a sampler, or a validation with `n_splits` folds.

    Nothing is changed: `tidy` does that. The manual's page on tables lists the kinds.
    """
    X, y = as_table(X, y)
    lines = source_lines(X)
    problems = Problems(
        Problem(
            "not data",
            (),
            f"The row at {places([row], lines)} seems to be {what}, and no data. "
            "Leave it out with read_table's skip_lines=.",
        )
        for row, what in not_data(X).items()
    )
    problems += (Problem(f.kind, (name,), f.text) for name, f in suspects(X, y).items())
    X = X.drop(columns=problems.columns("id"))  # an ID would hide repeated rows
    problems += _labels(y, lines)
    problems += _values(X.drop(columns=problems.columns("tick")), lines)
    problems += _repeats(X, y, lines)
    problems += _class_sizes(y, n_splits)
    problems += _scales(numbers_of(X))
    return problems


def suspects(X: pd.DataFrame, y: pd.Series) -> dict[Any, Finding]:
    """By column: is it useless, does it leak the label, or is it not what it seems?"""
    schema, classes = recorded(X, y), pd.factorize(y)[0]
    findings = examine(X, schema, classes)
    for name, values in X.items():
        codes, said = identical_rows(values.to_frame()), quote(name)
        left_out = schema[name]._replace(role="left out")
        rounding = values.dtype == float and np.isfinite(values).all()
        if not codes.any() or (rounding and not varies(values.to_numpy())):
            what = "has one value in every row" if values.count() else "is empty"
            findings[name] = Finding("constant", f"{said} {what}. Drop it.", left_out)
        elif name == MARK and (marked := marks(X)) is not None:
            text = (
                f"{said} marks {counted(marked.sum())} as synthetic. Scores on "
                "such rows are too good: start from the table before resampling."
            )
            findings[name] = Finding("invented rows", text, left_out)
        elif (by_value := _tells(codes, classes)) or _tells(values.isna(), classes):
            how = "" if by_value else " by its missing values"
            text = (
                f"{said} gives the label away{how}. If it is known only once the label "
                "is, drop it."
            )
            findings[name] = Finding("leak", text, left_out)
    return {name: findings[name] for name in X if name in findings}


def numbers_of(X: pd.DataFrame) -> pd.DataFrame:
    """The number columns, as floats."""
    return pd.DataFrame({n: as_floats(X[n], kind_of(X[n])) for n in number_columns(X)})


def class_sizes(y: pd.Series) -> pd.Series:
    """The rows of each class that occurs."""
    return y[~unlabelled(y)].astype(object).value_counts(sort=False)


def spellings(y: pd.Series) -> list[dict[Any, int]]:
    """Sets of labels that differ only in case, width or spacing, with their sizes."""
    alike: dict[str, dict[Any, int]] = {}
    for label, n in class_sizes(y).items():
        alike.setdefault(plain(label).replace(" ", ""), {})[label] = n
    return [labels for labels in alike.values() if len(labels) > 1]


def slips(y: pd.Series) -> Iterator[tuple[str, Mask]]:
    """A sentence and the rows, for "ill." beside "ill", or "N" beside "No"."""
    sizes = class_sizes(y)
    labels = sizes[[isinstance(label, str) for label in sizes.index]].nlargest(50)
    for usual, odd in combinations(map(str, labels.index), 2):
        a, b = plain(usual), plain(odd)
        is_initial = b.isalpha() and b == a[:1] and labels[odd] <= labels[usual] / 10
        if a != b and (is_initial or a.rstrip(".,;:!?") == b.rstrip(".,;:!?") != ""):
            text = (
                f"{quote(odd)} ({labels[odd]:,}) may be a slip for {quote(usual)} "
                f"({labels[usual]:,}). If so, give tidy merge={{{odd!r}: {usual!r}}}."
            )
            yield text, y.isin([odd]).to_numpy()


def _tells(values: Any, classes: Indices) -> bool:
    """Can one of the classes be told from these few values, almost without error?"""
    values = np.asarray(values, dtype=int)
    n_values = values.max() + 1
    if not 1 < n_values < min(LEAK_VALUES, len(values) / ROWS_PER_VALUE + 1):
        return False
    rows = np.zeros((n_values, classes.max() + 2))
    np.add.at(rows, (values, classes), 1)
    rows = rows[:, :-1]  # the last column took the rows without a label
    errors = np.minimum(rows, rows.sum(axis=1, keepdims=True) - rows).sum(axis=0)
    sizes = np.minimum(rows.sum(axis=0), rows.sum() - rows.sum(axis=0))
    return bool(np.any((sizes >= ROWS_PER_VALUE) & (errors <= LEAK_ERRORS * sizes)))


def _see(rows: Any, lines: Indices | None) -> str:
    return f"See {places(np.flatnonzero(rows), lines)}."


def _labels(y: pd.Series, lines: Indices | None) -> Iterator[Problem]:
    for alike in spellings(y):
        labels = listing(f"{quote(label)} ({n:,})" for label, n in alike.items())
        odd = y.isin(list(alike)) & ~y.isin([max(alike, key=alike.__getitem__)])
        text = (
            f"{labels} differ only in letter case, width or spacing, but count as "
            f"different classes. If they are one, spell them alike. {_see(odd, lines)}"
        )
        yield Problem("label spelling", (), text)
    for text, rows in slips(y):
        yield Problem("label spelling", (), f"{text} {_see(rows, lines)}")
    if (rows := unlabelled(y)).any():
        text = (
            f"The label is missing in {counted(rows.sum())}. Fill it in, or drop such "
            f"rows. {_see(rows, lines)}"
        )
        yield Problem("missing label", (), text)


def _values(X: pd.DataFrame, lines: Indices | None) -> Iterator[Problem]:
    gaps = X.loc[:, X.notna().any()].isna()
    for kind, cells, remedy in [
        ("missing", gaps, "Impute them inside each fold, as RemedyClassifier does."),
        ("infinite", np.isinf(numbers_of(X)), "Fix them, or treat them as missing."),
    ]:
        counts = cells.sum()
        if len(counts := counts[counts > 0]):
            where = listing(f"{quote(name)} ({n:,})" for name, n in counts.items())
            see = _see(cells.any(axis=1), lines)
            text = f"Values are {kind} in {where}. {remedy} {see}"
            yield Problem(kind, tuple(counts.index), text)


def _repeats(X: pd.DataFrame, y: pd.Series, lines: Indices | None) -> Iterator[Problem]:
    rows = pd.DataFrame({"features": identical_rows(X), "label": y.array})
    if X.empty or not (repeats := rows["features"].duplicated()).any():
        return
    relabelled = rows.dropna().drop_duplicates()["features"].duplicated().sum()
    text = (
        f"The features of an earlier row come again in {counted(repeats.sum())}"
        + (f", {relabelled:,} with another label" if relabelled else "")
        + ". Drop those that were entered twice, but not separate cases that are "
        + f"alike. {_see(repeats, lines)}"
    )
    yield Problem("repeated rows", (), text)


def _class_sizes(y: pd.Series, n_splits: int) -> Iterator[Problem]:
    sizes = class_sizes(y)
    if text := measurements(sizes.index.tolist(), sizes.to_numpy()):
        yield Problem("measurements", (), text)
        return
    if len(sizes) < 2:
        text = "Resampling needs two classes or more. Is this the right label column?"
        yield Problem("one class", (), text)
    if len(small := sizes[sizes < n_splits]):
        names = listing(f"{quote(label)} ({n})" for label, n in small.items())
        text = (
            f"Too few rows for {n_splits} folds: {names}. Merge such a class with "
            "another, leave it out, or use fewer folds."
        )
        yield Problem("small class", (), text)


def _scales(numbers: pd.DataFrame) -> Iterator[Problem]:
    numbers = numbers.where(np.isfinite(numbers))
    size = numbers.abs().max()  # squares of the values themselves could overflow
    spread = ((numbers / size).std() * size)[numbers.nunique() > 1]
    if len(spread) and spread.max() > SCALE_RATIO * spread.min() > 0:
        widest, narrowest = spread.idxmax(), spread.idxmin()
        ratio = spread.max() / spread.min()
        text = (
            f"{quote(widest)} spreads {ratio:{',.0f' if ratio < 1e9 else '.0e'}} times "
            f"as widely as {quote(narrowest)}, so it would decide which rows are "
            "neighbours. Standardise before SMOTE; GICaPS does so itself."
        )
        yield Problem("scale", (widest, narrowest), text)
