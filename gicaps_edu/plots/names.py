"""Users' long names, cut to fit a figure and still told apart."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from operator import eq
from textwrap import fill
from typing import Any
from unicodedata import east_asian_width


def short(name: Any, width: int = 26) -> str:
    """A name on one line, without its middle if it is long."""
    return short_names([name], width)[0]


def short_names(names: Iterable[Any], width: int = 26) -> list[str]:
    """Short forms that all differ: two that would be alike show where they part."""
    texts = [" ".join(str(name).split()) for name in names]
    ends = [_ends(text, _room(text, width)) for text in texts]
    shown = []
    for text, form in zip(texts, ends, strict=True):
        alike = [t for t, f in zip(texts, ends, strict=True) if f == form and t != text]
        shown.append(_difference(text, alike, _room(text, width)) if alike else form)
    counts = Counter(shown)
    return [f"{s} ({i})" if counts[s] > 1 else s for i, s in enumerate(shown, start=1)]


def wrap(text: str, width: int) -> str:
    """Text in lines of about this width, which keeps its own line breaks."""
    lines = text.split("\n")
    return "\n".join(fill(line, _fitting(line, width)) for line in lines)


def _fitting(line: str, width: int) -> int:
    """How many of this line's characters fill the width, on average."""
    wide = sum(east_asian_width(c) in "WF" for c in line)
    return width * len(line) // (len(line) + wide) if wide else width


def _room(text: str, width: int) -> int:
    """In characters: kanji take twice the width."""
    return width // 2 if any(east_asian_width(c) in "WF" for c in text) else width


def _ends(text: str, room: int) -> str:
    half = room // 2
    return text if len(text) <= room else f"{text[:half]}…{text[1 - half :]}"


def _difference(text: str, alike: list[str], room: int) -> str:
    """The start of a name, and the place where it parts from the most similar one."""
    parts_at = max(sum(takewhile(bool, map(eq, text, other))) for other in alike)
    head, start = room // 4, parts_at - room // 4
    end = start + room - head - 1
    return f"{text[:head]}…{text[start:end]}{'…' if end < len(text) else ''}"
