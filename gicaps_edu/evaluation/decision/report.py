"""A comparison's recommendation, as an object to use and a page to send."""

from dataclasses import dataclass, replace
from textwrap import fill
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted

from gicaps_edu._intake.wording import listing, quote
from gicaps_edu.evaluation import curves
from gicaps_edu.evaluation.classifier import RemedyClassifier
from gicaps_edu.evaluation.decision import advice
from gicaps_edu.evaluation.differences import (
    interval,
    paired_differences,
    with_scores,
)
from gicaps_edu.evaluation.holdout import LastCheck, confusion, last_check
from gicaps_edu.evaluation.learner import AS_GIVEN, BASELINE
from gicaps_edu.evaluation.page import Page
from gicaps_edu.evaluation.results import Run, run_of
from gicaps_edu.evaluation.scores import LOSSES, TITLES

if TYPE_CHECKING:
    from gicaps_edu.plots.style import Picture

SHOWN = ["average_precision", "f1", "recall", "precision", "brier"]
PICTURED = 3


@dataclass(frozen=True, repr=False, eq=False)
class Decision(Page):
    """Which `method` to use. A notebook shows it as a report, and `print` as text.

    `advice` gives the reasons in words, and `score` is what decided.
    """

    method: str
    score: str
    advice: list[str]
    results: pd.DataFrame
    last_check: LastCheck | None = None

    template = "decision.html"

    @property
    def run(self) -> Run:
        """How the comparison was made."""
        return run_of(self.results)

    @property
    def scores(self) -> pd.DataFrame:
        """By method and score: the mean over the folds, and its 95% interval."""
        names, rows = list(dict.fromkeys([self.score, *SHOWN])), {}
        for method, folds in self.results.groupby("method", sort=False):
            for name in names:
                values, top = folds[name].to_numpy(), np.inf if name in LOSSES else 1
                ends = np.clip(interval(values, self.results), 0, top)
                rows[method, name] = [values.mean(), *ends]
        table = pd.DataFrame(rows, index=["mean", "low", "high"]).T
        return table.rename_axis(["method", "score"])

    @property
    def counts(self) -> pd.DataFrame | None:
        """The method's confusion counts in the first repeat, if a class is positive."""
        if self.run.truth is None or self.run.called is None:
            return None
        called = self.run.called.loc[0][self.method]
        return confusion(self.run.truth.loc[0].to_numpy(), called.to_numpy())

    @property
    def thresholds(self) -> np.ndarray:
        """The thresholds that the folds used, if they did not leave it to the model."""
        return self.run.extras.loc[self.method]["threshold"].dropna().unique()

    def classifier(self) -> RemedyClassifier:
        """The model that was scored under `method`, ready to `fit`."""
        if self.method not in self.run.classifiers:
            raise ValueError(
                "Pickled results do not hold the model. Make it with "
                f"RemedyClassifier(model, method={self.method!r}, ...)."
            )
        return clone(self.run.classifiers[self.method])

    def checked(
        self, model: RemedyClassifier, X: Any, y: Any, groups: Any = None
    ) -> Self:
        """This decision, with the fitted model's result on rows that were set aside."""
        check_is_fitted(model)
        if repr(model) != repr(self.run.classifiers.get(self.method, model)):
            raise ValueError("This is not the recommended model. Fit classifier().")
        return replace(self, last_check=last_check(model, X, y, groups))

    # The drawing is imported late, so that `import gicaps_edu` loads no matplotlib.
    def pictures(self, methods: list[str] | None = None) -> list["Picture"]:
        """Differences from the baseline, then the curves of `methods`' held-out risks.

        By default these are the chosen method, the baseline and the best of the rest.
        """
        from gicaps_edu.plots import comparison, risk

        run, pictures = self.run, []
        named = set(self.results["method"])
        if len(named) > 1 and named & {BASELINE, AS_GIVEN}:
            scores = list(dict.fromkeys([self.score, "average_precision", "brier"]))
            differences = paired_differences(self.results, scores)
            pictures.append(comparison.plot_differences(differences))
        if run.scores is None or self.method not in run.scores:
            return pictures
        truth, risks = curves.held_out_risks(self.results)
        if unknown := [method for method in methods or [] if method not in risks]:
            raise ValueError(f"There are no risks for {listing(map(quote, unknown))}.")
        risks = risks[methods or self._pictured(risks)]
        if run.are_risks:
            bands = curves.reliability(truth, risks)
            pictures.append(risk.plot_reliability(bands, "Share that is positive"))
        pictures.append(
            risk.plot_ranking(curves.ranking_curves(truth, risks), truth.mean())
        )
        if run.are_risks and run.miss_cost is not None:
            costs = curves.cost_curves(truth.to_numpy(), risks, run.miss_cost)
            pictures.append(
                risk.plot_cost_curves(costs, 1 / (1 + run.miss_cost), "rows")
            )
        return pictures

    def _pictured(self, risks: pd.DataFrame) -> list[str]:
        """A method that only moves the threshold has the baseline's risks."""
        means = advice.by_fold(self.results, self.score).mean()
        ranked = means.sort_values(ascending=self.score in LOSSES, kind="stable").index
        shown: list[str] = []
        for method in [self.method, BASELINE, AS_GIVEN, *ranked]:
            if method in risks and not any(
                risks[method].equals(risks[m]) for m in shown
            ):
                shown.append(method)
        return shown[:PICTURED]

    def _values(self) -> dict[str, Any]:
        scores, results = self.scores, self.results
        adapted = results[results["note"] != ""].drop_duplicates(["method", "note"])
        return {
            "decision": self,
            "run": self.run,
            "positive": results["positive"].iloc[0],
            "methods": scores.index.unique("method"),
            "titles": {name: TITLES[name] for name in scores.index.unique("score")},
            "all_titles": TITLES,
            "losses": LOSSES,
            "scores": scores.to_dict("index"),
            "notes": adapted.groupby("note", sort=False)["method"].agg(list).to_dict(),
        }

    def __repr__(self) -> str:
        return "\n".join(
            fill(f"• {line}", 88, subsequent_indent="  ") for line in self.advice
        )


def recommend(results: pd.DataFrame, score: str | None = None) -> Decision:
    """The simplest of `compare`'s methods that no other clearly beats.

    They are judged on `score`: by default the cost, or F1 if no cost was given.
    """
    run_of(results)
    score = score or ("cost" if "cost" in results else "f1")
    results = with_scores(results, score, [])[0]
    beats = advice.clearly_better(results, score)
    words = advice.advice(results, score, beats)
    return Decision(advice.simplest_unbeaten(beats), score, words, results)
