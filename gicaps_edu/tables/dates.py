"""Dates as people write them."""

import re
from unicodedata import normalize

import numpy as np
import pandas as pd

from gicaps_edu._intake.wording import quote
from gicaps_edu._types import Mask
from gicaps_edu.tables.cells import BadLine, Column

_TIME = r"(?:[ T,]+\d{1,2}:\d\d.*)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?!\d)(?:st|nd|rd|th|\.)?"
_NAMED = rf"(?i)(?:[a-z]+,? )?(?:{_DAY}[ /-]?{_MONTH}|{_MONTH}[ /-]{_DAY}),?[ /-]?"
YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?)({_TIME})")
YEAR_LAST = re.compile(rf"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{{4}})({_TIME})")
MONTH_NAMED = re.compile(rf"{_NAMED}\d{{4}}{_TIME}")
SHORT_YEAR = re.compile(rf"{_NAMED}\d\d{_TIME}|\d\d?([-/.])\d\d?\1\d\d{_TIME}")
ISO = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{2}:[0-9]{2}[0-9:.+Z-]*)?|[0-9]{8}"
JAPANESE = re.compile(r"(\D*)(\d+|元)年 ?(\d+)月 ?(\d+)日 ?(?:\(.\))? ?(.*)")
ERAS = {"": 0, "明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}


def are_dates(texts: pd.Series) -> bool:
    """Are most of these texts written as dates?"""
    sample = [_western(str(text)) for text in texts.dropna()[:200]]
    forms = YEAR_FIRST, YEAR_LAST, MONTH_NAMED, SHORT_YEAR
    return sum(any(f.fullmatch(t) for f in forms) for t in sample) > len(sample) / 2


def read_dates(
    texts: pd.Series, form: str | None = None, column: Column | None = None
) -> pd.Series:
    """The dates, in whichever spelling each is. A time with a zone becomes UTC.

    `form`, such as "%d/%m/%Y", reads those that do not speak for themselves. If the
    texts are those of a file's `column`, messages give their line.
    """
    name, written = texts.name, texts.astype(object).fillna("").astype(str)

    def refuse(wrong: Mask, why: str) -> None:
        if wrong.any():
            first = column.where(wrong) if column else quote(written[wrong].iloc[0])
            message = f"Column {quote(name)} has {first}, {why}"
            raise (
                BadLine(message, column.first(wrong)) if column else ValueError(message)
            )

    dates = np.full(len(texts), np.datetime64("NaT", "us"))
    held = (written != "").to_numpy()
    if form is not None:
        digits = written.str.contains("[0-9]").to_numpy(bool)  # pandas reads "today"
        dates[digits] = _parsed(written[digits], form)
    iso = np.isnat(dates) & written.str.fullmatch(ISO).to_numpy(bool)
    dates[iso] = _parsed(written[iso], "ISO8601")

    rest = held & np.isnat(dates)
    spelt = np.full(len(texts), "", object)
    spelt[rest] = [_western(text) for text in written[rest]]

    def fitting(pattern: re.Pattern[str]) -> Mask:
        fits = np.zeros(len(texts), bool)
        fits[rest] = [pattern.fullmatch(text) is not None for text in spelt[rest]]
        return fits

    if form is None:
        ask = f"Give its form, as in dates={{{name!r}: "
        refuse(fitting(SHORT_YEAR), f"whose year has two digits. {ask}'%d/%m/%y'}}.")
        last = fitting(YEAR_LAST)
        a, b = np.zeros((2, len(texts)), int)
        for i in np.flatnonzero(last):
            a[i], b[i] = map(int, re.findall(r"\d+", spelt[i])[:2])
        if (day_first := (a > 12).any()) == (b > 12).any():
            refuse(b > 12, "but elsewhere the day comes first. Use one order.")
            refuse(
                a != b,
                "and nothing settles whether the day or the month comes first. "
                f"{ask}'%d/%m/%Y'}} for the day, or '%m/%d/%Y' for the month.",
            )
        order = r"\3-\2-\1\4" if day_first else r"\3-\1-\2\4"
        spelt[last] = [YEAR_LAST.sub(order, text) for text in spelt[last]]
    first, named = fitting(YEAR_FIRST), fitting(MONTH_NAMED)
    spelt[first] = [YEAR_FIRST.sub(r"\1-\2-\3\4", text) for text in spelt[first]]
    dates[first] = _parsed(spelt[first], "ISO8601")
    # What is left has an hour such as 3:05 PM. A 13th month must not become a day.
    timed = first & np.isnat(dates)
    timed[timed] = [int(text.split("-")[1]) <= 12 for text in spelt[timed]]
    dates[timed | named] = _parsed(spelt[timed | named], "mixed")
    refuse(
        held & np.isnat(dates),
        f"which is no date{f' of the form {form!r}' if form else ''}. Mend it, or list "
        f"it in missing={{{name!r}: [...]}}, or give dates={{{name!r}: its form}}.",
    )
    return pd.Series(dates, index=texts.index, name=name)


def _parsed(texts: pd.Series | np.ndarray, form: str) -> np.ndarray:
    dates = pd.to_datetime(pd.Index(texts), format=form, errors="coerce", utc=True)
    return dates.tz_localize(None).to_numpy("datetime64[us]")


def _western(text: str) -> str:
    """2024年1月5日 and 令和6年1月5日 as 2024-1-5."""
    text = normalize("NFKC", text).strip()
    if not (match := JAPANESE.fullmatch(text)) or match[1] not in ERAS:
        return text
    era, year, month, day, time = match.groups()
    time = re.sub(r"(\d+)時(\d+)分", lambda m: f"{m[1]}:{m[2]:0>2}:", time)
    date = f"{ERAS[era] + int(year.replace('元', '1'))}-{month}-{day}"
    return f"{date} {time}".rstrip(" :秒")
