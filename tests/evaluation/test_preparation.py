import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from gicaps_edu._intake.guessing import schema_of
from gicaps_edu._intake.limits import MAX_CATEGORIES
from gicaps_edu.evaluation.preparation import Preparation, prepare


def test_nothing_is_learnt_from_the_test_rows():
    train = pd.DataFrame({"v": [0, 1, 8, np.nan], "ward": ["a", "a", "b", "b"]})
    test = pd.DataFrame({"v": [np.nan, 1e6], "ward": ["b", "unseen"]})
    rows, filled = prepare(LogisticRegression(), train, None), np.array([0, 1, 8, 1])
    np.testing.assert_allclose(rows.rows[:, 0], (filled - 2.5) / filled.std())
    new = rows.preparation.transform(test)
    assert new[0, 0] == rows.rows[1, 0]
    assert new[:, 1:].tolist() == [[0, 1], [0, 0]]


def test_a_midpoint_gets_exactly_one_category():
    table = pd.DataFrame({"v": [0, 1, 2, 3.5], "ward": ["a", "b", "a", "b"]})
    rows = prepare(LogisticRegression(), table, None)
    a, b = rows.rows[:2]
    new = a + np.array([[0.2], [0.5], [0.8]]) * (b - a)
    snapped = rows.snap(new.copy())
    assert snapped[:, 1:].tolist() == [[1, 0], [1, 0], [0, 1]]
    assert np.array_equal(snapped[:, 0], new[:, 0])


def test_many_categories_make_few_columns():
    table = pd.DataFrame({"town": [f"t{i % 200}" for i in range(600)]})
    assert prepare(LogisticRegression(), table, None).rows.shape == (
        600,
        MAX_CATEGORIES,
    )


DAYS = pd.to_datetime(["2020-01-01", None, "2020-01-02"])


@pytest.mark.parametrize(
    ("column", "step"),
    [
        (DAYS, 86_400),
        (DAYS.tz_localize("Asia/Tokyo"), 86_400),
        (DAYS.to_period("D"), 86_400),
        (DAYS - DAYS[0], 86_400),
        ([datetime.date(1500, 1, 1), None, datetime.date(1500, 1, 2)], 86_400),
        ([Decimal(1), None, Decimal(3)], 2),
        ([False, None, True], 1),
        (pd.array([1, None, 3], dtype="UInt8"), 2),
        (pd.array([1, None, 3], dtype="int64[pyarrow]"), 2),
        (np.array([1, pd.NA, 3.5], dtype=object), 2.5),
    ],
)
def test_dates_flags_and_numbers_of_any_dtype_are_numbers(column, step):
    table = pd.DataFrame({"v": column})
    table = schema_of(table, None, np.arange(3)).apply(table)
    values = Preparation(table).columns(table).to_numpy()
    assert values.dtype == float and np.isnan(values[1, 0])
    assert values[2, 0] - values[0, 0] == step


@pytest.mark.filterwarnings("error")
def test_the_imputed_median_is_a_possible_value():
    table = pd.DataFrame(
        {
            "dose": [0.5, 1.5, 2.5, 9.5, np.nan],
            "visits": [1, 2, 5, 9, np.nan],
            "smokes": [0, 0, 1, 1, np.nan],
            "unknown": np.nan,
        }
    )
    imputed = Preparation(table, scale=False).transform(table)[-1]
    assert imputed.tolist() == [2, 2, 0, 0]
