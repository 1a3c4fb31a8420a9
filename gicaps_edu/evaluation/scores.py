"""The scores of one prediction, and of the rules that need no model."""

from typing import Any

import numpy as np
from scipy.special import entr
from sklearn.metrics import average_precision_score, roc_auc_score

from gicaps_edu._types import Floats, Mask
from gicaps_edu.evaluation.goals import Goal

SCORES = {  # those that `mean_scores` shows by default
    "average_precision": "Average precision",
    "roc_auc": "ROC AUC",
    "f1": "F1",
    "balanced_accuracy": "Balanced accuracy",
    "recall": "Recall",
    "precision": "Precision",
    "brier": "Brier score",
}
TITLES = SCORES | {
    "log_loss": "Log loss",
    "cost": "Cost per row",
    "flagged": "Share flagged",
}
LOSSES = {"brier", "cost", "log_loss", "flagged"}  # lower is better
EVERYONE, NO_ONE = "Flagging everyone", "Flagging no one"
GUESSING, PREVALENCE = "Guessing at random", "Predicting the prevalence for every row"


def words_for(score: str) -> str:
    """A score's name inside a sentence."""
    title = TITLES[score]
    return title if score in ("f1", "roc_auc", "brier") else title.lower()


def measured(score: str, value: float, low: float, high: float) -> str:
    """A score and its confidence interval, inside a sentence."""
    ends = f" (95% confidence interval: {low:.3g} to {high:.3g})"
    return f"the {words_for(score)} is {value:.3g}{'' if np.isnan(low) else ends}"


def of_goal(goal: Goal, rows: str, value: float, low: float, high: float) -> str:
    """The recall or the share flagged that was measured, and if it meets the goal."""
    wanted = goal.settings[goal.name]
    missed = value > wanted if goal.capacity else value < wanted
    by_chance = low <= wanted <= high
    if by_chance and missed:
        verdict = "the goal was missed, but chance could explain that"
    elif missed:
        verdict = "the goal was missed"
        verdict += "" if np.isnan(low) else ", by more than chance explains"
    elif high < wanted:
        verdict = "part of the capacity was left unused"
    else:
        verdict = "the goal was met"
    reached = measured(str(goal.beside), value, low, high)
    return f"The goal is that {goal}. On {rows}, {reached}. So {verdict}."


def label_scores(counts: np.ndarray, goal: Goal) -> dict[str, Any]:
    """From true positives, false negatives, false positives and true negatives."""
    tp, fn, fp, tn = counts
    n, recall = tp + fn + fp + tn, tp / (tp + fn)
    scores = {
        "f1": 2 * tp / (2 * tp + fn + fp),
        "balanced_accuracy": (recall + tn / (tn + fp)) / 2,
        "recall": recall,
        "precision": tp / np.maximum(tp + fp, 1e-12),
    }
    if goal.miss_cost is not None:
        scores["cost"] = (goal.miss_cost * fn + fp) / n
    elif goal:
        scores["flagged"] = (tp + fp) / n
    return scores


def confusion_cells(truth: Mask, flagged: Mask) -> list[Mask]:
    """Which rows are in each cell, in the order that `label_scores` takes."""
    return [t & f for t in (truth, ~truth) for f in (flagged, ~flagged)]


def all_scores(
    truth: Mask, flagged: Mask, ranks: Floats | None, probabilistic: bool, goal: Goal
) -> dict[str, float]:
    """Each array has a column for each class that is scored. Several are averaged."""
    scores = label_scores(np.sum(confusion_cells(truth, flagged), axis=1), goal)
    if many := truth.shape[1] > 1:
        scores["balanced_accuracy"] = scores["recall"]
    if ranks is not None:
        pairs = list(zip(truth.T, ranks.T, strict=True))
        scores["average_precision"] = [average_precision_score(*p) for p in pairs]
        scores["roc_auc"] = [roc_auc_score(*pair) for pair in pairs]
        if probabilistic:
            scores["brier"] = (ranks - truth) ** 2
            of_truth = ranks[truth] if many else np.where(truth, ranks, 1 - ranks)
            scores["log_loss"] = -np.log(np.maximum(of_truth, np.finfo(float).eps))
    return {name: float(np.mean(values)) for name, values in scores.items()}


def no_model_scores(
    score: str, prevalence: Any, goal: Goal, flagged: Any = 0
) -> dict[str, Any]:
    """By rule: the score of the best rules that look at no feature.

    With a capacity, a model must also beat a random choice of as many as it `flagged`.
    """
    p, same = prevalence, np.ones_like(prevalence)
    if score == "cost":
        return {EVERYONE: 1 - p, NO_ONE: goal.miss_cost * p}
    if score == "recall" and goal.capacity is not None:
        return {
            f"Flagging {100 * goal.capacity:g}% at random": goal.capacity * same,
            "Flagging as many at random": flagged * same,
        }
    return {
        "f1": {EVERYONE: 2 * p / (1 + p)},
        "recall": {EVERYONE: same},
        "precision": {EVERYONE: p},
        "average_precision": {GUESSING: p},
        "brier": {PREVALENCE: p * (1 - p)},
        "log_loss": {PREVALENCE: entr(p) + entr(1 - p)},
        "flagged": {NO_ONE: 0 * same},
    }.get(score, {GUESSING: 0.5 * same})


def no_model_scores_of_classes(score: str, shares: Floats) -> dict[str, float]:
    """The same, when each class is positive in turn."""
    return {
        "brier": {PREVALENCE: np.mean(shares * (1 - shares))},
        "log_loss": {PREVALENCE: entr(shares).sum()},
        "roc_auc": {GUESSING: 0.5},
    }.get(score, {GUESSING: 1 / len(shares)})
