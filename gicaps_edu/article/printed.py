"""The results that the article prints: all that survives of its own data."""

from importlib.resources import files

import pandas as pd

OVERLAP_BEFORE, OVERLAP_AFTER = 1, 35  # minority points in the shared square


def printed_correlations() -> pd.DataFrame:
    """The minority's r as the article prints it, a row for each pair of features.

    `features` is 2, 3 or 10, and `first` and `second` name the pair. `real` is r in the
    ten real points, and `after_smote` in the real and the 290 synthetic ones together.
    """
    with files(__package__).joinpath("printed_correlations.csv").open("rb") as file:
        return pd.read_csv(file)
