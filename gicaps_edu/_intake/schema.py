"""The record of how each column is read, and the one route that applies it.

`read_table` writes the record, `tidy` amends it, and `fit` stores it. Nothing here
guesses, so a value is read in the same way whatever rows stand beside it.
"""

import datetime
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_list_like

from gicaps_edu._intake.columns import Kind, as_floats, is_number, kind_of
from gicaps_edu._intake.dates import read_dates
from gicaps_edu._intake.frames import as_frame, by_value, refuse_twins
from gicaps_edu._intake.numerals import MISSING, NO_NUMBER, Numerals
from gicaps_edu._intake.source import InAttrs, not_data, place_of
from gicaps_edu._intake.wording import listing, plain, quote, refuse

Role: TypeAlias = Literal["feature", "label", "ID", "group", "time", "left out"]

KEY = "schema"  # in a DataFrame's attrs
RULES = "rules for read_table"  # a saved table's column that holds its reading rules
FLAGS = {"true": 1.0, "false": 0.0}
TICKS = {"x", "y", "yes", "true", "✓", "✔", "○", "〇", "◯", "●", "はい", "有", "あり"}
# What read_table or pandas.read_csv turns into a missing value.
READ_AS_MISSING = {*MISSING, "None", "-NaN", "-nan", "#NA", "#N/A N/A"}
LIKE = "Read the file with read_table(path, label=None, like=model)."


