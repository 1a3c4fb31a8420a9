"""Dates as people write them, and the order of rows in time."""

import re
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from gicaps_edu._intake.columns import kind_of
from gicaps_edu._intake.frames import as_series, by_value
from gicaps_edu._intake.labels import unlabelled
from gicaps_edu._intake.source import place_of
from gicaps_edu._intake.wording import counted, refuse
from gicaps_edu._types import Indices

_TIME = r"((?:[ T,]+\d{1,2}:\d\d.*)?)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?!\d)(?:st|nd|rd|th|\.)?"
_NAMED = rf"(?:[a-z]+,? )?(?:{_DAY}[ /-]?{_MONTH}|{_MONTH}[ /-]{_DAY}),?[ /-]?"
YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.](\d\d?)[-/.](\d\d?){_TIME}")
ANY_ORDER = re.compile(rf"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d\d|\d{{4}}){_TIME}")
MONTH_NAMED = re.compile(rf"({_NAMED})(\d\d|\d{{4}}){_TIME}", re.IGNORECASE)
ISO = r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{2}:[0-9]{2}[0-9:.+Z-]*)?"
ZONE = re.compile(r" ?(?:UTC|GMT) ?([+-])(\d\d?):?(\d\d)?$")
JAPANESE = re.compile(r"(\D*)(\d+|元)年 ?(\d+)月 ?(\d+)日 ?(?:\(.\))? ?(.*)")
ERAS = {"": 0, "明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
# Formats that a reader takes for numbers, and how to write such a number out again.
DIGITS = {
    "%Y%m%d": "08.0f",
    "%d%m%Y": "08.0f",
    "%m%d%Y": "08.0f",
    "%Y%m": "06.0f",
    "%m.%Y": "07.4f",
    "%Y.%m": "07.2f",
}
SAMPLE = 200
NO_CENTURY = range(40, 69)  # Python reads 55 as 2055, and a birth year means 1955


def are_dates(texts: pd.Series) -> bool:
    """Are most of these texts written as dates?"""
    sample = [_western(str(text)) for text in texts.dropna().iloc[:SAMPLE]]
    forms = YEAR_FIRST, ANY_ORDER, MONTH_NAMED
    return sum(any(f.fullmatch(t) for f in forms) for t in sample) > len(sample) / 2


def digit_formats(values: pd.Series) -> list[str]:
    """The formats under which every value, such as 20240131 or 10.2023, is a date."""
    glance = pd.to_numeric(values.dropna().iloc[:5], errors="coerce").astype(float)
    if glance.empty or not glance.between(1, 31_129_999).all():
        return []
    fitting = []
    for form, spelling in DIGITS.items():
        written = [format(number, spelling) for number in glance]
        if not all(re.search(r"^(19|20)\d\d\.?\d\d|(19|20)\d\d$", t) for t in written):
            continue
        dates = _by_format(values.dropna().drop_duplicates(), form)
        if pd.DatetimeIndex(dates).year.isin(range(1900, 2100)).all():
            fitting.append(form)
    return fitting


def date_format(values: pd.Series) -> str | None:
    """The format that a column's own values settle, or None if they need none."""
    values = values[values.notna() & (values != "")].drop_duplicates()
    ask = f"Give its format to read_table, as in dates={{{values.name!r}: "
    if forms := digit_formats(values):
        options = " or ".join(map(repr, forms))
        refuse(values, len(forms) > 1, f"which may be {options}. {ask}{forms[0]!r}}}.")
        return forms[0]
    matches = [ANY_ORDER.fullmatch(_western(str(text))) for text in values]
    values, found = values[[bool(m) for m in matches]], [m for m in matches if m]
    if values.empty:
        return None
    a, b, c = np.array([match.groups()[:3] for match in found]).astype(int).T
    year = "%y" if (c < 100).any() else "%Y"
    mark = re.findall(r"[-/.]", found[0][0])[0]
    dmy, mdy, ymd = (
        mark.join(parts)
        for parts in [("%d", "%m", year), ("%m", "%d", year), (year, "%m", "%d")]
    )
    if (b <= 12).all() and (c <= 31).all() and (a <= 31).all():
        # 24/01/05 may have its year at either end. Days vary much more than years.
        ends = np.ptp(a), np.ptp(c)
        why = f"whose year has two digits. {ask}{dmy!r}}}, or {mdy!r}, or {ymd!r}."
        refuse(values, max(ends) < max(10, 3 * min(ends)), why)
        if ends[1] > ends[0]:
            return ymd
    if (a > 31).any() and (c <= 31).all():
        return ymd
    if (a > 12).any():
        refuse(values, b > 12, "but elsewhere the day comes first. Use one order.")
        return dmy
    if (b > 12).any():
        return mdy
    why = "and nothing settles whether the day or the month comes first. "
    refuse(values, a != b, f"{why}{ask}{dmy!r}}} for the day, or {mdy!r}.")
    return None


def read_dates(values: pd.Series, form: str | None) -> pd.Series:
    """The dates, in whichever spelling each is. A time with a zone becomes UTC.

    `form`, such as "%d/%m/%Y", reads those that do not speak for themselves.
    """
    return by_value(values, lambda distinct: _read(distinct, form))


def time_ranks(order: Any, n_rows: int) -> Indices:
    """Each row's rank in time, from numbers, dates, or either as text."""
    times = as_series(order, "order", n_rows)
    if isinstance(times.dtype, pd.CategoricalDtype) and not times.cat.ordered:
        times = pd.Series(np.asarray(times), name=times.name)
    if (missing := unlabelled(times)).any():
        raise ValueError(
            f"order has no time for {counted(missing.sum())}, the first at "
            f"{place_of(order, int(missing.argmax()))}. Fill them in, or give order= "
            "to tidy, which leaves such rows out."
        )
    if times.dtype.kind not in "mM" and not isinstance(
        times.dtype, pd.CategoricalDtype
    ):
        numbers = pd.to_numeric(times, errors="coerce")
        is_text = kind_of(times).is_text and numbers.hasnans
        try:
            if is_text or digit_formats(times):
                times = read_dates(times, date_format(times))
            elif not numbers.hasnans:
                times = numbers
        except ValueError as error:
            raise ValueError(f"order must hold numbers or dates. {error}") from None
    return pd.factorize(times, sort=True)[0]


def _read(values: pd.Series, form: str | None) -> np.ndarray:
    written = values.where(values.notna(), "").map(str).str.strip()
    dates = np.full(len(values), np.datetime64("NaT", "us"))
    if form is not None:
        dates = _by_format(written, form)
    iso = np.isnat(dates) & written.str.fullmatch(ISO).to_numpy(bool)
    dates[iso] = _parsed(written[iso], "ISO8601")
    rest = np.isnat(dates) & (written != "").to_numpy()
    spelt = np.array([_spelt_out(text, form) for text in written[rest]], object)
    found = _parsed(spelt, "ISO8601")
    # What is left has a month's name, or an hour such as 3:05 PM.
    found[np.isnat(found)] = _parsed(spelt[np.isnat(found)], "mixed")
    dates[rest] = found
    name = values.name
    refuse(
        values,
        rest & np.isnat(dates),
        f"which is no date{f' of the format {form!r}' if form else ''}. Fix it, or "
        f"give read_table missing={{{name!r}: [...]}} or "
        f"dates={{{name!r}: its format}}.",
    )
    years = pd.DatetimeIndex(dates).year.to_numpy()
    guessed = np.isin(years - 2000, NO_CENTURY)
    guessed[guessed] = [
        f"{year:.0f}" not in _western(text)
        for year, text in zip(years[guessed], written[guessed], strict=True)
    ]
    why = "whose year has two digits, and may be of either century. Write all four."
    refuse(values, guessed, why)
    return dates


def _spelt_out(text: str, form: str | None) -> str:
    """A date that any parser reads in one way, or "" if the text is none."""
    text = _western(text)
    if match := MONTH_NAMED.fullmatch(text):
        return f"{match[1]}{_year(match[2])}{match[3]}"
    order = "".join(re.findall("%([dmy])", (form or "").lower()))
    if match := YEAR_FIRST.fullmatch(text) or re.fullmatch(
        r"(\d{4})(\d\d)(\d\d)()", text
    ):
        order = "ymd"
    elif (match := ANY_ORDER.fullmatch(text)) and sorted(order) != ["d", "m", "y"]:
        order = "dmy" if int(match[1]) == int(match[2]) and len(match[3]) == 4 else ""
    if not match or not order:
        return ""
    part = dict(zip(order, match.groups(), strict=False))
    if int(part["m"]) > 12:  # a lenient parser would make it the day
        return ""
    return f"{_year(part['y'])}-{part['m']}-{part['d']}{match[4]}"


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= 69 else 2000)


