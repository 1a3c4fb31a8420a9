"""Settle a table's rows, classes, groups and order, for a model or a comparison."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import is_scalar

from gicaps_edu._intake import aside
from gicaps_edu._intake.columns import Kind, as_floats, check_values
from gicaps_edu._intake.dates import time_ranks
from gicaps_edu._intake.frames import as_frame, refuse_shuffled
from gicaps_edu._intake.guessing import schema_of
from gicaps_edu._intake.labels import Labels, codes_of
from gicaps_edu._intake.limits import MAX_CLASSES, check_size
from gicaps_edu._intake.schema import Schema, only_used
from gicaps_edu._intake.splitting import Split, SplitRule, split_rule
from gicaps_edu._intake.wording import listing
from gicaps_edu._types import Indices, Mask
from gicaps_edu.evaluation import models
from gicaps_edu.evaluation.goals import Goal
from gicaps_edu.evaluation.preparation import categories_used

EACH_CLASS = "each class in turn"


@dataclass(frozen=True)
class Fingerprints:
    """Enough to recognise the training rows and groups, without their values."""

    rows: np.ndarray  # a hash of each row's features
    groups: dict[Any, np.ndarray]  # by ID column: a hash of each group's ID
    ordered: bool
    equal_together: bool

    def __getstate__(self) -> dict:
        # An ID is easy to guess from its hash, so a saved file gets none.
        return vars(self) | {"groups": {k: v[:0] for k, v in self.groups.items()}}


def hashes(table: pd.DataFrame) -> np.ndarray:
    """A number for each row, which is the same whichever types hold its values."""
    columns = {}
    for j, (_, column) in enumerate(table.items()):
        if column.dtype.kind in "biufmM":
            kind = Kind.DATE if column.dtype.kind in "mM" else Kind.FLOAT
            columns[j] = as_floats(column, kind) + 0.0  # no −0.0
        else:
            columns[j] = column.astype("string").to_numpy(object, na_value="")
    return pd.util.hash_pandas_object(pd.DataFrame(columns), index=False).to_numpy()


@dataclass(frozen=True)
class Study:
    """The rows that take part. `notes` is what the user must be told of them."""

    X: pd.DataFrame
    y: np.ndarray  # labels that scikit-learn accepts
    labels: np.ndarray  # the user's own
    rows: Indices  # positions in the user's table
    rule: SplitRule
    schema: Schema
    ids: pd.DataFrame  # a column for each ID that puts rows in groups
    positive: Any = None  # one of y; None if each class is positive in turn
    positive_label: Any = EACH_CLASS
    notes: tuple[str, ...] = ()

    def take(self, rows: Indices | Mask) -> Self:
        """The same study on some of its rows."""
        return replace(
            self,
            X=self.X.iloc[rows],
            y=self.y[rows],
            labels=self.labels[rows],
            rows=self.rows[rows],
            rule=self.rule.take(rows),
            ids=self.ids.iloc[rows],
        )

    def inner_splits(self, n_splits: int, seed: int) -> list[Split]:
        """Up to so many folds to tune or calibrate on. Each learns every class."""
        times, n_classes = self.rule.times, len(np.unique(self.y))
        if times is None:
            if (fewest := self.units_in_class().min()) < 2:
                raise ValueError(
                    "Tuning or calibrating needs two training groups of every class."
                )
            return self.rule.folds(self.y, min(n_splits, fewest), seed)
        splits = self.rule.folds(self.y, min(n_splits, len(np.unique(times)) - 1), seed)
        splits = [s for s in splits if len(np.unique(self.y[s[0]])) == n_classes]
        if len({label for _, test in splits for label in self.y[test]}) < n_classes:
            raise ValueError(
                "Tuning or calibrating needs rows of every class both early and late "
                "among the training rows. Lower n_splits, so that there are more."
            )
        return splits

    def fingerprints(self) -> Fingerprints:
        """What an evaluation on a test set must know of these rows."""
        groups = {
            name: np.unique(hashes(self.ids[[name]].dropna())) for name in self.ids
        }
        rule = self.rule
        return Fingerprints(
            hashes(self.X), groups, rule.times is not None, rule.equal_together
        )

    def schema_for(self, model: Any) -> Schema:
        """The schema to store with a model, with no category that it does not use."""
        return self.schema.amended(
            *(
                only_used(column, categories_used(model, self.X, column.name))
                for column in self.schema
                if column.categories and column.name in self.X
            )
        )

    def units_in_class(self) -> pd.Series:
        """By class, how many groups or distinct rows hold it."""
        return pd.Series(self.rule.units).groupby(self.y).nunique()

    def cautions(self) -> list[str]:
        """What to warn of: the notes on rows, and those on columns."""
        return [text for text in (" ".join(self.notes), *self.schema.notes) if text]

    def label(self, value: Any) -> Any:
        """The user's label for one of y."""
        return pd.Series(self.labels[self.y == value][:1]).tolist()[0]


