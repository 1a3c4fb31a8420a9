"""Exercises of lesson 12: SMOTE's relatives, and how to choose among them."""

from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from gicaps_edu.exercises.answers import Function, Inputs, run
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Fix,
    Predict,
    Write,
)
from gicaps_edu.sampling import smote_neighbours
from gicaps_edu.sampling.family import in_danger

SIDE, MOST = 10, 3  # of the majority's square; wrong labels that may be added


def _judge_wrong_labels(answer: ArrayLike) -> Fault:
    wrong = np.atleast_2d(np.asarray(answer, dtype=float))
    if wrong.shape[1:] != (2,) or len(wrong) > MOST:
        return f"the shape {wrong.shape}", f"Give 1 to {MOST} points [a0, a1]."
    if not np.all((wrong >= 0) & (wrong <= SIDE)):
        return "a point outside the square", f"Keep a0 and a1 from 0 to {SIDE}."
    majority = np.array(list(product(range(SIDE + 1), repeat=2)))
    cluster = 3 * SIDE + majority[:12]
    X = np.vstack([majority, cluster, wrong])
    y = np.repeat([0, 1], [len(majority), len(cluster) + len(wrong)])
    if in_danger(X, y).any():
        return None
    return "no point in danger, so no synthetic samples", (
        "A point is noise only if all ten of its neighbours are majority. Put two "
        "wrong labels side by side."
    )


def _neighbourhoods(seed: int, n_rows: int, k: int) -> Inputs:
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(n_rows, 2)), rng.integers(2, size=n_rows)
    return {"y": y, "neighbours": smote_neighbours(X, k)}


def _judge_wards(balance: Function) -> Fault:
    rng = np.random.default_rng(0)
    y = pd.Series(np.repeat([0, 1], [200, 40]))
    X = pd.DataFrame(
        {
            "age": rng.normal(60, 10, len(y)),
            "pulse": rng.normal(70, 10, len(y)),
            "ward": np.r_[np.resize([1, 2, 3], 200), np.resize([1, 3], 40)],
        }
    )
    rows, labels = run(balance, X, y)
    # A ward may come back as a number, as text or as a category.
    rows, labels = pd.DataFrame(rows, columns=X.columns).astype(float), np.ravel(labels)
    if rows.isna().any(axis=None):
        return "missing values", "Return all three columns, under their own names."
    same = np.isclose(rows.to_numpy()[:, None], X.to_numpy(), rtol=1e-6).all(axis=2)
    if not same.any(axis=0).all():
        return "real rows that are changed or missing", "Keep every real row as it is."
    new = ~same.any(axis=1)
    wards = rows["ward"][new]
    if (impossible := ~wards.isin([1, 3])).any():
        return (
            f"{impossible.sum()} new rows in a ward that has no minority patient",
            "The minority is in wards 1 and 3 only. Ward 2 is not halfway between "
            "them: tell a sampler that this column is a category.",
        )
    n_minority, n_majority = np.sum(labels == 1), np.sum(labels == 0)
    if abs(n_minority - n_majority) > 0.1 * n_majority:  # ADASYN is never exact
        outcome = f"{n_minority} minority and {n_majority} majority rows"
        return outcome, "The two classes must end about equally large."
    if not new.any():
        return "only copies of real rows", (
            "Copies are possible patients, but the exercise asks for synthetic ones. "
            "Which of SMOTE's relatives can handle a category?"
        )
    if not 0.2 < np.mean(wards == 1) < 0.8:
        return "nearly all new rows in one ward", (
            "Half of the minority is in each of two wards. Let a new row take its ward "
            "from real rows near it."
        )
    return None


