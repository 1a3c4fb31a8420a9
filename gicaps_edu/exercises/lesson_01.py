"""Exercises of lesson 1: scores for a rare class."""

import numpy as np

from gicaps_edu._types import Mask, Points
from gicaps_edu.exercises.answers import (
    Function,
    Inputs,
    apart,
    as_number,
    as_points,
    run,
)
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Fix,
    Predict,
    Write,
)
from gicaps_edu.experiments.screening import draw_people, predict_risk, scores, screen


def _answers() -> list[Inputs]:
    rows = [
        ([1, 1, 0, 0, 0, 0, 0], [1, 0, 1, 1, 0, 0, 0]),
        ([1, 0, 0, 0], [0, 0, 0, 0]),
        ([0, 1, 0, 0, 1, 0, 1, 0], [1, 1, 1, 1, 1, 0, 1, 1]),
    ]
    return [
        {"ill": np.array(ill, dtype=bool), "predicted": np.array(predicted, dtype=bool)}
        for ill, predicted in rows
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
    # Only now are nearly all errors false positives, which a higher threshold removes.
    if test.accuracy < 0.95:
        hint = "False positives keep accuracy under 95%."
        return outcome, f"{hint} Raise the threshold, up to 56."
    return None


def _judge_split(training_and_test: Function) -> Fault:
    X, ill = draw_people(2_000, seed=0)
    X_train, X_test, ill_train, ill_test = map(
        np.asarray, run(training_and_test, X, ill)
    )
    real = set(zip(map(tuple, X), ill, strict=True))
    train = list(zip(map(tuple, X_train), ill_train, strict=True))
    test = list(zip(map(tuple, X_test), ill_test, strict=True))
    if shared := len(set(train) & set(test)):
        return (
            f"{shared} people who are in both the training set and the test set",
            "That is data leakage: a model must not see its test set while it learns. "
            "Which should come first, the split or the resampling?",
        )
    if len(set(test) & real) < len(test):
        hint = "Each test row must be a real person, once, with that person's label."
        return "test rows that are repeated, synthetic or relabelled", hint
    if not ill.mean() / 2 < ill_test.mean() < ill.mean() * 2:
        outcome = f"a test set in which {ill_test.mean():.0%} are ill"
        return outcome, f"The test set must keep the prevalence, {ill.mean():.0%}."
    if abs(ill_train.mean() - 0.5) > 0.1:  # ADASYN, for one, balances only roughly
        outcome = f"a training set in which {ill_train.mean():.0%} are ill"
        return outcome, "Nothing leaks, but the training set must still be balanced."
    return None


def _judge_precision(report_precision: Function) -> Fault:
    """It tests what holds for any model, so the learner may choose the sampler."""
    training = draw_people(2_000, seed=0)
    X, ill = draw_people(10_000, seed=1)

    def reported(X_test: Points, ill_test: Mask) -> float:
        return as_number(run(report_precision, *training, X_test, ill_test))

    # Three times the healthy people make three times the false positives.
    rows = np.repeat(np.arange(len(X)), np.where(ill, 1, 3))
    precision, tripled = reported(X, ill), reported(X[rows], ill[rows])
    outcome = f"a precision of {precision:.2f}"
    if not 0 < precision <= 1:
        return outcome, "Return the precision, as a share between 0 and 1."
    if not np.isclose(tripled, precision / (3 - 2 * precision), rtol=0.25):
        return f"{outcome}, and {tripled:.2f} with three times the healthy people", (
            "Three times the healthy people must give three times the false "
            "positives. Compute the precision on the test set as it came."
        )
    if (perfect := reported(X + np.where(ill, 20, -20)[:, None], ill)) < 0.99:
        outcome = f"{perfect:.2f} for a test set with no false positives"
        return outcome, "Return the precision itself, which is 1 in that case."
    plain = scores(ill, predict_risk(*training, X) > 0.5)["precision"]
    if precision > plain - 0.1:
        outcome += f", where a model without resampling has {plain:.2f}"
        return outcome, "Balance the training set, and keep the threshold at 0.5."
    return None


EXERCISES: list[Exercise] = [
    Predict(
        name="clinic_precision",
        question="2,000 people, 30 ill; the test finds 24, with 96 false positives",
        solution="""
            # Precision looks only at those who test positive, truly or falsely.
            answer = 24 / (24 + 96)
            check("clinic_precision", answer)
        """,
        tolerance=0.002,
        hint="How many people test positive, and what share of them are ill?",
        mistakes=[
            (
                24 / 30,
                "24 of the 30 ill is the recall, and 96 of the 120 positives are the "
                "false ones. Divide the true positives by all who test positive.",
            ),
            (24 / 96, "Divide by the true and the false positives together."),
            (1898 / 2000, "That is accuracy. Leave out all who test negative."),
            (20, "Give a share between 0 and 1, not a percentage."),
        ],
    ),
    Write(
        name="mean_recall",
        solution="""
            # Each class gets its own recall, and both count equally.
            def mean_recall(ill, predicted):
                sensitivity = predicted[ill].mean()
                specificity = (~predicted[~ill]).mean()
                return (sensitivity + specificity) / 2


            check("mean_recall", mean_recall)
        """,
        cases=_answers,
        hint="predicted[ill] holds the predictions for the ill, and ~ swaps True and "
        "False. Find the share that is right in each class, then the mean of the two.",
        mistakes=[
            (
                lambda ill, predicted: np.mean(ill == predicted),
                "That is plain accuracy. Score each class alone, then take the mean.",
            ),
            (
                lambda ill, predicted: _share(predicted, ill),
                "That is the sensitivity. Now find the specificity, the share of the "
                "healthy who test negative, and take the mean of the two.",
            ),
            (
                lambda ill, predicted: _share(ill, predicted),
                "That is precision: it starts from those who test positive. A recall "
                "starts from a true class, as predicted[ill] does.",
            ),
            (
                lambda ill, predicted: (
                    (_share(predicted, ill) + _share(predicted, ~ill)) / 2
                ),
                "For the healthy you count false positives. ~ swaps True and False.",
            ),
            (
                lambda ill, predicted: (
                    _share(predicted, ill) + _share(~predicted, ~ill)
                ),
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
    Fix(
        name="training_and_test",
        solution="""
            from imblearn.over_sampling import RandomOverSampler
            from sklearn.model_selection import train_test_split


            def training_and_test(X, ill):
                X_train, X_test, ill_train, ill_test = train_test_split(
                    X, ill, test_size=0.5, stratify=ill, random_state=0
                )
                # Copies made before the split would end up on both sides of it.
                sampler = RandomOverSampler(random_state=0)
                X_train, ill_train = sampler.fit_resample(X_train, ill_train)
                return X_train, X_test, ill_train, ill_test


            check("training_and_test", training_and_test)
        """,
        judge=_judge_split,
        hint="The function must return X_train, X_test, ill_train and ill_test.",
    ),
    Fix(
        name="report_precision",
        solution="""
            from imblearn.under_sampling import RandomUnderSampler
            from sklearn.linear_model import LogisticRegression
            from sklearn.metrics import precision_score


            def report_precision(X_train, ill_train, X_test, ill_test):
                sampler = RandomUnderSampler(random_state=0)
                X_train, ill_train = sampler.fit_resample(X_train, ill_train)
                # The test set stays whole: fewer healthy people, fewer false positives.
                model = LogisticRegression().fit(X_train, ill_train)
                return precision_score(ill_test, model.predict(X_test))


            check("report_precision", report_precision)
        """,
        judge=_judge_precision,
        hint="The function must run, and return one number: the precision.",
    ),
    Challenge(
        name="false_alarms",
        solution="""
            # Recall depends on the threshold alone. With 1 ill person in 1,000, even
            # the 2% of healthy people above the threshold far outnumber the ill.
            answer = 0.001, 55  # the prevalence, and the threshold
            check("false_alarms", answer)
        """,
        judge=_judge_false_alarms,
        hint="Give two numbers: a prevalence such as 0.05, and a threshold such as 50.",
    ),
]
