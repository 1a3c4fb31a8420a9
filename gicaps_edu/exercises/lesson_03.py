"""Exercises of lesson 3: drift, variance, and what one draw can show."""

from itertools import count

import numpy as np

from gicaps_edu import article
from gicaps_edu._types import Points
from gicaps_edu.exercises.kinds import Challenge, Inputs, Predict, Write
from gicaps_edu.measures import correlation_drift

GROWTH = 0.1  # of the drift, from 2 features to 10


def midpoint_variance() -> float:
    """A weight scales a variance by its square, and unrelated variances add up."""
    position = 0.5
    return (1 - position) ** 2 + position**2


def pair_drift(real: Points, new: Points) -> float:
    """Compare r in the real rows with r in the real and new rows together."""
    both = np.vstack([real, new])
    before = np.corrcoef(real[:, 0], real[:, 1])[0, 1]
    after = np.corrcoef(both[:, 0], both[:, 1])[0, 1]
    return float(abs(after - before))


def opposite_story() -> int:
    """Try seeds until one tells the story that we want.

    That is easy, for almost any story, and so one draw is weak evidence.
    """
    for seed in count():
        scenes = article.scenes(seed)
        two, three, ten = (
            pair_drift(scene.real, scene.smote_points)
            for scene in (
                scenes.two_features,
                scenes.three_features,
                scenes.ten_features,
            )
        )
        if two < three < ten and ten - two >= 0.1:
            break
    return seed


def _r(rows: Points) -> float:
    return np.corrcoef(rows[:, 0], rows[:, 1])[0, 1]


def _real_and_new() -> list[Inputs]:
    real = np.array([[0.0, 0], [2, 1], [1, 3], [4, 3]])
    added = [
        [[1, 1], [3, 3], [5, 4]],
        [[1, 2], [2, 1], [3, 1]],
        [[0, 5], [5, 0], [6, -2]],  # these turn r's sign
    ]
    return [{"real": real, "new": np.array(new, dtype=float)} for new in added]


def _judge_story(answer: int) -> tuple[str, str] | None:
    scenes = article.scenes(answer)
    two, three, ten = (
        correlation_drift(scene.real[:, :2], scene.smote_points[:, :2])
        for scene in (scenes.two_features, scenes.three_features, scenes.ten_features)
    )
    outcome = f"drifts of {two:.3f}, {three:.3f} and {ten:.3f}"
    if not two < three < ten:
        return outcome, "The drift must rise at both steps. Let a loop try many seeds."
    if ten - two < GROWTH:
        return outcome, f"It rises, but by less than {GROWTH} in all. Keep searching."
    return None


EXERCISES = [
    Predict(
        name="midpoint_variance",
        question="λ is always 0.5, and a and b are unrelated",
        solution=midpoint_variance,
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
        solution=pair_drift,
        cases=_real_and_new,
        hint="np.vstack joins rows, and np.corrcoef(x, y)[0, 1] is r of two columns.",
        mistakes=[
            (
                lambda real, new: abs(_r(new) - _r(real)),
                '"After SMOTE" means the real and the new rows together.',
            ),
            (
                lambda real, new: -pair_drift(real, new),
                "Drift is the size of the change, so drop its sign with abs.",
            ),
            (
                lambda real, new: abs(abs(_r(np.vstack([real, new]))) - abs(_r(real))),
                "Here r changes sign. Subtract first, and take abs only at the end.",
            ),
        ],
    ),
    Challenge(
        name="opposite_story",
        solution=opposite_story,
        judge=_judge_story,
        hint="Give one whole number: a seed for article.scenes.",
    ),
]