def new_study(
    X: Any, y: Any, model: Any, methods: list, groups: Any, order: Any
) -> Study:
    """Read X and y. A column that gives the groups or the order is no feature."""
    table = as_frame(X)
    labels = Labels(y, len(table))
    refuse_shuffled(X, y)
    options = aside.split_options(table, y, groups=groups, order=order)
    roles: dict = dict.fromkeys(aside.bookkeeping(table), "left out")
    for option, name in options.items():
        if name is not None and is_scalar(name):
            options[option] = table[name]
            roles[name] = "group" if option == "groups" else "time"
    if count_synthetic(table):  # saved with no group or time, and never tested
        options = {k: None if np.any(pd.isna(v)) else v for k, v in options.items()}
    groups, order = options.values()
    keep = models.columns_used(model, methods, table.columns)
    schema = schema_of(table, y, labels.codes, roles, keep, groups is not None)
    if models.is_fitted(model):  # it has learnt already, so blank ticks stay missing
        ticks = (c for c in schema if c.kind is Kind.TICK and c.name in table)
        blank = (c for c in ticks if table[c.name].hasnans)
        schema = schema.amended(*(c._replace(kind=Kind.FLAG) for c in blank))
    ids = table[[name for name in schema.named("group") if name in table]]
    if groups is not None:
        codes_of(groups, "groups", len(table))  # refuses missing ones
        ids = groups.to_frame("groups" if groups.name is None else groups.name)
    table = schema.apply(table)
    if (n_classes := len(labels.names)) > MAX_CLASSES:
        raise ValueError(
            f"y must hold 2 to {MAX_CLASSES:,} classes, and holds {n_classes:,}."
        )
    largest = int(np.bincount(labels.codes).max())
    check_size(largest * n_classes, table.shape[1])  # once oversampled
    check_size(len(table), n_classes)  # a probability for each row and class
    _check_columns(table, schema)
    # A group for every row is how a user says that equal rows are separate cases.
    separate = groups is not None and groups.is_unique
    times = None if order is None else time_ranks(order, len(table))
    rule = split_rule(table, labels.codes, (ids[n] for n in ids), times, not separate)
    y, values = np.asarray(labels.plain), np.asarray(labels.values)
    ids = ids.iloc[:, :0] if separate else ids
    return Study(table, y, values, np.arange(len(table)), rule, schema, ids)


def count_synthetic(table: pd.DataFrame) -> int:
    """How many rows `balance` or `save_table` has marked as synthetic."""
    marks = aside.marks(table)
    return 0 if marks is None else int(marks.sum())


def without_small_classes(study: Study, n_splits: int, positive: Any) -> Study:
    """Leave out the classes that cannot be in every fold."""
    counts = study.units_in_class()
    small = counts[counts < n_splits]
    if small.empty:
        return study
    named = {study.label(value): n for value, n in small.items()}
    unit = "groups" if study.rule.grouped else "distinct rows"
    listed = listing(f"{label!r} has {n}" for label, n in named.items())
    shortage = (
        f"{n_splits} folds need {n_splits} {unit} in a class, but {listed}. "
        "Lower n_splits or merge classes."
    )
    left_out = np.isin(study.y, small.index)
    if len(counts) - len(small) < 2 or positive in named:
        sizes = np.unique(study.y[left_out], return_counts=True)[1]
        if not study.rule.grouped and sizes.max() >= n_splits:
            shortage += " If equal rows are separate cases, pass groups=range(len(y))."
        raise ValueError(shortage)
    note = f"Left out {left_out.sum()} row(s): {shortage}"
    return replace(study.take(~left_out), notes=(note, *study.notes))


def with_positive(study: Study, positive: Any, goal: Goal) -> Study:
    """Choose the class to find: the one that is named, or the rarer of two."""
    classes, first, sizes = np.unique(study.y, return_index=True, return_counts=True)
    labels = pd.Series(study.labels[first]).tolist()
    if positive is not None and positive not in labels:
        raise ValueError(f"positive={positive!r} is not among the classes {labels}.")
    if positive is None and len(classes) > 2:
        if not goal:
            return study
        raise ValueError(
            f"{goal.name} is a goal for one class, and y has {len(classes)}. "
            f"Name it with positive=, from {listing(map(repr, labels))}."
        )
    # Of two equal classes the later in order is positive: 1, True or "yes".
    c = int(sizes[1] <= sizes[0]) if positive is None else labels.index(positive)
    return replace(study, positive=classes[c], positive_label=labels[c])


def _check_columns(table: pd.DataFrame, schema: Schema) -> None:
    """Refuse numbers that cannot be used."""
    for name in table.select_dtypes("complex"):
        raise ValueError(f"Column {name!r} is complex. Split it into two.")
    names = [name for name in table if schema[name].kind.is_number]
    numbers = [as_floats(table[name], schema[name].kind) for name in names]
    check_values(np.array(numbers).T, names, gaps_allowed=True)
