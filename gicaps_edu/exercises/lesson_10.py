"""Exercises of lesson 10: your own data."""

from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu.datasets import load_dataset
from gicaps_edu.evaluation.comparison import compare
from gicaps_edu.exercises.answers import Inputs, apart
from gicaps_edu.exercises.kinds import Challenge, Exercise, Fault, Predict, Write
from gicaps_edu.tables import find_problems

LEAK = "your column"


def _splits() -> list[Inputs]:
    gap = np.nan
    tables = [
        ({"age": [20, 30, 70]}, {"age": [gap, 80, 90]}),
        (
            {"age": [20, gap, 40, 90], "dose": [1, 2, 3, 10]},
            {"age": [50, gap, 60], "dose": [gap, 7, gap]},
        ),
    ]
    return [
        {"train": pd.DataFrame(train), "test": pd.DataFrame(test, index=[7, 8, 9])}
        for train, test in tables
    ]


def _judge_leak(answer: Any) -> Fault:
    X, y = load_dataset("haberman")
    column = np.squeeze(np.asarray(answer))
    if column.shape != y.shape:
        return f"the shape {column.shape}", f"Give one value for each of {len(y)} rows."
    if column.dtype.kind not in "biuf":
        return "values that are not numbers", "Make the column numbers."
    if (n := len(np.unique(column))) < 20:
        hint = "Anyone would spot that. Add noise, so that it has 20 values or more."
        return f"{n} different value(s)", hint
    X[LEAK] = column
    for problem in find_problems(X, y):
        if LEAK in problem.columns and problem.kind == "scale":
            hint = "Multiply or divide it, until it spreads about as widely as age."
            return "find_problems noticed its scale, though not the leak", hint
        if LEAK in problem.columns:
            hint = "find_problems saw it. Try a measurement: decimals, with no gaps."
            return problem.text, hint
    results = compare(X, y, methods=[], n_repeats=1)
    if (score := results["average_precision"].mean()) < 0.95:
        hint = "Let the column depend more on the label, and less on chance."
        return f"average precision {apart(score, 0.95, 2)}", hint
    return None


EXERCISES: list[Exercise] = [
    Predict(
        name="first_price",
        question="the line 0,75;1.250;no under the header litres;price;sold",
        solution="""
            # 0,75 can only be a decimal, so this file's decimal mark is the comma.
            # The point in 1.250 must then group thousands.
            first_price = 1250
            check("first_price", first_price)
        """,
        hint="Which decimal mark does 0,75 prove? What is left for the point to mean?",
        mistakes=[
            (1.25, "That takes the point as a decimal mark. But look at the litres."),
            (0.75, "That is the litres. The price is the second value."),
        ],
    ),
    Write(
        name="fill_test_rows",
        solution="""
            # The medians are learnt, as a model is: from the training rows alone.
            def fill_test_rows(train, test):
                return test.fillna(train.median())


            check("fill_test_rows", fill_test_rows)
        """,
        cases=_splits,
        hint="Take each column's median in train, and give them to test.fillna.",
        mistakes=[
            (
                lambda train, test: test.fillna(test.median()),
                "Those are the test rows' medians. A single new row would have none.",
            ),
            (
                lambda train, test: test.fillna(pd.concat([train, test]).median()),
                "The test rows helped to set those medians, and that is leakage.",
            ),
            (
                lambda train, test: test.fillna(train.mean()),
                "That is the mean, which one mistyped value can move. Use the median.",
            ),
            (
                lambda train, test: test.dropna(),
                "Keep every row: in use, rows with gaps need an answer too.",
            ),
            (
                lambda train, test: train.fillna(train.median()),
                "Those are the training rows. Return the test rows.",
            ),
        ],
    ),
    Challenge(
        name="hidden_leak",
        solution="""
            import numpy as np

            from gicaps_edu import load_dataset

            patients, outcome = load_dataset("haberman")
            died = outcome == "died_within_5_years"
            # Years of follow-up: an ordinary column, but known only after the outcome.
            # Only someone who knows when it was written down can see the leak.
            rng = np.random.default_rng(0)
            short, long = rng.uniform(0, 5, len(died)), rng.uniform(5, 15, len(died))
            column = np.where(died, short, long)
            check("hidden_leak", column)
        """,
        judge=_judge_leak,
        hint="Start from outcome == 'died_within_5_years', and add a little noise.",
    ),
]
