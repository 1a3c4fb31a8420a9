"""Rows that stand among the data and are none: totals, units, headers and notes."""

import re

import numpy as np
from numpy.typing import NDArray

from gicaps_edu._intake.numerals import is_numeral
from gicaps_edu._intake.wording import listing, plain, quote
from gicaps_edu.tables.cells import Body, Column, Columns, Rows
from gicaps_edu.tables.layout import GAPS, is_word, number_places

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


def find_margins(columns: Columns, label: str, body: Body, top: Rows) -> dict[int, str]:
    """What each such row is, by its line. `top` has the first rows as written."""
    rows = _Table(columns, label, body)
    kinds = {}
    for row, written in enumerate(list(top.values())[:-1][:3]):
        if not (kind := rows.as_heading(row, written)):
            break
        kinds[row] = kind
    end = rows.n
    while end > max(1, rows.n - EDGE):
        if not (kind := rows.as_total(end - 1) or rows.as_note(end - 1)):
            break
        end -= 1
        kinds[end] = kind
    for row in rows.odd_labels(end):
        if rows.repeats_header(row):
            kinds[row] = "a second header"
        elif rows.names_total(row):
            kinds[row] = "a total"
    return {int(body.lines[row]): kinds[row] for row in sorted(kinds)}


def describe(kinds: dict[int, str], columns: Columns, body: Body) -> str:
    """Such as "Line 9 seems to be a total, not data ('Total', '10')."."""
    sentences = []
    for line in list(kinds)[:5]:
        cells = _cells(columns, body, int(np.searchsorted(body.lines, line)))
        shown = listing(map(quote, filter(None, cells)), 4)
        sentences.append(f"Line {line} seems to be {kinds[line]}, not data: {shown}.")
    return " ".join(sentences)


def _cells(columns: Columns, body: Body, row: int) -> list[str]:
    def cell(column: Column | NDArray) -> str:
        if isinstance(column, Column):
            return column.texts.array[column.codes[row]]
        return "" if np.isnan(column[row]) else f"{column[row]:.15g}"

    return body.ragged.get(body.lines[row]) or list(map(cell, columns.values()))


class _Table:
    """Questions about one row, which are answered by how it differs from the others."""

    def __init__(self, columns: Columns, label: str, body: Body) -> None:
        self.columns, self.body, self.n = columns, body, len(body.lines)
        self.place = list(columns).index(label)
        labels = columns[label]
        assert isinstance(labels, Column)
        self.labels = labels
        written = [i for i, c in enumerate(columns.values()) if isinstance(c, Column)]
        sample = [self.cells(row) for row in range(min(self.n, 10))]
        self.numeric = number_places(sample, written)
        self.numeric |= set(range(len(columns))) - set(written)

    def cells(self, row: int) -> list[str]:
        return _cells(self.columns, self.body, row)

    def count(self, place: int, text: str, end: int | None = None) -> int:
        """How many rows, up to an end, hold this text in this place."""
        column = list(self.columns.values())[min(place, len(self.columns) - 1)]
        if not isinstance(column, Column):
            return 0
        return int(column.rows(column.texts == text)[:end].sum())

    def has_class(self, row: int) -> bool:
        """Does it share its label with another row, as data nearly always does?"""
        text = self.labels.texts.array[self.labels.codes[row]]
        return text not in GAPS and self.count(self.place, text) > 1

    def odd_labels(self, end: int) -> list[int]:
        """Some rows within the table whose label is empty, or the column's name."""
        texts = self.labels.texts
        found = [self.labels.rows(texts == one)[:end] for one in (self.labels.name, "")]
        first = next(iter(self.columns.values()))
        if isinstance(first, Column) and found[1].any():
            rows = np.flatnonzero(found[1])
            names = first.texts.iloc[first.codes[rows]].str.lower()
            found[1][rows] = names.str.fullmatch(TOTAL.pattern)
        return [int(row) for rows in found for row in np.flatnonzero(rows)[:EDGE]]

    def repeats_header(self, row: int) -> bool:
        pairs = zip(self.cells(row), self.columns, strict=False)
        return sum(plain(a) == plain(b) for a, b in pairs) > len(self.columns) / 2

    def as_heading(self, row: int, written: list[str]) -> str | None:
        """Words where all other rows have numbers."""
        if self.repeats_header(row):
            return "a second header"
        cells = self.cells(row)
        over = [c for i, c in enumerate(cells) if i in self.numeric and c not in GAPS]
        if any(map(is_numeral, over)) or self.has_class(row):
            return None
        if not over:  # a dash is the unit of what has none
            return "a row of units" if set(written) - {""} == {"-"} else None
        if sum(bool(UNITS.fullmatch(cell)) for cell in over) <= len(over) / 2:
            return "a second header"
        unnamed = cells[self.place : self.place + 1] in ([], [""], ["-"])
        return "a row of units" + ("" if unnamed else " or a second header")

    def names_total(self, row: int) -> bool:
        return bool(TOTAL.fullmatch(plain(next(filter(None, self.cells(row)), ""))))

    def as_total(self, row: int) -> str | None:
        """Named so, and not as a value that its column often has; or holding sums."""
        cells = self.cells(row)
        if self.names_total(row):
            place, word = next((i, cell) for i, cell in enumerate(cells) if cell)
            is_value = self.count(place, word, row) and self.has_class(row)
            return None if is_value else "a total"
        sums = [
            np.isclose(column[row], np.nansum(column[:row]), rtol=1e-6, atol=0)
            and np.count_nonzero(np.nan_to_num(column[:row])) > 2
            for column in self.columns.values()
            if not isinstance(column, Column) and not np.isnan(column[row])
        ]
        enough = len(sums) > (2 if self.has_class(row) else 0)
        return "a total" if enough and all(sums) else None

    def as_note(self, row: int) -> str | None:
        """Text that starts a row with no class, and with few cells or no numbers."""
        cells = self.cells(row)
        filled = {place: cell for place, cell in enumerate(cells) if cell}
        has_label = self.place in filled and self.place > 0
        if not filled or self.has_class(row):
            return None
        place, text = next(iter(filled.items()))
        if place > 1 or not is_word(text) or self.count(place, text) > 1:
            return None
        numbers = [cell for i, cell in filled.items() if i in self.numeric]
        ragged = self.body.lines[row] in self.body.ragged
        if len(filled) == 1:
            is_note = bool(ragged or numbers or PROSE.search(text))
        else:
            wordy = ragged or len(numbers) > has_label
            is_note = wordy and all(map(is_word, numbers))
        return "a note" if is_note else None
