"""Measure every remedy on the ten shipped sets, and store the results.

uv run --group rivals python benchmarks/quality.py [--jobs N] [--tables-only]
"""

import argparse
import logging
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from imblearn.over_sampling import ADASYN, SMOTE, BorderlineSMOTE, RandomOverSampler
from sklearn.base import BaseEstimator
from sklearn.preprocessing import scale

from gicaps_edu import GICaPS, compare
from gicaps_edu._progress import progress
from gicaps_edu.datasets import DATASETS
from gicaps_edu.evaluation.comparison.remedies import seeded
from gicaps_edu.evaluation.comparison.scores import SCORES
from gicaps_edu.evaluation.differences import mean_scores
from gicaps_edu.experiments.quality import (
    LEARNERS,
    gains_over_sets,
    one_against_rest,
    stored_new_rows,
    stored_scores,
)
from gicaps_edu.measures import intrusion, novelty

ROOT = Path(__file__).parents[1]
STORE, PAGE = ROOT / "gicaps_edu" / "experiments", ROOT / "docs" / "evidence.md"
N_REPEATS, N_SEEDS = 3, 5


class Rival(BaseEstimator):
    """An oversampler from smote-variants, with imbalanced-learn's interface."""

    def __init__(self, kind: str, random_state: int | None = None) -> None:
        self.kind, self.random_state = kind, random_state

    def fit_resample(self, X: np.ndarray, y: np.ndarray) -> tuple:
        import smote_variants

        logging.getLogger("smote_variants").setLevel(logging.WARNING)
        classes, codes = np.unique(y, return_inverse=True)
        sampler = getattr(smote_variants, self.kind)(random_state=self.random_state)
        X, codes = sampler.sample(X, codes)
        return X, classes[codes.astype(int)]


RIVALS = {
    "ProWSyn": Rival("ProWSyn"),
    "polynom-fit-SMOTE": Rival("polynom_fit_SMOTE_star"),
}
OVERSAMPLERS = {
    "Random oversampling": RandomOverSampler(),
    "SMOTE": SMOTE(),
    "BorderlineSMOTE": BorderlineSMOTE(),
    "ADASYN": ADASYN(),
    "GICaPS": GICaPS(),
}


def measure_scores(dataset: str, learner: str, **options: Any) -> pd.DataFrame:
    """Each method's mean scores with one learner on one set."""
    X, y = one_against_rest(dataset)
    results = compare(X, y, model=LEARNERS[learner], n_repeats=N_REPEATS, **options)
    means = mean_scores(results).reindex(columns=[*SCORES, "failed"])
    keys = pd.concat({(dataset, learner): means}, names=["dataset", "learner"])
    return keys.reset_index()


def measure_new_rows(dataset: str, samplers: dict[str, Any]) -> pd.DataFrame:
    """Each oversampler's intrusion and novelty on one whole set, standardised."""
    table, labels = one_against_rest(dataset)
    X, y = scale(table.to_numpy(float)), (labels != "rest").to_numpy(int)
    records = []
    for method, sampler in samplers.items():
        measured = []
        for seed in range(N_SEEDS):
            rows = seeded(sampler, seed).fit_resample(X, y)[0]
            assert np.array_equal(rows[: len(X)], X), f"{method} moved real rows"
            real, new = X[y == 1], rows[len(X) :]
            measured.append([intrusion(real, new, X[y == 0]), novelty(real, new)])
        records.append([dataset, method, *np.mean(measured, axis=0)])
    return pd.DataFrame(records, columns=["dataset", "method", "intrusion", "novelty"])


def tables() -> dict[str, pd.DataFrame]:
    """The tables of docs/evidence.md, as text, from the stored results."""
    scores, new_rows = stored_scores(), stored_new_rows()
    means = new_rows.groupby("method", sort=False)[["intrusion", "novelty"]].mean()
    contrasts = {
        "GICaPS minus SMOTE": (scores, "SMOTE"),
        "minus tuned threshold": (scores, "Tuned threshold"),
        "minus no resampling, without yeast": (
            scores[scores["dataset"] != "yeast"],
            "No resampling",
        ),
    }
    gicaps = {
        title: {score: _gains(rows, score, baseline)["GICaPS"] for score in SCORES}
        for title, (rows, baseline) in contrasts.items()
    }
    return {
        "problems": pd.DataFrame(map(_problem, DATASETS)).set_index("Set"),
        "gains": pd.DataFrame(
            {
                SCORES[score]: _gains(scores, score)
                for score in ["average_precision", "f1", "balanced_accuracy", "brier"]
            }
        ).rename_axis("Method"),
        "learners": pd.DataFrame(
            {
                f"{short}, {learner}": _by_learner(rows, score)
                for score, short in {"average_precision": "AP", "f1": "F1"}.items()
                for learner, rows in scores.groupby("learner", sort=False)
            }
        ).rename_axis("Method"),
        "gicaps": pd.DataFrame(gicaps).rename(SCORES).rename_axis("Score"),
        "new rows": pd.DataFrame(
            {
                "Intrusion": means["intrusion"].map("{:.1%}".format),
                "Novelty": means["novelty"].map("{:.2f}".format),
            }
        ).rename_axis("Method"),
    }


def updated(page: str) -> str:
    """The page with each table written between its two marks."""
    for name, table in tables().items():
        table = table.reset_index()
        rows = [table.columns, ["---"] * table.shape[1], *table.to_numpy()]
        text = "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
        before, _, after = re.split(f"<!-- /?{name} -->", page)
        page = f"{before}<!-- {name} -->\n\n{text}\n\n<!-- /{name} -->{after}"
    return page


def _problem(dataset: str) -> dict[str, Any]:
    y = one_against_rest(dataset)[1]
    positives = y[y != "rest"]
    return {
        "Set": dataset,
        "Positive class": positives.iloc[0],
        "Positive rows": f"{len(positives)} of {len(y):,}",
    }


def _gains(scores: pd.DataFrame, score: str, *baseline: str) -> pd.Series:
    def cell(row: pd.Series) -> str:
        text = f"{row['mean']:+z.3f} ± {row['high'] - row['mean']:.3f}"
        complete = row["sets"] == scores["dataset"].nunique()
        sets = "" if complete else f" ({row['sets']:.0f} sets)"
        return f"{text}{sets}".replace("-", "−")

    return gains_over_sets(scores, score, *baseline).apply(cell, axis=1)


def _by_learner(scores: pd.DataFrame, score: str) -> pd.Series:
    gains = gains_over_sets(scores, score)
    clear = np.where(gains["low"] * gains["high"] > 0, "**", "")
    return clear + gains["mean"].map("{:+z.3f}".format).str.replace("-", "−") + clear


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, help="how many folds to run at once")
    parser.add_argument("--tables-only", action="store_true", help="measure nothing")
    arguments = parser.parse_args()
    if not arguments.tables_only:
        new_rows = [measure_new_rows(name, OVERSAMPLERS | RIVALS) for name in DATASETS]
        scores = [
            measure_scores(name, learner, samplers=RIVALS, n_jobs=arguments.jobs)
            for name in progress(DATASETS, "Data sets")
            for learner in LEARNERS
        ]
        for name, parts in {"scores": scores, "new_rows": new_rows}.items():
            path, table = STORE / f"quality_{name}.csv", pd.concat(parts)
            table.to_csv(path, index=False, float_format="%.4f", lineterminator="\n")
    page = updated(PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
