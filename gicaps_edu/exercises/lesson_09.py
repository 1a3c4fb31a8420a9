"""Exercises of lesson 9: probabilities, thresholds and costs."""

from typing import Any

import numpy as np
from sklearn.base import clone

from gicaps_edu._types import Floats, Mask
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
from gicaps_edu.experiments.risk import (
    correct_risk,
    cost_per_100,
    cost_threshold,
    draw_people,
)
from gicaps_edu.experiments.screening import PREVALENCE, predict_risk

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
        advice = "People are flagged when risk > threshold, so go just below that."
    elif np.isclose(cost_per_100(ill, risk > 0, miss), best):
        advice = "Here it pays to flag everyone, so try a threshold of 0 too."
    else:
        advice = "Try each t in risk, with cost_per_100(ill, risk > t, miss)."
    return f"That costs {cost:.0f} per 100, and the best costs {best:.0f}. {advice}"


def _judge_sampler(answer: Any) -> Fault:
    if isinstance(answer, type):
        return "a class", "Make a sampler from it, with brackets: SMOTE(), not SMOTE."
    if not hasattr(answer, "fit_resample"):
        return "something that is no sampler", "Give a sampler, such as SMOTE()."
    sampler = clone(answer)
    if sampler.get_params().get("random_state", 0) is None:
        sampler.set_params(random_state=0)
    X, ill = draw_people(2_000, seed=0)
    X, ill = run(sampler.fit_resample, X, ill.astype(int))
    if abs(ill.mean() - 0.5) > 0.05:
        hint = "Balance the classes: choose a sampler that makes them equally large."
        return f"training rows of which {ill.mean():.1%} are ill", hint
    risk = predict_risk(X, ill, draw_people(20_000, seed=1)[0])
    mean = correct_risk(risk, ill.mean(), PREVALENCE).mean()
    if abs(mean - PREVALENCE) >= FAR:
        return None
    limit = PREVALENCE + np.copysign(FAR, mean - PREVALENCE)
    hint = "Not far enough. Try GICaPS with a margin of 0.9 or more, or NearMiss()."
    return f"a corrected mean probability of {apart(mean, limit, 2, '%')}", hint


def _judge_risks(risks_to_tell: Function) -> Fault:
    people, ill_people = draw_people(8_000, seed=0)
    others = draw_people(8_000, seed=1)[0]
    for n in 8_000, 2_000:  # the ill come first, so the second clinic has more of them
        X, ill, X_new = people[:n], ill_people[:n], others[:n]
        told = as_points(run(risks_to_tell, X, ill, X_new), (n,))
        if abs(told.mean() - ill.mean()) > 0.25 * ill.mean():
            return (
                f"a mean probability of {told.mean():.1%}, for {ill.mean():.0%} ill",
                (
                    "Probabilities describe the rows that a model learnt from. Leave "
                    "those rows alone, or correct for the real share of ill."
                ),
            )
        # Logistic regression suits these people, so the plain model is calibrated.
        true = predict_risk(X, ill, X_new)
        if np.abs(told - true).mean() > 0.3 * ill.mean():
            worst = np.abs(told - true).argmax()
            return f"{told[worst]:.0%} for someone who is at {true[worst]:.0%}", (
                "The mean is about right, but each person's number must be too. "
                "correct_risk does that, and so does a model of the real rows."
            )
    return None


def _judge_tuning(threshold_and_cost: Function) -> Fault:
    training, (X, ill) = draw_people(4_000, seed=0), draw_people(4_000, seed=1)
    risk = predict_risk(*training, X)
    for miss in 9, 30:
        (threshold, cost), (other_threshold, other_cost) = (
            as_points(run(threshold_and_cost, *training, X, labels, miss), (2,))
            for labels in (ill, ~ill)
        )
        if threshold != other_threshold:
            return "a threshold that changes when only the test rows' labels do", (
                "Choosing a threshold is learning. Rows that helped to choose it would "
                "flatter it, so choose without the test rows."
            )
        true, other = (cost_per_100(y, risk > threshold, miss) for y in (ill, ~ill))
        if not np.allclose([cost, other_cost], [true, other], rtol=0.15):
            hint = "Nothing leaks now. Measure the threshold's cost on the test rows."
            return "a cost that is not the test rows' cost at that threshold", hint
        good = cost_per_100(ill, risk > 1 / (1 + miss), miss)
        if true > 1.2 * good:
            outcome = (
                f"a cost of {true:.0f} with miss = {miss}, where {good:.0f} is easy"
            )
            return outcome, "Choose the threshold by its cost on the training rows."
    return None


