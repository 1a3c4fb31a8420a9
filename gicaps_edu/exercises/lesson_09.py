"""Exercises for lesson 9: risks, thresholds and costs."""

from typing import Any

import numpy as np
from imblearn.under_sampling import NearMiss

from gicaps_edu._types import Floats, Mask
from gicaps_edu.evaluation.comparison.remedies import seeded
from gicaps_edu.exercises.kinds import Challenge, Exercise, Inputs, Predict, Write
from gicaps_edu.experiments.risk import (
    PREVALENCE,
    correct_risk,
    cost_per_100,
    cost_threshold,
    draw_people,
)
from gicaps_edu.experiments.screening import predict_risk


def clinic_threshold() -> float:
    """A miss costs 300 / 20 = 15 false alarms, so call anyone above 1 in 16."""
    return cost_threshold(miss=300 / 20)


def cheapest_threshold(ill: Mask, risk: Floats, miss: float) -> float:
    """The calls change only at the risks themselves, so try those, and 0 for all."""
    return min([0, *risk], key=lambda t: cost_per_100(ill, risk > t, miss))


def _threshold_cases() -> list[Inputs]:
    ill = np.array([False, True, False, False, False, True])
    risk = np.array([0.05, 0.15, 0.25, 0.35, 0.45, 0.85])
    return [
        {"ill": ill, "risk": risk, "miss": 9},
        {"ill": ill, "risk": risk, "miss": 2},
        {"ill": ill, "risk": np.array([0.55, 0.65, 0.75, 0.8, 0.85, 0.95]), "miss": 9},
        {"ill": ~ill, "risk": risk, "miss": 9},
    ]


def _judge_threshold(result: Any, ill: Mask, risk: Floats, miss: float) -> str | None:
    threshold = np.asarray(result, dtype=float).item()

    def cost(t: float) -> float:
        return cost_per_100(ill, risk > t, miss)

    best = cost(cheapest_threshold(ill, risk, miss))
    if np.isclose(cost(threshold), best):
        return None
    if np.isclose(threshold, best):
        return "That is the lowest cost. Return the threshold that gives it."
    if np.isclose(threshold, cost_threshold(miss)):
        return "That formula trusts the risks. Here, try thresholds and count the cost."
    if np.isclose(cost_per_100(ill, risk >= threshold, miss), best):
        return "People are called when risk > threshold, so go just below that risk."
    return (
        f"That threshold costs {cost(threshold):.0f} per 100, and the best costs "
        f"{best:.0f}. Is a miss weighted by `miss`? Did you try calling everyone?"
    )


def break_the_correction() -> NearMiss:
    """NearMiss keeps the healthy rows that look most ill, which reshapes their class.

    The formula undoes a change in a class's size, and no other change.
    """
    return NearMiss()


def _judge_sampler(answer: Any) -> tuple[str, str] | None:
    if isinstance(answer, type):
        return "a class", "Make a sampler from it, with brackets: SMOTE(), not SMOTE."
    X, ill = draw_people(2_000, seed=0)
    X, ill = seeded(answer, 0).fit_resample(X, ill.astype(int))
    if abs(ill.mean() - 0.5) > 0.05:
        hint = "Balance the classes, so that the correction is told the truth."
        return f"training rows of which {ill.mean():.0%} are ill", hint
    risk = predict_risk(X, ill, draw_people(20_000, seed=1)[0])
    mean = correct_risk(risk, ill.mean(), PREVALENCE).mean()
    if abs(mean - PREVALENCE) >= 0.02:
        return None
    hint = "Not far enough. Push GICaPS's margin close to 1, or try NearMiss()."
    return f"a corrected mean risk of {mean:.2%}", hint


EXERCISES: list[Exercise] = [
    Predict(
        name="clinic_threshold",
        question="a false alarm costs 20, and a miss costs 300",
        solution=clinic_threshold,
        tolerance=0.003,
        hint="First count a miss in false alarms. Then use 1 / (1 + miss).",
        mistakes=[
            (20 / 300, "Nearly. Only the healthy can be false alarms: 1 / (1 + miss)."),
            (300 / 320, "A costly miss should lower the threshold, not raise it."),
            (1 / 301, "Count the miss in false alarms first: 300 / 20."),
            (6.25, "Give a number between 0 and 1, not a percentage."),
        ],
    ),
    Write(
        name="cheapest_threshold",
        solution=cheapest_threshold,
        cases=_threshold_cases,
        judge=_judge_threshold,
        hint="Return one number: the t with the lowest "
        "cost_per_100(ill, risk > t, miss).",
    ),
    Challenge(
        name="break_the_correction",
        solution=break_the_correction,
        judge=_judge_sampler,
        hint="Give a sampler, such as one from imblearn.under_sampling.",
    ),
]
