import numpy as np
import pytest
from imblearn.over_sampling import SMOTE

from gicaps_edu import GICaPS, article
from gicaps_edu.experiments.overlap import (
    STEPS,
    land_diagnosis,
    new_points,
    overlap_draws,
    overlap_trial,
)


def test_the_steps_lead_from_the_librarys_smote_to_the_default_sampler():
    draws = overlap_draws(STEPS, 4).set_index(["seed", "method"])["overlap"]
    for seed in range(4):
        X, y = article.draw(seed, majority_high=300)
        ends = {STEPS[0]: SMOTE(), STEPS[-1]: GICaPS(standardize=False)}
        for step, sampler in ends.items():
            new = new_points(sampler.set_params(random_state=seed), X, y)
            assert draws[seed, step] == np.all(new <= 300, axis=1).mean()
    assert draws.max() > 0


def test_the_diagnosis_counts_the_recipes_own_points():
    X, y = article.draw(0, majority_high=300)
    new = article.oversample(X, y)
    noise = new[:, None] - X[y == 0]
    beside_real = ((noise >= 0) & (noise < 1)).all(axis=2).any(axis=1)
    share = land_diagnosis(1).loc[0, "new points on a"]
    assert share == pytest.approx(beside_real.mean(), abs=0.01)


def test_the_margin_moves_only_gicaps():
    narrow, wide = (overlap_trial(1, 400, margin).new for margin in (0, 0.9))
    same = {role: np.array_equal(narrow[role], wide[role]) for role in narrow}
    assert same == {"smote": True, "recipe": True, "gicaps": False}
