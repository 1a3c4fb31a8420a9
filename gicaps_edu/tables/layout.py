"""Find the table among a file's rows: its header, and the cells under each name."""

from collections import Counter
from collections.abc import Collection
from itertools import pairwise, zip_longest

from gicaps_edu._intake.numerals import MISSING, NO_NUMBER, is_numeral
from gicaps_edu._intake.wording import counted, listing, plain, quote
from gicaps_edu.tables.cells import (
    BadLine,
    Body,
    Column,
    Columns,
    Rows,
    gaps,
    holds,
)

GAPS = {"", *MISSING, *NO_NUMBER}


def find_header(top: Rows, label: str) -> int:
    """The header's line. Titles above it are told by how few columns they fill."""
    filled = {line: _filled(row) for line, row in top.items()}
    uses = Counter(place for places in filled.values() for place in places)
    usual = sorted(place for place in uses if uses[place] > len(top) / 2)
    wide = [line for line in top if len(filled[line]) > max(1, len(usual) / 2)]
    seen = []
    for line in wide:
        seen.append(line)
        if found := holds(top[line], label):
            break
        # Below a full row comes data, in which the label's name is just a value.
        if filled[line].issuperset(usual[1:]) and _words(top[line]) >= len(usual) - 1:
            break
    if not (seen and found):
        line = max(seen or top, key=lambda line: _words(top[line]))
    if seen and _is_data(top, seen[0], label) and _is_data(top, line, label, seen[0]):
        raise ValueError(
            f"There is no column {quote(label)}: the header seems to be missing, since "
            f"line {seen[0]} looks like data: {listing(map(quote, top[seen[0]]))}. "
            "Give header_line=0, which numbers the columns from 1, and the label's "
            f"number as label=. If line {line} is the header, give header_line={line}."
        )
    return line


def _is_data(top: Rows, line: int, label: str, first: int | None = None) -> bool:
    """Is the row like those below it, and not like a row of names?"""
    row, below = top[line], [top[n] for n in top if n > line]
    words = {i for i, cell in enumerate(row) if is_word(cell)}
    numerals = [cell for cell in row if is_numeral(cell)]
    if words & number_places(below, words):
        return False
    new = [row[i] for i in words if all(one[i : i + 1] != [row[i]] for one in below)]
    if holds(new, label) or (new and not numerals):
        return False
    if first not in (None, line):  # under a row of data, 1, 2, 3 is data too
        return True
    return not (holds(row, label) and _are_names(numerals))


def _are_names(numerals: list[str]) -> bool:
    """Are these years, the columns' own numbers, or a long series of wavelengths?"""
    if not numerals or len(set(numerals)) < len(numerals):
        return False
    try:
        numbers = [float(text.replace(",", ".")) for text in numerals]
    except ValueError:
        return False
    steps = {b - a for a, b in pairwise(numbers)}
    years = all(n.is_integer() and 1800 <= n <= 2200 for n in numbers)
    counting = steps == {1} and numbers[0] in (0, 1)
    return years or counting or (len(numbers) > 5 and min(steps) * max(steps) > 0)


def is_word(cell: str) -> bool:
    """Is it neither a number nor a way to write that there is none?"""
    return cell not in GAPS and not is_numeral(cell)


def number_places(rows: list[list[str]], among: Collection[int]) -> set[int]:
    """The places at which at least half of the first rows' values are numbers."""
    places = set()
    for place, cells in enumerate(zip_longest(*rows[:20], fillvalue="")):
        if place in among:
            values = [cell for cell in cells if cell not in GAPS]
            if values and sum(map(is_numeral, values)) >= len(values) / 2:
                places.add(place)
    return places


def numbered_header(top: Rows) -> list[str]:
    """The names "1", "2", … for a file that has no header."""
    width = Counter(map(len, top.values())).most_common(1)[0][0]
    last = max(max(_filled(row)) for row in top.values() if len(row) == width)
    return [str(place + 1) if place <= last else "" for place in range(width)]


def find_label(header: list[str], label: str, line: int) -> str:
    """The label column's name as the file spells it."""
    names = [name for name in header if name]
    if label in names:
        return label
    alike = [name for name in names if plain(name) == plain(label)]
    if len(alike) == 1:
        return alike[0]
    if alike:
        raise ValueError(
            f"label={quote(label)} could mean {listing(map(quote, alike))}. "
            "Spell it as the file does."
        )
    where = f"on line {line}" if line else "with header_line=0"
    raise ValueError(
        f"There is no column {quote(label)}. The columns, {where}, are "
        f"{listing(map(quote, names), 60)}. If these are not your columns, give "
        "header_line= (0 if the header is missing), separator= or encoding=."
    )


def column_names(header: list[str]) -> list[str]:
    return [name or f"Unnamed: {place}" for place, name in enumerate(header)]


def name_columns(header: list[str], body: Body) -> Columns:
    """The cells under each name. A column with no name and no values is left out."""
    columns: Columns = {}
    for given, name, column in zip(
        header, column_names(header), body.columns, strict=True
    ):
        if not given and gaps(column).all():
            continue
        if name in columns:
            raise ValueError(f"Two columns are named {quote(name)}. Rename one.")
        if isinstance(column, Column):
            column.name, column.lines = name, body.lines
        columns[name] = column
    return columns


def refuse_ragged(header: list[str], ragged: Rows) -> None:
    """In a text file, a row of another length has its values under the wrong names."""
    for line, row in ragged.items():
        raise BadLine(
            f"Line {line} has {counted(len(row), 'cell')}, but the header has "
            f"{max(_filled(header)) + 1}: {listing(map(quote, row))}. Mend that line: "
            "a value that holds the separator needs quotes. If it is not data, leave "
            f"it out with skip_lines=[{line}]. If the header or separator is mistaken, "
            "give header_line= or separator=.",
            line,
        )


def _filled(row: list[str]) -> set[int]:
    return {place for place, cell in enumerate(row) if cell}


def _words(row: list[str]) -> int:
    return sum(any(map(str.isalpha, cell)) and not is_numeral(cell) for cell in row)
