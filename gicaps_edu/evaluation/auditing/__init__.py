"""What does a sampler do to a table? The rows before and after."""

from gicaps_edu.evaluation.auditing.report import Audit, audit

__all__ = ["Audit", "audit"]
