import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer

from gicaps_edu import load_dataset, read_table
from gicaps_edu.exercises import find
from tests.exercises.cases import follow, graded

DIED = load_dataset("haberman")[1] == "died_within_5_years"
NOISE = np.random.default_rng(1).normal(size=len(DIED))


def in_place(train, test):
    for name in test:
        test.loc[test[name].isna(), name] = np.nanmedian(train[name])
    return test


RIGHT = [
    ("fill_test_rows", in_place),
    (
        "fill_test_rows",
        lambda a, b: SimpleImputer(strategy="median").fit(a).transform(b),
    ),
    ("hidden_leak", DIED * 10 + NOISE),
    ("hidden_leak", list((50 - DIED * 30 + 4 * NOISE).astype(int))),
    ("hidden_leak", pd.DataFrame(DIED * 10 + NOISE)),
]
WRONG = [
    ("fill_test_rows", lambda a, b: b.fillna(0), "Hint"),
    ("fill_test_rows", lambda a, b: b, "Hint"),
    ("fill_test_rows", lambda a, b: b.fillna(a["age"].median()), "Hint"),
    ("fill_test_rows", lambda a, b: b.fillna(a.dropna().median()), "Hint"),
    ("hidden_leak", DIED, "Add noise"),
    ("hidden_leak", DIED + NOISE, "depend more on the label"),
    ("hidden_leak", DIED * 1e4 + NOISE, "Multiply or divide"),
    ("hidden_leak", DIED + NOISE / 10, "Multiply or divide"),
    ("hidden_leak", DIED.rank(method="first"), "as an ID"),
    ("hidden_leak", NOISE[:10], "each of 306 rows"),
]
test_answers = graded(RIGHT, WRONG)


def test_the_price_is_what_read_table_gives(tmp_path):
    (tmp_path / "t.csv").write_text("litres;price;sold\n0,75;1.250;no\n1,5;980;yes\n")
    X, _ = read_table(tmp_path / "t.csv", "sold")
    assert find("first_price").grade(X["price"][0]).status == "right"


@pytest.mark.parametrize(("signal", "noise"), [(1, 0), (1, 1), (1e5, 1e3)])
def test_hidden_leak(signal, noise):
    X, y = load_dataset("haberman")
    died = (y == "died_within_5_years").to_numpy()
    chance = np.random.default_rng(0).normal(size=len(y))
    moves = {
        "Add noise": lambda column, _: column + chance / 3,
        "as widely as age": lambda column, _: column * X["age"].std() / column.std(),
        "more on the label": lambda column, _: column + 4 * column.std() * died,
    }
    follow("hidden_leak", signal * died + noise * chance, moves, steps=6)
