"""Tables that a release's `save_table` wrote must read, whole, ever after.

Each file in released_tables/ is `saved_table()`, saved by the release in its name with
the first four rows as `real`. Never write one again.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from gicaps_edu import read_table

FILES = sorted(Path(__file__).with_name("released_tables").iterdir())


def saved_table():
    X = pd.DataFrame(
        {
            "dose, mg": [1.25, 2.375, np.nan, -0.001, 1250.5, 3e-12],
            "visits": [0, 3, 1200, 7, -2, 5],
            "smoker": [True, False, True, False, False, True],
            "病棟": ["東", "西", "não", 'say "a; b"', None, "two\nlines"],
            "code": ["007", "012", "007", "100", "012", "045"],
            "day": pd.date_range("2024-01-05", periods=6),
            "note": ["=1+1", "+", "plain", "@home", "-", "fine"],
        }
    )
    return X, pd.Series(["ill", "well", "well", "well", "ill", "ill"], name="outcome")


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_released_table_reads_whole(file):
    X, y = read_table(file, label="outcome")
    saved, labels = saved_table()
    assert list(X) == [*saved, "invented"]
    assert y.tolist() == labels.tolist()
    assert X["invented"].tolist() == [False] * 4 + [True] * 2
    np.testing.assert_array_equal(X["dose, mg"], saved["dose, mg"])
    for name in ["visits", "smoker", "病棟", "code"]:
        assert X[name].fillna("gap").tolist() == saved[name].fillna("gap").tolist()
    assert pd.to_datetime(X["day"]).tolist() == saved["day"].tolist()
    # That release put an apostrophe before these in a CSV file.
    assert X["note"].str.removeprefix("'").tolist() == saved["note"].tolist()
