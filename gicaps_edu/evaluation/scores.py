"""The scores of one prediction."""

from dataclasses import dataclass

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from gicaps_edu._types import Floats, Mask

SCORES = {  # those that every comparison has a column for
    "average_precision": "Average precision",
    "roc_auc": "ROC AUC",
    "f1": "F1",
    "balanced_accuracy": "Balanced accuracy",
    "recall": "Recall",
    "precision": "Precision",
    "brier": "Brier score",
}
TITLES = SCORES | {"cost": "Cost per row", "log_loss": "Log loss"}
LOSSES = {"brier", "cost", "log_loss"}  # lower is better


@dataclass(frozen=True)
class Prediction:
    """What a model says of some rows, with a column for each class that is scored."""

    called: Mask
    scores: Floats | None  # higher is more likely
    are_risks: bool
    threshold: float = np.nan


def score(
    truth: Mask, prediction: Prediction, miss_cost: float | None
) -> dict[str, float]:
    """Score one class against the rest or, given several, average over them."""
    called, scores, one_class = (
        prediction.called,
        prediction.scores,
        truth.shape[1] == 1,
    )
    found = np.sum(truth & called, axis=0)
    recall = np.mean(found / truth.sum(axis=0))
    cleared = np.sum(~truth & ~called) / np.sum(~truth)
    result = {
        "f1": np.mean(2 * found / (truth.sum(axis=0) + called.sum(axis=0))),
        "balanced_accuracy": (recall + cleared) / 2 if one_class else recall,
        "recall": recall,
        "precision": np.mean(found / np.maximum(called.sum(axis=0), 1)),
    }
    if miss_cost is not None:
        result["cost"] = np.mean(miss_cost * (truth & ~called) + (~truth & called))
    if scores is not None:
        pairs = list(zip(truth.T, scores.T, strict=True))
        result["average_precision"] = np.mean(
            [average_precision_score(*p) for p in pairs]
        )
        result["roc_auc"] = np.mean([roc_auc_score(*pair) for pair in pairs])
        if prediction.are_risks:
            result["brier"] = np.mean((scores - truth) ** 2)
            of_truth = (
                np.where(truth, scores, 1 - scores) if one_class else scores[truth]
            )
            result["log_loss"] = -np.mean(
                np.log(np.maximum(of_truth, np.finfo(float).eps))
            )
    return {name: float(value) for name, value in result.items()}
