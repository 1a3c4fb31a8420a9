"""Is a column an ID? Its values raise the question, and only its name settles it."""

import re
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

FEW = 10  # so few values may all differ by chance, and may be categories
SURE = re.compile(r"(^| )(id|uuid|identifier|mrn)$|^id ")
CODE = re.compile(r"(^| )(no|nr|code|key|#)$|(番号|コード|编号)$")
MAYBE = re.compile(r"(^| )(num|number)$")
COUNTER = re.compile(r"unnamed \d+|index|level 0|row")
WHO = (
    r"(patient|paciente|subj|subject|proband|participant|respondent|person|cust|"
    r"customer|kunde|client|student|user|household|account|case|record|"
    r"患者|被験者|顧客|症例|カルテ)"
)
# "patient no" says whose row it is. "patients" and "patient visit number" are counts.
WHOSE = re.compile(
    rf"(^{WHO}|^(p|pt|pat|s|u)id|{WHO}(s|e|n|en)? ?"
    r"(id|name|no|nr|num|number|nummer|code|key|#|番号|コード|编号))$"
)
SCALE = re.compile(r"\b(year|month|week|day|hour|age|dose)s?\b|年度?$|年齢")


def named_like_an_id(name: Any) -> bool:
    """Could this be the name of an ID? "NO" could, but it is also a gas."""
    return named_as_an_id(name, repeats=False) or bool(MAYBE.search(_words(name)))


def named_as_an_id(name: Any, repeats: bool) -> bool:
    """Does the name leave no doubt? A "code" that repeats may be a category."""
    words = _words(name)
    if SURE.search(words) or WHOSE.search(words):
        return True
    return not repeats and bool(COUNTER.fullmatch(words) or CODE.search(words))


def names_rows(column: pd.Series) -> bool:
    """Does each row have a value of its own? For text and whole numbers."""
    values = column.dropna()
    n, is_text = values.nunique(), _is_text(values)
    if n < max(3, len(column) / 2):
        return False
    if named_like_an_id(column.name) and n >= 0.98 * len(values):
        return True
    if len(values) < FEW or (is_text and n <= 0.9 * len(values)):
        return False
    if is_text or n < len(values):
        return is_text
    if SCALE.search(_words(column.name)):  # years rise from row to row too
        return False
    numbers = values.to_numpy(dtype=float)
    step = np.median(np.diff(np.sort(numbers)))
    counts_rows = np.ptp(numbers) < 1.2 * n
    rises = n >= 2 * FEW and np.all(np.diff(numbers) > 0)
    # Measurements so close together would have met about n / (3 × step) times.
    return bool(counts_rows or rises or n > 3 * FEW * step)


def names_groups(column: pd.Series) -> bool:
    """Do a few rows share each value, as a patient's visits do? For the same types."""
    values = column.dropna()
    sizes = values.value_counts()
    sizes, words = sizes[sizes > 0], _words(column.name)
    n = len(sizes)
    if n == len(values) or n <= min(FEW, len(values) / 2) or n < 3:
        return False
    if named_as_an_id(column.name, repeats=True):
        return True
    together = np.count_nonzero(np.diff(pd.factorize(values)[0])) == n - 1
    even = sizes.nunique() == 1
    if named_like_an_id(column.name):  # but a table may be sorted by a gas, NO
        return bool(even or (together and words != "no"))
    if n < 2 * FEW or sizes.mean() > FEW:
        return False
    if not _is_text(values):
        return bool(together and even and not SCALE.search(words))
    stems = sizes.index.astype(str).str.replace(r"\d+$", "#", regex=True)
    return bool(together or even or (stems.nunique() == 1 and len(stems[0]) > 1))


def _words(name: Any) -> str:
    """Such as "patient id", for patientID, Patient_Id or 患者ＩＤ."""
    text = re.sub(r"(?<=[^A-Z])(?=I[Dd]$|N[or]\.?$)", " ", normalize("NFKC", str(name)))
    return " ".join(re.findall(r"[^\W_]+|#", text.casefold()))


def _is_text(values: pd.Series) -> bool:
    return not isinstance(values.iloc[0], int | float | np.number)
