"""Save tables and runs: exactly, with text kept as text, and never over a file."""

import csv
import datetime
import json
import math
import os
import re
import shutil
import sys
import warnings
from codecs import BOM_UTF8
from collections.abc import Mapping
from io import BytesIO, StringIO
from itertools import chain, count
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

import joblib
import numpy as np
import pandas as pd

from gicaps_edu._intake.aside import MARK, POINTERS, split_options
from gicaps_edu._intake.columns import Kind
from gicaps_edu._intake.frames import as_table
from gicaps_edu._intake.origins import NEW, find_origins, of_origins
from gicaps_edu._intake.schema import RULES, Column, carried, recorded
from gicaps_edu._intake.wording import counted, quote
from gicaps_edu._types import Indices
from gicaps_edu._writing import draft_in, holds, write_new

SHEET_ROWS, SHEET_COLUMNS, CELL_CHARACTERS = 1_048_576, 16_384, 32_767  # Excel's
FIRST_DAY = 1900, 3, 1  # spreadsheets disagree about earlier days, or have none
FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# Text that begins like an escaped formula is escaped too, so that it comes back whole.
LIKE_ESCAPED = re.compile(rf"'+{FORMULA.pattern}")
ESCAPED = re.compile(rf"""(?<![^,\n\ufeff])"'(?='*{FORMULA.pattern})""")
# Signs alone, or one number with its sign, give a spreadsheet nothing to run.
HARMLESS = re.compile(
    r"[-+＋－±/\s]+|\s*[=@＝＠]\s*"
    r"|\s*[-+＋－](?:[\d.,．]+(?:e[+-]?\d+)?[%％]?|inf|infinity)\s*",
    re.I,
)
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")  # a spreadsheet reads _x0041_ as A


def save_table(
    path: str | PathLike[str], X: Any, y: Any, *, real: tuple[Any, Any] | None = None
) -> Path:
    """Save X and y as .csv or .xlsx, and return the path that holds them.

    For a sampler's result, give as `real` the X and y that the sampler got. A last
    column, `invented`, is then True for each synthetic sample and each added copy.

    A tidy table keeps its groups and order, each beside a column that points to it.
    Reading rules get a column too, from which `read_table` takes them up again.
    If `path` holds something else already, the file gets a number: balanced-2.csv.
    """
    X, y = as_table(X, y)
    given = (X, y) if real is None else as_table(*real)
    origins = np.arange(len(X)) if real is None else _origins(X, y, *given)
    table = _with_aside(X, *given, origins)
    _append(table, "label" if y.name is None else y.name, y.array)
    if real is not None:
        _append(table, MARK, origins == NEW)
    return _save(Path(path).expanduser(), table)


def _with_aside(X: pd.DataFrame, real: Any, y: Any, origins: Indices) -> pd.DataFrame:
    """X with what `tidy` set aside, and with its reading rules."""
    table = X.copy()
    table.attrs = real.attrs
    rules = [
        (str(one.name).strip(), one.missing, one.limits, one.kind is Kind.TICK)
        for one in (recorded(table, y) if carried(real) or carried(y) else [])
        if one.name in X and (one.missing or one.limits or one.kind is Kind.TICK)
    ]
    for option, values in split_options(real, y, groups=None, order=None).items():
        if isinstance(values, pd.Series):
            cells = of_origins(values.astype(object), origins).array
            name = _append(table, values.name or option, cells)
            table[POINTERS[option]] = name
    # They take turns down the column, so cells stay short and rows may be deleted.
    if n := min(len(rules), len(X)):
        turns = [json.dumps(rules[i::n], ensure_ascii=False) for i in range(n)]
        table[RULES] = np.resize(np.array(turns, object), len(X))
    return table


