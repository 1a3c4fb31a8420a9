"""A tidy table, with the record of what was done to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gicaps_edu._intake import aside
from gicaps_edu._intake.columns import Kind, fill, kind_of, learn_fills, number_columns
from gicaps_edu._intake.dates import time_ranks
from gicaps_edu._intake.labels import Labels
from gicaps_edu._intake.origins import NEW, of_origins
from gicaps_edu._intake.schema import KEY, Carried, Column, Role, Schema, carried
from gicaps_edu._intake.source import remember
from gicaps_edu._intake.splitting import split_rule
from gicaps_edu._intake.wording import bullets, counted, places, quote, refuse_unknown
from gicaps_edu._types import Indices, Mask, Seed, generator
from gicaps_edu.sampling.on_table import OnTable
from gicaps_edu.tables.problems import Problems, class_sizes, find_problems
from gicaps_edu.tables.saving import save_table


class Decision(NamedTuple):
    """One thing that was done. `rows` are index labels of the table given to `tidy`."""

    kind: str
    columns: tuple[Any, ...]
    rows: tuple[Any, ...]
    text: str


class Decisions(tuple[Decision, ...]):
    """Decisions that print as sentences."""

    def __repr__(self) -> str:
        return bullets(f"{d.kind}: {d.text}" for d in self) or "Nothing was changed."


@dataclass(frozen=True, repr=False, eq=False)
class Tidied:
    """`X` and `y`, with each row's `groups` and `order` if it has them.

    It prints what its latest step did, and `decisions` holds every step's. No method
    changes it: each returns a new one.
    """

    X: pd.DataFrame
    y: pd.Series
    groups: pd.Series | None = None
    order: pd.Series | None = None
    decisions: Decisions = field(default_factory=Decisions)
    _lines: Indices | None = None  # of the rows, in the user's file
    _file: str | None = None
    _marks: pd.Series | None = None  # which rows are synthetic
    _earlier: int = 0  # so many decisions came before the latest step
    _real: "Tidied | None" = None  # the table that this one was balanced from

    @property
    def schema(self) -> Schema:
        """How each column is read. A model that learns from X reads new rows so too."""
        return carried(self.X)

    @property
    def problems(self) -> Problems:
        """What `find_problems` still points out."""
        return find_problems(self.X, self.y)

    @property
    def rarest(self) -> Any:
        """The label of the smallest class. Of equals it is the last, such as "yes"."""
        labels = Labels(self.y, len(self.y))
        return labels.names[::-1][np.bincount(labels.codes)[::-1].argmin()]

    def split(
        self,
        test_size: float = 0.25,
        *,
        random_state: Seed = 0,
        equal_together: bool = True,
    ) -> tuple["Tidied", "Tidied"]:
        """Training and test rows that share no group, and no row that is equal.

        Each class keeps about its share. With an order, the test rows are the latest.
        Equal rows may be one case entered twice, so they stay on one side, unless
        `equal_together` is False or too few rows differ.
        """
        self._refuse_if_balanced()
        n = len(self.X)
        rule = split_rule(
            fill(self.X, learn_fills(self.X)),  # rows may be equal once imputed
            Labels(self.y, n).codes,
            [] if self.groups is None else [self.groups],
            None if self.order is None else time_ranks(self.order, n),
            equal_together,
        )
        sides = rule.hold_out(self.y, test_size, generator(random_state))
        train, test = (np.isin(np.arange(n), rows) for rows in sides)
        unused = ~train & ~test
        why = "a group or an equal row of theirs is among the training rows"
        table = self._next()._without_rows("split", unused, why)
        test = test[~unused]
        text = f"Set {test.sum():,} of {counted(len(test))} aside as the test set."
        table = table._decided("split", f"{text} {rule.describe()}".strip(), rows=test)
        return table._rows(~test), table._rows(test)

    def within(
        self, limits: Mapping[Any, tuple[float | None, float | None]]
    ) -> "Tidied":
        """Treat values outside a column's (lowest, highest) as missing.

        None leaves an end open. A model applies the same limits to new rows.
        """
        self._refuse_if_balanced()
        table, numbers = self._next(), number_columns(self.X)
        for name, ends in limits.items():
            refuse_unknown(name, numbers, "columns of numbers")
            pair = np.array(ends, dtype=object)
            pair = pair.astype(float) if pair.shape == (2,) else np.array([1, 0])
            low, high = np.where(np.isnan(pair), [-np.inf, np.inf], pair).tolist()
            if low > high:
                raise ValueError(f"Give {quote(name)} a pair: (lowest, highest).")
            before = table.schema[name].limits or (low, high)
            both = max(low, before[0]), min(high, before[1])
            text = f"{{name}} lay outside {low:g} to {high:g} in {{rows}}"
            text += ", and is missing there."
            column = table.schema[name]._replace(limits=both)
            table = table._read_again("limits", column, text)
        return table

    def fill_gaps(self, train: "Tidied | None" = None) -> "Tidied":
        """Impute each missing value, learning from `train` or from these rows."""
        table = self._next()
        for name, value in learn_fills((train or self).X).items():
            if not (gaps := self.X[name].isna().to_numpy()).any():
                continue
            column = fill(self.X[[name]], {name: value})[name]
            if column.dtype.kind == "f" and kind_of(column) in (Kind.WHOLE, Kind.FLAG):
                column = column.astype("int64")  # only missing values made it floats
            shown = f"{value:g}" if isinstance(value, float) else str(value)
            shown = quote(value) if isinstance(value, str) else shown
            text = f"{quote(name)} was given {shown} in {table._name(gaps)}."
            X = table.X.copy()
            X[name] = column
            table = table._decided("missing", text, (name,), gaps, X=X)
        return table

    def balance(self, sampler: Any) -> "Tidied":
        """Impute, and resample as `OnTable(sampler)` does. For training only."""
        self._refuse_if_balanced()
        real = self.fill_gaps()
        sampler = sampler if isinstance(sampler, OnTable) else OnTable(sampler)
        X, y = sampler.fit_resample(real.X, real.y)
        # A synthetic value may fall on a code for no value, and would void that rule.
        for one in (one for one in real.schema if one.missing and one.name in X):
            coded = X[one.name].isin(one.missing_numbers) & (sampler.origins_ == NEW)
            if coded.any():
                X.loc[coded, one.name] = learn_fills(real.X[[one.name]])[one.name]
        dropped = ~np.isin(np.arange(len(real.X)), sampler.origins_)
        n_new = np.sum(sampler.origins_ == NEW)
        text = f"The sampler added {counted(n_new, 'synthetic row')}"
        text += f", and dropped {real._name(dropped)}." if dropped.any() else "."
        table = real._decided("balance", text, rows=dropped)
        X.attrs, marks = real.X.attrs, pd.Series(sampler.origins_ == NEW)
        kept = {k: of_origins(v, sampler.origins_) for k, v in self._options.items()}
        return table._with(X=X, y=y, _lines=None, _real=real, _marks=marks, **kept)

    def save(self, path: str | PathLike[str]) -> Path:
        """Save it with `save_table`, with its groups, order and synthetic rows."""
        real = None if self._real is None else (self._real.X, self._real.y)
        return save_table(path, self.X, self.y, real=real)

    def __repr__(self) -> str:
        sizes = class_sizes(self.y).sort_values(ascending=False, kind="stable")
        classes = ", ".join(f"{quote(c)} {n:,}" for c, n in sizes[:10].items())
        source = f" of {self._file}" if self._file else ""
        shape = f"{counted(len(self.X))} and {counted(self.X.shape[1], 'feature')}"
        return (
            f"{shape}{source}: {classes}{', …' if len(sizes) > 10 else ''}\n"
            f"{Decisions(self.decisions[self._earlier :])}"
        )

    # Every change goes through `_decided`, so that none goes unreported.
    def _decided(
        self, kind: str, text: str, columns: tuple = (), rows: Any = None, **new: Any
    ) -> "Tidied":
        index = () if rows is None else tuple(self.X.index[np.asarray(rows)].tolist())
        decision = Decision(kind, columns, index, text)
        return self._with(decisions=Decisions([*self.decisions, decision]), **new)

    def _without_rows(self, kind: str, rows: Mask, why: str) -> "Tidied":
        if not rows.any():
            return self
        text = f"Left out {self._name(rows)}: {why}."
        return self._decided(kind, text, rows=rows)._rows(~rows)

    def _without_column(
        self, kind: str, name: Any, why: str, role: Role = "left out"
    ) -> "Tidied":
        table = self._recorded(self.schema[name]._replace(role=role))
        text = f"Left out the column {quote(name)}: {why}."
        return table._decided(kind, text, (name,), X=table.X.drop(columns=[name]))

    def _read_again(self, kind: str, column: Column, text: str) -> "Tidied":
        """Amend a column's record, and apply it as it will be applied to new rows."""
        before = self.X[column.name]
        after = column.read(before)
        rows = before.isna() != after.isna()
        if column.kind.is_text:
            rows |= before.notna() & (before.astype(object) != after.astype(object))
        # Categories are learnt in `fit`, from training rows alone.
        table = self._recorded(column._replace(categories=()))
        if kind == "limits" and not rows.any():
            return table
        X = table.X.copy(deep=False)
        X[column.name] = after.array
        text = text.format(name=quote(column.name), rows=self._name(rows))
        return table._decided(kind, text, (column.name,), rows, X=X)

    def _recorded(self, *columns: Column) -> "Tidied":
        X = self.X.copy()
        X.attrs[KEY] = Carried(self.schema.amended(*columns))
        return self._with(X=X)

    def _name(self, rows: Any) -> str:
        """Such as "2 rows (lines 7, 9)"."""
        at = np.flatnonzero(rows)
        if self._lines is None:
            return f"{counted(len(at))} ({places(at, self.X.index, 'index')})"
        return f"{counted(len(at))} ({places(at, self._lines)})"

    def _rows(self, rows: Mask) -> "Tidied":
        names = "X", "y", "groups", "order", "_lines", "_marks"
        parts = {name: getattr(self, name) for name in names}
        return self._with(**{n: v[rows] for n, v in parts.items() if v is not None})

    @property
    def _options(self) -> dict[str, pd.Series]:
        both = {"groups": self.groups, "order": self.order}
        return {name: values for name, values in both.items() if values is not None}

    def _next(self) -> "Tidied":
        return self._with(_earlier=len(self.decisions))

    def _with(self, **new: Any) -> "Tidied":
        """A changed table, whose X and y carry what `compare` and `fit` must know."""
        table = replace(self, **new)
        X, y = table.X.copy(deep=False), table.y.copy(deep=False)
        beside = {"lines": table._lines, aside.MARK: table._marks, **table._options}
        for part in X, y:
            remember(part, table._file or "", **beside)
            part.attrs |= {KEY: X.attrs[KEY], aside.KEY: list(table._options)}
            if not table._options:  # so that it can be joined to an untidied table
                del part.attrs[aside.KEY]
        return replace(table, X=X, y=y)

    def _refuse_if_balanced(self) -> None:
        if self._real is not None:
            raise ValueError("It is balanced already. Split first, then balance.")
