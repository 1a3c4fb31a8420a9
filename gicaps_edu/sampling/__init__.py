"""Samplers: SMOTE in a dozen lines, and GICaPS for imbalanced-learn."""

from gicaps_edu.sampling.plain_smote import smote, smote_neighbours

__all__ = ["smote", "smote_neighbours"]
