"""How often the verdicts of a decision and of an audit hold.

uv run python -m benchmarks.verdicts [noise] [signal] [bands] [intrusion]
"""

import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from imblearn import FunctionSampler
from imblearn.over_sampling import SMOTE, RandomOverSampler
from scipy.special import expit

from gicaps_edu import audit, compare, datasets, load_dataset
from gicaps_edu.evaluation.curves import reliability
from gicaps_edu.evaluation.decision import recommend

GOALS = {
    "no goal": {},
    "miss_cost=10": {"miss_cost": 10},
    "min_recall=0.8": {"min_recall": 0.8},
    "capacity=0.1": {"capacity": 0.1},
}
SHIPPED = sorted(path.stem for path in Path(datasets.__file__).parent.glob("*.csv"))
SEEDS = 20


def noise() -> None:
    """`compare`'s defaults on 500 rows of 5 random features, with 9% positive."""
    for name, goal in GOALS.items():
        fooled = 0
        for seed in range(SEEDS):
            X = np.random.default_rng(seed).normal(size=(500, 5))
            fooled += recommend(compare(X, np.arange(500) < 45, **goal)).beats_chance
        print(f"{name}: beats chance for {fooled} of {SEEDS} seeds", flush=True)


def signal() -> None:
    """The plain model on real tables, to find the rarest class of 25 rows or more."""
    for table in SHIPPED:
        X, y = load_dataset(table)
        positive = y.value_counts()[lambda n: n >= 25].idxmin()
        for name, goal in GOALS.items():
            options = {"positive": positive, "methods": "Tuned threshold", **goal}
            decision = recommend(compare(X, y, **options))
            means = decision.scores["mean"][decision.method]
            print(
                f"{table}, {name}: {decision.beats_chance}, {decision.score} "
                f"{means[decision.score]:.3f} against {decision.no_model_score:.3f}",
                flush=True,
            )


def bands() -> None:
    """Do the bands hold the true probability, for 200 patients with 1 to 11 visits?"""
    for shared in 1.0, 0.5, 0.0:  # the share of visits that repeat a patient's outcome
        covered: dict[str, list] = {"with groups": [], "without": []}
        for seed in range(200):
            rng = np.random.default_rng(seed)
            patient = np.repeat(np.arange(200), rng.integers(1, 12, 200))
            p, n = expit(rng.normal(-1.5, 1.5, 200))[patient], len(patient)
            luck = np.where(
                rng.random(n) < shared, rng.random(200)[patient], rng.random(n)
            )
            for name, groups in zip(covered, [patient, None], strict=True):
                bins = reliability(luck < p, pd.DataFrame({"true": p}), groups)
                covered[name] += list(
                    bins["predicted"].between(bins["low"], bins["high"])
                )
        print(shared, {name: f"{np.mean(one):.1%}" for name, one in covered.items()})


def adding(rows: np.ndarray) -> FunctionSampler:
    """A sampler that adds these rows to the class True."""
    labels = np.full(len(rows), True)
    return FunctionSampler(func=lambda X, y: (np.r_[X, rows], np.r_[y, labels]))


def high_intrusion(n_minority: int, n_features: int, n_runs: int) -> pd.Series:
    """By source of new rows: the share of audits that call their intrusion high."""
    records = []
    for seed in range(n_runs):
        rng = np.random.default_rng(seed)
        y = np.arange(300 + n_minority) >= 300
        X = rng.normal(size=(len(y), n_features))
        fresh = rng.normal(size=(300 - n_minority, n_features))
        shift = np.eye(n_features)[0] * 2.5
        X[y] += shift

        samplers = {
            "copies": RandomOverSampler(random_state=seed),
            "SMOTE": SMOTE(random_state=seed),
            "real samples": adding(fresh + shift),
            "majority rows": adding(fresh),
        }
        findings = {name: audit(X, y, one).findings for name, one in samplers.items()}
        records.append({n: "is high" in found[1] for n, found in findings.items()})
    return pd.DataFrame(records).mean()


def intrusion() -> None:
    """Gaussian classes that overlap, with 300 majority rows."""
    for n_minority, n_features in (10, 2), (50, 2), (50, 10):
        print(
            n_minority,
            n_features,
            high_intrusion(n_minority, n_features, 100).to_dict(),
        )


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Left out")  # glass has tiny classes
    for part in noise, signal, bands, intrusion:
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
