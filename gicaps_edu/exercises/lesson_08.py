"""Exercises of lesson 8: honest scores."""

from numbers import Integral
from typing import Any

import numpy as np
from imblearn import FunctionSampler
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu import compare
from gicaps_edu._types import Floats, Points
from gicaps_edu.evaluation.differences import mean_scores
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
from gicaps_edu.experiments.leakage import pure_noise
from gicaps_edu.experiments.risk import draw_people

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


def _judge_scaling(held_out_probabilities: Function) -> Fault:
    y = np.resize([0] * 8 + [1] * 2, 800)
    X = np.random.default_rng(0).normal(size=(800, 2))
    X[:, 1] += 2 * y  # the first feature is noise
    train, test = np.arange(0, 800, 2), np.arange(1, 800, 2)

    def predict(rows: Points) -> Floats:
        return as_points(run(held_out_probabilities, rows, y, train, test), test.shape)

    before, changed = predict(X), X.copy()
    changed[test[200:], 0] += 1000
    if not np.allclose(predict(changed)[:200], before[:200]):
        return "probabilities that change when the other test rows do", (
            "Some step learns from the test rows. Whatever has a fit, and not only the "
            "model, must be fitted on the training rows alone."
        )
    if (auc := roc_auc_score(y[test], before)) < 0.7:
        hint = "Return each test row's probability of class 1, in the order of `test`."
        return f"a ROC AUC of only {auc:.2f}", hint
    if (auc := roc_auc_score(y[test], predict(X * [1000, 1]))) < 0.7:
        return f"a ROC AUC of {auc:.2f}, once a column is in another unit", (
            "Nothing leaks, but k-NN needs its scaling. Scale both sets of rows alike."
        )
    return None


def _judge_patients(auc_for_new_patients: Function) -> Fault:
    rng, n = np.random.default_rng(0), 1_200
    patient = rng.permutation(np.repeat(np.arange(n), 3))
    y = (patient < n // 5).astype(int)
    visits = rng.normal(size=(n, 3))[patient] + rng.normal(0, 0.01, size=(3 * n, 3))
    model = KNeighborsClassifier(1)
    for effect in 0, 1.3:  # of the illness on each reading
        X = visits + effect * y[:, None]
        reported = as_number(run(auc_for_new_patients, X, y, patient, model))
        true = cross_val_score(
            model, X, y, groups=patient, cv=GroupKFold(3), scoring="roc_auc"
        ).mean()
        if abs(reported - true) > 0.08:
            return f"a ROC AUC of {reported:.2f}; new patients give {true:.2f}", (
                "A patient's visits are alike, so all must be on one side of a split. "
                "StratifiedGroupKFold does that, when it is given groups=patient. "
                'And the score must stay "roc_auc".'
            )
    return None


def _judge_pairing(gains_in_recall: Function) -> Fault:
    X, ill = draw_people(2_000, seed=0)
    y, model = ill.astype(int), LogisticRegression()

    def gains(sampler: object) -> Floats:
        result = run(gains_in_recall, X, y, sampler, model)
        return as_points(result, (max(np.size(result), 2),))

    if (noise := np.abs(gains(FunctionSampler())).max()) > 1e-9:
        return f"a difference of {noise:.2f}, for a sampler that changes nothing", (
            "Each difference must come from one fold, the same for both methods. "
            "A shuffle with no seed makes new folds each time that it is used."
        )
    if (gain := gains(RandomOverSampler(random_state=0)).mean()) < 0.3:
        hint = "Return the recall with the sampler minus the recall without it."
        return (
            f"a gain of {gain:.2f} for copies, which raise recall greatly here",
            hint,
        )
    return None


def _judge_seed(answer: Any) -> Fault:
    if not isinstance(answer, Integral) or int(answer) < 0:
        return (
            "no seed",
            "Give the seed, a whole number from 0 up, and not its gain.",
        )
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
    Fix(
        name="held_out_risks",
        solution="""
            from imblearn.over_sampling import SMOTE
            from imblearn.pipeline import make_pipeline
            from sklearn.neighbors import KNeighborsClassifier
            from sklearn.preprocessing import StandardScaler


            def held_out_probabilities(X, y, train, test):
                # A scaler learns too: a mean and a spread. So it joins the pipeline.
                model = make_pipeline(
                    StandardScaler(), SMOTE(random_state=0), KNeighborsClassifier(15)
                )
                model.fit(X[train], y[train])
                return model.predict_proba(X[test])[:, 1]


            check("held_out_risks", held_out_probabilities)
        """,
        judge=_judge_scaling,
        hint="The function must run, and return one probability for each test row.",
    ),
    Fix(
        name="auc_for_new_patients",
        solution="""
            from sklearn.model_selection import StratifiedGroupKFold, cross_val_score


            def auc_for_new_patients(X, y, patient, model):
                # Split patients, not visits, or the model need only recognise them.
                folds = StratifiedGroupKFold(5, shuffle=True, random_state=0)
                return cross_val_score(
                    model, X, y, groups=patient, cv=folds, scoring="roc_auc"
                ).mean()


            check("auc_for_new_patients", auc_for_new_patients)
        """,
        judge=_judge_patients,
        hint="The function must run, and return one number. A splitter that keeps "
        "groups together needs them: groups=patient.",
    ),
    Fix(
        name="gains_in_recall",
        solution="""
            from imblearn.pipeline import make_pipeline
            from sklearn.model_selection import StratifiedKFold, cross_val_score


            def gains_in_recall(X, y, sampler, model):
                # With a seed, both methods get the same folds, and their luck cancels.
                folds = StratifiedKFold(5, shuffle=True, random_state=0)
                pipeline = make_pipeline(sampler, model)
                resampled = cross_val_score(pipeline, X, y, cv=folds, scoring="recall")
                plain = cross_val_score(model, X, y, cv=folds, scoring="recall")
                return resampled - plain


            check("gains_in_recall", gains_in_recall)
        """,
        judge=_judge_pairing,
        hint="The function must run, and return one difference for each fold.",
    ),
    Choose(
        name="read_the_intervals",
        solution="""
            # The confidence interval for recall excludes 0. The one for average
            # precision, which measures the ranking, includes it.
            answer = "c"
            check("read_the_intervals", answer)
        """,
        wrong={
            "a": "The mean gain in average precision is positive, but its confidence "
            "interval includes 0, and losses too.",
            "b": "Recall rises whenever a model flags more rows. That needs no "
            "better ranking.",
            "d": "An interval that includes 0 does not prove no effect. This one also "
            "includes a gain of 0.04.",
        },
    ),
    Choose(
        name="the_missing_rival",
        solution="""
            # F1 depends on the threshold, and 0.5 seldom suits a rare class. If tuning
            # it gains as much, the synthetic samples were not needed.
            answer = "a"
            check("the_missing_rival", answer)
        """,
        wrong={
            "b": "SMOTE generates rows too. Whichever wins, you will not know whether "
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
            lucky = 0
            while gain_on_noise(lucky) < 0.04:
                lucky += 1
            check("lucky_seed", lucky)
        """,
        judge=_judge_seed,
        hint="Give a seed for pure_noise: a whole number from 0 up.",
    ),
]
