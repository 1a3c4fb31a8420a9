"""Columns that are not what they seem: IDs, leaks, ticks, and numbers held as text."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu._intake import ids
from gicaps_edu._intake.columns import Kind, id_advice, kind_of, stray_text
from gicaps_edu._intake.origins import identical_rows
from gicaps_edu._intake.wording import counted, plain, quote
from gicaps_edu.tables.dates import are_dates
from gicaps_edu.tables.saving import MARK

TICKS = {"x", "y", "yes", "true", "✓", "✔", "○", "〇", "◯", "●", "はい", "有", "あり"}
WITH_UNIT = r"(?:[<>≤≥~($€£¥₹₩₽₺-] ?|R\$ ?)*(?:0|[1-9][0-9]*)(?:[.,][0-9]+)*[^0-9]{0,8}"
LEAK_VALUES = 20  # a measurement that parts the classes may simply be a good one
LEAK_ERRORS = 0.05  # of a class's rows
ROWS_PER_VALUE = 5  # with fewer, any column would seem to tell the label


def suspect_columns(X: pd.DataFrame, y: pd.Series) -> Iterator[tuple[str, Any, str]]:
    """The kind of problem, the name and a sentence, for each column that has one."""
    once = ~pd.Series(identical_rows(X)).duplicated().to_numpy()
    classes = pd.factorize(y)[0]
    for name, column in X.items():
        if found := _suspicion(column, column[once], classes):
            yield found[0], name, found[1]


def is_tick(column: pd.Series) -> bool:
    """Is this a 1, or a mark such as "x", for yes, and a blank for no?"""
    if kind_of(column) is not Kind.TEXT:
        return kind_of(column) is Kind.TICK
    marks = column.dropna().astype(str).unique()
    return column.hasnans and len(marks) == 1 and plain(marks[0]) in TICKS


def names_groups(X: pd.DataFrame, name: Any) -> bool:
    """Does this ID repeat, other than in rows that were entered twice?"""
    once = ~pd.Series(identical_rows(X)).duplicated().to_numpy()
    return ids.names_groups(X[name][once])


def _suspicion(
    column: pd.Series, distinct_rows: pd.Series, classes: Any
) -> tuple[str, str] | None:
    name, kind = quote(column.name), kind_of(column)
    codes = identical_rows(column.to_frame())
    if not codes.any():
        what = "has one value in every row" if column.count() else "is empty"
        return "constant", f"{name} {what}. Drop it."
    if column.name == MARK and kind is Kind.FLAG:
        return "invented rows", (
            f"{name} marks {counted(int(column.sum()))} as invented. Scores on such "
            "rows are too good: start from the table before resampling."
        )
    for clue, how in [(codes, ""), (column.isna().to_numpy(), " by its gaps")]:
        if _tells(clue.astype(int), classes):
            return "leak", (
                f"{name} gives the label away{how}. If it is known only once the "
                "label is, drop it."
            )
    if is_tick(column):
        return "tick", (
            f"{name} is ticked in {counted(column.count())} and blank in the others, "
            "so it is a flag. Fill its blanks with 0, and not with a median."
        )
    if text := stray_text(column.name, column) if kind is Kind.MIXED else "":
        return "numbers as text", text
    named_id = ids.named_like_an_id(column.name) and id_advice(distinct_rows)
    if kind is Kind.TEXT and not named_id and (found := _misread(column)):
        return found
    return ("id", text) if (text := id_advice(distinct_rows)) else None


def _misread(column: pd.Series) -> tuple[str, str] | None:
    """Dates or numbers that are held as text."""
    values = column.dropna()
    if isinstance(values.dtype, pd.CategoricalDtype) or values.dtype.kind != "O":
        return None
    values, name = values.astype(str), quote(column.name)
    if are_dates(values):
        return "dates as text", (
            f"{name} holds dates as text, such as {quote(values.iloc[0])}, so each "
            f"counts as a category. Give read_table dates=[{name}]."
        )
    padded = values[values.str.fullmatch(r"0[0-9]+(?:[.,][0-9]+)?")]
    if len(padded) and values.str.fullmatch(r"[0-9]+(?:[.,][0-9]+)?").all():
        if values.nunique() == len(values) >= 2 * ids.FEW:
            return None  # numbers of rows
        return "numbers as text", (
            f"{name} is text, because of leading zeros such as in "
            f"{quote(padded.iloc[0])}. If these are numbers and no codes, give "
            f"read_table numbers=[{name}]."
        )
    if values.str.fullmatch(WITH_UNIT).mean() > 0.25:
        odd = values[pd.to_numeric(values, errors="coerce").isna()]
        if len(odd) == len(values) and odd.nunique() <= min(ids.FEW, len(odd) / 2):
            return None  # categories, such as 1st, 2nd and 3rd
        return "numbers as text", (
            f"{name} is text, such as {quote([*odd[:1], values.iloc[0]][0])}, so it "
            "plays no part in distances. If it is a measurement, make it plain numbers."
        )
    return None


def _tells(values: Any, classes: Any) -> bool:
    """Can one of the classes be told from these few values, almost without error?"""
    n_values = values.max() + 1
    if not 1 < n_values < min(LEAK_VALUES, len(values) / ROWS_PER_VALUE + 1):
        return False
    rows = np.zeros((n_values, classes.max() + 2))
    np.add.at(rows, (values, classes), 1)
    rows = rows[:, :-1]  # the last column took the rows without a label
    errors = np.minimum(rows, rows.sum(axis=1, keepdims=True) - rows).sum(axis=0)
    sizes = np.minimum(rows.sum(axis=0), rows.sum() - rows.sum(axis=0))
    return bool(np.any((sizes >= ROWS_PER_VALUE) & (errors <= LEAK_ERRORS * sizes)))
