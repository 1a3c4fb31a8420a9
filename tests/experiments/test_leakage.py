from gicaps_edu.experiments.leakage import leakage_draws
from gicaps_edu.plots.evidence import plot_leakage


def test_only_resampling_before_the_split_finds_a_pattern_in_noise():
    draws = leakage_draws(2)
    leaky = draws["when"] == "before the split"
    assert (draws["roc_auc"][leaky] > 0.85).all()
    assert draws["roc_auc"][~leaky].between(0.3, 0.7).all()
    for ax, rows in zip(plot_leakage(draws).axes, [leaky, ~leaky], strict=True):
        drawn = [x for marks in ax.collections for x in marks.get_offsets()[:, 0]]
        assert sorted(drawn) == sorted(draws["roc_auc"][rows])