def _by_format(values: pd.Series, form: str) -> np.ndarray:
    if form not in DIGITS:  # pandas would read "today"
        return _parsed(values.where(values.str.contains("[0-9]"), ""), form)
    numbers = pd.to_numeric(values, errors="coerce").astype(float)
    texts = numbers.map(lambda number: format(number, DIGITS[form]))
    dates = _parsed(texts, form)
    exact = pd.to_numeric(pd.DatetimeIndex(dates).strftime(form)) == numbers.to_numpy()
    return np.where(exact, dates, np.datetime64("NaT", "us"))


def _parsed(texts: pd.Series | np.ndarray, form: str) -> np.ndarray:
    dates = pd.to_datetime(pd.Index(texts), format=form, errors="coerce", utc=True)
    return np.array(dates.tz_localize(None), "datetime64[us]")


def _western(text: str) -> str:
    """2024年1月5日 and 令和6年1月5日 as 2024-1-5, and GMT+9 as +09:00."""
    text = normalize("NFKC", text).strip()
    # dateutil follows POSIX, in which UTC+9 is nine hours behind.
    text = ZONE.sub(lambda m: f"{m[1]}{m[2]:0>2}:{m[3] or '00'}", text)
    if not (match := JAPANESE.fullmatch(text)) or match[1] not in ERAS:
        return text
    era, year, month, day, time = match.groups()
    time = re.sub(r"(\d+)時(\d+)分", lambda m: f"{m[1]}:{m[2]:0>2}:", time)
    date = f"{ERAS[era] + int(year.replace('元', '1'))}-{month}-{day}"
    return f"{date} {time}".rstrip(" :秒")
