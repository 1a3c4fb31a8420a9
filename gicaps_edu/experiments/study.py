"""The stored results of the study on real data, and the answers to its questions.

docs/study-plan.md fixes the questions, and how differences are summarised.
"""

from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

__all__ = [
    "extra_costs",
    "fair_contest_scores",
    "gains_over_families",
    "no_mans_land_gains",
    "planned_answers",
    "study_new_rows",
    "study_scores",
]

COSTS = (3, 10, 50)  # of a false negative; a false positive costs 1
# The methods, as the stored tables name them.
BASELINE, BY_COST, TUNED = "No resampling", "Threshold by cost", "Tuned threshold"
COPIES, BY_ROW = "Random oversampling", "GICaPS by row"
NO_LAND = "GICaPS without no man's land"
PLACES = [
    ("GICaPS", "SMOTE"),
    ("GICaPS", COPIES),
    ("SMOTE", COPIES),
    (BY_ROW, "GICaPS"),
]


def stored(table: str) -> pd.DataFrame:
    """A table that comes with the package, by its file's name."""
    with files("gicaps_edu.experiments").joinpath(f"{table}.csv").open("rb") as file:
        return pd.read_csv(file, dtype={"failed": "str"}).fillna({"failed": ""})


def study_scores() -> pd.DataFrame:
    """Stored, not computed now: mean scores for each problem, learner and method."""
    return _with_problems("study_scores")


def fair_contest_scores() -> pd.DataFrame:
    """The same for the methods when they are calibrated, and are told the cost."""
    return _with_problems("study_fair_contest")


def _with_problems(table: str) -> pd.DataFrame:
    problems = stored("study_problems").drop(columns="included")
    return problems.merge(stored(table), on="problem")


def study_new_rows() -> pd.DataFrame:
    """Each oversampler's stored intrusion, novelty and drift: means over families."""
    rows = _with_problems("study_new_rows")
    measures = ["intrusion", "novelty", "drift"]
    by_family = rows.groupby(["method", "family"], sort=False)[measures].mean()
    return by_family.groupby("method", sort=False).mean()


def gains_over_families(
    scores: pd.DataFrame, score: str, baseline: str = BASELINE
) -> pd.DataFrame:
    """Each method's score minus the baseline's: mean, low, high, families, problems.

    A family of problems counts once, and the intervals hold together with 95%
    confidence. A problem on which a method failed is left out for that method.
    """
    return intervals(dict(problem_gains(scores, score, baseline).items()))


