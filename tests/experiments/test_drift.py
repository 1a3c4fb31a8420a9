import numpy as np
import pytest
from imblearn.over_sampling import SMOTE

from gicaps_edu import article
from gicaps_edu.experiments.drift import drift_draws


def test_each_row_agrees_with_imbalanced_learn_on_the_same_draw():
    draws = drift_draws(4)
    assert len(draws) == 16
    for row in draws.itertuples():
        X, y = article.draw(row.seed, row.features)
        minority = SMOTE(random_state=row.seed).fit_resample(X, y)[0][300:]
        real, new = minority[:10], minority[10:]
        before, after = np.corrcoef(real.T)[0, 1], np.corrcoef(minority.T)[0, 1]
        assert row.drift == pytest.approx(abs(after - before))
        assert row.r_grew == (after**2 > before**2)
        assert row.variance_ratio == pytest.approx(np.mean(new.var(0) / real.var(0)))


def test_adding_a_larger_minority_leaves_the_small_one_as_it_was():
    both = drift_draws(2, dimensions=(2, 5), sizes=(10, 40)).groupby("minority")[
        "drift"
    ]
    alone = drift_draws(2, dimensions=(2, 5))["drift"].tolist()
    assert both.get_group(10).tolist() == alone != both.get_group(40).tolist()
