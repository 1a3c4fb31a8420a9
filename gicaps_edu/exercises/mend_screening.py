"""Lesson 1's analyses to mend: which rows may be resampled."""

import numpy as np
from imblearn.under_sampling import RandomUnderSampler

from gicaps_edu.exercises.answers import Function, as_number, run
from gicaps_edu.exercises.kinds import Fault, Mend
from gicaps_edu.experiments.risk import draw_people
from gicaps_edu.experiments.screening import predict_risk, scores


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
            f"{shared} people who are both in the training rows and in the test rows",
            "A model must not meet its test rows while it learns. "
            "Which should come first, the split or the copies?",
        )
    if len(set(test) & real) < len(test):
        hint = "Each test row must be a real person, once, with that person's label."
        return "test rows that are repeated, invented or relabelled", hint
    if not ill.mean() / 2 < ill_test.mean() < ill.mean() * 2:
        outcome = f"test rows of which {ill_test.mean():.0%} are ill"
        return outcome, f"The test rows must keep the prevalence, {ill.mean():.0%}."
    if abs(ill_train.mean() - 0.5) > 0.01:
        outcome = f"training rows of which {ill_train.mean():.0%} are ill"
        return outcome, "Nothing leaks, but the training rows must still be balanced."
    return None


TRAINING_AND_TEST = Mend(
    name="training_and_test",
    solution="""
        from imblearn.over_sampling import RandomOverSampler
        from sklearn.model_selection import train_test_split


        def training_and_test(X, ill):
            X_train, X_test, ill_train, ill_test = train_test_split(
                X, ill, test_size=0.5, stratify=ill, random_state=0
            )
            # Copies made before the split would land on both sides of it.
            sampler = RandomOverSampler(random_state=0)
            X_train, ill_train = sampler.fit_resample(X_train, ill_train)
            return X_train, X_test, ill_train, ill_test


        check("training_and_test", training_and_test)
    """,
    judge=_judge_split,
    hint="The function must run, and return X_train, X_test, ill_train and ill_test.",
)


def _judge_precision(report_precision: Function) -> Fault:
    training = draw_people(8_000, seed=0)
    X_even, ill_even = RandomUnderSampler(random_state=0).fit_resample(*training)
    people, ill_people = draw_people(20_000, seed=1)
    for n in 20_000, 6_000:  # the ill come first, so the second clinic has more of them
        X, ill = people[:n], ill_people[:n]
        reported = as_number(run(report_precision, *training, X, ill))
        true = scores(ill, predict_risk(X_even, ill_even, X) > 0.5)["precision"]
        plain = scores(ill, predict_risk(*training, X) > 0.5)["precision"]
        outcome = f"a precision of {reported:.2f}, where the clinic will see {true:.2f}"
        if abs(reported - plain) < 0.01:
            hint = "That is what an unbalanced model scores. Balance the training rows."
            return outcome, hint
        if abs(reported - true) > 0.05:
            return outcome, (
                f"Precision depends on the prevalence, which is {ill.mean():.0%} here. "
                "Learn from balanced rows, but score on the test rows as they came."
            )
    return None


REPORT_PRECISION = Mend(
    name="report_precision",
    solution="""
        from imblearn.under_sampling import RandomUnderSampler

        from gicaps_edu.experiments.screening import predict_risk, scores


        def report_precision(X_train, ill_train, X_test, ill_test):
            sampler = RandomUnderSampler(random_state=0)
            X_train, ill_train = sampler.fit_resample(X_train, ill_train)
            # The test rows stay whole: dropping healthy people drops false alarms.
            called = predict_risk(X_train, ill_train, X_test) > 0.5
            return scores(ill_test, called)["precision"]


        check("report_precision", report_precision)
    """,
    judge=_judge_precision,
    hint="The function must run, and return one number: the precision.",
)
