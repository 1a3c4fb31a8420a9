"""Samplers: SMOTE in a dozen lines, and GICaPS for imbalanced-learn."""

from gicaps_edu.sampling.over import GICaPS
from gicaps_edu.sampling.plain_smote import smote, smote_neighbours
from gicaps_edu.sampling.under import GICaPSUnderSampler

__all__ = ["GICaPS", "GICaPSUnderSampler", "smote", "smote_neighbours"]
