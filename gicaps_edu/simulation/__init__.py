"""One experiment for any sampler: simulated data, two controls, and measures.

Its parts are those of a simulation study in Morris, White and Crowther (2019).
"""

from gicaps_edu.article.scenario import Scenario
from gicaps_edu.simulation.experiment import simulate
from gicaps_edu.simulation.methods import articles_gicaps, copies, plain_smote
from gicaps_edu.simulation.run import MEASURES, Run, gap_to_truth

__all__ = [
    "MEASURES",
    "Run",
    "Scenario",
    "articles_gicaps",
    "copies",
    "gap_to_truth",
    "plain_smote",
    "simulate",
]
