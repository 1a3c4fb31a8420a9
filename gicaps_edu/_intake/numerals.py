"""Numbers as people write them, and which mark starts their decimals."""

import re
from collections.abc import Collection, Iterable
from decimal import Decimal

import numpy as np

from gicaps_edu._types import Floats, Mask

MISSING = ("?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "<NA>")
# Among numbers these mean "missing" too. Among words they may be values: "+" and "-".
NO_NUMBER = {*"-–—―ー－−‐ｰ.", "--", "na", "n.a.", "None", "none"}
# Full-width characters, the typographic minus, and marks that group thousands.
TO_ASCII = dict(
    zip(
        "０１２３４５６７８９．，＋－％−–’\u00a0\u202f\u2009",
        "0123456789.,+-%--'   ",
        strict=True,
    )
)
UNIT = re.compile(r" *([%$€£¥￥円]) *")
# As accounts are kept: $- is zero, and (5) or ▲5 is -5.
ZERO = re.compile(r"[$€£¥￥] *-+|-+ *[€円]")
NEGATIVE = re.compile(r"([$€£¥￥]? *)(?:\(([^+-]+)\)|[▲△]([^+-]+))")
CODE = re.compile(r"0[0-9]+|-?[0-9]{16,}")  # as numbers, 007 and long IDs lose digits
PAIR = re.compile(r"([1-9][0-9]?),([1-9][0-9]?)")
ONES = bytes.maketrans(b"23456789", b"11111111")


def _number(decimal: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{group} ']\d{{3}})+|(?:,\d\d)+{group}\d{{3}})"
    digits = rf"(?:\d+|{grouped})(?:{decimal}\d*)?|{decimal}\d+"
    return re.compile(rf"[+-]?(?:(?:{digits})(?:e[+-]?\d+)?|inf|infinity)", re.I | re.A)


NUMBER = {".": _number(r"\.", ","), ",": _number(",", r"\.")}  # by decimal mark
_SIGNS = dict.fromkeys("%$€£¥￥円 ')", "") | dict.fromkeys("(▲△", "-")
TO_PYTHON = {".": _SIGNS | {",": ""}, ",": _SIGNS | {".": "", ",": "."}}


def replaced(text: str, changes: dict[str, str]) -> str:
    for old, new in changes.items():  # many times quicker than str.translate
        text = text.replace(old, new)
    return text


def is_numeral(text: str) -> bool:
    """Could the text be a number?"""
    bare = UNIT.sub("", text if text.isascii() else replaced(text, TO_ASCII), 1)
    bare = bare.strip("()▲△")
    return any(n.fullmatch(bare) for n in NUMBER.values()) or bool(ZERO.fullmatch(text))


class Numerals:
    """Which of a column's texts are numbers, under either decimal mark.

    Texts are judged by their shapes, of which there are few: 23.75 has the shape 11.11.
    """

    def __init__(self, texts: Iterable[str], known: bool = False) -> None:
        """If the column is `known` to hold numbers, (5) is negative even alone."""
        joined = "\0".join("" if text in NO_NUMBER else text for text in texts)
        self.joined = joined if joined.isascii() else replaced(joined, TO_ASCII)
        self.shapes = self.joined.encode().translate(ONES).decode().split("\0")
        shapes = set(self.shapes) - {""}
        self.zeros = set(filter(ZERO.fullmatch, shapes))
        self.bare = {shape: shape for shape in shapes - self.zeros}
        self._drop_brackets(known)
        self.percent = self._drop_unit() == "%"
        self.fits = {
            mark: {shape for shape, bare in self.bare.items() if number.fullmatch(bare)}
            for mark, number in NUMBER.items()
        }
        self.stray = self.bare.keys() - self.fits["."] - self.fits[","]

    def _drop_brackets(self, known: bool) -> None:
        """Make (5) negative, unless all are so written, as the items of a list are."""
        found = {s: match for s in self.bare if (match := NEGATIVE.fullmatch(s))}
        if known or len(found) < len(self.bare) or any(map(UNIT.search, found)):
            self.bare |= {shape: m.expand(r"-\1\2\3") for shape, m in found.items()}

    def _drop_unit(self) -> str:
        """Take off a currency or per cent sign, if all numbers have the same one."""
        units = set(UNIT.findall("\n".join(self.bare.values())))
        if len(units) != 1:
            return ""
        unit = units.pop()
        numerals = [b for b in self.bare.values() if any(map(str.isdigit, b))]
        if any(unit not in (b[-1], b.lstrip("+-")[0]) for b in numerals):
            return ""
        self.bare = {shape: UNIT.sub("", bare, 1) for shape, bare in self.bare.items()}
        return unit

    def having(self, shapes: Collection[str]) -> Mask:
        """The texts that have one of these shapes."""
        if not shapes:
            return np.zeros(len(self.shapes), bool)
        return np.fromiter(map(shapes.__contains__, self.shapes), bool)

    def proving(self, mark: str) -> set[str]:
        """The shapes that prove a decimal mark: 1,5 does, and 1,234 does not."""
        return self.fits[mark] - self.fits["," if mark == "." else "."]

    def marks(self) -> set[str]:
        return {mark for mark in NUMBER if self.proving(mark)}

    def are_codes(self) -> bool:
        return any(map(CODE.fullmatch, self.bare.values())) and not self.marks()

    def may_be_lists(self) -> bool:
        """Could "1,2" and "3" be the boxes that someone ticked? They prove nothing."""
        return any(map(str.isdigit, self.bare)) and self.has_only_pairs()

    def has_only_pairs(self) -> bool:
        """Is all that is not a whole number like "1,2": small, and in rising order?"""
        if not all(shape.isdigit() or PAIR.fullmatch(shape) for shape in self.bare):
            return False
        pairs = {(int(a), int(b)) for a, b in set(PAIR.findall(self.joined))}
        halves = all(b == 5 for _, b in pairs)
        return not halves and all(a < b <= 20 for a, b in pairs)

    def values(self, mark: str) -> Floats:
        """Each text's number, or NaN for none. All must fit the mark."""
        texts = np.array(replaced(self.joined, TO_PYTHON[mark]).split("\0"), object)
        texts[texts == ""] = "nan"
        texts[self.having(self.zeros)] = "0"
        if self.percent:  # 0.07 exactly, which 7 * 0.01 is not
            return np.array([float(Decimal(text) / 100) for text in texts])
        return texts.astype(float)


def proved_marks(columns: Iterable[Numerals]) -> set[str]:
    """The decimal marks that number columns prove, for those that have no proof."""
    return {mark for one in columns if not one.may_be_lists() for mark in one.marks()}
