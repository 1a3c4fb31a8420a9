"""Exercises for lesson 8: honest scores."""

from itertools import count
from numbers import Integral
from typing import Any

from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu import compare
from gicaps_edu.evaluation.differences import mean_scores
from gicaps_edu.exercises.kinds import Challenge, Exercise, Inputs, Predict, Write
from gicaps_edu.experiments.leakage import pure_noise

LUCKY_GAIN = 0.04


def rows_in_a_fold() -> tuple[int, int]:
    """A fifth of each class is held out, and SMOTE balances only the rest."""
    healthy_in_training = 90 - 90 // 5
    return 2 * healthy_in_training, 100 // 5


def honest_auc(X: Any, y: Any, sampler: Any, model: Any, folds: Any) -> float:
    """In a pipeline, the sampler sees only each fold's training rows."""
    pipeline = make_pipeline(sampler, model)
    return cross_val_score(pipeline, X, y, cv=folds, scoring="roc_auc").mean()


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


def gain_on_noise(seed: int) -> float:
    """GICaPS's gain in ROC AUC on one draw of noise, as the lesson's cell has it."""
    model = KNeighborsClassifier()
    results = compare(*pure_noise(seed), model=model, methods=["GICaPS"], n_repeats=1)
    auc = mean_scores(results)["roc_auc"]
    return auc["GICaPS"] - auc["No resampling"]


def lucky_seed() -> int:
    """Try until chance obliges. Each score is honest; showing only this one is not."""
    return next(seed for seed in count() if gain_on_noise(seed) >= LUCKY_GAIN)


def _judge_seed(answer: Any) -> tuple[str, str] | None:
    if not isinstance(answer, Integral) or int(answer) < 0:
        return "no draw", "Give the seed, a whole number from 0 up, and not its gain."
    gain = gain_on_noise(int(answer))
    if gain >= LUCKY_GAIN:
        return None
    if gain <= -LUCKY_GAIN:
        return f"a gain of {gain:+.3f}", "That is bad luck. GICaPS must come out ahead."
    return f"a gain of {gain:+.3f}", "Let a loop try the seeds 0, 1, 2, … for you."


EXERCISES: list[Exercise] = [
    Predict(
        name="rows_in_a_fold",
        question="90 healthy and 10 ill people, 5 folds, SMOTE inside the folds",
        solution=rows_in_a_fold,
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
        solution=honest_auc,
        cases=_noise_cases,
        hint="Join the sampler and the model with imbalanced-learn's make_pipeline, "
        "and give that to cross_val_score with cv=folds.",
        mistakes=[
            (_leaky, "That leaks: the sampler saw the test rows."),
            (_unsampled, "That is the score with no resampling. Use the sampler."),
            (_accuracy, 'That is accuracy. Ask for scoring="roc_auc".'),
            (_each_fold, "Those are the folds' scores. Return their mean."),
        ],
    ),
    Challenge(
        name="lucky_seed",
        solution=lucky_seed,
        judge=_judge_seed,
        hint="Give a seed for pure_noise: a whole number from 0 up.",
    ),
]
