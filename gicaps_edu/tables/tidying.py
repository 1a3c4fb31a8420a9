"""Make the usual decisions about an untidy table, and say what they were."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_scalar

from gicaps_edu._intake import ids
from gicaps_edu._intake.aside import marks, split_options
from gicaps_edu._intake.frames import as_table
from gicaps_edu._intake.guessing import Finding, ask
from gicaps_edu._intake.labels import Labels, unlabelled
from gicaps_edu._intake.schema import Role, recorded
from gicaps_edu._intake.source import not_data, source_lines, source_name
from gicaps_edu._intake.splitting import group_numbers, joined
from gicaps_edu._intake.wording import listing, quote, refuse_unknown
from gicaps_edu.tables import problems
from gicaps_edu.tables.tidied import Tidied

LEFT_OUT = {
    "id": "it is an ID, which says nothing about new rows",
    "constant": "it has one value, or none",
    "leak": "it gives the label away",
    "invented rows": "it marks synthetic rows, and is no feature",
}
CHANGED = {
    "tick": "{name} became 1 where it is ticked, and 0 in the other {rows}.",
    "dates as text": "{name} was read as dates.",
    "numbers as text": "{name} was read as numbers.",
    "codes as numbers": "{name} holds codes, and was read as categories.",
    "category spelling": "{name} took its categories' usual spelling in {rows}.",
}
KINDS = [*LEFT_OUT, *CHANGED, "not data", "missing label", "label spelling"]
KINDS += ["small class", "infinite"]
WHY = {
    "group": "rows that share its value stay on one side of every split",
    "time": "it orders the rows, so that tests come later than training",
}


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

    It acts only where it is certain. If a column can be read in two ways, it stops,
    and gives the option for each. Missing values stay, since what is imputed must be
    learnt from training rows alone.

    Parameters
    ----------
    X, y
        The features and labels, as from `read_table`. They are not changed.
    groups
        What rows that belong together share: a column's name, a value for each row,
        or None. "auto" takes every ID that repeats, even if you drop it.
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
    keep, drop = (_among(names, X.columns, "columns") for names in (keep, drop))
    wanted = set(KINDS) - set(_among(skip, KINDS, "kinds of decision"))
    options = split_options(X, y, order=order)
    if groups is not None:
        is_auto = isinstance(groups, str) and groups == "auto"
        options |= split_options(X, y, groups=None if is_auto else groups)
    # A user who gave the groups, or None, has said that no other column is one.
    is_auto = groups is not None and options["groups"] is None
    table = Tidied(X, y, _lines=source_lines(X), _file=source_name(X), _marks=marks(X))
    table = table._recorded(
        *(one._replace(role=None) if one.name in X else one for one in recorded(X, y))
    )
    for option, given in options.items():
        table = _set_aside(table, option, given)
    table = _rows(table, not_data(X), wanted)
    table = _labels(table, merge or {}, min_class_size, wanted)

    found = {
        n: f for n, f in problems.suspects(table.X, table.y).items() if n not in keep
    }
    shared = [n for n, f in found.items() if _is_group(table, n, f, n in drop)]
    if is_auto and shared:
        table = _group_by(table, shared)
    for name in (name for name in drop if name in table.X):
        role: Role = "ID" if name in found and found[name].kind == "id" else "left out"
        table = table._without_column("asked", name, "you asked for that", role)
    found = {n: f for n, f in found.items() if f.kind in wanted and n in table.X}
    ask(f.text for f in found.values() if not f.fixed and (is_auto or not f.of_groups))
    for name, finding in found.items():
        table = _fix(table, name, finding)
    for name, values in problems.numbers_of(table.X).items():
        if "infinite" in wanted and name not in keep and np.isinf(values).any():
            column = table.schema[name]
            column = column._replace(missing=(*column.missing, "inf", "-inf"))
            text = "Infinite values of {name} became missing, in {rows}."
            table = table._read_again("infinite", column, text)
    if table.X.empty:
        raise ValueError(f"No feature is left. Name some in keep=.\n{table.decisions}")
    all_as_spelt = "category spelling" not in wanted
    features = (
        one._replace(role="feature", as_spelt=all_as_spelt or one.name in keep)
        for one in table.schema
        if one.name in table.X
    )
    return _lone_groups(table._recorded(*features))


def _among(names: Iterable[Any], known: Iterable[Any], what: str) -> list[Any]:
    names = [names] if isinstance(names, str) else list(names)
    for name in names:
        refuse_unknown(name, known, what)
    return names


def _set_aside(table: Tidied, option: str, given: Any) -> Tidied:
    """Take the groups or the order out of the features."""
    if given is None or not is_scalar(given):
        return table._with(**{option: given})
    role: Role = "group" if option == "groups" else "time"
    table = table._recorded(table.schema[given]._replace(role=role))
    rest = {"X": table.X.drop(columns=[given]), option: table.X[given]}
    text = f"{quote(given)} is no feature: {WHY[role]}."
    return table._decided(option, text, (given,), **rest)


def _is_group(table: Tidied, name: Any, found: Finding, dropped: bool) -> bool:
    """Dropping a column that repeats like an ID would leave its rows as alike."""
    if not (dropped and found.of_groups):
        return found.fixed is not None and found.fixed.role == "group"
    values, classes = table.X[name], pd.factorize(table.y)[0]
    return ids.names_groups(values) or ids.share_labels(values, classes)


def _group_by(table: Tidied, names: list[Any]) -> Tidied:
    """Rows that share any of these IDs stay together, as a family's patients do."""
    links = [group_numbers(table.X[name]) for name in names]
    for name in names:
        table = _set_aside(table, "groups", name)
    if len(names) == 1:
        return table
    name = " and ".join(map(str, names))
    return table._with(groups=pd.Series(joined(links), table.X.index, name=name))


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
    if "invented rows" in wanted and table._marks is not None:
        rows = table._marks.to_numpy()
        table = table._without_rows("invented rows", rows, "marked as synthetic")
    if table.order is not None:
        table = table._without_rows("order", unlabelled(table.order), "no time")
    if "missing label" in wanted:
        table = table._without_rows("missing label", unlabelled(table.y), "no label")
    return table


def _labels(
    table: Tidied, merge: Mapping[Any, Any], least: int, wanted: set[str]
) -> Tidied:
    _among(merge, problems.class_sizes(table.y).index, "classes")
    for alike in problems.spellings(table.y) if "label spelling" in wanted else []:
        # A spelling that `merge` names must survive, to be replaced below.
        usual = max(alike, key=lambda label: (label in merge, alike[label]))
        for label in (one for one in alike if one != usual and one not in merge):
            table = _relabel(table, "label spelling", {label: usual})
    table = _relabel(table, "merge", merge) if merge else table
    for text, rows in problems.slips(table.y) if "label spelling" in wanted else []:
        table = table._decided("label spelling", text, rows=rows)
    labelled = table.y[~unlabelled(table.y)]
    if labelled.empty:
        raise ValueError("No row has a label. Is this the right label column?")
    Labels(labelled, len(labelled))  # refuses measurements, and a lone class
    sizes = problems.class_sizes(table.y)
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


def _fix(table: Tidied, name: Any, found: Finding) -> Tidied:
    if found.fixed is None:
        return table
    if found.kind in LEFT_OUT:
        role: Role = "ID" if found.kind == "id" else "left out"
        return table._without_column(found.kind, name, LEFT_OUT[found.kind], role)
    text = CHANGED[found.kind]
    if found.fixed.missing != table.schema[name].missing:
        text = "{name} became numbers, and its words missing values, in {rows}."
    return table._read_again(found.kind, found.fixed, text)
