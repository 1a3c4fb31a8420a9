"""Turn a real table into numbers, learning from its training rows only."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from gicaps_edu._intake.columns import Kind, as_floats, check_values, kind_of
from gicaps_edu._intake.limits import MAX_CATEGORIES, MAX_VALUE
from gicaps_edu._intake.wording import quote
from gicaps_edu._types import Floats, Indices, Mask, Points
from gicaps_edu.tables.dates import read_dates

MAX_VALUES = 500_000_000  # 4 GB of floats
MAX_OWN_CATEGORIES = 255  # as many as HistGradientBoostingClassifier takes


class Preparation:
    """Fills gaps with the median, standardises numbers, and one-hot encodes text.

    Saved models hold this class, so its module and its attributes must stay.
    """

    def __init__(self, train: pd.DataFrame, scale: bool = True) -> None:
        self.kinds = [kind_of(column).name for _, column in train.items()]
        self.categories = {
            j: _categories(_words(train.iloc[:, j]))
            for j, kind in enumerate(self.kinds)
            if holds_categories(Kind[kind])
        }
        numbers = self._numbers(train)
        self.medians = np.array(
            [_median(*pair) for pair in zip(numbers.T, self.whole, strict=True)]
        )
        self.centres, self.spreads = 0.0, 1.0
        if scale and numbers.size:
            scaler = StandardScaler().fit(np.asfortranarray(self._filled(numbers)))
            self.centres, self.spreads = scaler.mean_, scaler.scale_
        self.encoders = {
            j: _encoder().fit(self._codes(train, j)) for j in self.categories
        }
        widths = [len(e.get_feature_names_out()) for e in self.encoders.values()]
        self.edges = np.cumsum([numbers.shape[1], *widths])  # of the one-hot blocks

    @property
    def whole(self) -> Mask:
        """Which of the number columns hold counts or flags."""
        kinds = [k for j, k in enumerate(self.kinds) if j not in self.categories]
        return np.isin(kinds, ["WHOLE", "FLAG", "TICK"])

    def transform(self, table: pd.DataFrame) -> Points:
        """Finite numbers: the number columns first, then a block for each of text."""
        check_size(len(table), self.edges[-1])
        numbers = (self._filled(self._numbers(table)) - self.centres) / self.spreads
        blocks = [e.transform(self._codes(table, j)) for j, e in self.encoders.items()]
        return np.hstack([numbers, *blocks]) if blocks else numbers

    def columns(self, table: pd.DataFrame) -> pd.DataFrame:
        """The user's own columns and gaps, as floats and pandas categories."""
        numbers, columns = iter(self._numbers(table).T), {}
        for j, (_, column) in enumerate(table.items()):
            if j in self.categories:
                known = self.categories[j].sort_values()
                codes = known.get_indexer(_words(column))
                columns[j] = pd.Categorical.from_codes(codes, known)
            else:
                columns[j] = next(numbers)
        return pd.DataFrame(columns).set_axis(table.columns, axis=1)

    def _numbers(self, table: pd.DataFrame) -> Points:
        places = [j for j in range(len(self.kinds)) if j not in self.categories]
        plain = all(isinstance(t, np.dtype) and t.kind in "biuf" for t in table.dtypes)
        if plain and not {"TICK", "DATE"} & set(self.kinds):
            numbers = table.to_numpy(dtype=float)[:, places]
        else:
            numbers = np.empty((len(table), len(places)))
            for i, j in enumerate(places):
                numbers[:, i] = _floats(table.iloc[:, j], Kind[self.kinds[j]])
        if np.any(np.abs(numbers) > MAX_VALUE):
            check_values(numbers, list(table.columns[places]), gaps_allowed=True)
        return numbers

    def _filled(self, numbers: Points) -> Points:
        gaps = np.isnan(numbers)
        return np.where(gaps, self.medians, numbers) if gaps.any() else numbers

    def _codes(self, table: pd.DataFrame, j: int) -> Indices:
        """A gap is the category -1, and all other values share the last code."""
        words, known = _words(table.iloc[:, j]), self.categories[j]
        codes = known.get_indexer(words)
        return np.where((codes < 0) & words.notna(), len(known), codes)[:, None]


