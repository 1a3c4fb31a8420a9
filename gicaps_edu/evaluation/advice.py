"""Choose a method, ask whether it beats chance, and say why in plain words."""

from functools import cached_property

import numpy as np
import pandas as pd

from gicaps_edu._intake.wording import listing, quote
from gicaps_edu.evaluation.curves import held_out_risks
from gicaps_edu.evaluation.differences import interval, mean_scores, near_perfect
from gicaps_edu.evaluation.goals import PLAIN_METHODS
from gicaps_edu.evaluation.learner import (
    AS_GIVEN,
    BAGGING,
    BASELINE,
    METHODS,
    TUNED,
    WEIGHTS,
)
from gicaps_edu.evaluation.results import run_of
from gicaps_edu.evaluation.scores import (
    LOSSES,
    no_model_scores,
    no_model_scores_of_classes,
    of_goal,
    words_for,
)

WHAT_TO_DO = dict.fromkeys(
    [BASELINE, TUNED, *PLAIN_METHODS.values()], "train on the rows as they are"
) | {
    AS_GIVEN: "keep the model as it is",
    WEIGHTS: "give each class the same total weight in training",
    BAGGING: "average ten models, each trained on a balanced sample",
}
FEW_POSITIVES = 30


class Contest:
    """A comparison's results, judged by one score."""

    def __init__(self, results: pd.DataFrame, score: str) -> None:
        self.results, self.score, self.run = results, score, run_of(results)
        self.goal, self.name = self.run.goal, words_for(score)
        self.folds = self._by_fold(score)
        if self.goal.beside:  # the default threshold is not held to the goal
            self.folds = self.folds.drop(columns=[BASELINE, AS_GIVEN], errors="ignore")
        if self.folds.columns.empty:
            why = next(filter(None, [*results["error"], *results["note"]]), "")
            raise ValueError(
                f"No method has {score!r} on every fold to choose by. {why}"
            )
        self.off_goal = [method for method in self.folds if self._misses_goal(method)]
        if len(self.off_goal) < self.folds.shape[1]:
            self.folds = self.folds.drop(columns=self.off_goal)

        # A simpler method gives way only to one with a better mean.
        means = self.folds.mean() * (-1 if score in LOSSES else 1)
        ranked = [
            method
            for method in means.cummax().drop_duplicates().index
            if not any(self._beats(other, self.folds[method]) for other in self.folds)
        ]
        # There always is one, since nothing beats the method with the best mean.
        above_chance = next(filter(self._beats_rules, ranked), None)
        self.choice, self.beats_chance = above_chance or ranked[0], bool(above_chance)

    @cached_property
    def best_rule(self) -> tuple[str, float]:
        """The best rule that needs no model, and its mean score."""
        means = self._rules(self.score, self.choice).mean().round(12)
        rule = means.idxmin() if self.score in LOSSES else means.idxmax()
        return str(rule), float(means[rule])

    def advice(self) -> list[str]:
        """What to use, on what evidence, and what to beware of. Doubts come first."""
        use, chance = f"“{self.choice}”: {self._steps()}.", self._of_chance()
        if self.beats_chance:
            sentences = [*self._of_leaks(), f"Use {use}", *chance]
        else:
            sentences = [*chance, f"If you need a model all the same, use {use}"]
        sentences += self._of_goal() + self._of_others() + self._of_data()
        failed = mean_scores(self.results).get("failed", pd.Series(dtype=str))
        return sentences + [
            f"“{name}” was not considered, since it {why}"
            for name, why in failed[failed != ""].items()
        ]

    def _by_fold(self, score: str) -> pd.DataFrame:
        """A column of fold scores for each method that has them all, simplest first."""
        results = self.results
        table = results.pivot(index=["repeat", "fold"], columns="method", values=score)
        names = dict.fromkeys([*METHODS, *results["method"]])
        return table[[name for name in names if name in table]].dropna(axis=1)

    def _beats(self, method: str, other: pd.Series) -> bool:
        """Is the confidence interval of the gain, on the same folds, clear of zero?"""
        gain = (self.folds[method] - other) * (-1 if self.score in LOSSES else 1)
        return interval(gain, self.results)[0] > 0

    def _beats_rules(self, method: str) -> bool:
        """The best of many methods may win by luck, so its ranking must agree."""
        rules = self._rules(self.score, method)
        beaten = all(self._beats(method, rules[rule]) for rule in rules)
        return beaten and self._ranks_well(method)

    def _ranks_well(self, method: str) -> bool:
        score = "roc_auc" if method in self._by_fold("roc_auc") else "balanced_accuracy"
        gain = self._by_fold(score)[method] - self._rules(score, method).iloc[:, 0]
        return interval(gain, self.results)[0] > 0

    def _rules(self, score: str, method: str) -> pd.DataFrame:
        """The fold scores of each rule that needs no model."""
        if self.run.truth is None:
            shares = (self.run.classes / self.run.classes.sum()).to_numpy()
            rules = no_model_scores_of_classes(score, shares)
        else:
            flagged = self._by_fold("flagged")[method] if self.goal.beside else 0
            rules = no_model_scores(score, self._prevalence, self.goal, flagged)
        return pd.DataFrame(rules, self.folds.index)

    @cached_property
    def _prevalence(self) -> pd.Series:
        truth = held_out_risks(self.results, repeat=None)[0]
        return truth.groupby(["repeat", "fold"]).mean().reindex(self.folds.index)

    def _misses_goal(self, method: str) -> bool:
        """A method that finds too few, or flags too many, gets its score unfairly."""
        if self.goal.min_recall is not None:
            return self._by_fold("recall")[method].mean() < self.goal.min_recall
        if self.goal.capacity is None:
            return False
        flagged = self._by_fold("flagged")[method]
        clearly = interval(flagged, self.results)[0] > self.goal.capacity
        return clearly or flagged.mean() > 1.5 * self.goal.capacity

    def _steps(self) -> str:
        fits = self.run.extras.loc[self.choice]
        steps = [WHAT_TO_DO.get(self.choice, "resample the training rows with it")]
        if fits["calibrated"].any():
            steps.append("calibrate the probabilities")
        has_threshold = fits["threshold"].notna().any()
        if self.choice == TUNED or (has_threshold and self.goal.beside):
            steps.append("tune the threshold on held-out rows")
        elif has_threshold:
            percent = 100 * fits["threshold"].iloc[0]
            steps.append(f"flag a row when its probability is above {percent:.3g}%")
        *first, last = steps
        return f"{', '.join(first)}, and {last}" if first else last

    def _of_chance(self) -> list[str]:
        (rule, value), mean = self.best_rule, self.folds[self.choice].mean()
        if self.run.truth is None:
            share = self.run.classes.min() / self.run.classes.sum()
            rarity = f"The rarest class has {share:.1%} of the rows."
        else:
            rarity = f"The prevalence is {self._prevalence.mean():.1%}."
        scores = (
            f"{self.name} on held-out rows is {mean:.3g}. {rule}, which needs no "
            f"model, gives {value:.3g}"
        )
        if self.beats_chance:
            return [f"Its {scores}. So the model clearly beats chance. {rarity}"]
        if len(self.folds) < 2:
            why = "One split gives no confidence interval, so use more."
        elif self._ranks_well(self.choice):
            why = (
                "The model does tell the classes apart better than guessing, so it may "
                "prove its worth with more rows, or for another goal."
            )
        else:
            why = "Look for better features, more rows, or another kind of model."
        return [
            f"No model beats chance in {self.name} by a clear margin. For "
            f"“{self.choice}”, the {scores}. {rarity}",
            why,
        ]

    def _of_leaks(self) -> list[str]:
        if not (best := near_perfect(self.results)):
            return []
        columns = self.run.leading_columns
        if columns:
            where = f"It rests on {listing(map(quote, columns))}."
        else:
            where = "" if columns is None else "No single column explains it."
        return [
            f"The {words_for(best[1])} of {best[2]:.3f} is near perfect, which often "
            f"means data leakage. {where} Check that each feature is known before the "
            "label is, and was not derived from it.".replace("  ", " ")
        ]

    def _of_goal(self) -> list[str]:
        """Whether the goal was met, and what the default threshold does instead."""
        goal, sentences = self.goal, []
        if not goal:
            return [
                "No goal was given, and one may change the choice. Compare again with "
                "miss_cost, min_recall or capacity."
            ]
        if goal.beside:
            reached = self._by_fold(goal.beside)[self.choice]
            ends = np.clip(interval(reached, self.results), 0, 1)
            sentences.append(of_goal(goal, "held-out rows", reached.mean(), *ends))
            if unfair := [f"“{m}”" for m in self.off_goal if m not in self.folds]:
                sentences.append(f"Left out for missing the goal: {listing(unfair)}.")
        scores = goal.score, goal.beside or "recall"
        for name in {BASELINE, AS_GIVEN} & set(self._by_fold("recall")) - {self.choice}:
            mean = {s: self._by_fold(s)[name].mean() for s in scores}
            means = (f"{words_for(s)} is {value:.3g}" for s, value in mean.items())
            sentences.append(
                f"At the default threshold of 0.5 (“{name}”), the "
                f"{' and the '.join(means)}."
            )
        return sentences

    def _of_others(self) -> list[str]:
        others = [method for method in self.folds if method != self.choice]
        worse = [m for m in others if self._beats(self.choice, self.folds[m])]
        simpler = others[: list(self.folds).index(self.choice)]
        passed_over = [m for m in simpler if m not in worse]
        alike = [m for m in others if m not in (*worse, *simpler)]
        means, sentences = self.folds.mean(), []
        for methods, sentence in [
            (worse, f"Its {self.name} is clearly better than that of {{}}."),
            (
                alike,
                f"There is no clear difference in {self.name} from {{}}, so the "
                "simplest method is chosen.",
            ),
            (passed_over, "Simpler, but on weaker evidence: {}."),
        ]:
            if methods:
                listed = listing((f"“{m}” ({means[m]:.3g})" for m in methods), most=12)
                sentences.append(sentence.format(listed))
        return sentences

    def _of_data(self) -> list[str]:
        classes, sentences = self.run.classes, []
        if classes.nunique() == 1:
            sentences.append(
                "The classes are exactly equal in size. If the table was resampled "
                "beforehand, these scores are too good: start from the real rows."
            )
        if self.run.truth is None:
            return sentences
        if (n := classes[self.results["positive"].iloc[0]]) < FEW_POSITIVES:
            sentences.append(
                f"Only {n} rows are positive, so differences may not show."
            )
        if self.choice in self._by_fold("brier"):
            truth, p = held_out_risks(self.results)
            mean, share = p[self.choice].mean(), truth.mean()
            noise = 2 * np.sqrt(share * (1 - share) / len(truth))
            if abs(mean - share) > max(noise, share / 10):
                calibrated = self.run.extras.loc[self.choice]["calibrated"].any()
                fix = "" if calibrated else " Try recalibrate=True."
                sentences.append(
                    f"Its predicted probabilities average {mean:.1%}, but {share:.1%} "
                    f"of these rows are positive, so do not quote them.{fix}"
                )
        return sentences
