"""Rows that stand among the data and are not data: headers, units, totals and notes."""

import re
from collections.abc import Collection
from itertools import compress

import numpy as np
import pandas as pd

from gicaps_edu._intake.numerals import is_numeral
from gicaps_edu._intake.wording import listing, plain, quote
from gicaps_edu.tables.cells import NO_VALUE, Rows, is_word, mostly_numbers

TOTAL = re.compile(
    r"(?:(?:grand |sub-? ?)?total[es]?|totaal|sum|summe|suma|somme|gesamt\w*|insgesamt"
    r"|mean|average|avg|median|mittelwert|moyenne|sd|std|"
    r"[合小総]? ?計|平均値?|標準偏差)"
    r"(?: ?[:(].*| (?:of|for|all) .*| \w+)?"
)
UNITS = re.compile(
    r"[(\[（].*[)\]）]|.*[/%°].*|\w{1,4}|(?:year|month|week|hour|minute|second)s?"
)
PROSE = re.compile(r"[\s:：*※#。]|[^\x00-\x7f]{6}")  # and not just a name or an ID
EDGE = 50  # the most rows that are looked at from the end, or from within


class Row:
    """The row on a line, and how it compares with the others."""

    def __init__(
        self,
        cells: list[str],
        line: int,
        table: pd.DataFrame,
        label: str | None,
        numeric: list[bool],
        ragged: bool,
    ) -> None:
        def is_shared(place: int) -> bool:
            column = table.iloc[:, min(place, table.shape[1] - 1)]
            return int(np.sum(column.to_numpy() == column[line])) > 1

        self.cells, self.ragged = [cell for cell in cells if cell], ragged
        self.start = next((place for place, cell in enumerate(cells) if cell), 0)
        self.starts_like_another = is_shared(self.start)
        # Its cells in columns that hold numbers.
        self.among_numbers = [c for c in compress(cells, numeric) if c]
        self.label = "" if label is None else _text(table.at[line, label])
        # Another row has that label, as is nearly always so for data.
        self.has_class = self.label not in NO_VALUE and is_shared([*table].index(label))
        names = sum(plain(a) == plain(b) for a, b in zip(cells, table, strict=False))
        self.repeats_names = names > table.shape[1] / 2
        self.n_sums = _count_sums(table, table.index.get_loc(line))


def find_margins(
    table: pd.DataFrame,
    label: str | None,
    first_rows: pd.DataFrame,
    ragged: Rows,
    skipped: Collection[int],
) -> tuple[dict[int, str], str]:
    """What each such row is, by its line, and a message that says so."""
    written = first_rows[table.columns]
    numeric = [
        table[name].dtype != object or mostly_numbers(written[name].tolist()[:10])
        for name in table
    ]

    def row_on(line: int) -> Row:
        source = written if line in written.index else table
        cells = ragged.get(line) or list(map(_text, source.loc[line]))
        return Row(cells, line, table, label, numeric, line in ragged)

    kinds = {}
    for line in table.index[:-1][:3]:  # down from the header
        if not (kind := _as_heading(row_on(line))):
            break
        kinds[line] = kind
    for line in table.index[1:][::-1][:EDGE]:  # up from the end
        if not (kind := _as_total(row := row_on(line)) or _as_note(row)):
            break
        kinds[line] = kind
    for line in _with_odd_labels(table, label):  # in between
        if (row := row_on(line)).repeats_names:
            kinds[line] = "a second header"
        elif not row.label and _as_total(row):
            kinds[line] = "a total"

    kinds = {int(line): kinds[line] for line in sorted(kinds)}
    sentences = [
        f"Line {line} seems to be {kind}, not data: "
        f"{listing(map(quote, row_on(line).cells), 4)}. "
        for line, kind in list(kinds.items())[:5]
    ]
    option = f"To leave such lines out, give skip_lines={sorted([*skipped, *kinds])}."
    return kinds, "".join([*sentences, option]) if kinds else ""


def _as_heading(row: Row) -> str | None:
    """Words where all other rows have numbers."""
    values = [cell for cell in row.among_numbers if cell not in NO_VALUE]
    if row.repeats_names:
        return "a second header"
    if row.has_class or any(map(is_numeral, values)):
        return None
    if not values:  # a dash is the unit of what has none
        return "a row of units" if set(row.cells) == {"-"} else None
    if sum(bool(UNITS.fullmatch(cell)) for cell in values) <= len(values) / 2:
        return "a second header"
    return "a row of units" + ("" if row.label in ("", "-") else " or a second header")


def _as_total(row: Row) -> str | None:
    """Named so, unless that word is a value of its column; or holding the sums."""
    if row.cells and TOTAL.fullmatch(plain(row.cells[0])):
        return None if row.starts_like_another and row.has_class else "a total"
    return "a total" if row.n_sums > (2 if row.has_class else 0) else None


def _as_note(row: Row) -> str | None:
    """Text that starts a row with no class, and with few cells or no numbers."""
    if not row.cells or row.has_class or row.starts_like_another:
        return None
    if row.start > 1 or not is_word(row.cells[0]):
        return None
    if len(row.cells) == 1:
        is_note = row.ragged or bool(row.among_numbers or PROSE.search(row.cells[0]))
    else:
        wordy = row.ragged or len(row.among_numbers) > bool(row.label)
        is_note = wordy and all(map(is_word, row.among_numbers))
    return "a note" if is_note else None


def _with_odd_labels(table: pd.DataFrame, label: str | None) -> list[int]:
    """Lines whose label is its column's name, or is empty beside a word for a total."""
    first = table.iloc[:, 0]
    labels = first if label is None else table[label]
    headers = table.index[labels.to_numpy() == labels.name]
    unlabelled = first if label is None else first[labels.to_numpy() == ""]
    words = unlabelled.unique() if first.dtype == object else []
    totals = [word for word in words if TOTAL.fullmatch(str(word).lower())]
    return [*headers[:EDGE], *unlabelled.index[unlabelled.isin(totals)][:EDGE]]


def _count_sums(table: pd.DataFrame, row: int) -> int:
    """How many numbers the row has, if each is the sum of those above it."""
    n_sums = 0
    for cells in (column.to_numpy() for _, column in table.items()):
        if cells.dtype != object and not np.isnan(cells[row]):
            above = np.nan_to_num(cells[:row])
            is_sum = np.isclose(cells[row], above.sum(), rtol=1e-6, atol=0)
            if not is_sum or np.count_nonzero(above) < 3:
                return 0
            n_sums += 1
    return n_sums


def _text(cell: str | float) -> str:
    return cell if isinstance(cell, str) else "" if np.isnan(cell) else f"{cell:.15g}"
