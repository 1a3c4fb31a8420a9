"""Does a remedy help? The model, the folds and the scores."""

from gicaps_edu.evaluation.comparison.validation import compare

__all__ = ["compare"]