EXERCISES: list[Exercise] = [
    Predict(
        name="adasyn_counts",
        question="0, 1, 2 and 5 majority neighbours out of 5; 80 synthetic samples",
        solution="""
            # The shares are 0, 0.2, 0.4 and 1, which add up to 1.6.
            # The outlier has 1 / 1.6 of that, so it starts 50 of the 80 points.
            answer = [0, 10, 20, 50]
            check("adasyn_counts", answer)
        """,
        hint="Give four counts that add up to 80, in proportion to the shares.",
        mistakes=[
            ([20, 20, 20, 20], "That is SMOTE. ADASYN looks at the neighbours."),
            ([0, 16, 32, 80], "Those add up to 128. Divide by the sum of the shares."),
            ([0, 27, 53, 0], "BorderlineSMOTE skips an outlier. ADASYN does not."),
        ],
    ),
    Challenge(
        name="fool_borderline",
        solution="""
            # Each is the other's neighbour, so its share is 0.9 and not 1: in danger.
            # The true cluster is safe, so every new point starts from these two.
            points = [[5.4, 5.5], [5.6, 5.5]]
            check("fool_borderline", points)
        """,
        judge=_judge_wrong_labels,
        hint="Give a list of points, such as [[2.5, 2.5], [8, 1.5]].",
    ),
    Write(
        name="outvoted",
        solution="""
            # y[neighbours] has a row of labels for each row. Compare them with its own.
            def outvoted(y, neighbours):
                return (y[neighbours] != y[:, None]).mean(axis=1) > 0.5


            check("outvoted", outvoted)
        """,
        cases=lambda: [
            _neighbourhoods(0, n_rows=6, k=3),
            _neighbourhoods(1, n_rows=12, k=3),
            _neighbourhoods(2, n_rows=20, k=5),
        ],
        hint="y[neighbours] holds the neighbours' classes. Return one answer for each "
        "row, whatever the number of neighbours.",
        mistakes=[
            (
                lambda y, neighbours: (y[neighbours] != y[:, None]).any(axis=1),
                "That is the strict rule, where one neighbour is enough. Take a vote.",
            ),
            (
                lambda y, neighbours: y[neighbours].mean(axis=1) > 0.5,
                "That is the class that wins the vote. Is it the row's own class?",
            ),
            (
                lambda y, neighbours: (y[neighbours] == y[:, None]).mean(axis=1) > 0.5,
                "Those are the rows that stay. Return True for the rows that go.",
            ),
        ],
    ),
    Fix(
        name="balance_patients",
        solution="""
            from imblearn.over_sampling import SMOTENC


            # A ward's number is only a name. SMOTE mixed wards 1 and 3 into ward 2,
            # which looks possible and is not. SMOTE-NC lets the neighbours vote.
            def balance_patients(X, y):
                return SMOTENC(["ward"], random_state=0).fit_resample(X, y)


            check("balance_patients", balance_patients)
        """,
        judge=_judge_wards,
        hint="The function must run, and return the balanced table and its labels. "
        'SMOTENC takes its categorical columns as a list, such as ["ward"].',
    ),
    Predict(
        name="in_no_bag",
        question="240 majority rows, 12 minority rows and 10 bags",
        solution="""
            # One bag leaves out 228 of the 240, and the bags are drawn separately.
            # So about 60% of the majority is never seen. More bags would fix that.
            answer = (228 / 240) ** 10
            check("in_no_bag", answer)
        """,
        tolerance=0.01,
        hint="What is the chance that one bag misses a given row? And that all ten do?",
        mistakes=[
            (0.5, "Ten bags have 120 places, but two bags may hold the same row."),
            (0.95, "That is the share that one bag misses. There are ten."),
            (0.401, "That is the share that some bag holds."),
        ],
    ),
    Choose(
        name="choose_a_relative",
        solution="""
            # Balancing inflates probabilities, and a threshold can be set by the cost
            # of a false negative. A sampler must first beat that, inside the folds.
            answer = "d"
            check("choose_a_relative", answer)
        """,
        wrong={
            "a": "ADASYN multiplies wrong labels, and it inflates the probabilities.",
            "b": "By default, Tomek links drop only majority rows. A wrong minority "
            "label stays, and its correct neighbour goes.",
            "c": "Each model learns from a balanced bag, so the probabilities are too "
            "high to give to patients.",
        },
    ),
]
