"""A course on resampling imbalanced data, and the GICaPS samplers that it builds."""

from gicaps_edu import _migration, article
from gicaps_edu.datasets import load_dataset
from gicaps_edu.evaluation.auditing import audit
from gicaps_edu.evaluation.classifier import RemedyClassifier
from gicaps_edu.evaluation.comparison import compare
from gicaps_edu.sampling import GICaPS, GICaPSUnderSampler
from gicaps_edu.tables import read_table

__all__ = [
    "GICaPS",
    "GICaPSUnderSampler",
    "RemedyClassifier",
    "article",
    "audit",
    "compare",
    "load_dataset",
    "read_table",
]

_migration.register()
