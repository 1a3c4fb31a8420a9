import numpy as np
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import TomekLinks

from gicaps_edu import GICaPS
from gicaps_edu.exercises import find
from gicaps_edu.experiments.risk import cost_per_100

GRID = np.linspace(0, 1, 101)


def costs(ill, risk, miss, thresholds=GRID):
    return [cost_per_100(ill, risk > t, miss) for t in thresholds]


def never_calls_everyone(ill, risk, miss):
    return risk[np.argmin(costs(ill, risk, miss, risk))]


@pytest.mark.parametrize(
    ("name", "answer", "text"),
    [
        ("clinic_threshold", 0.06, "Right"),
        ("clinic_threshold", 0.067, "Nearly"),
        ("clinic_threshold", 0.5, "Not yet"),
        ("cheapest_threshold", lambda *given: GRID[np.argmin(costs(*given))], "Right"),
        ("cheapest_threshold", lambda *given: min(costs(*given)), "lowest cost"),
        ("cheapest_threshold", lambda ill, risk, miss: 1 / (1 + miss), "trusts"),
        ("cheapest_threshold", lambda ill, risk, miss: risk[ill].min(), "just below"),
        ("cheapest_threshold", never_calls_everyone, "Not yet"),
        ("cheapest_threshold", lambda *given: GRID, "one number"),
        ("break_the_correction", GICaPS(margin=0.9), "Right"),
        ("break_the_correction", SMOTE(), "Not far enough"),
        ("break_the_correction", SMOTE, "brackets"),
        ("break_the_correction", TomekLinks(), "Balance"),
    ],
)
def test_answers(name, answer, text):
    assert text in find(name).grade(answer).text