EXERCISES: list[Exercise] = [
    Predict(
        name="clinic_threshold",
        question="a false positive costs 20, and a false negative costs 300",
        solution="""
            # A false negative costs 15 false positives, so flag above 1 in 16.
            answer = 1 / (1 + 300 / 20)
            check("clinic_threshold", answer)
        """,
        tolerance=0.003,
        hint="Divide one cost by the other to get miss. Then use 1 / (1 + miss).",
        mistakes=[
            (20 / 300, "Nearly. That is 1 / miss, and the rule is 1 / (1 + miss)."),
            (300 / 320, "A costly false negative should lower the threshold."),
            (1 / 301, "miss is counted in false positives: 300 / 20."),
            (6.25, "Give a number between 0 and 1, not a percentage."),
        ],
    ),
    Predict(
        name="cost_in_disguise",
        question="2% are ill; the classes are balanced, and the threshold is 0.5",
        solution="""
            # After balancing, 0.5 stands for a real 0.02, so 1 / (1 + miss) = 0.02.
            # That is the number of healthy people for each ill one, and no real cost.
            answer = 1 / 0.02 - 1
            check("cost_in_disguise", answer)
        """,
        tolerance=0.01,
        hint="Correct the probability 0.5. For which miss is that 1 / (1 + miss)?",
        mistakes=[
            (1, "That holds for a calibrated model. This one learnt balanced data."),
            (50, "Nearly. That is 1 + miss."),
            (19, "That is for a prevalence of 5%. Here it is 2%."),
            (0.02, "That is the real probability there. Which miss gives it?"),
        ],
    ),
    Predict(
        name="ill_people_needed",
        question="a recall of 95%, with 90% confidence",
        solution="""
            from gicaps_edu.evaluation.goals import safe_rank

            # Even the lowest of n scores is too high with the chance 0.95 ** n.
            # That chance must be at most 10%.
            answer = next(n for n in range(1, 1000) if safe_rank(n, 0.95) >= 1)
            check("ill_people_needed", answer)
        """,
        hint="Find the smallest whole n for which safe_rank(n, 0.95) is not 0.",
        mistakes=[
            (20, "The lowest of 20 scores is too high in over a third of runs."),
            (22, "That is enough for a recall of 90%. This clinic needs 95%."),
            (44, "Nearly. 0.95 ** 44 is still a little above 10%."),
            (59, "That gives 95% confidence. The clinic asks for 90%."),
        ],
    ),
    Write(
        name="cheapest_threshold",
        solution="""
            from gicaps_edu.experiments.risk import cost_per_100


            # The cost changes only at the values in risk. Try those, and 0.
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
                "That formula trusts the model. Try thresholds, and count the cost.",
            ),
        ],
    ),
    Fix(
        name="risks_to_tell",
        solution="""
            from gicaps_edu.experiments.screening import predict_risk


            def risks_to_tell(X, ill, X_new):
                # After SMOTE the model believes that half are ill. You could undo
                # that with correct_risk, but it is simpler not to resample.
                return predict_risk(X, ill, X_new)


            check("risks_to_tell", risks_to_tell)
        """,
        judge=_judge_risks,
        hint="The function must run, and return a probability for each new row.",
    ),
    Fix(
        name="threshold_and_cost",
        solution="""
            from gicaps_edu.experiments.risk import cost_per_100
            from gicaps_edu.experiments.screening import predict_risk


            def threshold_and_cost(X_train, ill_train, X_test, ill_test, miss):
                # The threshold is learnt too, so the test rows must have no say in it.
                # A model that can memorise rows needs cross-validation here.
                p = predict_risk(X_train, ill_train, X_train)
                choices = [percent / 100 for percent in range(1, 100)]
                best = min(choices, key=lambda t: cost_per_100(ill_train, p > t, miss))
                risk = predict_risk(X_train, ill_train, X_test)
                return best, cost_per_100(ill_test, risk > best, miss)


            check("threshold_and_cost", threshold_and_cost)
        """,
        judge=_judge_tuning,
        hint="The function must run, and return two numbers: a threshold and its cost.",
    ),
    Choose(
        name="keep_the_sampler",
        solution="""
            # The rival to beat is the plain model with a well-chosen threshold. SMOTE
            # does not beat it, and would spoil the numbers that patients are told.
            answer = "b"
            check("keep_the_sampler", answer)
        """,
        wrong={
            "a": "SMOTE beats only the threshold 0.5, which suits equal costs. And its "
            "probabilities are too high to tell a patient.",
            "c": "Balancing has already made the model quick to flag. A low threshold "
            "as well counts the cost of a false negative twice.",
            "d": "A threshold does not change the probabilities. Lowering it keeps "
            "them true, and cuts the cost from 37 to 24.",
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
