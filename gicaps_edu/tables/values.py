"""From a column's cells to numbers, flags or text."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import pandas as pd

from gicaps_edu._intake.wording import counted, quote
from gicaps_edu.tables.cells import Cell

MISSING = ("?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "<NA>")
# Among numbers these mean "no value". Among words they may be values: "+" and "-".
NO_NUMBER = {"-", "--", "–", "—", "―", "ー", ".", "na", "n.a.", "None", "none"}
FLAGS = {"true": True, "false": False}
# Full-width characters, the typographic minus, and marks that group thousands.
TO_ASCII = str.maketrans(
    "０１２３４５６７８９．，＋－％−–’\u00a0\u202f\u2009", "0123456789.,+-%--'   "
)
UNIT = re.compile(r" ?[%$€£¥￥円] ?")
CODE = re.compile(r"0[0-9]+|[0-9]{16,}")  # as numbers, 007 and long IDs lose digits


def _number(decimal: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{group} ']\d{{3}})+|(?:,\d\d)+{group}\d{{3}})"
    digits = rf"(?:\d+|{grouped})(?:{decimal}\d*)?|{decimal}\d+"
    return re.compile(rf"[+-]?(?:(?:{digits})(?:e[+-]?\d+)?|inf|infinity)", re.I | re.A)


NUMBER = {".": _number(r"\.", ","), ",": _number(",", r"\.")}  # by decimal mark
TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


@dataclass
class Column:
    """A column's cells, each under its line number. None stands for no value."""

    name: str
    cells: list[Cell | None]
    lines: Sequence[int]

    def where(self, wanted: Collection[Cell]) -> str:
        """The first of the wanted cells, and its line."""
        place = next(i for i, cell in enumerate(self.cells) if cell in wanted)
        return f"{quote(self.cells[place])} on line {self.lines[place]}"

    def as_text(self) -> pd.Series:
        texts = [None if cell is None else str(cell) for cell in self.cells]
        return pd.Series(texts, dtype="str", name=self.name)

    def as_flags(self) -> pd.Series | None:
        """True and False, if the column holds nothing else."""
        words = set(self.cells) - {None}
        if not words or any(str(word).lower() not in FLAGS for word in words):
            return None
        flags = self.as_text().str.lower().map(FLAGS)
        return flags.astype("boolean" if flags.hasnans else bool)


class Numerals:
    """Which of a column's text cells are numbers, under either decimal mark."""

    def __init__(self, column: Column) -> None:
        self.column = column
        texts = {cell for cell in column.cells if isinstance(cell, str)} - NO_NUMBER
        self.bare = {t: t if t.isascii() else t.translate(TO_ASCII) for t in texts}
        self.percent = self._drop_unit() == "%"
        self.fits = {
            mark: {text for text, bare in self.bare.items() if number.fullmatch(bare)}
            for mark, number in NUMBER.items()
        }
        self.stray = texts - self.fits["."] - self.fits[","]

    def _drop_unit(self) -> str:
        """Take off a currency or per cent sign, if all numbers have the same one."""
        units = {unit.strip() for unit in UNIT.findall("\n".join(self.bare.values()))}
        if len(units) != 1:
            return ""
        unit = units.pop()
        numerals = [b for b in self.bare.values() if any(map(str.isdigit, b))]
        if any(unit not in (b[-1], b.lstrip("+-")[0]) for b in numerals):
            return ""
        self.bare = {text: UNIT.sub("", bare, 1) for text, bare in self.bare.items()}
        return unit

    def are_numbers(self) -> bool:
        """Is it a number column? Yes if at least half of its values are numbers."""
        values = [c for c in self.column.cells if c is not None and c not in NO_NUMBER]
        if not values:
            return not any(self.column.cells)
        if any(map(CODE.fullmatch, self.bare.values())) and not self.marks():
            return False
        return sum(map(self.stray.__contains__, values)) <= len(values) / 2

    def marks(self) -> set[str]:
        """The decimal marks that some cell proves: 1,5 does, and 1,234 does not."""
        point, comma = self.fits["."], self.fits[","]
        return {mark for mark, n in [(".", point - comma), (",", comma - point)] if n}

    def read(self, decimal: str | None, elsewhere: set[str], commas: bool) -> pd.Series:
        """The numbers. `elsewhere` holds the marks that other columns prove."""
        self._refuse_stray()
        mark = decimal or self._settle_mark(elsewhere, commas)
        if misfits := self.bare.keys() - self.fits[mark]:
            raise ValueError(
                f"Column {quote(self.column.name)} has {self.column.where(misfits)}, "
                f'which is no number with decimal="{mark}".'
            )
        numbers: dict[Cell | None, float] = dict.fromkeys([None, *NO_NUMBER], np.nan)
        for text, bare in self.bare.items():
            digits = bare.translate(TO_PYTHON[mark])
            numbers[text] = float(Decimal(digits) / 100 if self.percent else digits)
        values = np.array([numbers.get(c, c) for c in self.column.cells], dtype=float)
        whole = np.all((values == np.round(values)) & (np.abs(values) < 2**53))
        return pd.Series(values, name=self.column.name).astype(
            np.int64 if whole else float
        )

    def _refuse_stray(self) -> None:
        if self.stray:
            name, n = self.column.name, sum(c in self.stray for c in self.column.cells)
            raise ValueError(
                f"Column {quote(name)} holds numbers, but also text in "
                f"{counted(n, 'cell')}, first {self.column.where(self.stray)}. Mend "
                "the file, or list what means no value in missing=[...], or keep the "
                f"column as text with text=[{name!r}]."
            )

    def _settle_mark(self, elsewhere: set[str], commas: bool) -> str:
        name, where = quote(self.column.name), self.column.where
        point, comma = self.fits["."], self.fits[","]
        marks = self.marks()
        if len(marks) == 2:
            raise ValueError(
                f"Column {name} mixes decimal points ({where(point - comma)}) and "
                f"decimal commas ({where(comma - point)}). Use one kind in the file."
            )
        if len(marks or elsewhere) == 1:
            return min(marks or elsewhere)
        # Between separating commas, a point is a decimal point unless proved otherwise.
        doubt = re.compile("," if commas else "[.,]")
        if doubtful := {text for text, bare in self.bare.items() if doubt.search(bare)}:
            raise ValueError(
                f"Column {name} has {where(doubtful)}, and nothing in the file settles "
                "whether that mark starts decimals or groups thousands. Give the "
                'decimal mark: decimal="." or decimal=",".'
            )
        return "."