def with_rules(columns: list[tuple[Column, pd.Series]], cells: pd.Series) -> list[Any]:
    """A saved table's records and values, under the rules that its `cells` hold."""
    found = {one.name: (one, values) for one, values in columns}
    try:
        rules = [rule for cell in {*cells} - {""} for rule in json.loads(cell)]
        for name, missing, limits, tick in (r for r in rules if r[0] in found):
            one, values = found[name]
            one = one._replace(
                missing=tuple(dict.fromkeys([*one.missing, *missing])),
                limits=tuple(limits) if limits else one.limits,
                kind=Kind.TICK if tick and one.kind is Kind.FLAG else one.kind,
            )
            found[name] = one, one.read(values)
    except (ValueError, TypeError) as error:
        raise ValueError(f"The column {RULES!r} cannot be read. Delete it.") from error
    return list(found.values())


def _save(path: Path, table: pd.DataFrame) -> Path:
    if (suffix := path.suffix.lower()) not in (".csv", ".xlsx"):
        raise ValueError(f"The name must end in .csv or .xlsx: {quote(path.name)}.")
    n_rows, n_columns = len(table) + 1, table.shape[1]
    if suffix == ".xlsx" and (n_rows > SHEET_ROWS or n_columns > SHEET_COLUMNS):
        raise ValueError(
            f"A sheet holds {SHEET_ROWS:,} rows and {SHEET_COLUMNS:,} columns, and "
            f"this table has {n_rows:,} and {n_columns:,}. Save it as .csv."
        )
    rows = chain([table.columns], table.itertuples(index=False, name=None))
    as_bytes = _csv_bytes if suffix == ".csv" else _workbook_bytes
    return write_new(path, as_bytes([list(map(_value, row)) for row in rows]))


def _origins(
    X: pd.DataFrame, y: pd.Series, X_real: pd.DataFrame, y_real: pd.Series
) -> Indices:
    if list(X.columns) != list(X_real.columns):
        raise ValueError("X must have the columns of the real X, in the same order.")
    origins = find_origins(X_real, y_real, X, y)
    if np.all(origins == NEW):
        raise ValueError(
            "No row of X is among the real rows, so these cannot be marked. Give as "
            "real= the X and y that the sampler got, after any scaling."
        )
    return origins


def _append(table: pd.DataFrame, name: Any, values: Any) -> Any:
    names = chain([name], (f"{name}_{number}" for number in count(2)))
    name = next(free for free in names if free not in table)
    table[name] = values
    return name


def _value(value: Any) -> Any:
    """A cell as None, a flag, a finite number, a date or text."""
    if isinstance(value, str):
        return value
    if pd.isna(value) is True:
        return None
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    number = isinstance(value, Real) and math.isfinite(value)
    date = isinstance(value, datetime.date) and not getattr(value, "tzinfo", None)
    return value if number or date else str(value)


def _could_run(value: Any) -> bool:
    """Is it text that a spreadsheet would take for a formula?"""
    starts = isinstance(value, str) and FORMULA.match(value)
    return bool(starts) and not HARMLESS.fullmatch(value)


def _csv_bytes(rows: list[list[Any]]) -> bytes:
    escaped = []
    for row in rows:
        for place, value in enumerate(row):
            if _could_run(value) or (
                isinstance(value, str) and LIKE_ESCAPED.match(value)
            ):
                row[place] = f"'{value}"
                escaped.append((value, place))
    if escaped:
        value, place = escaped[0]
        warnings.warn(
            f"A spreadsheet could run the text in {counted(len(escaped), 'cell')} as a "
            f"formula, first {quote(value)} in column {quote(rows[0][place])}. Such "
            "text got a leading apostrophe. read_table takes it off again, and other "
            "programs show it. A file that ends in .xlsx needs none.",
            stacklevel=4,
        )
    file = StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return file.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8


def unescaped(content: bytes) -> bytes:
    """A CSV file without the apostrophes that `save_table` put in, if it wrote it."""
    if content.startswith(BOM_UTF8 + b'"') and b"\"'" in content:
        return ESCAPED.sub('"', content.decode()).encode()
    return content


