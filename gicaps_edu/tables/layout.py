"""Find the table among a file's rows: its header, and the cells under each name."""

from collections import Counter
from itertools import islice, zip_longest

from gicaps_edu._intake.wording import counted, listing, quote
from gicaps_edu.tables.cells import TOP, Cell, Rows, holds, plain

Columns = dict[str, tuple[Cell, ...]]


def find_header(rows: Rows, label: str) -> int:
    """The header's line. Titles above it are told by how few columns they fill."""
    top = {line: _filled(row) for line, row in islice(rows.items(), TOP)}
    uses = Counter(place for filled in top.values() for place in filled)
    usual = sorted(place for place in uses if uses[place] > len(top) / 2)
    wide = []
    for line, filled in top.items():
        if len(filled) > max(1, len(usual) / 2):
            if holds(rows[line], label):
                return line
            wide.append(line)
            # Below a full row comes data, in which the label's name is just a value.
            if filled.issuperset(usual[1:]) and _words(rows[line]) >= len(usual) - 1:
                break
    return max(wide or top, key=lambda line: _words(rows[line]))


def find_label(header: list[Cell], label: str, line: int) -> str:
    """The label column's name as the file spells it."""
    names = [str(name) for name in header if name != ""]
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
    raise ValueError(
        f"There is no column {quote(label)}. The columns, on line {line}, are "
        f"{listing(map(quote, names), 60)}. If these are not your columns, give "
        "header_line=, separator= or encoding=."
    )


def refuse_ragged(header: list[Cell], body: Rows) -> None:
    """In a text file, a row of another length has its values under the wrong names."""
    named = max(_filled(header)) + 1
    usual = Counter(map(len, body.values())).most_common(1)[0][0]
    lengths = {named, len(header), max(named, usual)}  # separators may trail
    for line, row in body.items():
        if len(row) not in lengths or any(row[len(header) :]):
            raise ValueError(
                f"Line {line} has {counted(len(row), 'cell')}, but the header has "
                f"{named}: {listing(map(quote, row))}. Mend that line: a value that "
                "holds the separator needs quotes, and a note needs deleting. If the "
                "header or separator is mistaken, give header_line= or separator=."
            )


def to_columns(header: list[Cell], body: Rows) -> Columns:
    """The cells under each name. A column with no name and no values is left out."""
    columns: Columns = {}
    for place, column in enumerate(zip_longest(header, *body.values(), fillvalue="")):
        if column.count("") == len(column):
            continue
        name = str(column[0]) or f"Unnamed: {place}"
        if name in columns:
            raise ValueError(f"Two columns are named {quote(name)}. Rename one.")
        columns[name] = column[1:]
    return columns


def _filled(row: list[Cell]) -> set[int]:
    return {place for place, cell in enumerate(row) if cell != ""}


def _words(row: list[Cell]) -> int:
    return sum(isinstance(cell, str) and any(map(str.isalpha, cell)) for cell in row)