@dataclass(frozen=True)
class Prepared:
    """Training rows: as `table` after the fitted `steps`, and as numbers in `rows`."""

    steps: list
    preparation: Preparation
    table: pd.DataFrame
    rows: Points
    note: str = ""

    def take(self, rows: Indices) -> Self:
        """Some of the rows, prepared as all of them were."""
        return replace(self, table=self.table.iloc[rows], rows=self.rows[rows])

    def snap(self, rows: Points) -> Points:
        """Give each resampled row one category per text column, and whole flags.

        For a row between two parents, these are the nearer parent's.
        """
        rows, edges = np.array(rows, dtype=float), self.preparation.edges
        for start, stop in pairwise(edges):
            rows[:, start:stop] = np.eye(stop - start)[rows[:, start:stop].argmax(1)]
        is_flag, low, high = self._flags
        ours = self.preparation
        counts = np.flatnonzero(ours.whole & ~is_flag[: edges[0]])
        centre, spread = (
            np.broadcast_to(a, edges[0])[counts] for a in (ours.centres, ours.spreads)
        )
        rows[:, counts] = (np.rint(rows[:, counts] * spread + centre) - centre) / spread
        rows[:, is_flag] = np.where(rows[:, is_flag] > (low + high) / 2, high, low)
        return rows

    @cached_property
    def _flags(self) -> tuple[Mask, Floats, Floats]:
        """Which columns have just two values, and what those are."""
        low, high = self.rows.min(axis=0), self.rows.max(axis=0)
        is_flag = np.all((self.rows == low) | (self.rows == high), axis=0)
        return is_flag, low[is_flag], high[is_flag]


def prepare(
    steps: list, X: pd.DataFrame, y: np.ndarray, scale: bool = True
) -> Prepared:
    """Fit a user's own steps, on the table as it is if they can take it, then ours."""

    def run(table: Any, before: list, note: str) -> Prepared:
        if steps:
            own = make_pipeline(*map(clone, steps))
            table, before = _dense(own.fit_transform(table, y)), [*before, own]
        last = Preparation(table, scale and not steps)
        return Prepared(before, last, table, last.transform(table), note)

    try:
        return run(X, [], "")
    except (TypeError, ValueError) as refusal:
        # A lone scaler or PCA cannot read text or gaps, so give it numbers.
        first = Preparation(X)
        note = (
            "The table was imputed, encoded and scaled before the Pipeline's own steps."
        )
        try:
            return run(first.transform(X), [first], note)
        except (TypeError, ValueError):
            raise refusal from None


def holds_categories(kind: Kind) -> bool:
    """Whatever is neither a number nor a date is read as categories."""
    return not kind.is_number and kind is not Kind.DATE


def run_steps(steps: list, X: Any) -> pd.DataFrame:
    """New rows after the fitted steps of `Prepared`."""
    for step in steps:
        X = step.transform(X)
    return _dense(X)


def check_size(n_rows: int, n_columns: int) -> None:
    """Refuse a table that would not fit in memory, before it is made."""
    if n_rows * n_columns > MAX_VALUES:
        raise ValueError(
            f"This needs a table of {n_rows:,} rows × {n_columns:,} columns, and the "
            f"limit is {MAX_VALUES:,} values. Use fewer rows, columns or classes."
        )


def _median(values: Floats, whole: bool) -> float:
    """Of counts and flags the lower middle value, since half a smoker is impossible."""
    present = values[~np.isnan(values)]
    method: Any = "lower" if whole else "linear"
    return float(np.quantile(present, 0.5, method=method)) if len(present) else 0.0


def _categories(words: pd.Series) -> pd.Index:
    """The commonest values, in the order in which they first appear."""
    codes, values = pd.factorize(words)
    commonest = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")
    return pd.Index(values[np.sort(commonest[:MAX_OWN_CATEGORIES])], dtype=object)


def _encoder() -> OneHotEncoder:
    return OneHotEncoder(
        min_frequency=2,
        max_categories=MAX_CATEGORIES,
        handle_unknown="infrequent_if_exist",
        sparse_output=False,
    ).set_output(transform="default")


def _floats(column: pd.Series, learnt: Kind) -> Floats:
    """A column as it was read in training, though new rows may hold it as text."""
    if column.isna().all():
        return np.full(len(column), 0 if learnt is Kind.TICK else np.nan)
    is_date = learnt is Kind.DATE
    try:
        if kind_of(column) in (Kind.TEXT, Kind.MIXED):
            column = (read_dates if is_date else pd.to_numeric)(column.astype(object))
        if (kind_of(column) is Kind.DATE) != is_date:
            raise ValueError(f"It holds {quote(column.dropna().iloc[0])}.")
    except ValueError as error:
        raise ValueError(
            f"Column {quote(column.name)} held {'dates' if is_date else 'numbers'} "
            f"when the model learnt, and must do so now. {error}"
        ) from None
    return as_floats(column, learnt if is_date or learnt is Kind.TICK else Kind.FLOAT)


def _words(column: pd.Series) -> pd.Series:
    """Categories as text. A gap turns the code 2 into 2.0, which is still "2"."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = pd.Series(np.asarray(column))
    return column.astype("string").str.removesuffix(".0")


def _dense(rows: Any) -> pd.DataFrame:
    if sparse.issparse(rows):
        check_size(*rows.shape)
        rows = rows.toarray()
    return pd.DataFrame(rows)
