"""Check what `compare` is given, and settle its rows, classes and groups."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_scalar
from scipy import sparse

from gicaps_edu._types import Indices
from gicaps_edu.evaluation.comparison.folds import identical_rows
from gicaps_edu.evaluation.comparison.preparation import (
    MAX_CATEGORIES,
    as_numbers,
    check_size,
)

EACH_CLASS = "each class in turn"
MAX_CLASSES = 1_000


@dataclass(frozen=True)
class Study:
    """The rows that take part. `note` is what the user must be told of them."""

    X: pd.DataFrame
    y: np.ndarray
    groups: Indices
    positive: int | None  # a position among the sorted classes; None: each in turn
    positive_label: Any
    note: str


def new_study(X: Any, y: Any, groups: Any, positive: Any, n_splits: int) -> Study:
    """Leave out classes too small for the folds, and choose the positive class."""
    table = _table(X)
    if groups is not None and is_scalar(groups):
        if groups not in table.columns:
            raise ValueError(f"groups={groups!r} is not among {list(table.columns)}.")
        table, groups = _table(table.drop(columns=groups)), table[groups]
    codes, labels = _codes(y, "y", len(table))
    if not 2 <= len(labels) <= MAX_CLASSES:
        raise ValueError(
            f"y must hold 2 to {MAX_CLASSES:,} classes, and holds {len(labels):,}."
        )
    if positive is not None and positive not in labels:
        raise ValueError(f"positive={positive!r} is not among the classes {labels}.")
    sizes = np.bincount(codes)
    check_size(int(sizes.max()) * len(labels), table.shape[1])  # once oversampled
    check_size(len(table), len(labels))  # a risk for each row and class
    values = as_numbers(table)[0]
    if groups is None:
        group_of, unit = identical_rows(values), "distinct rows"
    else:
        group_of, unit = _codes(groups, "groups", len(table))[0], "groups"

    n_groups = pd.Series(group_of).groupby(codes).nunique().to_numpy()
    kept = np.flatnonzero(n_groups >= n_splits)
    small = {labels[c]: int(n_groups[c]) for c in np.flatnonzero(n_groups < n_splits)}
    listed = ", ".join(f"{label!r} has {n}" for label, n in list(small.items())[:10])
    shortage = (
        f"{n_splits} folds need {n_splits} {unit} in a class, but {listed}"
        f"{', and so on' if len(small) > 10 else ''}. Lower n_splits or merge classes."
    )
    if len(kept) < 2 or positive in small:
        if groups is None and np.any(sizes[n_groups < n_splits] >= n_splits):
            shortage += " If equal rows are separate cases, pass groups=range(len(y))."
        raise ValueError(shortage)
    rows = np.isin(codes, kept)
    note = f"Left out {np.sum(~rows)} row(s): {shortage}" if small else ""
    note = " ".join(filter(None, [note, *(_stray_text(c) for _, c in table.items())]))

    names = _names(labels)
    if positive is None and len(kept) > 2:
        position, label = None, EACH_CLASS
    else:
        # Of two equal classes the later in order is positive: 1, True or "yes".
        rarer = min(sorted(kept, key=names.__getitem__)[::-1], key=sizes.__getitem__)
        chosen = rarer if positive is None else labels.index(positive)
        position, label = int(np.sum(names[kept] < names[chosen])), labels[chosen]
    return Study(table[rows], names[codes[rows]], group_of[rows], position, label, note)


def _table(X: Any) -> pd.DataFrame:
    if sparse.issparse(X):
        raise TypeError("X is sparse. Make it dense first, with X.toarray().")
    shape = np.shape(X)
    if len(shape) != 2 or 0 in shape:
        raise ValueError(f"X must be a table of rows × features, not of shape {shape}.")
    return pd.DataFrame(X)


def _stray_text(column: pd.Series) -> str:
    """A sentence if a column of measurements will be taken for categories."""
    if infer_dtype(column) not in {"string", "mixed", "mixed-integer"}:
        return ""
    distinct = column.dropna().astype(str).drop_duplicates()
    is_number = pd.to_numeric(distinct, errors="coerce").notna()
    if len(distinct) <= MAX_CATEGORIES or is_number.mean() < 0.9:
        return ""
    example = pd.concat([distinct[~is_number], distinct]).iloc[0]
    return (
        f"Column {column.name!r} looks like numbers but holds text, such as "
        f"{example!r}, so it is read as categories. pd.to_numeric converts it."
    )


def _codes(values: Any, name: str, n_rows: int) -> tuple[Indices, list]:
    """A whole number for each row's value, and the value that each number means."""
    if np.shape(values) not in {(n_rows,), (n_rows, 1)}:
        raise ValueError(
            f"{name} needs one value for each of X's {n_rows:,} rows, but has the "
            f"shape {np.shape(values)}."
        )
    codes, distinct = pd.factorize(pd.DataFrame(values).iloc[:, 0])
    blank = [c for c, v in enumerate(distinct) if isinstance(v, str) and not v.strip()]
    if n_missing := np.isin(codes, [-1, *blank]).sum():
        raise ValueError(
            f"{name} is missing in {n_missing:,} row(s). Fill them in, or drop them."
        )
    return codes, distinct.tolist()


def _names(labels: list) -> np.ndarray:
    """Labels that scikit-learn accepts: the user's own, if it can take those."""
    kind = infer_dtype(labels)
    whole = kind == "floating" and all(label.is_integer() for label in labels)
    if kind == "boolean":
        return np.array(labels, dtype=int)  # some samplers index with the labels
    if whole or kind in {"string", "integer"}:
        return np.array(labels)
    return np.array([repr(label) for label in labels])
