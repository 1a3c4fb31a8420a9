"""A course on resampling imbalanced data, and the GICaPS samplers that it builds."""

from gicaps_edu import article
from gicaps_edu.datasets import load_dataset

__all__ = ["article", "load_dataset"]
