"""Exercises of lesson 1: scores for a rare class."""

import numpy as np

from gicaps_edu._types import Mask
from gicaps_edu.exercises.answers import Inputs, apart, as_points, run
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Predict,
    Write,
)
from gicaps_edu.exercises.mend_screening import REPORT_PRECISION, TRAINING_AND_TEST
from gicaps_edu.experiments.screening import screen


def _answers() -> list[Inputs]:
    rows = [
        ([1, 1, 0, 0, 0, 0, 0], [1, 0, 1, 1, 0, 0, 0]),
        ([1, 0, 0, 0], [0, 0, 0, 0]),
        ([0, 1, 0, 0, 1, 0, 1, 0], [1, 1, 1, 1, 1, 0, 1, 1]),
    ]
    return [
        {"ill": np.array(ill, dtype=bool), "called": np.array(called, dtype=bool)}
        for ill, called in rows
    ]


def _share(part: Mask, whole: Mask) -> float:
    return np.sum(part & whole) / np.sum(whole)


def _judge_false_alarms(answer: tuple[float, float]) -> Fault:
    prevalence, threshold = as_points(answer, (2,))
    test = run(screen, prevalence, threshold)
    outcome = (
        f"accuracy {apart(test.accuracy, 0.95, 1, '%')}, "
        f"recall {apart(test.recall, 0.8, 1, '%')}, "
        f"precision {apart(test.precision, 0.1, 1, '%')}"
    )
    if test.recall < 0.8:
        return outcome, "Recall is under 80%. Lower the threshold, to 56 or less."
    if test.precision >= 0.1:
        return outcome, "Precision is 10% or more. It falls if fewer people are ill."
    # Only now are nearly all mistakes false alarms, which a higher threshold removes.
    if test.accuracy < 0.95:
        hint = "False alarms keep accuracy under 95%. Raise the threshold, up to 56."
        return outcome, hint
    return None


EXERCISES: list[Exercise] = [
    Predict(
        name="clinic_precision",
        question="2,000 people, 30 ill; the test finds 24 and raises 96 false alarms",
        solution="""
            # Precision looks only at those called ill: the found and the false alarms.
            answer = 24 / (24 + 96)
            check("clinic_precision", answer)
        """,
        tolerance=0.002,
        hint="How many people are called ill, and what share of them are ill?",
        mistakes=[
            (24 / 30, "That is recall, or 1 − precision. Of all called ill, who is?"),
            (24 / 96, "Those called ill are the false alarms and the found together."),
            (1898 / 2000, "That is accuracy. Leave out all who are called healthy."),
            (20, "Give a share between 0 and 1, not a percentage."),
        ],
    ),
    Write(
        name="mean_recall",
        solution="""
            # Each class gets its own recall, and both count equally.
            def mean_recall(ill, called):
                recall_of_ill = called[ill].mean()
                recall_of_healthy = (~called[~ill]).mean()
                return (recall_of_ill + recall_of_healthy) / 2


            check("mean_recall", mean_recall)
        """,
        cases=_answers,
        hint="called[ill] holds the answers for the ill, and ~ swaps True and False. "
        "Find each class's share of right answers, then the mean of the two.",
        mistakes=[
            (
                lambda ill, called: np.mean(ill == called),
                "That is plain accuracy. Score each class alone, then take the mean.",
            ),
            (
                lambda ill, called: _share(called, ill),
                "You have the recall of the ill. Now find the share of the healthy for "
                "whom called is False, and take the mean of the two.",
            ),
            (
                lambda ill, called: _share(ill, called),
                "That is precision: it starts from those called ill. A recall starts "
                "from a true class, as called[ill] does.",
            ),
            (
                lambda ill, called: (_share(called, ill) + _share(called, ~ill)) / 2,
                "For the healthy you count false alarms. ~ swaps True and False.",
            ),
            (
                lambda ill, called: _share(called, ill) + _share(~called, ~ill),
                "That is the sum of the two recalls. Halve it.",
            ),
        ],
    ),
    Choose(
        name="more_recall",
        solution="""
            # With the same curve, a lower threshold takes the first model to the same
            # place. Balancing moved us along the curve, and did not lift it.
            answer = "c"
            check("more_recall", answer)
        """,
        wrong={
            "a": "A model that tells the classes apart better has a higher curve.",
            "b": "Precision fell, but the curve is the same: a higher threshold would "
            "win it back.",
            "d": "Copies are the same people again, so they hold nothing new.",
        },
    ),
    TRAINING_AND_TEST,
    REPORT_PRECISION,
    Challenge(
        name="false_alarms",
        solution="""
            # Recall depends on the threshold alone. With 1 ill person in 1,000, even
            # the 2% of healthy people above the threshold far outnumber the ill.
            prevalence = 0.001
            threshold = 55
            check("false_alarms", (prevalence, threshold))
        """,
        judge=_judge_false_alarms,
        hint="Give two numbers: a prevalence such as 0.05, and a threshold such as 50.",
    ),
]
