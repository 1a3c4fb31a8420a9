"""What a user may say of a file's columns, checked and put in one form."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import pandas as pd

from gicaps_edu._intake.numerals import MISSING
from gicaps_edu._intake.wording import listing, plain, quote


@dataclass
class Choices:
    """What the user said of the columns, under the names that the file gives them."""

    decimal: str | None
    missing: dict[str, list[str]]
    text: Collection[str]
    numbers: Collection[str]
    dates: dict[str, str | None]

    def no_value(self, name: str) -> list[str]:
        return [*([] if name in self.text else MISSING), *self.missing.get(name, [])]

    def no_value_numbers(self, name: str) -> list[float]:
        """So that 0 stands for 0.0 too."""
        listed = self.missing.get(name, [])
        return [float(t) for t in listed if re.fullmatch(r"[+-]?\d+(\.\d*)?", t)]


def gather_choices(
    names: list[str],
    decimal: str | None,
    missing: Any,
    text: Any,
    numbers: Any,
    dates: Any,
) -> Choices:
    def named(option: str, given: Any) -> dict[str, Any]:
        """What an option says of each column, which it may name in any letter case."""
        given = given if isinstance(given, Mapping) else dict.fromkeys(several(given))
        found: dict[str, Any] = {}
        for wanted, value in given.items():
            alike = [name for name in names if name == str(wanted)]
            if not (alike := alike or [n for n in names if plain(n) == plain(wanted)]):
                raise ValueError(
                    f"{option}= names {quote(wanted)}, but the columns are "
                    f"{listing(map(quote, names), 60)}."
                )
            found |= dict.fromkeys(alike, value)
        return found

    text, numbers = named("text", text), named("numbers", numbers)
    dates = named("dates", dates)
    if twice := text.keys() & numbers.keys() | dates.keys() & {*text, *numbers}:
        raise ValueError(
            f"Name {quote(min(twice))} in only one of text=, numbers= and dates=."
        )
    if isinstance(missing, Mapping):
        missing = named("missing", missing)
    else:
        missing = dict.fromkeys(set(names) - set(text), several(missing))
    listed = {name: _spellings(values) for name, values in missing.items()}
    return Choices(decimal, listed, text, numbers, dates)


def _spellings(values: Any) -> list[str]:
    texts = [str(value).strip() for value in several(values)]
    return texts + [text[:-2] for text in texts if re.fullmatch(r"-?\d+\.0", text)]


def several(values: Any) -> list[Any]:
    return list(values) if pd.api.types.is_list_like(values) else [values]


def check_options(
    separator: str | None, decimal: str | None, header_line: Any, skip: list[Any]
) -> None:
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f'separator must be one character, as ";" is: {separator!r}.')
    if header_line is not None and not _is_whole_from(0, header_line):
        raise ValueError(f"header_line={header_line!r} is neither a line nor 0.")
    if wrong := [n for n in skip if not _is_whole_from(1, n)]:
        raise ValueError(f"skip_lines= counts lines from 1, and has {wrong[0]!r}.")


def _is_whole_from(least: int, value: Any) -> bool:
    return isinstance(value, Integral) and int(value) >= least
