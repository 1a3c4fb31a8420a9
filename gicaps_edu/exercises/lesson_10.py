"""Exercises of lesson 10: your own data."""

from typing import Any

import numpy as np
import pandas as pd

from gicaps_edu.datasets import load_dataset
from gicaps_edu.evaluation.comparison import compare
from gicaps_edu.exercises.answers import Inputs, apart
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Predict,
    Write,
)
from gicaps_edu.tables import find_problems

LEAK = "your column"


def _splits() -> list[Inputs]:
    nan = np.nan
    tables = [
        ({"age": [20, 30, 70]}, {"age": [nan, 80, 90]}),
        (
            {"age": [20, nan, 40, 90], "dose": [1, 2, 3, 10]},
            {"age": [50, nan, 60], "dose": [nan, 7, nan]},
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
            hint = "find_problems saw it. Try a measurement, with decimals."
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
                "Keep every row: in use, those with missing values need an answer too.",
            ),
            (
                lambda train, test: train.fillna(train.median()),
                "Those are the training rows. Return the test rows.",
            ),
        ],
    ),
    Choose(
        name="split_the_flights",
        solution="""
            # The model will meet days that it has never seen, and all of them will be
            # later than its training days. So the test rows must be later too.
            answer = "c"
            check("split_the_flights", answer)
        """,
        wrong={
            "a": "Then a stormy day's flights are on both sides, and the model is "
            "tested on weather that it has seen. Will it have seen next month's?",
            "b": "That tests on new aircraft. But the same aircraft fly next month, "
            "and one day's flights would still be on both sides.",
            "d": "That keeps each day whole, but the model would learn from days after "
            "those that test it. In use it has only the past.",
        },
    ),
    Predict(
        name="worth_of_a_model",
        question="200 rows: 14 found, 6 missed, 40 false positives; a miss costs 5",
        solution="""
            # A model must beat the cheaper of the two policies that need none.
            with_model = (5 * 6 + 40) / 200
            flag_no_one, flag_everyone = 5 * 20 / 200, 180 / 200
            saving = min(flag_no_one, flag_everyone) - with_model
            check("worth_of_a_model", saving)
        """,
        hint="Cost per row is (5 × false negatives + false positives) / 200. Find it "
        "for the model, for flagging no one and for flagging everyone.",
        mistakes=[
            (0.35, "That is the model's own cost. Take it from the cost without one."),
            (0.5, "That is the cost of flagging no one. How much less is the model's?"),
            (0.55, "That is the saving on flagging everyone. Is another way cheaper?"),
            (30, "That is the saving on all 200 rows. Give it for one row."),
            (-0.15, "The model is the cheaper, so its saving is above zero."),
        ],
    ),
    Choose(
        name="after_the_last_check",
        solution="""
            # 0.31 lies well inside the confidence interval, so chance may explain the
            # difference. A method or split picked by this score would flatter itself.
            answer = "b"
            check("after_the_last_check", answer)
        """,
        wrong={
            "a": "The test set would then make the choice, and the winner's cost on it "
            "would be too low. No rows would be left to evaluate it.",
            "c": "That picks a lucky set of test rows. The model would be no better "
            "for the people on whom it is used.",
            "d": "That cost helped to choose the method, so it may be a little too "
            "low. And a test that counts only when it pleases is no test.",
        },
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
