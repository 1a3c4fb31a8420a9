"""Weka's ARFF and KEEL's .dat, rewritten line for line as CSV.

SciPy's reader lacks strings and sparse rows, liac-arff lacks dates, and neither reads
KEEL's files or row weights.
"""

import re
import warnings
from dataclasses import dataclass, field

from gicaps_edu._intake.numerals import is_numeral
from gicaps_edu._intake.wording import plain, quote

START = re.compile(rb"(?:\s|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.I)
QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.I)
USED = re.compile(r"@(in|out)puts?\s+(.*)", re.I)
COMMENT = re.compile(rf"({QUOTED})|%.*")
WEIGHT = re.compile(r"(?<=[^\s,])[\s,]*\{\s*([0-9]+\.?[0-9]*|\.[0-9]+)\s*\}$")
VALUE = re.compile(rf"(?:^|,|\t+)({QUOTED}|[^,\t]*)")
SPARSE_VALUE = re.compile(rf"([0-9]+)\s+({QUOTED}|[^,}}]*)")
NOT_PLAIN = re.compile(r"""['"?<\t]""")
ESCAPES = {"n": " ", "r": " ", "t": "\t"}  # a row must stay on its line
# Java's letters for the parts of a date, and Python's.
DATE_PARTS = {
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m"},
    **{"dd": "%d", "d": "%d", "HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "a": "%p"},
    **{"mm": "%M", "ss": "%S", "SSS": "%f", "EEE": "%a", "Z": "%z", "XXX": "%z"},
}


@dataclass
class Declared:
    """What a file says of its columns. Other kinds of file say nothing."""

    line: int | None = None  # of the header, in the CSV
    text: list[str] = field(default_factory=list)  # even {1, 2, 3}, or a value NA
    dates: dict[str, str | None] = field(default_factory=dict)
    unused: set[str] = field(default_factory=set)  # in neither @inputs nor @outputs


def as_csv(content: bytes, label: str | None) -> tuple[bytes, Declared]:
    """An ARFF file as CSV, and what it declares. Any other file stays as it is."""
    if not START.match(content):
        return content, Declared()
    lines = [_uncommented(line.decode()) for line in content.splitlines()]
    data = next((i for i, one in enumerate(lines) if one.lower()[:5] == "@data"), None)
    if data is None:
        raise ValueError("This ARFF or KEEL file has no line @data before its rows.")
    declared, names, defaults = Declared(data + 1), [], []
    for match in filter(None, map(ATTRIBUTE.match, lines[:data])):
        name, kind = _unquoted(match[1]).strip(), match[2].lower()
        values = _values(match[2][1:].rpartition("}")[0]) if kind[:1] == "{" else []
        # Numbered classes stay numbers.
        numbered = plain(name) == plain(label) and all(map(is_numeral, values))
        if kind.startswith("relational"):
            raise ValueError(f"{quote(name)} is relational: each row holds a table.")
        if kind.startswith("date"):
            declared.dates[name] = _date_form(_unquoted(match[2][4:]))
        elif kind.startswith("string") or (values and not numbered):
            declared.text.append(name)
        names.append(name)
        defaults.append(values[0] if values else "0")  # what a sparse row leaves out
    used = {m[1].lower(): _values(m[2]) for m in map(USED.match, lines[:data]) if m}
    if "in" in used and set(used["in"]) <= set(names):
        declared.unused = set(names) - {*used["in"], *used.get("out", [])}
    rows = [_row(line, defaults) for line in _without_weights(lines[data + 1 :])]
    return b"\n" * data + "\n".join([_joined(names), *rows]).encode(), declared


def _uncommented(line: str) -> str:
    return (COMMENT.sub(r"\1", line) if "%" in line else line).strip()


def _without_weights(lines: list[str]) -> list[str]:
    found = [WEIGHT.search(line) if line.endswith("}") else None for line in lines]
    if any(match and float(match[1]) != 1 for match in found):
        warnings.warn(
            "The file gives its rows weights, which are not read: each counts once.",
            stacklevel=5,
        )
    return [a[: b.start()] if b else a for a, b in zip(lines, found, strict=True)]


def _row(line: str, defaults: list[str]) -> str:
    if line.startswith("{"):
        given = {int(i): _unquoted(one) for i, one in SPARSE_VALUE.findall(line)}
        return _joined(list((dict(enumerate(defaults)) | given).values()))
    is_plain = "," in line and not NOT_PLAIN.search(line)
    return line if is_plain else _joined(_values(line, len(defaults)))


def _values(text: str, expected: int = 0) -> list[str]:
    """Values parted by commas or tabs or, if that gives too few, by spaces."""
    text = re.sub(rf"({QUOTED})|\s*(,)\s*| *(\t) *", r"\1\2\3", text.strip())
    if len(values := VALUE.findall(text)) == 1 < expected:
        values = re.findall(rf"{QUOTED}|\S+", text)
    return list(map(_unquoted, values))


def _date_form(java: str) -> str | None:
    def part(match: re.Match[str]) -> str:
        return match[1] or DATE_PARTS.get(match[0], match[0])

    return re.sub(r"'([^']+)'|([A-Za-z])\2*", part, java) or None


def _unquoted(value: str) -> str:
    value = value.strip()
    if re.fullmatch(QUOTED, value):
        return re.sub(r"\\(.)", lambda one: ESCAPES.get(one[1], one[1]), value[1:-1])
    return "" if value in ("?", "<null>") else value


def _joined(values: list[str]) -> str:
    return ",".join('"' + value.replace('"', '""') + '"' for value in values)
