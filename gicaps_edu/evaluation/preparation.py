"""Turn a table's features into what a model takes, learning from training rows only.

The schema has already made every column numbers, dates or categories. Each class here
is a fitted step, with `transform` for rows and `names` for the columns that come out.
"""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype
from scipy import sparse
from sklearn.base import clone
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from gicaps_edu._intake.columns import Kind, as_floats, check_values, spreads
from gicaps_edu._intake.limits import MAX_CATEGORIES, MAX_VALUE, check_size
from gicaps_edu._intake.schema import as_text
from gicaps_edu._types import Floats, Indices, Mask, Points
from gicaps_edu.evaluation import models

MAX_OWN_CATEGORIES = 255  # as many as HistGradientBoostingClassifier takes
Names: TypeAlias = list[str] | None  # None after a step that does not name its columns


class Preparation:
    """Imputes the median, standardises numbers and dates, and one-hot encodes text."""

    period: Any = None  # a model from an earlier release has none

    def __init__(
        self, train: pd.DataFrame, scale: bool = True, own: bool = False
    ) -> None:
        """With `own`, the model reads categories itself, and takes more of them."""
        self.kinds = [_kind(dtype) for dtype in train.dtypes]
        most = MAX_OWN_CATEGORIES if own else MAX_CATEGORIES - 1
        self.categories = {
            j: _commonest(train.iloc[:, j], most)
            for j, kind in enumerate(self.kinds)
            if kind is Kind.TEXT
        }
        numbers = self._numbers(train)
        is_date = np.array([t.kind == "M" for t in train.dtypes])[self._places]
        if is_date.any():  # a trend that training shows need not go on
            ends = np.array([np.fmin.reduce(numbers), np.fmax.reduce(numbers)])
            self.period = np.where(
                is_date & ~np.isnan(ends), ends, [[-np.inf], [np.inf]]
            )
        whole = np.all(np.isnan(numbers) | (numbers == np.rint(numbers)), axis=0)
        for j in self._places[whole]:
            self.kinds[j] = Kind.WHOLE if self.kinds[j].is_number else Kind.DATE
        # Of counts and flags the lower middle value, since half a smoker is impossible.
        frame = pd.DataFrame(numbers)
        lower = frame.loc[:, self.counts].quantile(interpolation="lower")
        self.medians = frame.median().mask(self.counts, lower).fillna(0).to_numpy()
        self.centres, self.spreads = np.zeros(len(whole)), np.ones(len(whole))
        if scale and numbers.size:
            scaler = StandardScaler().fit(np.asfortranarray(self._imputed(numbers)))
            self.centres, self.spreads = scaler.mean_, scaler.scale_
        self.encoders = {
            j: _encoder(own).fit(self._codes(train, j)) for j in self.categories
        }
        widths = [len(e.get_feature_names_out()) for e in self.encoders.values()]
        self.edges = np.cumsum([numbers.shape[1], *widths])  # of the one-hot blocks

    @property
    def counts(self) -> Mask:
        """Which of the number columns hold counts or flags."""
        return np.array([self.kinds[j] is Kind.WHOLE for j in self._places], bool)

    def transform(self, table: pd.DataFrame) -> Points:
        """Finite numbers: the number columns first, then a block for each of text."""
        check_size(len(table), self.edges[-1])
        numbers = (self._imputed(self._numbers(table)) - self.centres) / self.spreads
        blocks = [e.transform(self._codes(table, j)) for j, e in self.encoders.items()]
        return np.hstack([numbers, *blocks]) if blocks else numbers

    def names(self, given: Names) -> Names:
        """Such as "dose", "ward=north", "ward=(missing)" and "ward=(other)"."""
        given = given or [f"x{j}" for j in range(len(self.kinds))]
        names = [given[j] for j in self._places]
        for j, encoder in self.encoders.items():
            words = {f"x0_{code}": word for code, word in enumerate(self.categories[j])}
            words["x0_-1"] = "(missing)"
            outputs = encoder.get_feature_names_out()
            names += [f"{given[j]}={words.get(one, '(other)')}" for one in outputs]
        return names

    def columns(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table's own columns and missing values, as floats and categories."""
        columns = dict(zip(self._places, self._numbers(table).T, strict=True))
        for j, categories in self.categories.items():
            known = categories.sort_values()
            codes = known.get_indexer(_words(table.iloc[:, j]))
            columns[j] = pd.Categorical.from_codes(codes, known)
        return pd.DataFrame(columns).sort_index(axis=1).set_axis(table.columns, axis=1)

    def imputer(self, table: pd.DataFrame) -> "Imputer":
        """A step that imputes the same medians, and leaves the table a table."""
        medians = zip(self._places, self.medians, strict=True)
        return Imputer(
            {table.columns[j]: m for j, m in medians if self.kinds[j].is_number}
        )

    @property
    def _places(self) -> Indices:
        """The positions of the columns that are not one-hot encoded."""
        return np.delete(np.arange(len(self.kinds)), list(self.categories))

    def _numbers(self, table: pd.DataFrame) -> Points:
        places = self._places
        plain = all(isinstance(t, np.dtype) and t.kind in "biuf" for t in table.dtypes)
        if plain and not {Kind.TICK, Kind.DATE} & set(self.kinds):
            numbers = table.to_numpy(dtype=float)[:, places]
        else:
            numbers = np.empty((len(table), len(places)))
            for i, j in enumerate(places):
                numbers[:, i] = as_floats(table.iloc[:, j], self.kinds[j])
        if np.any(np.abs(numbers) > MAX_VALUE):
            check_values(numbers, list(table.columns[places]), gaps_allowed=True)
        return numbers if self.period is None else np.clip(numbers, *self.period)

    def _imputed(self, numbers: Points) -> Points:
        missing = np.isnan(numbers)
        return np.where(missing, self.medians, numbers) if missing.any() else numbers

    def _codes(self, table: pd.DataFrame, j: int) -> Indices:
        """A missing value is the category -1, and unknown ones share the last code."""
        words, known = _words(table.iloc[:, j]), self.categories[j]
        codes = known.get_indexer(words)
        return np.where((codes < 0) & words.notna(), len(known), codes)[:, None]


@dataclass(frozen=True)
class Imputer:
    """A sampler needs every number. Missing text stays a category of its own."""

    values: dict

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with no missing number."""
        lacking = [name for name in self.values if table[name].hasnans]
        return table.astype(dict.fromkeys(lacking, float)).fillna(self.values)

    def names(self, given: Names) -> Names:
        """The same columns."""
        return given


@dataclass(frozen=True)
class KnownColumns:
    """The only step for a model that was fitted before, to columns with names."""

    columns: list[str]

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        """The model's columns as they are, in its order."""
        if lacking := [name for name in self.columns if name not in table]:
            raise ValueError(f"X lacks columns that the fitted model needs: {lacking}.")
        return table[self.columns]

    def names(self, given: Names) -> Names:
        """The model's columns."""
        return self.columns


@dataclass(frozen=True)
class OwnColumns:
    """The last step for a model that reads categories and missing values itself."""

    preparation: Preparation
    plain_names: bool = False

    def transform(self, table: pd.DataFrame) -> pd.DataFrame:
        """Floats and pandas categories."""
        columns = self.preparation.columns(table)
        return columns.set_axis(self.names(list(table.columns)), axis=1)

    def names(self, given: Names) -> Names:
        """The same columns, under names that the model accepts."""
        if given is None or not self.plain_names:
            return given
        names = [re.sub(r'[][{}<":,\s]', "_", str(name)) for name in given]
        if len(set(names)) < len(names):
            return [f"{name}_{j}" for j, name in enumerate(names)]
        return names


@dataclass(frozen=True)
class UserSteps:
    """The steps that a user's Pipeline has before its classifier."""

    pipeline: Pipeline

    def fit_transform(self, table: Any, y: np.ndarray) -> pd.DataFrame:
        """Fit the steps, and give what they make of the training rows."""
        return _as_table(self.pipeline.fit_transform(self._input(table), y))

    def transform(self, table: Any) -> pd.DataFrame:
        """What the steps make of new rows."""
        return _as_table(self.pipeline.transform(self._input(table)))

    def names(self, given: Names) -> Names:
        """The steps' own names for their output, if they have any."""
        try:
            return list(self.pipeline.get_feature_names_out(given))
        except (AttributeError, ValueError):
            return None

    def _input(self, table: Any) -> Any:
        if not models.takes_texts(self.pipeline):
            return table
        if table.shape[1] > 1:
            raise ValueError(
                f"A text vectoriser takes one column, and X has {table.shape[1]}. Pass "
                "only that column, or name it in a ColumnTransformer."
            )
        return table.iloc[:, 0].fillna("")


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

    @cached_property
    def units(self) -> Floats:
        """A sampler's unit for each column: 1, unless wild values set our scale."""
        is_scaled = self.preparation.spreads != 1
        spread = spreads(self.rows[:, : len(is_scaled)])
        units = np.where(is_scaled & (spread < 0.1), spread, 1)
        return np.r_[units, np.ones(self.rows.shape[1] - len(units))]

    def resampled(self, sampler: Any, y: np.ndarray) -> tuple[Points, np.ndarray]:
        """The sampler's rows and labels."""
        rows, y = sampler.fit_resample(self.rows / self.units, y)
        return self.snap(np.asarray(rows) * self.units), np.asarray(y)

    def snap(self, rows: Points) -> Points:
        """Give resampled rows whole counts and flags, and one category of each text.

        For a row between two parents, its flags and categories are the nearer one's.
        It changes `rows`, since a copy of a large table takes time.
        """
        ours = self.preparation
        for start, stop in pairwise(ours.edges):
            rows[:, start:stop] = np.eye(stop - start)[rows[:, start:stop].argmax(1)]
        low, high = self.rows.min(axis=0), self.rows.max(axis=0)
        is_flag = np.all((self.rows == low) | (self.rows == high), axis=0)
        low, high = low[is_flag], high[is_flag]
        rows[:, is_flag] = np.where(rows[:, is_flag] > (low + high) / 2, high, low)
        at = np.flatnonzero(ours.counts)
        centre, spread = ours.centres[at], ours.spreads[at]
        rows[:, at] = (np.rint(rows[:, at] * spread + centre) - centre) / spread
        return rows


def prepare(model: Any, X: pd.DataFrame, y: np.ndarray, scale: bool = True) -> Prepared:
    """Fit a model's own steps, on the table as it is if they can take it, then ours."""
    steps, scale = models.split(model)[0], scale and not models.needs_counts(model)

    def run(table: Any, fitted: list, note: str) -> Prepared:
        if steps:
            theirs = UserSteps(make_pipeline(*map(clone, steps)))
            table, fitted = theirs.fit_transform(table, y), [*fitted, theirs]
        own = models.reads_columns(models.split(model)[1], table)
        last = Preparation(table, scale and not steps, own)
        return Prepared(fitted, last, table, last.transform(table), note)

    try:
        return run(X, [], "")
    except (TypeError, ValueError) as refusal:
        if not steps or models.takes_texts(model):
            raise
        # A lone scaler or PCA cannot read text or missing values, so give it numbers.
        first = Preparation(X, scale)
        note = "The table was imputed and encoded before the Pipeline's own steps."
        try:
            return run(first.transform(X), [first], note)
        except (TypeError, ValueError):
            raise refusal from None


def categories_used(model: Any, X: pd.DataFrame, name: Any) -> pd.Index:
    """Those that `prepare` encodes or, for any other reader, all that repeat."""
    is_plain = len(models.parts(model)) == 1 and not models.reads_columns(model, X)
    return _commonest(X[name], MAX_CATEGORIES - 1 if is_plain else len(X))


def _kind(dtype: Any) -> Kind:
    if dtype.kind in "biuf":
        return Kind.FLOAT
    return Kind.DATE if dtype.kind in "mM" else Kind.TEXT


def _commonest(column: pd.Series, most: int) -> pd.Index:
    """The commonest values that repeat, in order of appearance. Missing is one too."""
    codes, values = pd.factorize(_words(column))
    sizes = np.bincount(codes[codes >= 0])
    commonest = np.argsort(-sizes, kind="stable")[: most - column.hasnans]
    return pd.Index(values[np.sort(commonest[sizes[commonest] > 1])], dtype=object)


def _encoder(pool: bool) -> OneHotEncoder:
    return OneHotEncoder(
        min_frequency=2,
        max_categories=MAX_CATEGORIES if pool else None,
        handle_unknown="infrequent_if_exist",
        sparse_output=False,
    ).set_output(transform="default")


def _words(column: pd.Series) -> pd.Series:
    """Categories as text. A missing value turns the code 2 into 2.0, still "2"."""
    if infer_dtype(column, skipna=True) != "string":
        column = column.astype(object).map(
            lambda v: as_text(v) if isinstance(v, float) else v, na_action="ignore"
        )
    return column.astype("string")


def _as_table(rows: Any) -> pd.DataFrame:
    if sparse.issparse(rows):
        check_size(*rows.shape)
        rows = rows.toarray()
    return pd.DataFrame(rows).infer_objects()
