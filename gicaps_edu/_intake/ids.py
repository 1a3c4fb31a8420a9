"""Is a column an ID? Name and values each raise the question, and both settle it."""

import re
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
from scipy.stats import chi2

from gicaps_edu._types import Floats, Indices

FEW = 10  # so few values may all differ by chance, and may be categories
SURE = re.compile(r"(^| )(id|uuid|identifier|mrn)$|^id ")
CODE = re.compile(r"(^| )(no|nr|code|key|#)$|(番号|コード|编号)$")
MAYBE = re.compile(r"(^| )(num|number|nbr)$")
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


def repeats(column: pd.Series) -> bool:
    """Do rows share values, of which there are more than a few?"""
    n, n_rows = column.nunique(), column.count()
    return max(2, min(FEW, n_rows / 2)) < n < n_rows


def names_groups(column: pd.Series) -> bool:
    """Do a few rows share each value, as a patient's visits do? For the same types."""
    if not repeats(column):
        return False
    values, words = column.dropna(), _words(column.name)
    codes = pd.factorize(values)[0]
    sizes, n = np.bincount(codes), codes.max() + 1
    together, even = np.count_nonzero(np.diff(codes)) == n - 1, np.ptp(sizes) == 0
    if re.fullmatch(WHO, words) and not _is_text(values):  # a household has a size too
        return bool(n >= 2 * FEW and (even or together))
    if named_as_an_id(column.name, repeats=True) and n >= sizes.mean():
        return True
    if named_like_an_id(column.name):  # but a table may be sorted by a gas, NO
        return bool(even or (together and words != "no"))
    if n < 2 * FEW or sizes.mean() > FEW:
        return False
    if not _is_text(values):
        return bool(together and even and not SCALE.search(words))
    stems = values.drop_duplicates().astype(str).str.replace(r"\d+$", "#", regex=True)
    return bool(together or even or (stems.nunique() == 1 and len(stems.iloc[0]) > 1))


def share_labels(column: pd.Series, classes: Indices) -> bool:
    """Do rows with one value share their label far more than chance allows?

    A good measurement's rows do too, but then so do those of neighbouring values.
    """
    if not repeats(column) or column.value_counts().max() > column.count() / 2:
        return False
    known = column.notna().to_numpy() & (classes >= 0)
    has_order = not _is_text(column.dropna()) and not named_like_an_id(column.name)
    codes = pd.factorize(column[known], sort=has_order)[0]
    commonest = classes[known] == np.bincount(classes[known]).argmax()
    counts = np.array([np.bincount(codes), np.bincount(codes, commonest)])
    at_random = _between_neighbours(*np.random.default_rng(0).permutation(counts, 1))
    squares, n, at_most = _between_neighbours(*counts) if has_order else at_random
    strong = squares > (n + at_most) / 2 and n >= at_random[1] / 2
    return bool(strong and chi2.sf(squares, n) < 1e-6)


def _between_neighbours(sizes: Floats, hits: Floats) -> tuple[float, float, float]:
    """Pearson's χ², summed over neighbours with two labels; their number; its limit."""
    n, k = sizes[1:] + sizes[:-1], hits[1:] + hits[:-1]
    mixed = (n > 2) & (k > 0) & (k < n)
    spread = np.diff(hits / sizes) ** 2 * sizes[1:] * sizes[:-1] * (n - 1)
    return np.sum(spread[mixed] / (k * (n - k))[mixed]), mixed.sum(), sum(n[mixed] - 1)


def are_codes(column: pd.Series) -> bool:
    """Are these whole numbers the names of categories, as a ward's code is?"""
    n, words = column.nunique(), _words(column.name)
    if SURE.search(words) or re.search("(code|コード)$", words):
        return 2 < n < column.count()
    few = 2 < n <= min(3 * FEW, column.count() / 5)
    return few and named_like_an_id(column.name) and column.min() >= 100


def _words(name: Any) -> str:
    """Such as "patient id", for patientID, Patient_Id or 患者ＩＤ."""
    text = re.sub(r"(?<=[^A-Z])(?=I[Dd]$|N[or]\.?$)", " ", normalize("NFKC", str(name)))
    return " ".join(re.findall(r"[^\W_]+|#", text.casefold()))


def _is_text(values: pd.Series) -> bool:
    return not isinstance(values.iloc[0], int | float | np.number)
