"""A comparison's recommendation, as an object to use and a page to send."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted

from gicaps_edu._intake.wording import bullets, listing, quote
from gicaps_edu.evaluation import curves
from gicaps_edu.evaluation.advice import Contest
from gicaps_edu.evaluation.classifier import RemedyClassifier
from gicaps_edu.evaluation.curves import held_out_risks
from gicaps_edu.evaluation.differences import interval, paired_differences, with_scores
from gicaps_edu.evaluation.holdout import Evaluation, confusion, evaluate
from gicaps_edu.evaluation.learner import AS_GIVEN, BASELINE
from gicaps_edu.evaluation.page import Page
from gicaps_edu.evaluation.results import Run, run_of
from gicaps_edu.evaluation.scores import LOSSES, TITLES
from gicaps_edu.plots import risk
from gicaps_edu.plots.comparison import plot_differences
from gicaps_edu.plots.style import Picture

__all__ = ["held_out_risks", "recommend"]

SHOWN = ["average_precision", "f1", "recall", "precision", "brier"]
PICTURED = 3


def recommend(results: pd.DataFrame, score: str | None = None) -> "Decision":
    """The simplest of `compare`'s methods that no other clearly beats.

    They are judged on `score`. By default that is the goal's: cost for `miss_cost`,
    precision for `min_recall`, recall for `capacity`, and F1 if there is no goal.
    """
    score = score or run_of(results).goal.score
    contest = Contest(with_scores(results, score, [])[0], score)
    return Decision(
        contest.choice,
        score,
        contest.beats_chance,
        *contest.best_rule,
        contest.advice(),
        contest.results,
    )


@dataclass(frozen=True, repr=False, eq=False)
class Decision(Page):
    """Which `method` to use. A notebook shows it as a report, and `print` as text.

    `score` is what decided, and `advice` gives the reasons in words. `beats_chance` is
    False unless the method clearly beats every rule that needs no model. The best of
    those is `no_model_rule`, which scores `no_model_score`.
    """

    method: str
    score: str
    beats_chance: bool
    no_model_rule: str
    no_model_score: float
    advice: list[str]
    results: pd.DataFrame
    last_check: Evaluation | None = None

    template = "decision.html"

    @property
    def run(self) -> Run:
        """How the comparison was made."""
        return run_of(self.results)

    @property
    def scores(self) -> pd.DataFrame:
        """By method and score: the folds' mean, and its 95% confidence interval."""
        first = filter(None, [self.score, self.run.goal.beside])
        names, rows = list(dict.fromkeys([*first, *SHOWN])), {}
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
        """This decision, with the fitted model's result on the test set."""
        check_is_fitted(model)
        if repr(model) != repr(self.run.classifiers.get(self.method, model)):
            raise ValueError("This is not the recommended model. Fit classifier().")
        return replace(self, last_check=evaluate(model, X, y, groups, self.run))

    def pictures(self, methods: list[str] | None = None) -> list[Picture]:
        """Differences from the plain model, then `methods`' curves on held-out rows.

        By default these are the chosen method, the baseline and the best of the rest.
        """
        results, goal, pictures = self.results, self.run.goal, []
        baselines = [goal.method] if goal else [BASELINE, AS_GIVEN]
        if goal.beside:  # precision and recall compare only at the same goal
            results = results[~results["method"].isin([BASELINE, AS_GIVEN])]
        named = set(results["method"])
        if len(named) > 1 and (baseline := named.intersection(baselines)):
            scores = list(dict.fromkeys([self.score, "average_precision", "brier"]))
            differences = paired_differences(results, scores, baseline.pop())
            pictures.append(plot_differences(differences))
        if self.run.scores is None or self.method not in self.run.scores:
            return pictures
        truth, ranks = held_out_risks(self.results)
        if unknown := [method for method in methods or [] if method not in ranks]:
            raise ValueError(f"There are no curves for {listing(map(quote, unknown))}.")
        ranks = ranks[methods or self._pictured(ranks)]
        with_brier = self.results.dropna(subset="brier")["method"]
        p = ranks.loc[:, ranks.columns.isin(with_brier)]
        if not p.empty:
            bands = curves.reliability(truth, p)
            pictures.append(risk.plot_reliability(bands, "Share that is positive"))
        ranking = curves.ranking_curves(truth, ranks)
        pictures.append(risk.plot_ranking(ranking, truth.mean()))
        if not p.empty and (miss := goal.miss_cost) is not None:
            costs = curves.cost_curves(truth.to_numpy(), p, miss)
            pictures.append(risk.plot_cost_curves(costs, 1 / (1 + miss), "rows"))
        return pictures

    def _pictured(self, ranks: pd.DataFrame) -> list[str]:
        """Methods that only move the threshold have the same curves."""
        means = self.results.groupby("method", sort=False)[self.score].mean()
        ranked = means.sort_values(ascending=self.score in LOSSES, kind="stable").index
        shown: list[str] = []
        for name in [self.method, BASELINE, AS_GIVEN, *ranked]:
            if name in ranks and not any(ranks[name].equals(ranks[m]) for m in shown):
                shown.append(name)
        return shown[:PICTURED]

    def _values(self) -> dict[str, Any]:
        scores, results = self.scores, self.results
        calibrated = self.run.extras["calibrated"].groupby("method", sort=False).any()
        adapted = results[results["note"] != ""].drop_duplicates(["method", "note"])
        return {
            "decision": self,
            "run": self.run,
            "thresholds": self.run.extras["threshold"][self.method].dropna().unique(),
            "positive": results["positive"].iloc[0],
            "methods": scores.index.unique("method"),
            "titles": {name: TITLES[name] for name in scores.index.unique("score")},
            "calibrated": [m for m, every in calibrated.items() if every],
            "all_titles": TITLES,
            "losses": LOSSES,
            "scores": scores.to_dict("index"),
            "notes": adapted.groupby("note", sort=False)["method"].agg(list).to_dict(),
        }

    def __repr__(self) -> str:
        tested = self.last_check.summary if self.last_check else []
        return bullets([*self.advice, *tested])
