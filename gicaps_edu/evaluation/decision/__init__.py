"""From a comparison to a decision: held-out risks, advice, a last check, a report."""

from gicaps_edu.evaluation.curves import held_out_risks
from gicaps_edu.evaluation.decision.report import recommend

__all__ = ["held_out_risks", "recommend"]
