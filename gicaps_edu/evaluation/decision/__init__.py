"""From a comparison to a decision: held-out risks, advice, a last check, a report."""

from gicaps_edu.evaluation.decision.curves import held_out_risks
from gicaps_edu.evaluation.decision.last_check import set_aside
from gicaps_edu.evaluation.decision.report import recommend, save_model

__all__ = ["held_out_risks", "recommend", "save_model", "set_aside"]
