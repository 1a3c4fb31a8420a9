"""Write the tables of docs/evidence.md from the study's stored results.

uv run python -m benchmarks.evidence
"""

import re
from pathlib import Path

import pandas as pd

from gicaps_edu.evaluation.scores import SCORES
from gicaps_edu.experiments.study import (
    extra_costs,
    fair_contest_scores,
    gains_over_families,
    planned_answers,
    study_new_rows,
    study_scores,
)

PAGE = Path(__file__).parents[1] / "docs" / "evidence.md"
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


def contest_tables() -> dict[str, pd.DataFrame]:
    """Questions 7 and 8, and then the cost of 10 within each learner or group."""
    contest = fair_contest_scores()
    fair = side_by_side(extra_costs(contest), 1).add_prefix("7. c = ").add_suffix(", %")
    fair["8. Brier score"] = cells(calibration_gains(contest), 4)
    parts = dict(list(contest.groupby("learner", sort=False)))
    parts["Without the shipped sets' families"] = without_shipped(contest)
    by_part = {
        name: cells(extra_costs(rows).loc[10], 1) for name, rows in parts.items()
    }
    samplers = ["Random oversampling", "SMOTE", "GICaPS"]
    return {
        "fair": fair.fillna("").rename_axis("Method"),
        "fair by learner": pd.DataFrame(by_part).T[samplers].rename_axis("c = 10, %"),
    }


def without_shipped(scores: pd.DataFrame) -> pd.DataFrame:
    return scores[~scores["family"].isin(SHIPPED_FAMILIES)]


def headlines(answers: dict[str, pd.DataFrame]) -> pd.Series:
    """The answers that a choice of GICaPS's defaults could have bent."""
    ranking, calls = cells(answers["ranking"]), cells(answers["calls"])
    place = side_by_side(answers["place"])
    smote, copies = "GICaPS minus SMOTE", "GICaPS minus Random oversampling"
    return pd.Series(
        {
            "no resampling, in average precision": ranking["GICaPS"],
            "SMOTE, in average precision": place.loc[smote, "average_precision"],
            "SMOTE, in F1": place.loc[smote, "f1"],
            "random oversampling, in F1": place.loc[copies, "f1"],
            "the tuned threshold, in F1": calls["GICaPS"],
        }
    )


def tables() -> dict[str, pd.DataFrame]:
    """The page's tables, as text."""
    scores, new_rows = study_scores(), study_new_rows()
    answers = planned_answers(scores)
    others = planned_answers(without_shipped(scores))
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
        "cost": side_by_side(answers["cost"]).add_prefix("c = ").rename_axis("Method"),
        "when": when.rename_axis("Group"),
        "shipped": pd.DataFrame(
            {"All families": headlines(answers), "Without those ten": headlines(others)}
        ).rename_axis("GICaPS minus"),
        "new rows": pd.DataFrame(
            {
                "Intrusion": new_rows["intrusion"].map("{:.1%}".format),
                "Novelty": new_rows["novelty"].map("{:.2f}".format),
                "Correlation drift": new_rows["drift"].map("{:.3f}".format),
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


if __name__ == "__main__":
    page = updated(PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8", newline="\n")
