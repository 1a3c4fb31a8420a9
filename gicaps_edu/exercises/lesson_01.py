"""Exercises of lesson 1: scores for a rare class."""

import numpy as np

from gicaps_edu._types import Mask
from gicaps_edu.exercises.kinds import Challenge, Inputs, Predict, Write
from gicaps_edu.experiments.screening import scores, screen


def clinic_precision() -> float:
    """Precision looks only at those called ill: the found and the false alarms."""
    found, false_alarms = 24, 96
    return found / (found + false_alarms)


def mean_recall(ill: Mask, called: Mask) -> float:
    """Each class gets its own recall, and both count equally, whatever their sizes."""
    recall_of_ill = np.mean(called[ill])
    recall_of_healthy = np.mean(~called[~ill])
    return float(recall_of_ill + recall_of_healthy) / 2


def false_alarms() -> tuple[float, float]:
    """Make the illness very rare.

    Recall depends on the threshold alone. With 1 ill person in 1,000, even the 2% of
    healthy people above the threshold far outnumber the ill.
    """
    prevalence, threshold = 0.001, 55
    return prevalence, threshold


def _answers() -> list[Inputs]:
    rows = [
        ([1, 1, 0, 0, 0, 0], [1, 0, 1, 0, 0, 0]),
        ([1, 0, 0, 0], [0, 0, 0, 0]),
        ([0, 1, 0, 0, 1, 0, 1, 0], [1, 1, 1, 1, 1, 0, 1, 1]),
    ]
    return [
        {"ill": np.array(ill, dtype=bool), "called": np.array(called, dtype=bool)}
        for ill, called in rows
    ]


def _judge_false_alarms(answer: tuple[float, float]) -> tuple[str, str] | None:
    test = screen(*answer)
    outcome = (
        f"accuracy {test.accuracy:.1%}, recall {test.recall:.1%}, "
        f"precision {test.precision:.1%}"
    )
    if test.recall < 0.8:
        return outcome, "Recall is under 80%. Lower the threshold to find more."
    if test.accuracy < 0.95:
        return outcome, "Accuracy is under 95%. Raise the threshold a little."
    if test.precision >= 0.1:
        return outcome, "Precision is still 10% or more. What if fewer people are ill?"
    return None


EXERCISES = [
    Predict(
        name="clinic_precision",
        question="2,000 people, 30 ill; the test finds 24 and raises 96 false alarms",
        solution=clinic_precision,
        tolerance=0.002,
        hint="How many people are called ill, and what share of them are ill?",
        mistakes=[
            (24 / 30, "That is recall. Divide by those who are called ill."),
            (24 / 96, "Those called ill are the false alarms and the found together."),
            (
                1898 / 2000,
                "That is accuracy. Leave out everyone who is called healthy.",
            ),
            (20, "Give a share between 0 and 1, not a percentage."),
        ],
    ),
    Write(
        name="mean_recall",
        solution=mean_recall,
        cases=_answers,
        hint="called[ill] holds the answers for the ill, and ~ swaps True and False.",
        mistakes=[
            (
                lambda ill, called: scores(ill, called)["accuracy"],
                "That is plain accuracy. Score each class alone, then take the mean.",
            ),
            (
                lambda ill, called: scores(ill, called)["recall"],
                "You have the recall of the ill. A healthy person counts as found "
                "when called is False.",
            ),
            (
                lambda ill, called: 2 * mean_recall(ill, called),
                "That is the sum of the two recalls. Halve it.",
            ),
        ],
    ),
    Challenge(
        name="false_alarms",
        solution=false_alarms,
        judge=_judge_false_alarms,
        hint="Give two numbers: a prevalence such as 0.05, and a threshold such as 50.",
    ),
]
