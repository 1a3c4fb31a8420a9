"""Write the tables of docs/evidence.md and docs/study-plan.md from the stored results.

uv run python -m benchmarks.evidence
"""

import re
from itertools import product
from pathlib import Path

import pandas as pd

from gicaps_edu.evaluation.scores import SCORES
from gicaps_edu.experiments.study import (
    extra_costs,
    fair_contest_scores,
    gains_over_families,
    land_gains,
    no_land_scores,
    planned_answers,
    stored,
    study_new_rows,
    study_scores,
)

PAGE = Path(__file__).parents[1] / "docs" / "evidence.md"
PLAN = PAGE.with_name("study-plan.md")
COARSE = "led7digit_0_2_4_5_6_7_8_9_vs_1"  # whose equal rows are separate cases
COSTLY = ["bupa", "haberman", "pima", "saheart"]  # where a threshold of 0.5 costs most
SHIPPED_FAMILIES = [
    *("abalone", "ecoli", "glass", "haberman", "ionosphere"),
    *("new", "page", "winequality", "wisconsin", "yeast"),  # new_thyroid, page_blocks
]


def cells(gains: pd.DataFrame, digits: int = 3) -> pd.Series:
    """Each gain as text, in bold if it is clear."""

    def cell(row: pd.Series) -> str:
        text = f"{row['mean']:+z.{digits}f} ± {row['high'] - row['mean']:.{digits}f}"
        bold = "**" if row["low"] * row["high"] > 0 else ""
        return f"{bold}{text}{bold}".replace("-", "−")

    return gains.apply(cell, axis=1)


def side_by_side(gains: pd.DataFrame, digits: int = 3) -> pd.DataFrame:
    """A column of cells for each value of the index's first level."""
    keys = gains.index.unique(0)
    return pd.DataFrame({key: cells(gains.loc[key], digits) for key in keys})


def calibration_gains(contest: pd.DataFrame) -> pd.DataFrame:
    """Question 8: each Brier score, minus the calibrated plain model's."""
    compared = ~contest["method"].isin(["No model", "Threshold 0.5"])
    return gains_over_families(contest[compared], "brier")