def planned_answers(scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The plan's six questions, each with a table like `gains_over_families`'s.

    They are "ranking", "place" (by score), "calls" (F1), "cost" (by cost), "risks"
    (the Brier score) and "when" (by method and group). In "cost" only the baseline is
    told the cost: `extra_costs` has the fair comparison.
    """
    new_models = scores[scores["method"] != TUNED]
    place = {
        (score, f"{method} minus {other}"): problem_gains(scores, score, other)[method]
        for score in ["average_precision", "f1"]
        for method, other in PLACES
    }
    in_group = {
        group: problem_gains(scores[rows], "average_precision", BASELINE)
        for group, rows in groups(scores).items()
        if rows.any()
    }
    when = {
        (method, group): gains[method]
        for method in [COPIES, "SMOTE", "GICaPS"]
        for group, gains in in_group.items()
    }
    return {
        "ranking": gains_over_families(new_models, "average_precision"),
        "place": intervals(place),
        "calls": gains_over_families(scores, "f1", TUNED),
        "cost": intervals(cost_differences(scores, BY_COST)),
        "risks": gains_over_families(new_models, "brier"),
        "when": intervals(when),
    }


def no_mans_land_gains() -> pd.DataFrame:
    """Our GICaPS minus `GICaPS(land=None)`, in "average_precision" and "f1".

    The table is like `gains_over_families`'s, from the study's stored results.
    """
    return land_gains(no_land_scores())


def no_land_scores() -> pd.DataFrame:
    """The stored scores of GICaPS, with and without its no man's land."""
    ours = study_scores().query("method == 'GICaPS'")
    return pd.concat([ours, _with_problems("study_no_land")], ignore_index=True)


def land_gains(scores: pd.DataFrame) -> pd.DataFrame:
    """Question 9, on any of the rows of `no_land_scores`."""
    return intervals(
        {
            score: problem_gains(scores, score, NO_LAND)["GICaPS"]
            for score in ["average_precision", "f1"]
        }
    )


def differences_from(
    scores: pd.DataFrame, comparisons: Iterable[tuple[str, str]]
) -> pd.DataFrame:
    """One new method's scores minus stored ones, for each pair (score, method)."""
    keys = ["family", "problem", "learner"]
    new = scores.merge(stored("study_problems"), on="problem").set_index(keys)
    old = study_scores().set_index(["method", *keys]).sort_index()
    return intervals(
        {
            (score, other): (new[score] - old.loc[other, score].reindex(new.index))
            .groupby(["family", "problem"])
            .mean()
            for score, other in comparisons
        }
    )


def cost_differences(scores: pd.DataFrame, baseline: str) -> dict[Any, pd.Series]:
    """By cost and method: its cost per row minus the baseline's, on each problem."""
    return {
        (cost, method): extra
        for cost in COSTS
        for method, extra in problem_gains(scores, f"cost_{cost}", baseline).items()
    }


def extra_costs(scores: pd.DataFrame) -> pd.DataFrame:
    """How much more each method costs than no resampling, in per cent of the latter.

    The table is like `gains_over_families`'s, by cost of a false negative and method.
    """
    plain = scores[scores["method"] == BASELINE].groupby(["family", "problem"])
    in_per_cent = {}
    for (cost, method), extra in cost_differences(scores, BASELINE).items():
        same_problems = plain[f"cost_{cost}"].mean()[extra.notna()]
        mean_cost = same_problems.groupby("family").mean().mean()
        in_per_cent[cost, method] = 100 * extra / mean_cost
    return intervals(in_per_cent)


def groups(scores: pd.DataFrame) -> dict[str, pd.Series]:
    """Which rows of the scores belong to each of the plan's groups."""
    learner, rare, overlap = scores["learner"], scores["rare_rows"], scores["overlap"]
    return {name: learner == name for name in learner.unique()} | {
        "Under 30 rare rows": rare < 30,
        "30 to 99 rare rows": rare.between(30, 99),
        "100 or more rare rows": rare >= 100,
        "Overlap under 20%": overlap < 0.2,
        "Overlap 20% to 50%": overlap.between(0.2, 0.5, inclusive="left"),
        "Overlap 50% or more": overlap >= 0.5,
        "At most a tenth rare": 10 * rare <= scores["rows"],
    }


def problem_gains(scores: pd.DataFrame, score: str, baseline: str) -> pd.DataFrame:
    """Each method's gain on each problem: the mean over learners, if none failed."""
    keys = ["family", "problem"]
    wide = scores.pivot(index=[*keys, "learner"], columns="method", values=score)
    methods = scores.loc[scores[score].notna(), "method"].unique()
    gains = wide[methods].drop(columns=baseline).sub(wide[baseline], axis=0)
    return gains.groupby(keys).mean().where(gains.notna().groupby(keys).all())


def intervals(comparisons: Mapping[Any, pd.Series]) -> pd.DataFrame:
    """Student's confidence interval over families for each series, with Bonferroni."""
    gains = pd.concat(comparisons, axis=1)
    by_family = gains.groupby("family").mean()
    mean, families = by_family.mean(), by_family.count()
    chance = 0.05 / len(comparisons)  # that any one interval misses
    half = by_family.sem() * stats.t.ppf(1 - chance / 2, np.asarray(families) - 1)
    return pd.DataFrame(
        {
            "mean": mean,
            "low": mean - half,
            "high": mean + half,
            "families": families,
            "problems": gains.count(),
        }
    )