class Column(NamedTuple):
    """What one column is for, and how what is written in it becomes a value.

    Saved models hold the fields by position, so a new one goes last.
    """

    name: Any
    kind: Kind
    role: Role | None = None  # None until `tidy`, `fit` or `compare` decides
    stated: bool = False  # the user gave its kind
    encoding: str | None = None  # None if it did not come from a file
    decimal: str | None = None
    grouped_up_to: float = 0  # its largest number, if any has a thousands separator
    date_format: str | None = None
    missing: tuple[str, ...] = ()  # besides the usual words
    limits: tuple[float, float] | None = None
    categories: tuple[Any, ...] = ()  # learnt in `fit`
    as_spelt: bool = False  # the user wants North and NORTH to stay apart
    note: str = ""  # what `fit` and `compare` tell the user of it

    def read(self, values: pd.Series) -> pd.Series:
        """The values as numbers, dates or categories. Reading twice changes nothing."""
        if self.kind.is_text:
            return self._text(values)
        if self.kind is Kind.DATE:
            return self._dates(values)
        if values.dtype.kind not in "biuf":
            values = by_value(values, self._numbers)
        gone = values.isin(self.missing_numbers) if self.missing_numbers else False
        if self.limits:
            gone |= values.notna() & ~values.between(*self.limits)
        if np.any(gone):
            values = values.astype(float).mask(np.asarray(gone, bool))
        if self.kind is Kind.TICK and values.dtype != np.int64:
            values = values.astype(float).fillna(0)
            refuse(values, ~values.isin([0, 1]), "but it is a tick box: 1 or a blank.")
            values = values.astype(np.int64)
        return values

    def with_thousands(self, numerals: Numerals, numbers: pd.Series) -> "Column":
        """The record, with a note of how large numbers with a separator can be."""
        separator = "." if self.decimal == "," else ","
        grouped = any(
            separator in shape for shape in numerals.fits[self.decimal or "."]
        )
        return self._replace(grouped_up_to=float(numbers.abs().max()) if grouped else 0)

    @property
    def missing_numbers(self) -> list[float]:
        """So that 0 stands for 0.0 too."""
        numbers = (
            pd.to_numeric(pd.Series(self.missing), "coerce") if self.missing else []
        )
        return [number for number in numbers if not np.isnan(number)]

    def refuse_if_lost(self, values: pd.Series, read: "Column | None") -> None:
        """Stop if a reader of files has already lost what training relied on.

        `read` is the record of that reading, if `read_table` made one.
        """
        if self.grouped_up_to and self.decimal != ((read and read.decimal) or "."):
            size = values.abs() if values.dtype.kind == "f" else pd.Series([np.inf])
            if not (size >= 1000).any():
                why = "which may be a thousand times too small: training had thousands "
                could = size.between(1, self.grouped_up_to / 100).fillna(False)
                refuse(values, could, f"{why}separators in it. {LIKE}")
        read = read if read and read.encoding else None
        if not self.categories or not (self.encoding or read):
            return
        legacy = {
            e for e in (self.encoding, read and read.encoding) if e and e[:3] != "utf"
        }
        if read and len(legacy) == 2:
            new = values.dropna()[lambda known: ~known.isin(self.categories)]
            why = f"read as {read.encoding}, and training as {self.encoding}. {LIKE}"
            refuse(new, [not str(one).isascii() for one in new], why)
        words = set(MISSING) if read else READ_AS_MISSING
        words = set() if read and read.stated and read.kind.is_text else words
        words = words | NO_NUMBER if read and values.dtype.kind in "biuf" else words
        lost = [word for word in self.categories if word in words]
        if lost and values.hasnans and not values.isin(lost).any():
            raise ValueError(
                f"Column {quote(self.name)} has missing values, which may have been "
                f"{quote(lost[0])}: a category in training. {LIKE}"
            )

    def _numbers(self, values: pd.Series) -> np.ndarray:
        stored = np.array([is_number(value) for value in values])
        texts = self._written(values.mask(stored), MISSING)
        words = FLAGS | dict.fromkeys(TICKS, 1.0) if self.kind is Kind.TICK else FLAGS
        flags = np.full(len(values), np.nan)
        if self.kind in (Kind.FLAG, Kind.TICK):
            flags = np.array([words.get(plain(text), np.nan) for text in texts])
        numerals = Numerals(np.where(np.isnan(flags), texts, ""), known=True)
        others = f". Or give text=[{self.name!r}], or skip_lines= if it is no data"
        refuse(
            values,
            numerals.having(numerals.stray),
            "which is no number. Fix it or, if it means a missing value, give "
            f"read_table missing={{{self.name!r}: [...]}}"
            f"{' and like=model' if self.role else others}.",
        )
        mark = self.decimal or "."
        misfits = numerals.bare.keys() - numerals.fits[mark]
        misfits |= {s for s in numerals.bare if "," in s and not self.decimal}
        why = f'which is no number with decimal="{mark}". {LIKE}'
        refuse(values, numerals.having(misfits), why)
        numbers = np.where(np.isnan(flags), numerals.values(mark), flags)
        numbers[stored] = values[stored].to_numpy(float)
        return numbers

    def _dates(self, values: pd.Series) -> pd.Series:
        if values.dtype.kind in "mM":
            return values
        if infer_dtype(values) == "timedelta":
            return pd.to_timedelta(values)
        if kind_of(values) is Kind.DATE:
            micro = np.round(as_floats(values, Kind.DATE) * 1e6)
            dates = np.datetime64(0, "us") + micro.astype("timedelta64[us]")
            return pd.Series(dates, values.index, name=values.name)
        texts = by_value(values, lambda some: self._written(some, MISSING))
        return read_dates(texts, self.date_format)

    def _text(self, values: pd.Series) -> pd.Series:
        if values.dtype.kind in "mM":  # which a user's own Pipeline reads
            return values
        if not self.categories:
            gone = values.isin(["", *self.missing, *(() if self.stated else MISSING)])
            return values.mask(gone) if gone.any() else values
        if values.isna().all():
            return values.astype(object)
        if (values.isna() | values.isin(self.categories)).all():
            return values
        return by_value(values, self._categories)

    def _categories(self, values: pd.Series) -> pd.Series:
        """Each value as training spelt it. A value that is new stays as it is."""
        exact = {as_text(known): known for known in reversed(self.categories)}
        by_spelling, by_number = defaultdict(list), defaultdict(list)
        for text, known in exact.items():
            by_spelling[plain(text)].append(known)
            for number in _numbers_in(text):
                by_number[number].append(known)

        def category(value: Any, text: str) -> Any:
            if is_number(value):  # its spelling is lost: 1.1 may have been 1.10
                alike = [value] if value in self.categories else by_number[float(value)]
                if len(alike) > 1:
                    raise ValueError(
                        f"Column {quote(self.name)} has the number {text}, which may "
                        f"have been any of {listing(map(quote, alike))}. {LIKE}"
                    )
            else:
                alike = [exact[text]] if text in exact else by_spelling[plain(text)]
                alike = alike or [k for n in _numbers_in(text) for k in by_number[n]]
            new = value if isinstance(value, str) else text
            return alike[0] if len(alike) == 1 else new

        texts = self._written(values, READ_AS_MISSING - exact.keys())
        pairs = zip(values, texts, strict=True)
        return pd.Series(
            [category(v, t) if t else np.nan for v, t in pairs], None, object
        )

    def _written(self, values: pd.Series, usual: Any) -> pd.Series:
        """Each value as text, and "" for one that means a missing value."""
        texts = pd.Series(map(as_text, values), values.index, object, values.name)
        gone = texts.isin([*usual, *self.missing]) | values.isna()
        return texts.mask(gone, "")


