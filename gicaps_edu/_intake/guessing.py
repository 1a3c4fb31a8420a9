"""Find the columns that are not what they seem, and settle a table's schema.

All guessing happens here, once. A finding that is certain comes with the record that
fixes it. One that is not comes as a question, with the option for each answer.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gicaps_edu._intake import dates, ids
from gicaps_edu._intake.columns import Kind, kind_of
from gicaps_edu._intake.numerals import MISSING, Numerals
from gicaps_edu._intake.origins import identical_rows
from gicaps_edu._intake.schema import TICKS, Column, Role, Schema, as_text, recorded
from gicaps_edu._intake.wording import bullets, counted, listing, plain, quote
from gicaps_edu._types import Indices

WITH_UNIT = r"(?:[<>≤≥~($€£¥₹₩₽₺-] ?|R\$ ?)*(?:0|[1-9][0-9]*)(?:[.,][0-9]+)*[^0-9]{0,8}"
PAIR = r"[0-9]{1,3} ?[/x×] ?[0-9]{1,3}"
TIME_OF_DAY = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[AaPp][Mm])?"
PADDED = r"0[0-9](?:[.,][0-9]+)?"
LETTER_CODE = r"[A-Za-z]{1,3}-?[0-9].*"
SAMPLE = 1_000  # distinct values that settle what a column of text holds
MAX_FREE_TEXTS = 1_000  # with more, a column's spellings are not compared


class Finding(NamedTuple):
    """Something about one column, and `fixed`, the record that deals with it."""

    kind: str
    text: str
    fixed: Column | None = None  # None if only the user can tell
    stops_fit: bool = False  # otherwise `fit` and `compare` fix it, or else warn

    @property
    def of_groups(self) -> bool:
        """Is it the question whether this column groups the rows?"""
        return self.kind == "id" and self.stops_fit


def examine(
    table: pd.DataFrame, schema: Schema, classes: Indices
) -> dict[Any, Finding]:
    """A finding for each column that has one, among those whose role is open."""
    once = ~pd.Series(identical_rows(table)).duplicated().to_numpy()
    once = once | (once.mean() < 0.5)  # so many equal rows were not entered twice
    findings = {}
    for name, values in table.items():
        column = schema[name]
        if column.role is None and _is_hashable(values) and values.notna().any():
            an_id = _id(column, values[once], classes[once], table.shape[1] == 1)
            named = an_id and ids.named_like_an_id(name)
            reading = None if named or column.stated else _reading(column, values)
            if found := reading or an_id or _categories_in(column, values):
                findings[name] = found
    return findings


def schema_of(
    table: pd.DataFrame,
    y: Any,
    classes: Indices,
    roles: Mapping[Any, Role] | None = None,
    keep: Collection[Any] = (),
    groups_given: bool = False,
) -> Schema:
    """The schema for `fit` and `compare`: every role, and the features' categories.

    Columns in `keep` are features as they are. Unless `groups_given`, every ID that
    repeats is a group.
    """
    schema = recorded(table, y)
    kept: dict[Any, Role] = {name: "feature" for name in keep if name in table}
    roles = kept | dict(roles or {})
    schema = schema.amended(*(schema[n]._replace(role=r) for n, r in roles.items()))
    findings, columns, questions = examine(table, schema, classes), [], []
    for name, values in table.items():
        column = schema[name]._replace(note="")
        if found := findings.get(name):
            if found.stops_fit and not (found.of_groups and groups_given):
                questions.append(found.text)
            column = _for_fit(column, values, found, groups_given)
        if column.role in (None, "feature"):
            column = _feature(column, values, may_go=name not in keep)
        columns.append(column)
    ask(questions, "Answer with tidy(X, y, ...), and go on with its X and y.")
    schema = schema.amended(*columns)
    if not schema.named("feature"):
        raise ValueError(f"X has no feature left.\n{schema}")
    return schema


def ask(questions: Iterable[str], how: str = "") -> None:
    """Stop, with every question that the user must answer."""
    if listed := bullets(questions):
        opening = "Some columns can be read in two ways, which give different models."
        raise ValueError(f"{opening} {how}".strip() + f"\n{listed}")


def _for_fit(
    column: Column, values: pd.Series, found: Finding, groups_given: bool
) -> Column:
    if found.fixed is None:
        tell = isinstance(column.name, str) and not found.of_groups
        return column._replace(note=found.text if tell else "")
    fixed, name = found.fixed, quote(column.name)
    if found.kind != "id":
        return fixed
    if fixed.role == "group" and not groups_given:
        note = "rows that share its value stay on one side of every split"
        return fixed._replace(note=f"{name} is an ID, and no feature: {note}.")
    has_spaces = column.kind.is_text and values.map(str).str.contains(" ").mean() > 0.5
    if has_spaces and not ids.named_like_an_id(column.name):
        return column  # free text, which a Pipeline may read
    return fixed._replace(role="ID", note=f"{name} is an ID, and no feature.")


def _feature(column: Column, values: pd.Series, may_go: bool) -> Column:
    if may_go and column.kind is not Kind.TICK and values.isna().all():
        return column._replace(role="left out")
    if column.kind is Kind.ID:
        column = column._replace(kind=Kind.WHOLE)
    if column.kind.is_text and _is_hashable(values):
        categories = _categories(values, column.as_spelt)
        column = column._replace(kind=Kind.TEXT, categories=categories)
    return column._replace(role="feature")


def _id(
    column: Column, values: pd.Series, classes: Indices, alone: bool
) -> Finding | None:
    name = quote(column.name)
    if column.kind not in (Kind.WHOLE, Kind.ID, Kind.TEXT):
        return None
    is_text = column.kind is Kind.TEXT and values.dropna().map(type).eq(str).all()
    has_pattern = is_text or column.kind is not Kind.TEXT
    groups = has_pattern and ids.names_groups(values)
    named = ids.named_as_an_id(column.name, repeats=True) and ids.repeats(values)
    rows = has_pattern and not (groups or named) and ids.names_rows(values)
    repeats = groups or named or (not rows and ids.share_labels(values, classes))
    if not repeats and not rows:
        return None
    sure = (groups or rows) and ids.named_as_an_id(column.name, repeats)
    if not sure and (alone or (repeats and not isinstance(column.name, str))):
        return None
    if repeats and sure:
        text = (
            f"{name} is an ID that several rows share, as one patient's visits do. It "
            f"is no feature: with groups={name} they stay on one side of every split."
        )
        return Finding("id", text, column._replace(role="group"))
    if repeats:
        text = (
            f"{name} may be an ID that several rows share, as one patient's visits do. "
            f"If it is, give groups={name}. If not, give tidy keep=[{name}]."
        )
        return Finding("id", text, stops_fit=True)
    if sure or is_text:  # text that never repeats is of no use as a category either
        text = (
            f"{name} tells rows apart, as an ID or a saved index does. It says nothing "
            "about new rows, and in a sorted file it gives the label away. Drop it."
        )
        return Finding("id", text, column._replace(role="ID"))
    text = (
        f"{name} tells rows apart, as an ID does, but so does a measurement by which "
        f"the rows are sorted. Give tidy drop=[{name}] for an ID, or keep=[{name}]."
    )
    return Finding("id", text)


def _reading(column: Column, values: pd.Series) -> Finding | None:
    """Is it a tick box, or dates or numbers that are held as something else?"""
    if column.kind is Kind.DATE or isinstance(values.dtype, pd.CategoricalDtype):
        return None
    if column.kind in (Kind.TICK, Kind.FLAG):
        return _ticks(column, values)
    if not column.kind.is_text:
        return _dates(column, values)
    distinct = values.dropna().drop_duplicates()
    texts = distinct.iloc[:SAMPLE].map(as_text).astype(object)
    if values.hasnans and {*map(plain, texts)} <= TICKS | {"1"}:
        return _ticks(column, values)
    return _dates(column, values) or _numbers(column, values, texts)


def _ticks(column: Column, values: pd.Series) -> Finding | None:
    name, n_blank = quote(column.name), values.isna().sum()
    if column.kind is not Kind.FLAG:
        text = (
            f"{name} is ticked in {counted(values.count())} and blank in the others, "
            "so it is a tick box. Fill its blanks with 0, and not with a median."
        )
        return Finding("tick", text, column._replace(kind=Kind.TICK))
    n_zero, n_one = (values.isin([number]).sum() for number in (0, 1))
    if n_blank < len(values) / 5 or not 0 < n_zero <= max(1, min(n_blank, n_one) / 20):
        return None
    text = (
        f"{name} has 1 in {counted(n_one)}, blanks in {n_blank:,}, and 0 in just "
        f"{n_zero:,}. If a blank means no, make the 0s blank too, as read_table does "
        f"with missing={{{name}: [0]}}. If it means unknown, give tidy keep=[{name}]."
    )
    return Finding("tick", text, stops_fit=True) if min(n_blank, n_one) > 4 else None


def _dates(column: Column, values: pd.Series) -> Finding | None:
    name = quote(column.name)
    written = column.kind.is_text and dates.are_dates(values)
    # A few numbers may be dates by chance.
    if not written and not (dates.digit_formats(values) and values.nunique() >= 5):
        return None
    held = "text" if column.kind.is_text else "numbers"
    example = quote(as_text(values.dropna().iloc[0]))
    text = f"{name} holds dates as {held}, such as {example}."
    try:
        form = dates.date_format(values.mask(values.isin(MISSING)))
        fixed = column._replace(kind=Kind.DATE, date_format=form)
        fixed.read(values)
    except ValueError as error:
        keep = f"To leave it as {held}, give tidy keep=[{name}]."
        return Finding("dates as text", f"{error} {keep}", stops_fit=True)
    return Finding("dates as text", f"{text} Give read_table dates=[{name}].", fixed)


def _numbers(column: Column, values: pd.Series, texts: pd.Series) -> Finding | None:
    name, numerals = quote(column.name), Numerals(texts)
    is_number = ~numerals.having({"", *numerals.stray})

    def question(what: str, example: str, how: str, stops: bool = False) -> Finding:
        text = (
            f"{name} is text, such as {quote(example)}, and may be {what}. If so, "
            f"{how}. If these are categories, give tidy keep=[{name}]."
        )
        return Finding("numbers as text", text, stops_fit=stops)

    padded = texts[texts.str.fullmatch(PADDED)]
    if is_number.all() and len(padded) and not ids.named_like_an_id(column.name):
        return question("numbers", padded.iloc[0], f"give read_table numbers=[{name}]")
    if len(texts) <= ids.FEW or numerals.are_codes():
        return None  # categories, such as 1st, 2nd and 3rd
    if texts.str.fullmatch(TIME_OF_DAY).mean() > 0.5:
        how = f"give read_table their format, as in dates={{{name}: '%H:%M'}}"
        return question("times of day", texts.iloc[0], how)
    if texts.str.fullmatch(PAIR).mean() > 0.5:
        return question("two measurements", texts.iloc[0], "give each its own column")
    is_word = ~is_number & ~texts.str.contains(r"\d").to_numpy(bool)
    odd = texts[~is_number & ~is_word]
    if odd.str.fullmatch(LETTER_CODE).any():
        return None  # codes, such as 250.01 and V45
    n_numbers = values.map(as_text).isin(texts[is_number]).sum()
    mostly = n_numbers >= values.map(as_text).isin(texts).sum() / 2
    if len(odd) and (mostly or texts.str.fullmatch(WITH_UNIT).mean() > 0.25):
        return question("a measurement", odd.iloc[0], "make it plain numbers", mostly)
    return _words_among_numbers(column, values) if mostly else None


def _words_among_numbers(column: Column, values: pd.Series) -> Finding | None:
    name = quote(column.name)
    texts = values.dropna().drop_duplicates().map(as_text).astype(object)
    numerals = Numerals(texts)
    words = tuple(texts[~texts.str.contains(r"\d").to_numpy(bool) & (texts != "")])
    mark = min(numerals.marks(), default=None)
    fixed = column._replace(
        kind=Kind.FLOAT, decimal=mark, missing=(*column.missing, *words)
    )
    try:
        numbers = fixed.read(values)
        fixed = fixed._replace(kind=kind_of(numbers)).with_thousands(numerals, numbers)
    except ValueError:
        mark, words = None, ()
    if words:
        text = (
            f"{name} holds numbers, and words such as {quote(words[0])}. If those mean "
            f"a missing value, tidy makes them so, as does read_table with missing="
            f"{{{name}: [{listing(map(quote, words), 3)}]}}. If these are categories, "
            f"give tidy keep=[{name}]."
        )
        return Finding("numbers as text", text, fixed, stops_fit=True)
    text = f"{name} holds numbers as text, such as {quote(texts.iloc[0])}."
    if mark:
        return Finding("numbers as text", f"{text} Make them numbers.", fixed)
    text += f" Convert it with pandas.to_numeric, or give tidy keep=[{name}] for codes."
    return Finding("numbers as text", text)


def _categories_in(column: Column, values: pd.Series) -> Finding | None:
    """Codes that pass for numbers, or categories with several spellings."""
    if column.kind is Kind.ID and not column.stated and ids.are_codes(values):
        name = quote(column.name)
        text = f"{name} holds codes, not amounts. Give read_table text=[{name}]."
        fixed = column._replace(kind=Kind.TEXT, categories=_categories(values))
        return Finding("codes as numbers", text, fixed)
    if not column.kind.is_text or values.nunique() > MAX_FREE_TEXTS:
        return None
    fixed = column._replace(categories=_categories(values))
    odd = values[values.notna() & ~values.isin(fixed.categories)]
    if odd.empty:
        return None
    text = (
        f"{quote(column.name)} has categories that differ only in letter case, width "
        f"or spacing, such as {quote(odd.iloc[0])}. A model reads them as one."
    )
    return Finding("category spelling", text, fixed)


def _categories(values: pd.Series, as_spelt: bool = False) -> tuple[Any, ...]:
    """The values, commonest first. Spellings of one count as the commonest of them."""
    if values.dtype.kind in "iuf":
        values = values.dropna().map(as_text)
    sizes = values.astype(object).value_counts(sort=False)
    sizes = sizes.sort_values(ascending=False, kind="stable")
    if len(sizes) > len(values) / 2:
        sizes = sizes.iloc[:MAX_FREE_TEXTS]
    spelt: dict[str, dict[Any, int]] = defaultdict(dict)
    for value, n in sizes.items():
        if plain(value):
            spelt[plain(value)][value] = n
    # Case carries meaning in short codes such as a and A, and in odd ones such as AaBb.
    short = max(map(len, spelt), default=0) <= 2 and not spelt.keys() <= {*"ynmft"}
    found: list[Any] = []
    for alike in spelt.values():
        common = {as_text(v) for v, n in alike.items() if n >= sum(alike.values()) / 20}
        usual = all(
            t in (t.lower(), t.upper(), t.title(), t.capitalize()) for t in common
        )
        if as_spelt or (len(common) > 1 and (short or not usual)):
            found += {as_text(value): value for value in reversed(alike)}.values()
        else:
            found.append(next(iter(alike)))
    return tuple(one.item() if isinstance(one, np.generic) else one for one in found)


def _is_hashable(values: pd.Series) -> bool:
    """Cells that hold lists are for a user's own Pipeline to read."""
    return values.dtype != object or all(map(pd.api.types.is_hashable, values))
