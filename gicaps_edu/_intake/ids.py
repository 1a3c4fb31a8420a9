"""Is a column an ID? Its values decide, and its name settles the doubtful cases."""

import re
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from gicaps_edu._intake.wording import quote

FEW = 10  # so few values may all differ by chance, and may be categories
SURE = re.compile(r"(^| )(id|uuid|identifier|mrn)$|^id ")
MAYBE = re.compile(r"(^| )(no|nr|num|number|code|key|#)$|(番号|コード|编号)$")
COUNTER = re.compile(r"unnamed \d+|index|level 0|row")
WHO = (
    r"(patient|paciente|subj|subject|proband|participant|respondent|person|cust|"
    r"customer|kunde|client|student|user|household|account|case|record|"
    r"患者|被験者|顧客|症例|カルテ)(s|e|n|en)?"
)
# "patient no" says whose row it is, and "patient visit number" does not.
WHOSE = re.compile(
    rf"(^{WHO}|{WHO} ?(id|name|no|nr|num|number|nummer|code|key|#|番号|コード|编号)"
    r"|^(p|pt|pat|s|u)id)$"
)
SCALE = re.compile(r"\b(year|month|week|day|hour|age|dose)s?\b|年度?$|年齢")


def named_like_an_id(name: Any) -> bool:
    """Could this be the name of an ID? "NO" could, but it is also a gas."""
    words = _words(name)
    ends = (pattern.search(words) for pattern in (SURE, MAYBE, WHOSE))
    return bool(COUNTER.fullmatch(words) or any(ends))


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
    if SURE.search(words) or WHOSE.search(words):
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


def advice(name: Any, repeats: bool) -> str:
    """What to do with an ID."""
    if repeats:
        return (
            f"{quote(name)} is an ID that several rows share, as one patient's visits "
            f"do. It is no feature: give it as groups={quote(name)}, so that those "
            "rows stay on one side of every split."
        )
    return (
        f"{quote(name)} tells rows apart, as an ID or a saved index does. It says "
        "nothing about new rows, and in a sorted file it gives the label away. Drop it."
    )


def _words(name: Any) -> str:
    """Such as "patient id", for patientID, Patient_Id or 患者ＩＤ."""
    text = re.sub(r"(?<=[^A-Z])(?=I[Dd]$|N[or]\.?$)", " ", normalize("NFKC", str(name)))
    return " ".join(re.findall(r"[^\W_]+|#", text.casefold()))


def _is_text(values: pd.Series) -> bool:
    return not isinstance(values.iloc[0], int | float | np.number)
