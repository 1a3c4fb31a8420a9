"""What to know about a table before resampling it."""

import re
from collections.abc import Iterator
from textwrap import fill
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gicaps_edu._intake.wording import counted, listing, quote
from gicaps_edu.tables.cells import plain
from gicaps_edu.tables.origins import as_table, number_columns
from gicaps_edu.tables.saving import MARK

SCALE_RATIO = 20  # a column this much narrower gives 1/400 of a squared distance
FEW_ROWS = 10  # with fewer, all values of any column may differ by chance
ID_NAME = re.compile(
    r"(?i:^(unnamed: \d+|index|level_0|row|no\.?|nr\.?|#)$|(^|[\W_])(id|uuid)$)"
    r"|(?i:^id[\W_])|[^A-Z](ID|Id)$|番号$"
)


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
        lines = (f"• {one.kind}: {one.text}" for one in self)
        wrapped = (fill(line, 88, subsequent_indent="  ") for line in lines)
        return "\n".join(wrapped) or "No problems found."


def find_problems(X: Any, y: Any, *, n_splits: int = 5) -> Problems:
    """Point out what would mislead a sampler, or a validation with `n_splits` folds.

    Nothing is changed. The kinds are "id", "constant", "invented rows", "label
    spelling", "missing label", "missing", "infinite", "numbers as text", "repeated
    rows", "one class", "small class" and "scale".
    """
    X, y = as_table(X, y)
    problems = Problems(_useless_columns(X))
    X = X.drop(columns=problems.columns("id"))  # an ID would hide repeated rows
    problems += _labels(y)
    problems += _values(X)
    problems += _repeats(X, y)
    problems += _class_sizes(y, n_splits)
    problems += _scales(X[number_columns(X)].astype(float))
    return problems


def _useless_columns(X: pd.DataFrame) -> Iterator[Problem]:
    distinct = X.drop_duplicates()
    for name in X:
        if X[name].nunique() < 2 and X[name].count() in (0, len(X)):
            what = "has one value in every row" if X[name].count() else "is empty"
            yield Problem("constant", (name,), f"{quote(name)} {what}. Drop it.")
        elif _is_id(distinct[name].dropna()):
            text = (
                f"{quote(name)} tells rows apart, as an ID or a saved index does, and "
                "says nothing about new rows. Drop it, or give it to compare as "
                "groups= if rows that belong together share a value."
            )
            yield Problem("id", (name,), text)
        elif name == MARK and X[name].dtype == bool:
            text = (
                f"{quote(name)} marks {counted(X[name].sum())} as invented. Scores on "
                "such rows are too good: start from the table before resampling."
            )
            yield Problem("invented rows", (name,), text)


def _is_id(values: pd.Series) -> bool:
    kind, n = values.dtype.kind, values.nunique()
    if kind in "bmM" or n < 2 or (kind == "f" and not values.eq(values.round()).all()):
        return False
    if ID_NAME.search(str(values.name)) and n > min(FEW_ROWS, len(values) / 2):
        return True
    if len(values) < FEW_ROWS:
        return False
    if kind in "iuf":  # a count of the rows, perhaps shuffled, or with a few deleted
        span = float(values.max()) - float(values.min())
        return n == len(values) and span < 1.2 * n
    return n > 0.9 * len(values) and not _mostly_numbers(values)


def _labels(y: pd.Series) -> Iterator[Problem]:
    spellings: dict[str, list[str]] = {}
    for label, n in _sizes(y).items():
        spellings.setdefault(plain(label), []).append(f"{quote(label)} ({n:,})")
    for alike in spellings.values():
        if len(alike) > 1:
            text = (
                f"{listing(alike)} differ only in letter case, width or spacing, but "
                "count as different classes. If they are one, spell them alike."
            )
            yield Problem("label spelling", (), text)
    if n := int(y.isna().sum()):
        text = f"The label is missing in {counted(n)}. Fill it in, or drop such rows."
        yield Problem("missing label", (), text)


def _values(X: pd.DataFrame) -> Iterator[Problem]:
    numbers = number_columns(X)
    gaps = X.loc[:, X.notna().any()].isna().sum()
    infinite = np.isinf(X[numbers].astype(float)).sum()
    for kind, counts, remedy in [
        ("missing", gaps, "Fill them in inside each fold, or leave the column out."),
        ("infinite", infinite, "Mend them, or treat them as missing."),
    ]:
        if len(counts := counts[counts > 0]):
            where = listing(f"{quote(name)} ({n:,})" for name, n in counts.items())
            text = f"Values are {kind} in {where}. {remedy}"
            yield Problem(kind, tuple(counts.index), text)
    for name, values in X.drop(columns=numbers).items():
        if values.dtype.kind == "O" and _mostly_numbers(values := values.dropna()):
            text = (
                f"{quote(name)} is text, such as {quote(values.iloc[0])}, so it plays "
                "no part in distances. If it is a measurement, make it plain numbers."
            )
            yield Problem("numbers as text", (name,), text)


def _mostly_numbers(values: pd.Series) -> bool:
    """Are these numbers with a unit or a sign, such as "12 kg" or "<5"?"""
    with_unit = r"(?:[<>≤≥~($€£¥-] ?)*(?:0|[1-9][0-9]*)(?:[.,][0-9]+)*[^0-9]{0,8}"
    return len(values) > 0 and values.astype(str).str.fullmatch(with_unit).mean() > 0.25


def _repeats(X: pd.DataFrame, y: pd.Series) -> Iterator[Problem]:
    if X.empty or not (repeats := X.duplicated().to_numpy()).any():
        return
    labelled = pd.concat([X, y], axis=1, ignore_index=True)[y.notna().to_numpy()]
    relabelled = labelled.drop_duplicates().iloc[:, :-1].duplicated().sum()
    text = (
        f"The features of an earlier row come again in {counted(repeats.sum())}"
        + (f", {relabelled:,} with another label" if relabelled else "")
        + ". Drop those that were entered twice. compare keeps equal rows in one fold."
    )
    yield Problem("repeated rows", (), text)


def _class_sizes(y: pd.Series, n_splits: int) -> Iterator[Problem]:
    sizes = _sizes(y)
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
    spread = numbers.where(np.isfinite(numbers)).std()
    spread = spread[(spread > 0) & (numbers.nunique() > 1)]
    if len(spread) and spread.max() > SCALE_RATIO * spread.min():
        widest, narrowest = spread.idxmax(), spread.idxmin()
        text = (
            f"{quote(widest)} spreads {spread.max() / spread.min():,.0f} times as "
            f"widely as {quote(narrowest)}, so it would decide which rows are "
            "neighbours. Standardise, as GICaPS(standardize=True) does."
        )
        yield Problem("scale", (widest, narrowest), text)


def _sizes(y: pd.Series) -> pd.Series:
    return y.astype(object).value_counts(sort=False)
