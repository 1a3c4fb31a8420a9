import numpy as np
from sklearn.model_selection import StratifiedKFold

from gicaps_edu.experiments.leakage import leakage_draws
from gicaps_edu.plots.evidence import plot_folds, plot_leakage


def test_only_resampling_before_the_split_finds_a_pattern_in_noise():
    draws = leakage_draws(2)
    leaky = draws["when"] == "before the split"
    assert (draws["roc_auc"][leaky] > 0.85).all()
    assert draws["roc_auc"][~leaky].between(0.3, 0.7).all()
    for ax, rows in zip(plot_leakage(draws).axes, [leaky, ~leaky], strict=True):
        drawn = [x for marks in ax.collections for x in marks.get_offsets()[:, 0]]
        assert sorted(drawn) == sorted(draws["roc_auc"][rows])


def test_the_picture_of_folds_shades_each_rounds_test_rows():
    ill = np.tile([0, 0, 1], 4)
    splits = list(StratifiedKFold(4, shuffle=True, random_state=0).split(ill, ill))
    (ax,) = plot_folds(ill, splits).axes
    shaded = {tuple(np.round(bar.get_center())) for bar in ax.patches}
    assert shaded == {(i + 1, n) for n, (_, test) in enumerate(splits) for i in test}
    assert list(ax.collections[1].get_offsets()[:, 0]) == [3, 6, 9, 12]
