"""From a file to its cells: open it, and find the header and the table under it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from itertools import pairwise, zip_longest
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from gicaps_edu._intake.frames import refuse_twins
from gicaps_edu._intake.numerals import is_numeral
from gicaps_edu._intake.wording import counted, listing, plain, quote
from gicaps_edu.tables import arff, margins
from gicaps_edu.tables.cells import (
    Cells,
    Rows,
    holds,
    is_empty,
    is_word,
    mostly_numbers,
    refuse_above,
)
from gicaps_edu.tables.text_files import TextFile, as_utf_8
from gicaps_edu.tables.workbooks import Sheet

MAX_BYTES = 200_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
PANDAS_READS = {
    ".dta": "read_stata(path)",
    ".json": "read_json(path)",
    ".jsonl": "read_json(path, lines=True)",
    ".xlsb": 'read_excel(path, engine="calamine")',
    ".parquet": "read_parquet(path)",
    ".feather": "read_feather(path)",
    ".xml": "read_xml(path)",
    **dict.fromkeys([".sav", ".zsav"], "read_spss(path)"),
    **dict.fromkeys([".sas7bdat", ".xpt"], "read_sas(path)"),
    **dict.fromkeys([".html", ".htm"], "read_html(path)[0]"),
    **dict.fromkeys([".zip", ".gz", ".bz2", ".xz"], "read_csv(path)"),
}
NEEDS_EXPORT = (".numbers", ".rds", ".rda", ".rdata", ".mat", ".pdf", ".docx")

FirstLook: TypeAlias = Callable[
    [Cells], tuple[str | None, Mapping[str, Collection[str]]]
]


def read_cells(
    path: str | PathLike[str],
    label: str | None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header_line: int | None = None,
    skip: Collection[int] = (),
    names: Collection[str] = (),
    legacy: str | None = None,
    first_look: FirstLook = lambda _: (None, {}),
) -> Cells:
    """The table in a text file, an ARFF or KEEL file, or a workbook.

    The sheet, separator and header are found by the label or, without one, by the
    `names` of the columns that are expected. `legacy` is the encoding of an earlier
    file, for one that is not in UTF-8 or UTF-16.

    `first_look` gets the first rows as text. It returns the decimal mark, and the
    columns that may be numbers, each with the texts that mean none. Those that hold
    nothing else come as numbers, which is much quicker.
    """
    path = Path(path).expanduser()
    _check_options(separator, header_line, skip)
    _check_file(path)
    sought = list(names) if label is None else [label]
    file: Sheet | TextFile
    if path.suffix.lower() in WORKBOOKS:
        file, declared = Sheet(path, sought, sheet, skip), arff.Declared()
        encoding = "utf-8"
    else:
        data, encoding = as_utf_8(path.read_bytes(), encoding, legacy)
        data, declared = arff.as_csv(data, label)
        file = TextFile(data, sought, "," if declared.line else separator, skip)
        del data  # a large file should be in memory only once
    header_line, header = _header(file, path, sought, declared.line or header_line)
    if label is not None:
        where = f"on line {header_line}" if header_line else "with header_line=0"
        label = find_column([name for name in header if name], label, "label", where)
    if not (top := file.top(header_line + 1)):
        raise ValueError(f"There are no rows under the header on line {header_line}.")

    columns = [name or f"Unnamed: {place}" for place, name in enumerate(header)]
    refuse_twins(columns)
    padded = [(row + [""] * len(header))[: len(header)] for row in top.values()]
    first_rows = pd.DataFrame(padded, list(top), columns, dtype=object)
    stored = file.dates(header_line) if isinstance(file, Sheet) else []
    dates = declared.dates | {columns[j]: None for j in stored if columns[j] != label}
    sample = Cells(first_rows, label, file.separator, declared.text, dates)
    mark, no_number = first_look(sample)
    by_place = {i: no_number[one] for i, one in enumerate(columns) if one in no_number}
    table, ragged = file.body(header, header_line, mark, by_place)
    table.columns = columns
    unnamed = [name for given, name in zip(header, columns, strict=True) if not given]
    unused = {n for n in unnamed if is_empty(table[n]).all()} | {*declared.unused}
    table = table.drop(columns=list(unused & {*columns} - {label}))
    if list(table) == [label]:
        raise ValueError(f"There is no column beside the label, {quote(label)}.")

    not_data, advice = margins.find_margins(table, label, first_rows, ragged, skip)
    for line, row in ragged.items():
        raise ValueError(advice if line in not_data else _ragged(header, line, row))
    return replace(
        sample, table=table, not_data=not_data, advice=advice, encoding=encoding
    )


def _check_options(
    separator: str | None, header_line: Any, skip: Iterable[Any]
) -> None:
    def is_whole_from(least: int, value: Any) -> bool:
        return isinstance(value, Integral) and int(value) >= least

    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f'separator must be one character, as ";" is: {separator!r}.')
    if header_line is not None and not is_whole_from(0, header_line):
        raise ValueError(f"header_line={header_line!r} is neither a line nor 0.")
    if wrong := [n for n in skip if not is_whole_from(1, n)]:
        raise ValueError(f"skip_lines= counts lines from 1, and has {wrong[0]!r}.")


def _check_file(path: Path) -> None:
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path.absolute()}.")
    if (suffix := path.suffix.lower()) in PANDAS_READS:
        raise ValueError(
            f"Cannot read {suffix} files. Use X = pandas.{PANDAS_READS[suffix]} and "
            "y = X.pop(label) in place of read_table, or save it as .xlsx or CSV."
        )
    if suffix in NEEDS_EXPORT:
        raise ValueError(f"Cannot read {suffix} files. Save it as .xlsx or CSV.")
    refuse_above(MAX_BYTES, path.stat().st_size, "The file")


def _header(
    file: Sheet | TextFile, path: Path, sought: list[str], line: int | None
) -> tuple[int, list[str]]:
    """The header's line, and its cells. With line 0 they are "1", "2" and so on."""
    if not (top := file.top()):
        raise ValueError(f"The file {quote(path.name)} is empty.")
    if line == 0:
        width = Counter(map(len, top.values())).most_common(1)[0][0]
        last = max(max(_filled(row)) for row in top.values() if len(row) == width)
        return 0, [str(place + 1) if place <= last else "" for place in range(width)]
    if line is None:
        line = _find_header(top, sought)
    if not (header := top.get(line) or file.top(line).get(line)):
        raise ValueError(f"header_line={line!r} is not a line that holds anything.")
    return line, header


