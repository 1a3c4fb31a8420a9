"""A course on resampling imbalanced data, and the GICaPS samplers that it builds."""

from gicaps_edu import article
from gicaps_edu.datasets import load_dataset
from gicaps_edu.evaluation.comparison import compare
from gicaps_edu.sampling import GICaPS, GICaPSUnderSampler

__all__ = ["GICaPS", "GICaPSUnderSampler", "article", "compare", "load_dataset"]
