"""The seven scores of one prediction."""

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from gicaps_edu._types import Mask
from gicaps_edu.evaluation.comparison.remedies import Prediction

SCORES = {
    "average_precision": "Average precision",
    "roc_auc": "ROC AUC",
    "f1": "F1",
    "balanced_accuracy": "Balanced accuracy",
    "recall": "Recall",
    "precision": "Precision",
    "brier": "Brier score",
}


def score(
    truth: Mask, prediction: Prediction, positive: int | None
) -> dict[str, float]:
    """Score the positive class against the rest; with None, average over classes."""
    if prediction.called.shape != truth.shape:
        raise ValueError("A class was gone from the training rows after resampling.")
    columns = slice(None) if positive is None else [positive]
    truth, called = truth[:, columns], prediction.called[:, columns]
    found = np.sum(truth & called, axis=0)
    recall = np.mean(found / truth.sum(axis=0))
    cleared = np.sum(~truth & ~called) / np.sum(~truth)
    result = {
        "f1": np.mean(2 * found / (truth.sum(axis=0) + called.sum(axis=0))),
        "balanced_accuracy": recall if positive is None else (recall + cleared) / 2,
        "recall": recall,
        "precision": np.mean(found / np.maximum(called.sum(axis=0), 1)),
    }
    if prediction.scores is not None:
        scores = prediction.scores[:, columns]
        pairs = list(zip(truth.T, scores.T, strict=True))
        result["average_precision"] = np.mean(
            [average_precision_score(*pair) for pair in pairs]
        )
        result["roc_auc"] = np.mean([roc_auc_score(*pair) for pair in pairs])
        if prediction.are_risks:
            result["brier"] = np.mean((scores - truth) ** 2)
    return {name: float(value) for name, value in result.items()}
