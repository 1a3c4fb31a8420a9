"""Tables that a release's `save_table` wrote must read, whole, ever after.

Each file in released_tables/ is `saved_table()`, saved by the release in its name with
the first four rows as `real`. Those in apostrophes/ hold `APOSTROPHES` and the same
labels. Never write one again.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from gicaps_edu import read_table

FOLDER = Path(__file__).with_name("released_tables")
FILES = sorted(FOLDER.glob("*.*"))
APOSTROPHES = {"=text": ["-ve", "'-ve", "''=A1", "'t Hooft", "O'Neil", "@A1"]}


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
    notes = X["note"]
    if file.name == "5d437f9.csv":  # it put an apostrophe before signs, for good
        notes = notes.str.removeprefix("'")
    assert notes.tolist() == saved["note"].tolist()


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_saved_apostrophe_is_told_from_the_users_own(suffix):
    X, _ = read_table(FOLDER / f"apostrophes/d8d860b{suffix}", label="outcome")
    assert X.to_dict("list") == APOSTROPHES
