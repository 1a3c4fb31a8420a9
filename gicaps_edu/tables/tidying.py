"""Make the usual decisions about an untidy table, and say what they were."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_scalar

from gicaps_edu._intake.columns import Kind, kind_of, stray_text
from gicaps_edu._intake.frames import as_series, as_table, refuse_shuffled
from gicaps_edu._intake.labels import Labels
from gicaps_edu._intake.source import not_data, source_lines
from gicaps_edu._intake.ticks import as_flags
from gicaps_edu._intake.wording import listing, quote
from gicaps_edu.tables.dates import read_dates
from gicaps_edu.tables.problems import class_sizes, numbers_of, spellings, unlabelled
from gicaps_edu.tables.saving import MARK
from gicaps_edu.tables.suspects import names_groups, suspect_columns
from gicaps_edu.tables.tidied import Tidied

LEFT_OUT = {
    "id": "it is an ID, which says nothing about new rows",
    "constant": "it has one value, or none",
    "leak": "it gives the label away",
    "invented rows": "it marks invented rows, and is no feature",
}
KINDS = [*LEFT_OUT, "not data", "missing label", "label spelling", "small class"]
KINDS += ["tick", "numbers as text", "dates as text", "infinite"]


def tidy(
    X: Any,
    y: Any,
    *,
    groups: Any = "auto",
    order: Any = None,
    keep: Iterable[Any] = (),
    drop: Iterable[Any] = (),
    merge: Mapping[Any, Any] | None = None,
    min_class_size: int = 8,
    skip: Iterable[str] = (),
) -> Tidied:
    """A tidy copy of a table, which prints what was done to which rows and columns.

    Gaps stay, since what fills them must be learnt from training rows alone.

    Parameters
    ----------
    X, y
        The features and labels, as from `read_table`. They are not changed.
    groups
        What rows that belong together share: a column's name, a value for each row,
        or None. "auto" takes an ID that repeats, if there is one.
    order
        The rows' order in time: a column's name, or a value for each row.
    keep, drop
        Columns to keep just as they are, and further columns to leave out.
    merge
        Labels to replace, such as ``{"very poor": "poor"}``.
    min_class_size
        A smaller class is left out, as long as two remain. Eight rows leave two to
        test on, and six for five folds.
    skip
        Kinds of decision not to make, such as ``["label spelling"]``.
    """
    X, y = as_table(X, y)
    keep, drop = (_among(names, X.columns, "column") for names in (keep, drop))
    wanted = set(KINDS) - set(_among(skip, KINDS, "kind of decision"))
    table = Tidied(X, y, _lines=source_lines(X))
    table = _set_aside(table, "order", order)
    if not (is_auto := isinstance(groups, str) and groups == "auto"):
        table = _set_aside(table, "groups", groups)
    for name in drop:
        table = table._without_column("asked", name, "you asked for that")

    table = _rows(table, not_data(X), wanted)
    table = _labels(table, merge or {}, min_class_size, wanted)
    found = [one for one in suspect_columns(table.X, table.y) if one[1] not in keep]
    if is_auto:
        table = _find_groups(table, [name for kind, name, _ in found if kind == "id"])
    for kind, name, _ in found:
        if kind in wanted and name in table.X:
            table = _mend(table, kind, name)
    for name, values in numbers_of(table.X).items():
        if "infinite" in wanted and name not in keep and np.isinf(values).any():
            rows = np.isinf(values).to_numpy()
            text = "Infinite values of {name} became gaps, in {rows}."
            table = table._changed("infinite", table.X[name].mask(rows), rows, text)
    if table.X.empty:
        raise ValueError(f"No feature is left. Name some in keep=.\n{table.decisions}")
    return _lone_groups(table)


def _among(names: Iterable[Any], known: Iterable[Any], what: str) -> list[Any]:
    names, known = [names] if isinstance(names, str) else list(names), list(known)
    for name in names:
        if name not in known:
            choices = listing(map(quote, known), 20)
            raise ValueError(f"There is no {what} {quote(name)}. There are {choices}.")
    return names


def _set_aside(table: Tidied, role: str, given: Any) -> Tidied:
    """Take the groups or the order out of the features."""
    if given is None:
        return table
    if is_scalar(given):
        values = table.X[_among([given], table.X.columns, "column")[0]]
        why = {
            "groups": "rows that share its value stay on one side of every split",
            "order": "it orders the rows, so that tests come later than training",
        }
        text = f"{quote(given)} is no feature: {why[role]}."
        table = table._decided(role, text, (given,), X=table.X.drop(columns=[given]))
    else:
        refuse_shuffled(table.X, given, role)
        values = as_series(given, role, len(table.X)).set_axis(table.X.index)
    return table._with(**{role: values})


def _find_groups(table: Tidied, ids: list[Any]) -> Tidied:
    """Of the IDs that repeat, the one with the most values: patients, not hospitals."""
    if not (repeating := [name for name in ids if names_groups(table.X, name)]):
        return table
    return _set_aside(table, "groups", table.X[repeating].nunique().idxmax())


def _lone_groups(table: Tidied) -> Tidied:
    if table.groups is None or not (rows := unlabelled(table.groups)).any():
        return table
    alone = [f"(alone {row})" for row in range(len(rows))]
    groups = table.groups.astype(str).astype(object).mask(rows, alone)
    text = f"A row without a group counts as one of its own: {table._name(rows)}."
    return table._decided("groups", text, rows=rows, groups=groups)


def _rows(table: Tidied, extra: Mapping[int, str], wanted: set[str]) -> Tidied:
    if "not data" in wanted and extra:
        rows = np.isin(np.arange(len(table.X)), list(extra))
        why = f"no data, but {' or '.join(dict.fromkeys(extra.values()))}"
        table = table._without_rows("not data", rows, why)
    marks = table.X.get(MARK)
    if "invented rows" in wanted and marks is not None and kind_of(marks) is Kind.FLAG:
        rows = marks.isin([1]).to_numpy()
        table = table._without_rows("invented rows", rows, "marked as invented")
    if "missing label" in wanted:
        table = table._without_rows("missing label", unlabelled(table.y), "no label")
    return table


def _labels(
    table: Tidied, merge: Mapping[Any, Any], least: int, wanted: set[str]
) -> Tidied:
    _among(merge, class_sizes(table.y).index, "class")
    for alike in spellings(table.y) if "label spelling" in wanted else []:
        # A spelling that `merge` names must survive, to be replaced below.
        usual = max(alike, key=lambda label: (label in merge, alike[label]))
        for label in (one for one in alike if one != usual and one not in merge):
            table = _relabel(table, "label spelling", {label: usual})
    table = _relabel(table, "merge", merge) if merge else table
    labelled = table.y[~unlabelled(table.y)]
    if labelled.empty:
        raise ValueError("No row has a label. Is this the right label column?")
    Labels(labelled, len(labelled))  # refuses measurements, and a lone class
    sizes = class_sizes(table.y)
    if "small class" in wanted and (sizes >= least).sum() >= 2:
        for label in sizes.index[sizes < least]:
            rows = table.y.isin([label]).to_numpy()
            why = f"the whole class {quote(label)}, which has fewer than {least}"
            table = table._without_rows("small class", rows, why)
    return table


def _relabel(table: Tidied, kind: str, changes: Mapping[Any, Any]) -> Tidied:
    rows = table.y.isin(list(changes)).to_numpy()
    y = table.y.astype(object).map(lambda label: changes.get(label, label))
    pairs = listing(f"{quote(a)} became {quote(b)}" for a, b in changes.items())
    return table._decided(kind, f"{pairs} in {table._name(rows)}.", rows=rows, y=y)


def _mend(table: Tidied, kind: str, name: Any) -> Tidied:
    if kind in LEFT_OUT:
        return table._without_column(kind, name, LEFT_OUT[kind])
    column = table.X[name]
    if kind == "tick":
        text = "{name} became a flag: 1 where it is ticked, and 0 in the other {rows}."
        X = as_flags(table.X, {name: column.dropna().tolist()[0]})
        return table._with(X=X)._changed(kind, X[name], column.isna(), text)
    if kind == "dates as text":
        try:
            dates = read_dates(column)
        except ValueError:  # 03/04/2024: only the user knows, and is told below
            return table
        return table._changed(kind, dates, None, "{name} was read as dates.")
    numbers = pd.to_numeric(column.astype(object), errors="coerce")
    words = column.notna() & numbers.isna()
    if not stray_text(name, column) or numbers.count() < words.sum():
        return table
    if column[words].astype(str).str.contains(r"\d").any() or _has_codes(column):
        return table  # "<5" is a value, and "007" a code
    text = "{name} became numbers."
    if words.any():
        text = "{name} became numbers, and its words became gaps, in {rows}."
    return table._changed(kind, numbers, words, text)


def _has_codes(column: pd.Series) -> bool:
    return bool(column.dropna().astype(str).str.fullmatch(r"0\d+|\d{16,}").any())
