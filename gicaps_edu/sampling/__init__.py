"""Samplers: SMOTE in a dozen lines, and GICaPS for imbalanced-learn."""

from gicaps_edu.sampling.common_size import shrink_to
from gicaps_edu.sampling.on_table import OnTable
from gicaps_edu.sampling.over import GICaPS
from gicaps_edu.sampling.plain_smote import smote, smote_neighbours
from gicaps_edu.sampling.under import GICaPSUnderSampler

__all__ = [
    "GICaPS",
    "GICaPSUnderSampler",
    "OnTable",
    "shrink_to",
    "smote",
    "smote_neighbours",
]
