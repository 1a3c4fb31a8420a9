"""Exercises of lesson 3: drift, variance, and what one data set can show."""

import numpy as np

from gicaps_edu import article
from gicaps_edu._types import Points
from gicaps_edu.exercises.answers import Function, Inputs, apart, as_number, run
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Fix,
    Predict,
    Write,
)
from gicaps_edu.measures import correlation_drift

GROWTH = 0.1  # of the drift, from 2 features to 10
ROUNDING = 0.0051  # two decimals are enough
SIGN = "Drift is the size of the change, so drop its sign with abs."


def _r(*tables: Points) -> float:
    rows = np.vstack(tables)
    return np.corrcoef(rows[:, 0], rows[:, 1])[0, 1]


def _real_and_new() -> list[Inputs]:
    real = np.array([[0.0, 0], [2, 1], [1, 3], [4, 3]])
    added = [
        [[1, 1], [3, 3], [5, 4]],
        [[1, 2], [2, 1], [3, 1]],
        [[0, 5], [5, 0], [6, -2]],  # these turn r's sign
    ]
    return [{"real": real, "new": np.array(new, dtype=float)} for new in added]


def _judge_relation(balance_and_describe: Function) -> Fault:
    for seed in 0, 1:
        X, y = article.draw(seed)
        ill = y == article.MINORITY
        rows, labels, r = run(balance_and_describe, X, ill)
        true = np.corrcoef(X[ill, 0], X[ill, 1])[0, 1]
        if abs(as_number(r) - true) > ROUNDING:
            return f"r = {as_number(r):.3f}, where the ill have r = {true:.3f}", (
                "Resampling moves correlations. Compute r from the real ill rows alone."
            )
        if len(rows) != len(labels):
            outcome = f"the right r, but {len(rows)} rows with {len(labels)} labels"
            return outcome, "Return the resampled X with the resampled labels."
        if abs(np.mean(labels) - 0.5) > 0.1:  # ADASYN, for one, balances only roughly
            outcome = f"the right r, but a table in which {np.mean(labels):.0%} are ill"
            return outcome, "The table must be balanced too."
    return None


def _judge_story(answer: int) -> Fault:
    scenes = run(article.scenes, answer)
    two, three, ten = (
        correlation_drift(scene.real[:, :2], scene.smote_points[:, :2])
        for scene in (scenes.two_features, scenes.three_features, scenes.ten_features)
    )
    outcome = f"drifts of {two:.3f}, {apart(three, two, 3)} and {apart(ten, three, 3)}"
    search = "Let a loop try the seeds 0, 1, 2, … for you."
    if not two < three < ten:
        return outcome, f"The drift must rise at both steps. {search}"
    if ten - two < GROWTH:
        rise = apart(ten - two, GROWTH, 3)
        return outcome, f"It rises by {rise}, which is less than {GROWTH}. {search}"
    return None


EXERCISES: list[Exercise] = [
    Predict(
        name="midpoint_variance",
        question="λ is always 0.5, and a and b are independent",
        solution="""
            # A weight scales a variance by its square, and independent ones add up.
            answer = (1 - 0.5) ** 2 + 0.5**2
            check("midpoint_variance", answer)
        """,
        tolerance=0.005,
        hint="Put λ = 0.5 into (1 − λ)² + λ².",
        mistakes=[
            (1, "The weights add up to 1, but variance takes their squares."),
            (2 / 3, "That is the mean over all λ. Here λ is always 0.5."),
            (0.25, "That is one parent's part. Add the other's."),
        ],
    ),
    Write(
        name="pair_drift",
        solution="""
            import numpy as np


            # Compare r in the real samples with r in all the samples together.
            def pair_drift(real, new):
                both = np.vstack([real, new])
                before = np.corrcoef(real[:, 0], real[:, 1])[0, 1]
                after = np.corrcoef(both[:, 0], both[:, 1])[0, 1]
                return abs(after - before)


            check("pair_drift", pair_drift)
        """,
        cases=_real_and_new,
        tolerance=ROUNDING,
        hint="np.vstack joins rows, and np.corrcoef(x, y)[0, 1] is r of two columns. "
        "How far is r of all the rows from r of the real ones?",
        mistakes=[
            (
                lambda real, new: abs(_r(new) - _r(real)),
                '"After SMOTE" means the real and synthetic samples together.',
            ),
            (lambda real, new: _r(real, new) - _r(real), SIGN),
            (lambda real, new: _r(real) - _r(real, new), SIGN),
            (
                lambda real, new: abs(abs(_r(real, new)) - abs(_r(real))),
                "r may change its sign. Subtract first, and take abs only at the end.",
            ),
        ],
    ),
    Choose(
        name="keep_the_spread",
        solution="""
            # The variance survives when neighbours are alike. That takes many real
            # samples, and few features in which they can differ.
            answer = "d"
            check("keep_the_spread", answer)
        """,
        wrong={
            "a": "Of ten samples, five neighbours are half of the class, so they are "
            "hardly alike.",
            "b": "More features do not help: ten samples still lose about a third.",
            "c": "In 30 features even the nearest of 100 samples is far off in most.",
        },
    ),
    Fix(
        name="balance_and_describe",
        solution="""
            import numpy as np
            from imblearn.over_sampling import SMOTE


            def balance_and_describe(X, ill):
                # Synthetic samples are for the model. Statistics need real people.
                r = np.corrcoef(X[ill, 0], X[ill, 1])[0, 1]
                X, ill = SMOTE(random_state=0).fit_resample(X, ill)
                return X, ill, r


            check("balance_and_describe", balance_and_describe)
        """,
        judge=_judge_relation,
        hint="The function must run, and return the balanced X and ill, and then r.",
    ),
    Challenge(
        name="opposite_story",
        solution="""
            from gicaps_edu import article
            from gicaps_edu.measures import correlation_drift


            def drift_of(scene):
                return correlation_drift(scene.real[:, :2], scene.smote_points[:, :2])


            # Some seed tells almost any story, so one data set is weak evidence.
            for seed in range(1000):
                scenes = article.scenes(seed)
                two = drift_of(scenes.two_features)
                three = drift_of(scenes.three_features)
                ten = drift_of(scenes.ten_features)
                if two < three < ten and ten - two >= 0.1:
                    break
            check("opposite_story", seed)
        """,
        judge=_judge_story,
        hint="Give one whole number: a seed for article.scenes.",
    ),
]
