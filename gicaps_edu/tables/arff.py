"""Weka's ARFF and KEEL's .dat, rewritten line for line as CSV."""

import re
from typing import NamedTuple

from gicaps_edu._intake.numerals import is_numeral
from gicaps_edu._intake.wording import quote

START = re.compile(rb"(?:\s|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.I)
QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.I)
VALUE = re.compile(rf"(?:^|,)\s*({QUOTED}|[^,]*)")
SPARSE_VALUE = re.compile(rf"([0-9]+)\s+({QUOTED}|[^,}}]*)")
NOT_PLAIN = re.compile(r"""['"?<%{]""")
ESCAPES = {"n": " ", "r": " ", "t": "\t"}  # a row must stay on its line


class Attribute(NamedTuple):
    name: str
    is_text: bool  # though some values may look like numbers, as in {2, 4, more}
    default: str  # what a sparse row leaves out


def is_arff(data: bytes) -> bool:
    return START.match(data) is not None


def as_csv(text: str) -> tuple[str, int, list[str]]:
    """The file as CSV, its header's line, and the columns that it declares as text."""
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text)]
    data = next((i for i, one in enumerate(lines) if one.lower()[:5] == "@data"), None)
    if data is None:
        raise ValueError("This ARFF or KEEL file has no line @data before its rows.")
    declared = filter(None, map(ATTRIBUTE.match, lines[:data]))
    attributes = [_attribute(*match.groups()) for match in declared]
    header = _joined([one.name for one in attributes])
    rows = (_row(line, attributes) for line in lines[data + 1 :])
    texts = [one.name for one in attributes if one.is_text]
    return "\n" * data + "\n".join([header, *rows]), data + 1, texts


def _attribute(name: str, kind: str) -> Attribute:
    name = _unquoted(name).strip()
    if kind.lower().startswith("relational"):
        raise ValueError(f"{quote(name)} is relational: each row holds a whole table.")
    if not kind.startswith("{"):
        return Attribute(name, kind.lower().startswith("string"), "0")
    values = [_unquoted(one) for one in VALUE.findall(kind[1:].rpartition("}")[0])]
    return Attribute(name, len(set(map(is_numeral, values))) == 2, values[0])


def _row(line: str, attributes: list[Attribute]) -> str:
    if not NOT_PLAIN.search(line):
        return line
    line = re.sub(rf"({QUOTED})|(?:^|\s)%.*", r"\1", line)  # a comment
    if not line.startswith("{"):
        return _joined([_unquoted(value) for value in VALUE.findall(line)])
    values = {place: one.default for place, one in enumerate(attributes)}
    values |= {int(place): _unquoted(one) for place, one in SPARSE_VALUE.findall(line)}
    return _joined(list(values.values()))


def _unquoted(value: str) -> str:
    value = value.strip()
    if re.fullmatch(QUOTED, value):
        return re.sub(r"\\(.)", lambda one: ESCAPES.get(one[1], one[1]), value[1:-1])
    return "" if value in ("?", "<null>") else value


def _joined(values: list[str]) -> str:
    return ",".join('"' + value.replace('"', '""') + '"' for value in values)