class Schema(tuple[Column, ...]):
    """How a table is read: a record for each column. It prints as a table."""

    def __getitem__(self, name: Any) -> Column:  # type: ignore[override]
        return self.by_name[name]

    @cached_property
    def by_name(self) -> dict[Any, Column]:
        """Each column's record."""
        return {column.name: column for column in self}

    @property
    def notes(self) -> list[str]:
        """What the user must be told of the columns."""
        return [column.note for column in self if column.note]

    def named(self, *roles: Role) -> list[Any]:
        """The names of the columns with these roles. Not all need be in a table."""
        return [column.name for column in self if (column.role or "feature") in roles]

    def amended(self, *columns: Column) -> "Schema":
        """The same schema, with these records in place of those of their names."""
        return Schema((self.by_name | {one.name: one for one in columns}).values())

    def apply(self, rows: Any) -> pd.DataFrame:
        """The features of any rows: a table, or one row as a dict or a Series."""
        table = self._features(rows)
        arrived = carried(rows).by_name
        for row, what in not_data(rows).items():
            first = self.by_name.get(rows.columns[0])
            if not (first and rows.iloc[row, 0] in first.categories):
                raise ValueError(
                    f"The row at {place_of(rows, row)} seems to be {what}, not data. "
                    "Leave it out with read_table's skip_lines=. If it is data, give "
                    "X.attrs.pop('source') first."
                )
        changed = {}
        for place, (name, dtype) in enumerate(table.dtypes.items()):
            column = self[name]
            bare = column.kind in (Kind.FLOAT, Kind.WHOLE, Kind.FLAG, Kind.ID)
            rules = column.missing or column.limits or column.grouped_up_to
            if bare and not rules and dtype.kind in "biuf":
                continue
            values = table[name]
            column.refuse_if_lost(values, arrived.get(name))
            if (read := column.read(values)) is not values:
                changed[place] = read
        table = table.copy(deep=False)
        for place, values in changed.items():
            table.isetitem(place, values)
        # So that the result may take this route again, and is not suspected.
        table.attrs = {KEY: Carried(one._replace(stated=True) for one in self)}
        return table

    def to_frame(self) -> pd.DataFrame:
        """A row for each column: its role, its kind, and how it is read."""
        rows = [(one.role or "feature", one.kind.words, _how(one)) for one in self]
        names = pd.Index(list(self.by_name), object, name="column", tupleize_cols=False)
        return pd.DataFrame(rows, names, ["role", "kind", "how it is read"])

    def __repr__(self) -> str:
        table = self.to_frame().reset_index().map(str)
        rows = [list(table), *table.to_numpy()]
        widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
        lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return self.to_frame().reset_index().to_html(index=False, border=0)

    def _features(self, rows: Any) -> pd.DataFrame:
        """Columns are found by name if both sides have names, or else by position."""
        features = self.named("feature")
        given = [column.name for column in self if column.role != "label"]
        is_row = isinstance(rows, pd.Series) and rows.index.isin(features).any()
        if isinstance(rows, Mapping) and any(map(is_list_like, rows.values())):
            rows = pd.DataFrame(rows)
        elif isinstance(rows, Mapping) or (is_row and len(rows) <= 2 * len(self)):
            rows = [dict(rows)]
        table = as_frame(rows)
        if isinstance(table.columns, pd.RangeIndex) or given == [*range(len(given))]:
            if table.shape[1] not in (len(features), len(given)):
                raise ValueError(
                    f"X has {table.shape[1]} features, but RemedyClassifier is "
                    f"expecting {len(features)} features as input."
                )
            names = features if table.shape[1] == len(features) else given
            table = table.set_axis(names, axis=1)
        if list(table.columns) != features:
            table = table.rename(columns=matching_names(table.columns, features))
            if lacking := [name for name in features if name not in table.columns]:
                raise ValueError(
                    "X lacks columns that the model learnt from: "
                    f"{listing(map(quote, lacking))}."
                )
            table = table[features]
        refuse_twins(table.columns)
        return table


