import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer

from gicaps_edu import load_dataset, read_table
from gicaps_edu.exercises import find

DIED = load_dataset("haberman")[1] == "died_within_5_years"
NOISE = np.random.default_rng(1).normal(size=len(DIED))


def test_the_price_is_what_read_table_gives(tmp_path):
    (tmp_path / "t.csv").write_text("litres;price;sold\n0,75;1.250;no\n1,5;980;yes\n")
    X, _ = read_table(tmp_path / "t.csv", "sold")
    assert find("first_price").grade(X["price"][0]).status == "right"


def in_place(train, test):
    for name in test:
        test.loc[test[name].isna(), name] = np.nanmedian(train[name])
    return test


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (in_place, "right"),
        (lambda a, b: SimpleImputer(strategy="median").fit(a).transform(b), "right"),
        (lambda a, b: b.fillna(0), "wrong"),
        (lambda a, b: b, "wrong"),
        (lambda a, b: b.fillna(a["age"].median()), "wrong"),
        (lambda a, b: b.fillna(a.dropna().median()), "wrong"),
    ],
)
def test_fill_test_rows(answer, status):
    assert find("fill_test_rows").grade(answer).status == status


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        (DIED * 10 + NOISE, "✓"),
        (list((50 - DIED * 30 + 4 * NOISE).astype(int)), "✓"),
        (pd.DataFrame(DIED * 10 + NOISE), "✓"),
        (DIED, "Add noise"),
        (DIED + NOISE, "depend more on the label"),
        (DIED * 1e4 + NOISE, "Multiply or divide"),
        (DIED + NOISE / 10, "Multiply or divide"),
        (DIED.rank(method="first"), "as an ID"),
        (NOISE[:10], "each of 306 rows"),
    ],
)
def test_hidden_leak(answer, text):
    assert text in find("hidden_leak").grade(answer).text
