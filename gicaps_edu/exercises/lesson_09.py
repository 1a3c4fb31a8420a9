"""Exercises of lesson 9: risks, thresholds and costs."""

from typing import Any

import numpy as np
from sklearn.base import clone

from gicaps_edu._types import Floats, Mask
from gicaps_edu.exercises.answers import Inputs, apart, as_number
from gicaps_edu.exercises.kinds import (
    Challenge,
    Choose,
    Exercise,
    Fault,
    Predict,
    Write,
)
from gicaps_edu.exercises.mend_risks import RISKS_TO_TELL, THRESHOLD_AND_COST
from gicaps_edu.experiments.risk import (
    PREVALENCE,
    correct_risk,
    cost_per_100,
    cost_threshold,
    draw_people,
)
from gicaps_edu.experiments.screening import predict_risk

FAR = 0.02  # from the prevalence


def _threshold_cases() -> list[Inputs]:
    ill = np.array([False, True, False, False, False, True])
    risk = np.array([0.05, 0.15, 0.25, 0.35, 0.45, 0.85])
    return [
        {"ill": ill, "risk": risk, "miss": 9},
        {"ill": ill, "risk": risk, "miss": 2},
        {"ill": ill, "risk": np.array([0.55, 0.65, 0.75, 0.8, 0.85, 0.95]), "miss": 9},
        {"ill": ~ill, "risk": risk, "miss": 9},
    ]


def _lowest_cost(ill: Mask, risk: Floats, miss: float) -> float:
    return min(cost_per_100(ill, risk > t, miss) for t in [0, *risk])


def _judge_threshold(result: Any, ill: Mask, risk: Floats, miss: float) -> str | None:
    threshold, best = as_number(result), _lowest_cost(ill, risk, miss)
    cost = cost_per_100(ill, risk > threshold, miss)
    if np.isclose(cost, best):
        return None
    if np.isclose(cost_per_100(ill, risk >= threshold, miss), best):
        advice = "People are called when risk > threshold, so go just below that risk."
    elif np.isclose(cost_per_100(ill, risk > 0, miss), best):
        advice = "Here it pays to call everyone, so try a threshold of 0 too."
    else:
        advice = "Try each t among the risks, with cost_per_100(ill, risk > t, miss)."
    return f"That costs {cost:.0f} per 100, and the best costs {best:.0f}. {advice}"


def _judge_sampler(answer: Any) -> Fault:
    if isinstance(answer, type):
        return "a class", "Make a sampler from it, with brackets: SMOTE(), not SMOTE."
    sampler = clone(answer)
    if sampler.get_params().get("random_state", 0) is None:
        sampler.set_params(random_state=0)
    X, ill = draw_people(2_000, seed=0)
    X, ill = sampler.fit_resample(X, ill.astype(int))
    if abs(ill.mean() - 0.5) > 0.05:
        hint = "Balance the classes: choose a sampler that makes them equally large."
        return f"training rows of which {ill.mean():.1%} are ill", hint
    risk = predict_risk(X, ill, draw_people(20_000, seed=1)[0])
    mean = correct_risk(risk, ill.mean(), PREVALENCE).mean()
    if abs(mean - PREVALENCE) >= FAR:
        return None
    limit = PREVALENCE + np.copysign(FAR, mean - PREVALENCE)
    hint = "Not far enough. Try GICaPS with a margin of 0.9 or more, or NearMiss()."
    return f"a corrected mean risk of {apart(mean, limit, 2, '%')}", hint


EXERCISES: list[Exercise] = [
    Predict(
        name="clinic_threshold",
        question="a false alarm costs 20, and a miss costs 300",
        solution="""
            # A miss costs 15 false alarms, so call anyone above 1 in 16.
            answer = 1 / (1 + 300 / 20)
            check("clinic_threshold", answer)
        """,
        tolerance=0.003,
        hint="First count a miss in false alarms. Then use 1 / (1 + miss).",
        mistakes=[
            (20 / 300, "Nearly. Only the healthy can be false alarms: 1 / (1 + miss)."),
            (300 / 320, "A costly miss should lower the threshold, not raise it."),
            (1 / 301, "Count the miss in false alarms first: 300 / 20."),
            (6.25, "Give a number between 0 and 1, not a percentage."),
        ],
    ),
    Predict(
        name="cost_in_disguise",
        question="2% are ill; the classes are balanced, and the threshold is 0.5",
        solution="""
            # A balanced risk of 0.5 is a real risk of 0.02, so 1 / (1 + miss) = 0.02.
            # That is the number of healthy people for each ill one, and no real cost.
            miss = 1 / 0.02 - 1
            check("cost_in_disguise", miss)
        """,
        tolerance=0.01,
        hint="Correct the risk 0.5. For which miss is that 1 / (1 + miss)?",
        mistakes=[
            (1, "That holds for calibrated risks. These come from a balanced world."),
            (50, "Nearly. That is 1 + miss."),
            (19, "That is for a prevalence of 5%. Here it is 2%."),
            (0.02, "That is the real risk at the threshold. Which miss gives it?"),
        ],
    ),
    Write(
        name="cheapest_threshold",
        solution="""
            from gicaps_edu.experiments.risk import cost_per_100


            # The calls change only at the risks themselves. Try those, and 0 for all.
            def cheapest_threshold(ill, risk, miss):
                return min([0, *risk], key=lambda t: cost_per_100(ill, risk > t, miss))


            check("cheapest_threshold", cheapest_threshold)
        """,
        cases=_threshold_cases,
        judge=_judge_threshold,
        hint="Return one number: the t with the lowest "
        "cost_per_100(ill, risk > t, miss).",
        mistakes=[
            (
                _lowest_cost,
                "That is the lowest cost. Return the threshold that gives it.",
            ),
            (
                lambda ill, risk, miss: cost_threshold(miss),
                "That formula trusts the risks. Try thresholds, and count the cost.",
            ),
        ],
    ),
    RISKS_TO_TELL,
    THRESHOLD_AND_COST,
    Choose(
        name="keep_the_sampler",
        solution="""
            # The rival to beat is the plain model with a well-chosen threshold. SMOTE
            # does not beat it, and would spoil the risks that patients are told.
            answer = "b"
            check("keep_the_sampler", answer)
        """,
        wrong={
            "a": "SMOTE beats only the threshold 0.5, which suits equal costs. And its "
            "risks are too high to tell a patient.",
            "c": "Balancing has already made the model quick to call. A low threshold "
            "as well counts the cost of a miss twice.",
            "d": "A threshold does not change the risks. Lowering it keeps them true, "
            "and cuts the cost from 37 to 24.",
        },
    ),
    Challenge(
        name="break_the_correction",
        solution="""
            from imblearn.under_sampling import NearMiss

            # NearMiss keeps the healthy rows that look most ill, which reshapes their
            # class. The formula undoes a change in a class's size, and no other change.
            sampler = NearMiss()
            check("break_the_correction", sampler)
        """,
        judge=_judge_sampler,
        hint="Give a sampler, such as one from imblearn.under_sampling.",
    ),
]
