"""Write the tables of docs/evidence.md from the study's stored results.

uv run python -m benchmarks.evidence
"""

import re
from pathlib import Path

import pandas as pd

from gicaps_edu.evaluation.scores import SCORES
from gicaps_edu.experiments.study import (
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


def cells(gains: pd.DataFrame) -> pd.Series:
    """Each gain as text, in bold if it is clear."""

    def cell(row: pd.Series) -> str:
        text = f"{row['mean']:+z.3f} ± {row['high'] - row['mean']:.3f}"
        bold = "**" if row["low"] * row["high"] > 0 else ""
        return f"{bold}{text}{bold}".replace("-", "−")

    return gains.apply(cell, axis=1)


def side_by_side(gains: pd.DataFrame) -> pd.DataFrame:
    """A column of cells for each value of the index's first level."""
    return pd.DataFrame({key: cells(gains.loc[key]) for key in gains.index.unique(0)})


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
    others = planned_answers(scores[~scores["family"].isin(SHIPPED_FAMILIES)])
    methods = {
        "1. Average precision": answers["ranking"],
        "3. F1, minus the tuned threshold's": answers["calls"],
        "5. Brier score": answers["risks"],
        "Recall (found)": gains_over_families(scores, "recall"),
    }
    when = side_by_side(answers["when"])
    when.insert(0, "Families", answers["when"].loc["SMOTE", "families"])
    return {
        "methods": pd.DataFrame(
            {title: cells(gains) for title, gains in methods.items()},
            index=answers["cost"].index.unique(1).rename("Method"),
        ).fillna(""),
        "place": side_by_side(answers["place"])
        .rename(columns=SCORES)
        .rename_axis("Difference"),
        "cost": side_by_side(answers["cost"])
        .add_prefix("A miss costs ")
        .rename_axis("Method"),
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
