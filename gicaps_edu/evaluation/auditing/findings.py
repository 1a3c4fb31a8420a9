"""A few plain sentences on what stands out in an audit."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from gicaps_edu._intake.wording import counted, listing, quote
from gicaps_edu._types import Indices
from gicaps_edu.evaluation.auditing.change import Change
from gicaps_edu.evaluation.auditing.views import strongest_pair

# Rules of thumb for what is worth a sentence. They are no tests of significance.
MUCH_INTRUSION = 0.1
LITTLE_NOVELTY = 0.25
NARROW, WIDE = 0.8, 1.25
MUCH_DRIFT = 0.1
FAR_OUT = 6  # standard deviations from the mean
FEW_ROWS = 10  # fewer say little about a spread


def findings(
    change: Change, measures: pd.DataFrame, drifts: Mapping[int, pd.DataFrame]
) -> list[str]:
    """For each measure, a sentence on the class that it finds worst."""
    sentences = list(_counts(measures))
    if len(grown := measures[measures["new"] > 0]):
        sentences += [_intrusion(grown), *_novelty(grown), *_variance(grown)]
        sentences += _impossible(change)
        sentences += _drift(change, drifts)
        sentences += _busiest_parent(change)
    return sentences


def _counts(measures: pd.DataFrame) -> Iterator[str]:
    new, dropped = measures["new"].sum(), measures["dropped"].sum()
    if not new and not dropped:
        yield "The sampler changed nothing."
    if new:
        share = (measures["new"] / measures["after"]).dropna()
        yield (
            f"The sampler added {counted(new)}. Now {share.max():.0%} of "
            f"{quote(share.idxmax())} is invented."
        )
    if dropped:
        share = measures["dropped"] / measures["before"]
        yield (
            f"The sampler dropped {counted(dropped, 'real row')}. "
            f"{quote(share.idxmax())} lost {share.max():.0%} of its own."
        )


def _intrusion(grown: pd.DataFrame) -> str:
    label, share = grown["intrusion"].idxmax(), grown["intrusion"].max()
    fact = (
        f"{share:.1%} of the new rows of {quote(label)} lie nearer to a real row of "
        "another class than to one of their own."
    )
    if share >= MUCH_INTRUSION:
        return f"Intrusion is high: {fact} They may teach a model the wrong label."
    return f"Intrusion is low{', at worst' if len(grown) > 1 else ''}: {fact}"


def _novelty(grown: pd.DataFrame) -> Iterator[str]:
    novelty = grown["novelty"]
    if novelty.min() < LITTLE_NOVELTY:
        what = "copies" if novelty.min() == 0 else "close to being copies"
        yield (
            f"The new rows of {quote(novelty.idxmin())} are {what} of real ones "
            f"(novelty {novelty.min():.2f}). They add weight, and little else."
        )


def _variance(grown: pd.DataFrame) -> Iterator[str]:
    ratio = grown.loc[grown["new"] >= FEW_ROWS, "variance_ratio"]
    if ratio.min() < NARROW:
        yield (
            f"The new rows of {quote(ratio.idxmin())} are more alike than the real "
            f"ones: they have {ratio.min():.0%} of their variance."
        )
    if ratio.max() > WIDE:
        yield (
            f"The new rows of {quote(ratio.idxmax())} spread more widely than the "
            f"real ones: they have {ratio.max():.1f} times their variance."
        )


def _impossible(change: Change) -> Iterator[str]:
    if change.impossible:
        yield (
            f"New rows hold fractions in {listing(map(quote, change.impossible))}, "
            "where real ones hold only whole numbers. OnTable(sampler) prevents that."
        )


def _drift(change: Change, drifts: Mapping[int, pd.DataFrame]) -> Iterator[str]:
    pairs = {code: strongest_pair(drift) for code, drift in drifts.items()}
    if not pairs:
        return
    code = max(pairs, key=lambda code: abs(pairs[code][2]))
    first, second, shift = pairs[code]
    if abs(shift) < MUCH_DRIFT:
        yield f"No correlation that was measured moved by {MUCH_DRIFT} or more."
    else:
        yield (
            f"In {quote(change.labels[code])}, the correlation of {str(first)!r} and "
            f"{str(second)!r} {'rose' if shift > 0 else 'fell'} by {abs(shift):.2f}. "
            "Read correlations from the real rows only."
        )


def _busiest_parent(change: Change) -> Iterator[str]:
    if change.parents is None:
        return
    children = np.bincount(change.parents.ravel(), minlength=len(change.codes))
    classes = map(change.real, np.unique(change.codes[change.is_new]))
    busiest = [int(real[children[real].argmax()]) for real in classes]
    # A tiny class has the busiest rows of all, and must not hide another's outlier.
    for rank, row in enumerate(sorted(busiest, key=lambda row: -children[row])):
        code = change.codes[row]
        n_new, real = len(change.new(code)), change.real(code)
        oddity = _oddity(change, row, real[real != row])
        if rank == 0 or oddity:
            yield (
                f"In {quote(change.labels[code])}, the row at {_place(change, row)} "
                f"is a parent most often: {children[row]:,} of "
                f"{counted(n_new, 'new row')}, against {children[real].mean():,.1f} "
                f"for the average row.{oddity}"
            )


def _place(change: Change, row: int) -> str:
    if change.lines is not None:
        return f"line {change.lines[row]} of the file"
    name = change.index[row]
    index = "" if str(name) == str(row) else f", with the index {name},"
    return f"position {row}{index}"


def _oddity(change: Change, row: int, classmates: Indices) -> str:
    """The row's most unusual value, if it lies far outside the rest of its class."""
    if len(classmates) < FEW_ROWS:
        return ""
    rest, values = change.values[classmates], change.values[row]
    spread = np.where(np.ptp(rest, axis=0) > 0, rest.std(axis=0), np.inf)
    beyond = (values < rest.min(axis=0)) | (values > rest.max(axis=0))
    distance = beyond * np.abs(values - rest.mean(axis=0)) / spread
    j = int(distance.argmax())
    if distance[j] < FAR_OUT:
        return ""
    return (
        f" Check its {str(change.features[j])!r}: it is {values[j]:g}, and the rest "
        f"of its class runs from {rest[:, j].min():g} to {rest[:, j].max():g}."
    )
