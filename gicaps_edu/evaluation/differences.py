"""Read `compare`'s results: means, and differences with their intervals."""

from gicaps_edu.evaluation.comparison.differences import (
    corrected_interval,
    mean_scores,
    paired_differences,
)

__all__ = ["corrected_interval", "mean_scores", "paired_differences"]
