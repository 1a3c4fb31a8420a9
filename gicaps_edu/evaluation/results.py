"""What a comparison keeps besides its table of scores."""

from dataclasses import dataclass, field
from typing import Any, Self

import pandas as pd

from gicaps_edu.evaluation.goals import Goal
from gicaps_edu.evaluation.study import Fingerprints

KEY = "gicaps_edu"


@dataclass(eq=False, repr=False)
class Run(dict):
    """Rides in the results' `attrs`, so that they stay a plain DataFrame.

    pandas copies `attrs` at every step, compares them, and writes them to Parquet as
    JSON. So this is never copied, equals only itself, and to JSON is an empty dict.
    """

    classes: pd.Series  # the number of rows in each
    features: list
    model: str
    split: str
    goal: Goal
    notes: list[str]
    extras: pd.DataFrame  # by (method, repeat, fold): threshold, and calibrated
    # By (repeat, fold, row): is the row positive? Then a column for each method.
    truth: pd.Series | None = None
    scores: pd.DataFrame | None = None
    called: pd.DataFrame | None = None
    units: pd.Series | None = None  # by row: the same number if they stay together
    fingerprints: Fingerprints | None = None
    leading_columns: list | None = None  # those behind a near-perfect score
    source: str | None = None  # the file that the table was read from
    classifiers: dict[str, Any] = field(default_factory=dict)  # not fitted

    __eq__, __ne__ = object.__eq__, object.__ne__

    def __deepcopy__(self, memo: dict) -> Self:
        return self

    def __getstate__(self) -> dict:
        return vars(self) | {"classifiers": {}}  # a user's model may not pickle


def run_of(results: pd.DataFrame) -> Run:
    """The run that these results come from."""
    run = getattr(results, "attrs", {}).get(KEY)
    if not isinstance(run, Run):
        raise ValueError(
            "This needs the table that one call of compare returned. Its held-out "
            "predictions are lost if it is joined to another, or saved other than by "
            "pickle."
        )
    return run