def _find_header(top: Rows, sought: list[str]) -> int:
    """The header's line. Titles above it are told by how few columns they fill."""
    filled = {line: _filled(row) for line, row in top.items()}
    uses = Counter(place for places in filled.values() for place in places)
    usual = sorted(place for place in uses if uses[place] > len(top) / 2)
    wide = [line for line in top if len(filled[line]) > max(1, len(usual) / 2)]
    seen = []
    for line in wide:
        seen.append(line)
        if found := holds(top[line], sought):
            break
        # Below a full row comes data, in which the label's name is just a value.
        if filled[line].issuperset(usual[1:]) and _words(top[line]) >= len(usual) - 1:
            break
    if seen and found and len(sought) > 1 and not any(map(is_numeral, sought)):
        return line
    if not (seen and found):
        line = max(seen or top, key=lambda line: _words(top[line]))
    if seen and _is_data(top, seen[0], sought) and _is_data(top, line, sought, seen[0]):
        lacking = f"There is no column {quote(sought[0])}: the" if sought else "The"
        raise ValueError(
            f"{lacking} header seems to be missing, since line {seen[0]} looks like "
            f"data: {listing(map(quote, top[seen[0]]))}. Give header_line=0, which "
            "numbers the columns from 1, and the label's number as label=. If line "
            f"{line} is the header, give header_line={line}."
        )
    return line


def _is_data(top: Rows, line: int, sought: list[str], first: int | None = None) -> bool:
    """Is the row like those below it, and not like a row of names?"""
    row, below = top[line], [top[n] for n in top if n > line]
    columns = zip(row, zip_longest(*below, fillvalue=""), strict=False)
    under = {cell: cells for cell, cells in columns if is_word(cell)}
    if any(mostly_numbers(cells[:20]) for cells in under.values()):
        return False
    new = [cell for cell in row if is_word(cell) and cell not in under.get(cell, ())]
    numerals = [cell for cell in row if is_numeral(cell)]
    if holds(new, sought) or (new and not numerals):
        return False
    if first not in (None, line):  # under a row of data, 1, 2, 3 is data too
        return True
    return not (holds(row, sought) and _are_names(numerals))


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


def find_column(
    names: list[str], wanted: str, option: str, where: str = "as read"
) -> str:
    """A name as the file spells it. An option may give it in any letter case."""
    if wanted in names:
        return wanted
    alike = [name for name in names if plain(name) == plain(wanted)]
    if len(alike) == 1:
        return alike[0]
    if alike:
        raise ValueError(
            f"{option}={quote(wanted)} could mean {listing(map(quote, alike))}. "
            "Spell it as the file does."
        )
    raise ValueError(
        f"There is no column {quote(wanted)} for {option}=. The columns, {where}, are "
        f"{listing(map(quote, names), 60)}. If these are not your columns, give "
        "header_line= (0 if the header is missing), separator= or encoding=."
    )


def _ragged(header: list[str], line: int, row: list[str]) -> str:
    """In a text file, a row of another length has its values under the wrong names."""
    return (
        f"Line {line} has {counted(len(row), 'cell')}, but the header has "
        f"{max(_filled(header)) + 1}: {listing(map(quote, row))}. Fix that line: a "
        "value that holds the separator needs quotes, and a first column of row names "
        "needs a name. If the line is not data, leave it out with "
        f"skip_lines=[{line}]. If the header or separator is mistaken, give "
        "header_line= or separator=."
    )


def _filled(row: list[str]) -> set[int]:
    return {place for place, cell in enumerate(row) if cell}


def _words(row: list[str]) -> int:
    return sum(any(map(str.isalpha, cell)) and not is_numeral(cell) for cell in row)
