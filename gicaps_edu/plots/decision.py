"""A decision as a page for a colleague."""

from typing import TYPE_CHECKING

from gicaps_edu.evaluation.comparison.scores import LOSSES, TITLES
from gicaps_edu.plots.report import render

if TYPE_CHECKING:
    from gicaps_edu.evaluation.decision.report import Decision


def decision_html(decision: "Decision", whole_page: bool) -> str:
    """The report. In a notebook, its pictures are outputs of their own."""
    scores, results, run = decision.scores, decision.results, decision.run
    adapted = results[results["note"] != ""].drop_duplicates(["method", "note"])
    return render(
        "decision.html",
        whole_page,
        decision=decision,
        run=run,
        positive=results["positive"].iloc[0],
        methods=scores.index.unique("method"),
        titles={name: TITLES[name] for name in scores.index.unique("score")},
        all_titles=TITLES,
        losses=LOSSES,
        scores=scores.to_dict("index"),
        notes=adapted.groupby("note", sort=False)["method"].agg(list).to_dict(),
        pictures=decision.pictures() if whole_page else [],
    )