def _workbook_bytes(rows: list[list[Any]]) -> bytes:
    from openpyxl import Workbook  # here, because it is slow to import
    from openpyxl.cell.cell import WriteOnlyCell

    for text in (value for row in rows for value in row if isinstance(value, str)):
        too_long = len(ESCAPE.sub("_x005F_", text)) > CELL_CHARACTERS
        if too_long or NOT_IN_XML.search(text):
            raise ValueError(f"A sheet cannot hold {quote(text)}. Save it as .csv.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Table")

    def exact(value: Any) -> Any:
        if isinstance(value, float) and float(f"{value:.16g}") != value:
            cell = WriteOnlyCell(sheet, repr(value))  # openpyxl drops the 17th digit
            cell.data_type = "n"
        elif isinstance(value, str) or _only_exact_as_text(value):
            cell = WriteOnlyCell(sheet, ESCAPE.sub("_x005F_", str(value)))
            cell.data_type = "s"
            if _could_run(value):
                cell.quotePrefix = True  # so that it stays text when someone edits it
        else:
            return value
        return cell

    for row in rows:
        sheet.append(list(map(exact, row)))
    file = BytesIO()
    book.save(file)
    return _repacked(file)


def _only_exact_as_text(value: Any) -> bool:
    """A spreadsheet keeps 15 digits, days from 1900, and times to about a second."""
    if isinstance(value, datetime.date):
        fraction = getattr(value, "microsecond", 0) or getattr(value, "nanosecond", 0)
        return bool(fraction) or (value.year, value.month, value.day) < FIRST_DAY
    return isinstance(value, int) and abs(value) >= 10**15


def _repacked(workbook: BytesIO) -> bytes:
    """The workbook without the time of saving, so that equal tables are equal files."""
    file = BytesIO()
    with ZipFile(workbook) as source, ZipFile(file, "w") as target:
        for part in source.infolist():
            content = source.read(part)
            if part.filename == "docProps/core.xml":
                content = re.sub(rb"<dcterms:(\w+) .*?</dcterms:\1>", b"", content)
            elif part.filename.startswith("xl/worksheets/"):
                content = content.replace(b"\r", b"&#13;")  # or XML reads it as \n
            target.writestr(ZipInfo(part.filename), content, part.compress_type)
    return file.getvalue()


class SavedFiles(dict[str, Path]):
    """Each file's path by its name. It prints the paths."""

    def __repr__(self) -> str:
        return "\n".join(f"Saved {path.as_posix()}" for path in self.values())


def save_run(folder: str | PathLike[str], files: Mapping[str, Any]) -> SavedFiles:
    """Save all of `files` in a new folder inside `folder`, or none of them.

    The new folder is run-1, or run-2 if that holds something else, and so on. `files`
    gives each name its content: a DataFrame, a tidy table or a report; a model, if the
    name ends in .joblib; anything that prints, if in .txt. A DataFrame keeps its index,
    unless that only numbers the rows.
    """
    if not files or any(Path(name).name != name for name in files):
        raise ValueError(f"Give plain file names, without folders: {list(files)}.")
    folder = Path(folder).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    (draft := draft_in(folder)).mkdir()
    try:
        for name, content in files.items():
            _write(draft / name, content)
        for run in (folder / f"run-{number}" for number in count(1)):
            if not os.path.lexists(run):
                draft.rename(run)
                break
            same = (holds(run / name, (draft / name).read_bytes()) for name in files)
            if all(same) and len(list(run.glob("[!.]*"))) == len(files):
                break
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return SavedFiles({name: run / name for name in files})


def _write(path: Path, content: Any) -> None:
    if path.suffix == ".joblib":
        joblib.dump(content, path)
    elif path.suffix == ".txt":
        is_table = isinstance(content, pd.DataFrame | pd.Series)
        with np.printoptions(threshold=sys.maxsize):
            text = content.to_string() if is_table else str(content)
        path.write_text(f"{text}\n", encoding="utf-8")
    elif isinstance(content, pd.DataFrame):
        numbered = content.index.name is None and content.index.dtype.kind in "iu"
        if numbered and set(carried(content).named("feature")) <= set(content):
            content = _with_aside(content, content, None, np.arange(len(content)))
        is_column = any(name in content for name in content.index.names)
        _save(path, content.reset_index(drop=numbered or is_column))
    elif hasattr(content, "save"):
        content.save(path)
    else:
        raise TypeError(
            f"{quote(path.name)} needs a table or a report, and got a "
            f"{type(content).__name__}. A model's name ends in .joblib, and text's in "
            ".txt."
        )