class Carried(InAttrs, Schema):
    """A schema in a table's attrs."""


def carried(X: Any) -> Schema:
    """The schema in a table's attrs, whether it still fits or not."""
    schema = getattr(X, "attrs", {}).get(KEY)
    return Schema(schema if isinstance(schema, Schema) else ())


def recorded(table: pd.DataFrame, y: Any = None) -> Schema:
    """A record for each column: the one it carries while that fits, or its kind alone.

    y keeps the records that X loses in a merge. Those of columns that are no longer in
    the table come last.
    """
    refuse_twins(table.columns)
    if RULES in table:
        raise ValueError(
            f"The column {RULES!r} says how new rows must be read. Read this file with "
            "read_table, which takes the rules up. To do without them, drop the column."
        )
    numbered = isinstance(table.columns, pd.RangeIndex)
    old = carried(None if numbered else y).by_name | carried(table).by_name
    held = [_fitting(old.pop(name, None), values) for name, values in table.items()]
    gone = (
        one._replace(role="left out") if one.role in (None, "feature") else one
        for one in old.values()
    )
    return Schema([*held, *gone])


def only_used(column: Column, used: Collection[str]) -> Column:
    """The record without the categories that a model does not use, such as names.

    One stays if it could be taken for a used one, or for a missing value.
    """
    alike = {plain(text) for text in (*used, *READ_AS_MISSING, *NO_NUMBER)}
    numbers = {number for text in used for number in _numbers_in(text)}
    kept = (
        one
        for one in column.categories
        if not isinstance(one, str) or plain(one) in alike or numbers & _numbers_in(one)
    )
    return column._replace(categories=tuple(kept))


def matching_names(given: Any, wanted: list[Any]) -> dict[Any, Any]:
    """The wanted name for each given one that differs only in case or spacing."""
    spare = defaultdict(list)
    for name in set(given) - set(wanted):
        spare[plain(name)].append(name)
    lacking = (name for name in wanted if name not in given)
    return {spare[plain(n)][0]: n for n in lacking if len(spare[plain(n)]) == 1}


def as_text(value: Any) -> str:
    """A value as a text file would hold it."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e16:
        value = int(value)
    elif isinstance(value, datetime.datetime) and value is not pd.NaT:
        value = value.date() if value.time() == datetime.time() else value
    return str(value).strip()


def _numbers_in(text: str) -> set[float]:
    """Each number that a reader of files could make of a text."""
    if text.lower() in FLAGS:
        return {FLAGS[text.lower()]}
    one = Numerals([text], known=True)
    return {float(one.values(mark)[0]) for mark in ".," if one.fits[mark] or one.zeros}


def _fitting(column: Column | None, values: pd.Series) -> Column:
    """A record fits while the column holds its kind, and nothing that it would drop."""
    found = Column(values.name, kind_of(values))
    if column is None or column.role == "label":
        return found
    kind = found.kind
    if column.role not in (None, "feature"):  # the user has put it back
        column = column._replace(role=None, note="")
    if values.isna().all():
        return column
    if (kind.is_text, kind is Kind.DATE) != (
        column.kind.is_text,
        column.kind is Kind.DATE,
    ):
        return found
    if (column.missing or column.limits) and not kind.is_text:
        if (column.read(values).isna() & values.notna()).any():
            return found
    elif column.missing and values.isin(column.missing).any():
        return found
    # A few rows can look like a tick box, or like IDs, where the whole table did not.
    filled = kind is Kind.FLAG and not values.hasnans
    looks = kind is Kind.TICK or (filled and column.kind is Kind.TICK)
    if looks or (kind is Kind.ID and column.role == "feature"):
        return column
    return column._replace(kind=kind)


def _how(column: Column) -> str:
    """What differs from plain reading, in a few words."""
    is_number = column.kind is Kind.FLOAT or column.grouped_up_to
    low, high = column.limits or (0, 0)
    rules = {
        "decimal comma": is_number and column.decimal == ",",
        "a mark is 1, a blank is 0": column.kind is Kind.TICK,
        f"format {column.date_format}": column.date_format,
        f"missing: {listing(column.missing, 4)}": column.missing,
        f"missing outside {low:g} to {high:g}": column.limits,
        listing(map(quote, column.categories), 3): column.categories,
    }
    return "; ".join(rule for rule, holds in rules.items() if holds)
