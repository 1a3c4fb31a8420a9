"""What resampling does to predicted probabilities, and what a threshold costs."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE, RandomOverSampler
from sklearn.metrics import average_precision_score
from sklearn.model_selection import train_test_split

from gicaps_edu._types import Floats, Mask, Points
from gicaps_edu.evaluation.curves import cost_curves, reliability
from gicaps_edu.experiments.draws import many_draws
from gicaps_edu.experiments.screening import (
    PREVALENCE,
    draw_people,
    predict_risk,
    rare_cancer,
)
from gicaps_edu.sampling import GICaPS

__all__ = [
    "amount_draws",
    "cancer_risk_draws",
    "correct_risk",
    "correction_draws",
    "cost_curves",
    "cost_draws",
    "cost_per_100",
    "cost_threshold",
    "draw_people",
    "reliability",
]


def correct_risk(risk: Floats, trained: float, prevalence: float) -> Floats:
    """Move probabilities from the training rows' share of ill to the real share."""
    ill = risk * prevalence / trained
    healthy = (1 - risk) * (1 - prevalence) / (1 - trained)
    return ill / (ill + healthy)


def cost_threshold(miss: float) -> float:
    """The probability above which to flag, if a false negative costs `miss`."""
    return 1 / (1 + miss)


def cost_per_100(ill: Mask, called: Mask, miss: float) -> float:
    """Per 100 people: 1 for each false positive, `miss` for each false negative."""
    return float(100 * np.mean(miss * (ill & ~called) + (~ill & called)))


def correction_draws(n_draws: int = 30) -> pd.DataFrame:
    """The corrected mean probability after SMOTE and GICaPS, for each seed."""

    def one_run(seed: int) -> Iterator[dict]:
        training, X = draw_people(2_000, 2 * seed), draw_people(20_000, 2 * seed + 1)[0]
        for kind in SMOTE, GICaPS:
            risk = _risk_after(kind(random_state=seed), training, X)
            corrected = correct_risk(risk, 0.5, PREVALENCE)
            yield {"method": kind.__name__, "mean risk": corrected.mean()}

    return many_draws(one_run, n_draws)


def cost_draws(
    n_draws: int = 100, misses: tuple[float, ...] = (4, 19, 99)
) -> pd.DataFrame:
    """For each seed, train on 2,000 people and cost five policies on 20,000 more."""

    def one_run(seed: int) -> Iterator[dict]:
        training = draw_people(2_000, 2 * seed)
        X, ill = draw_people(20_000, 2 * seed + 1)
        plain = predict_risk(*training, X)
        smote = _risk_after(SMOTE(random_state=seed), training, X)
        gicaps = _risk_after(GICaPS(random_state=seed), training, X)
        corrected = correct_risk(smote, 0.5, PREVALENCE)
        for miss in misses:
            flagged = {
                "No resampling, threshold by cost": plain > cost_threshold(miss),
                "SMOTE corrected, threshold by cost": corrected > cost_threshold(miss),
                "No resampling, threshold 0.5": plain > 0.5,
                "SMOTE, threshold 0.5": smote > 0.5,
                "GICaPS, threshold 0.5": gicaps > 0.5,
            }
            costs = {name: cost_per_100(ill, f, miss) for name, f in flagged.items()}
            for policy, cost in costs.items():
                extra = cost - costs["No resampling, threshold by cost"]
                yield {"miss": miss, "policy": policy, "cost": cost, "extra": extra}

    return many_draws(one_run, n_draws)


def amount_draws(
    amounts: Iterable[float], miss: float, n_draws: int = 20
) -> pd.DataFrame:
    """SMOTE's ranking and cost at 0.5 for each `sampling_strategy`, for each seed.

    `by_cost` is the cost of the plain model with a threshold by cost.
    """
    amounts = sorted(amounts)

    def one_run(seed: int) -> Iterator[dict]:
        training = draw_people(2_000, 2 * seed)
        X, ill = draw_people(20_000, 2 * seed + 1)
        plain = predict_risk(*training, X)
        by_cost = cost_per_100(ill, plain > cost_threshold(miss), miss)
        for amount in amounts:
            smote = SMOTE(sampling_strategy=amount, random_state=seed)
            risk = _risk_after(smote, training, X)
            yield {
                "amount": amount,
                "average precision": average_precision_score(ill, risk),
                "cost": cost_per_100(ill, risk > 0.5, miss),
                "by_cost": by_cost,
            }

    return many_draws(one_run, n_draws)


def cancer_risk_draws(n_draws: int = 100) -> pd.DataFrame:
    """Mean probability and Brier score on lesson 1's cancer data, for each seed."""

    def one_run(seed: int) -> Iterator[dict]:
        X, ill = (table.to_numpy() for table in rare_cancer(seed))
        X_train, X_test, ill_train, ill_test = train_test_split(
            X, ill, test_size=0.5, stratify=ill, random_state=seed
        )
        sampler = RandomOverSampler(random_state=seed)
        inflated = _risk_after(sampler, (X_train, ill_train), X_test)
        risks = {
            "No resampling": predict_risk(X_train, ill_train, X_test),
            "Oversampled": inflated,
            "Oversampled, corrected": correct_risk(inflated, 0.5, ill_train.mean()),
        }
        for method, risk in risks.items():
            brier = np.mean((risk - ill_test) ** 2)
            yield {"method": method, "mean risk": risk.mean(), "brier": brier}

    return many_draws(one_run, n_draws)


def _risk_after(sampler: Any, training: tuple[Points, Mask], X_test: Points) -> Floats:
    X, ill = sampler.fit_resample(*training)
    return predict_risk(X, ill, X_test)
