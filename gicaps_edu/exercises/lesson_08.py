"""Exercises of lesson 8: honest scores."""

from numbers import Integral
from typing import Any

from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu import compare
from gicaps_edu.evaluation.differences import mean_scores
from gicaps_edu.exercises.answers import Inputs, apart
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Predict,
    Write,
)
from gicaps_edu.exercises.mend_folds import (
    AUC_FOR_NEW_PATIENTS,
    GAINS_IN_RECALL,
    HELD_OUT_RISKS,
)
from gicaps_edu.experiments.leakage import pure_noise

LUCKY_GAIN = 0.04


def _leaky(X: Any, y: Any, sampler: Any, model: Any, folds: Any) -> float:
    X, y = sampler.fit_resample(X, y)
    return _unsampled(X, y, sampler, model, folds)


def _unsampled(X: Any, y: Any, sampler: Any, model: Any, folds: Any) -> float:
    return cross_val_score(model, X, y, cv=folds, scoring="roc_auc").mean()


def _accuracy(X: Any, y: Any, sampler: Any, model: Any, folds: Any) -> float:
    return cross_val_score(make_pipeline(sampler, model), X, y, cv=folds).mean()


def _each_fold(X: Any, y: Any, sampler: Any, model: Any, folds: Any) -> Any:
    pipeline = make_pipeline(sampler, model)
    return cross_val_score(pipeline, X, y, cv=folds, scoring="roc_auc")


def _noise_cases() -> list[Inputs]:
    return [
        dict(zip("Xy", pure_noise(seed, n_features=3), strict=True))
        | {
            "sampler": SMOTE(random_state=seed),
            "model": KNeighborsClassifier(k),
            "folds": StratifiedKFold(3, shuffle=True, random_state=seed),
        }
        for seed, k in [(1, 5), (2, 9)]
    ]


def _judge_seed(answer: Any) -> Fault:
    if not isinstance(answer, Integral) or int(answer) < 0:
        return "no draw", "Give the seed, a whole number from 0 up, and not its gain."
    X, y = pure_noise(int(answer))
    model = KNeighborsClassifier()
    results = compare(X, y, model=model, methods=["GICaPS"], n_repeats=1)
    auc = mean_scores(results)["roc_auc"]
    gain = auc["GICaPS"] - auc["No resampling"]
    if gain >= LUCKY_GAIN:
        return None
    return f"a gain of {apart(gain, LUCKY_GAIN, 3)}", (
        f"GICaPS must come out ahead by {LUCKY_GAIN}. "
        "Let a loop try the seeds 0, 1, 2, … for you."
    )


EXERCISES: list[Exercise] = [
    Predict(
        name="rows_in_a_fold",
        question="90 healthy and 10 ill people, 5 folds, SMOTE inside the folds",
        solution="""
            # A fifth of each class is held out, and SMOTE balances only the rest.
            answer = (2 * (90 - 18), 18 + 2)
            check("rows_in_a_fold", answer)
        """,
        hint="Hold out a fifth of each class. Then balance what is left.",
        mistakes=[
            ((144, 36), "That resamples before the split. Test rows are all real."),
            ((80, 20), "That is before SMOTE, which adds ill rows to the training."),
            ((180, 20), "SMOTE sees only the training rows: 72 of them are healthy."),
            ((20, 144), "Give the training rows first."),
        ],
    ),
    Write(
        name="honest_auc",
        solution="""
            from imblearn.pipeline import make_pipeline
            from sklearn.model_selection import cross_val_score


            # In a pipeline, the sampler sees only each fold's training rows.
            def honest_auc(X, y, sampler, model, folds):
                pipeline = make_pipeline(sampler, model)
                aucs = cross_val_score(pipeline, X, y, cv=folds, scoring="roc_auc")
                return aucs.mean()


            check("honest_auc", honest_auc)
        """,
        cases=_noise_cases,
        hint="Join the sampler and the model with imbalanced-learn's make_pipeline. "
        'Give that to cross_val_score with cv=folds and scoring="roc_auc".',
        mistakes=[
            (_leaky, "That leaks: the sampler saw the test rows."),
            (_unsampled, "That is the score with no resampling. Use the sampler."),
            (_accuracy, 'That is accuracy. Ask for scoring="roc_auc".'),
            (_each_fold, "Those are the folds' scores. Return their mean."),
        ],
    ),
    HELD_OUT_RISKS,
    AUC_FOR_NEW_PATIENTS,
    GAINS_IN_RECALL,
    Choose(
        name="read_the_intervals",
        solution="""
            # The interval for recall is clear of 0. The one for average precision,
            # which measures the ranking, holds 0.
            answer = "c"
            check("read_the_intervals", answer)
        """,
        wrong={
            "a": "The mean gain in average precision is positive, but its interval "
            "holds 0, and losses too.",
            "b": "Recall rises whenever a model calls more rows positive. That needs "
            "no better ranking.",
            "d": "An interval that holds 0 does not prove no effect. This one also "
            "holds a gain of 0.04.",
        },
    ),
    Choose(
        name="the_missing_rival",
        solution="""
            # F1 depends on the threshold, and 0.5 seldom suits a rare class. If tuning
            # it gains as much, the new rows were not needed.
            answer = "a"
            check("the_missing_rival", answer)
        """,
        wrong={
            "b": "SMOTE invents rows too. Whichever wins, you will not know whether "
            "any were needed.",
            "c": "Intrusion describes the rows. Rows that look right need not make a "
            "better model.",
            "d": "More folds can make the gain surer. They cannot say what caused it.",
        },
    ),
    Challenge(
        name="lucky_seed",
        solution="""
            from sklearn.neighbors import KNeighborsClassifier

            from gicaps_edu import compare
            from gicaps_edu.evaluation.differences import mean_scores
            from gicaps_edu.experiments.leakage import pure_noise


            def gain_on_noise(seed):
                X, y = pure_noise(seed)
                knn = KNeighborsClassifier()
                results = compare(X, y, model=knn, methods=["GICaPS"], n_repeats=1)
                auc = mean_scores(results)["roc_auc"]
                return auc["GICaPS"] - auc["No resampling"]


            # Try until chance obliges. Each score is honest; showing only one is not.
            seed = 0
            while gain_on_noise(seed) < 0.04:
                seed += 1
            check("lucky_seed", seed)
        """,
        judge=_judge_seed,
        hint="Give a seed for pure_noise: a whole number from 0 up.",
    ),
]