def contest_cuts(contest: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Exploratory: question 7's extra costs on parts of the contest."""
    others = contest[contest["learner"] != "k-NN"]
    keys, log_odds = ["problem", "learner", "method"], stored("study_log_odds")
    recalibrated = contest.set_index(keys)
    recalibrated.update(log_odds.set_index(keys))
    parts = dict(list(contest.groupby("learner", sort=False))) | {
        "Without k-NN": others,
        "Without k-NN, and 30 or more rare rows": others.query("rare_rows >= 30"),
        "All, with k-NN calibrated on log odds": recalibrated.reset_index(),
        "At most a tenth rare": contest.query("10 * rare_rows <= rows"),
        "Without the four costliest families": contest[~contest["family"].isin(COSTLY)],
        "Without the shipped sets' families": without_shipped(contest),
        "Without `led7digit`": contest[contest["problem"] != COARSE],
    }
    return {name: extra_costs(rows) for name, rows in parts.items()}


def contest_tables() -> dict[str, pd.DataFrame]:
    """Questions 7 and 8, and then the headline costs within each learner or group."""
    contest = fair_contest_scores()
    fair = side_by_side(extra_costs(contest), 1).add_prefix("7. c = ").add_suffix(", %")
    fair["8. Brier score"] = cells(calibration_gains(contest), 4)
    shown = [(10, "Threshold 0.5"), *product([10, 50], ["SMOTE", "GICaPS"])]
    cuts = {name: cells(c.loc[shown], 1) for name, c in contest_cuts(contest).items()}
    titles = [f"{method}, c = {cost}" for cost, method in shown]
    return {
        "fair": fair.fillna("").rename_axis("Method"),
        "cuts": pd.DataFrame(cuts).set_axis(titles).T.rename_axis("Extra cost, %"),
    }


def land_cuts() -> dict[str, pd.DataFrame]:
    """Question 9, and then, exploratory, the same on parts of the study."""
    scores = no_land_scores()
    parts = {
        "All (question 9)": scores,
        **dict(list(scores.groupby("learner", sort=False))),
        "Without the shipped sets' families": without_shipped(scores),
        "Without `led7digit`": scores[scores["problem"] != COARSE],
    }
    return {name: land_gains(rows) for name, rows in parts.items()}


def without_shipped(scores: pd.DataFrame) -> pd.DataFrame:
    return scores[~scores["family"].isin(SHIPPED_FAMILIES)]


def headlines(answers: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """GICaPS's answers, to see what they turn on."""
    ranking, calls, place = answers["ranking"], answers["calls"], answers["place"]
    smote, copies = "GICaPS minus SMOTE", "GICaPS minus Random oversampling"
    return pd.DataFrame(
        {
            "no resampling, in average precision": ranking.loc["GICaPS"],
            "SMOTE, in average precision": place.loc["average_precision", smote],
            "SMOTE, in F1": place.loc["f1", smote],
            "random oversampling, in F1": place.loc["f1", copies],
            "the tuned threshold, in F1": calls.loc["GICaPS"],
        }
    ).T


def tables() -> dict[str, pd.DataFrame]:
    """The pages' tables, as text."""
    scores, new_rows = study_scores(), study_new_rows()
    answers = planned_answers(scores)
    others = planned_answers(without_shipped(scores))
    finer = planned_answers(scores[scores["problem"] != COARSE])
    methods = {
        "1. Average precision": answers["ranking"],
        "3. F1, minus the tuned threshold's": answers["calls"],
        "5. Brier score": answers["risks"],
        "Recall (exploratory)": gains_over_families(scores, "recall"),
    }
    when = side_by_side(answers["when"])
    when.insert(0, "Families", answers["when"].loc["SMOTE", "families"])
    return contest_tables() | {
        "methods": pd.DataFrame(
            {title: cells(gains) for title, gains in methods.items()},
            index=answers["cost"].index.unique(1).rename("Method"),
        ).fillna(""),
        "place": side_by_side(answers["place"])
        .rename(columns=SCORES)
        .rename_axis("Difference"),
        "land": side_by_side(pd.concat(land_cuts()), 4)
        .T.rename(columns=SCORES)
        .rename_axis("With minus without"),
        "cost": side_by_side(answers["cost"]).add_prefix("c = ").rename_axis("Method"),
        "when": when.rename_axis("Group"),
        "shipped": pd.DataFrame(
            {
                "All families": cells(headlines(answers)),
                "Without `led7digit`": cells(headlines(finer)),
                "Without the shipped sets' families": cells(headlines(others)),
            }
        ).rename_axis("GICaPS minus"),
        "new rows": pd.DataFrame(
            {
                "Intrusion": new_rows["intrusion"].map("{:.1%}".format),
                "Novelty": new_rows["novelty"].map("{:.2f}".format),
                "Correlation drift": new_rows["drift"].map("{:.3f}".format),
            }
        ).rename_axis("Method"),
    }


def updated_pages() -> dict[Path, str]:
    """Each page, with its tables written between their two marks."""
    pages = {path: path.read_text(encoding="utf-8") for path in (PAGE, PLAN)}
    for name, table in tables().items():
        table, path = table.reset_index(), PLAN if name == "cost" else PAGE
        rows = [table.columns, ["---"] * table.shape[1], *table.to_numpy()]
        text = "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)
        before, _, after = re.split(f"<!-- /?{name} -->", pages[path])
        pages[path] = f"{before}<!-- {name} -->\n\n{text}\n\n<!-- /{name} -->{after}"
    return pages


if __name__ == "__main__":
    for path, page in updated_pages().items():
        path.write_text(page, encoding="utf-8", newline="\n")
