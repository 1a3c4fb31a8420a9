from io import StringIO

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer

from gicaps_edu import load_dataset, read_table
from gicaps_edu.exercises import find
from gicaps_edu.tables import tidy
from tests.exercises.cases import follow, graded

DIED = load_dataset("haberman")[1] == "died_within_5_years"
NOISE = np.random.default_rng(1).normal(size=len(DIED))


def in_place(train, test):
    for name in test:
        test.loc[test[name].isna(), name] = np.nanmedian(train[name])
    return test


def first_price():
    text = StringIO("litres;price;sold\n0,75;1.250;no\n1,5;980;yes\n")
    return pd.read_csv(text, sep=";", decimal=",", thousands=".")["price"][0]


def saving_per_row():
    truth = np.repeat([1, 1, 0, 0], [14, 6, 40, 140])
    flagged = np.repeat([1, 0, 1, 0], [14, 6, 40, 140])
    model, *rules = (
        np.mean(5 * truth * (1 - f) + (1 - truth) * f) for f in (flagged, 0, 1)
    )
    return min(rules) - model


def split_that_tests_on_later_days():
    flights = pd.DataFrame(
        {"aircraft": np.arange(400) % 20, "day": np.arange(400) // 8}
    )
    X, y = flights.assign(wind=np.resize(NOISE, 400)), np.arange(400) % 7 == 0
    choices = [(None, None), ("aircraft", None), (None, "day"), ("day", None)]
    for letter, (groups, order) in zip("abcd", choices, strict=True):
        keep = [name for name in flights if name not in (groups, order)]
        parts = tidy(X, y, groups=groups, order=order, keep=keep).split()
        train, test = (flights["day"][part.X.index] for part in parts)
        if train.max() < test.min():
            yield letter


RIGHT = [
    ("first_price", first_price()),
    ("worth_of_a_model", saving_per_row()),
    ("split_the_flights", "".join(split_that_tests_on_later_days())),
    ("after_the_last_check", "(B)"),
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
    ("first_price", 1.25, "look at the litres"),
    ("worth_of_a_model", (30 + 40) / 200, "the model's own cost"),
    ("split_the_flights", "d", "only the past"),
    ("after_the_last_check", "a", "would then make the choice"),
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
