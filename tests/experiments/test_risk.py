import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom, norm

from gicaps_edu import GICaPS
from gicaps_edu.evaluation.goals import safe_rank
from gicaps_edu.experiments.draws import summarise
from gicaps_edu.experiments.risk import (
    amount_draws,
    correct_risk,
    cost_curves,
    cost_draws,
    cost_per_100,
    cost_threshold,
    draw_people,
    reliability,
)
from gicaps_edu.experiments.screening import predict_risk
from gicaps_edu.plots.risk import plot_amounts, plot_cost_curves, plot_reliability


def true_risk(X, prevalence):
    ill = prevalence * norm.pdf(X, loc=1.2).prod(axis=1)
    return ill / (ill + (1 - prevalence) * norm.pdf(X).prod(axis=1))


def test_the_correction_is_bayes_rule():
    X, _ = draw_people(100, 0)
    corrected = correct_risk(true_risk(X, 0.4), 0.4, 0.05)
    np.testing.assert_allclose(corrected, true_risk(X, 0.05))
    assert correct_risk(np.array([0.0, 1.0]), 0.5, 0.05).tolist() == [0, 1]


def test_true_risks_lie_on_the_diagonal_and_are_cheapest_at_the_cost_threshold():
    X, ill = draw_people(200_000, 0)
    risks = pd.DataFrame({"true": true_risk(X, 0.05), "inflated": true_risk(X, 0.5)})
    bands, curves = reliability(ill, risks), cost_curves(ill, risks, miss=9)
    error = (bands["predicted"] - bands["observed"]).groupby(bands["method"])
    assert error.max()["true"] < 0.06 and error.max()["inflated"] > 0.5
    assert curves["true"].idxmin() == pytest.approx(cost_threshold(9), abs=0.021)

    drawn = plot_reliability(bands).axes[1].lines[0].get_xydata()
    expected = bands.query("method == 'inflated'")[["predicted", "observed"]]
    np.testing.assert_array_equal(drawn, expected)
    drawn = plot_cost_curves(curves, 0.1).axes[0].lines[0].get_xydata()
    np.testing.assert_array_equal(drawn, curves["true"].reset_index())


def test_a_risk_of_one_joins_the_top_band_and_a_thin_band_has_a_wide_interval():
    risks = pd.DataFrame({"m": [1.0] * 10 + [0.9] * 10 + [0.01] * 200})
    bands = reliability(np.arange(220) < 10, risks)
    assert bands[["observed", "people"]].to_numpy().tolist() == [[0, 200], [0.5, 20]]
    wilson = bands.loc[1, ["low", "high"]].tolist()
    assert wilson == pytest.approx([0.299, 0.701], abs=1e-3)
    upright = plot_reliability(bands).axes[0].collections[0].get_segments()[1]
    assert upright[:, 1].tolist() == wilson


@pytest.mark.parametrize("miss", [500, 9, 1 / 500])
def test_the_thresholds_reach_the_best_one(miss):
    X, ill = draw_people(3_000, 0)
    risk = true_risk(X, 0.05)
    curves = cost_curves(ill, pd.DataFrame({"m": risk}), miss)
    slow = [cost_per_100(ill, risk > t, miss) for t in curves.index]
    np.testing.assert_allclose(curves["m"], slow)
    assert curves.index.min() < cost_threshold(miss) < curves.index.max()
    if miss == 500:
        least = min(cost_per_100(ill, risk > t, miss) for t in risk)
        assert curves["m"].min() == pytest.approx(least)
    lines = plot_cost_curves(curves, cost_threshold(miss)).axes[0].lines
    blind = [line.get_ydata()[0] for line in lines[-2:]]
    assert blind == pytest.approx([95, 5 * miss])


def test_cost_counts_misses_and_false_alarms():
    ill, called = np.array([[1, 1, 0, 0, 0], [1, 0, 1, 1, 0]], dtype=bool)
    assert cost_per_100(ill, called, miss=9) == pytest.approx(100 * (9 + 2) / 5)


def test_balancing_is_the_threshold_for_a_miss_that_costs_the_class_ratio():
    cost = cost_draws(1, misses=(19,)).set_index("policy")["cost"]
    assert cost["SMOTE, threshold 0.5"] == cost["SMOTE corrected, threshold by cost"]


def test_an_amount_of_smote_is_the_threshold_for_19_times_that_cost():
    runs = amount_draws([1, 0.06, 4 / 19], miss=4, n_draws=2)
    cost, by_cost = summarise(runs, "cost", by="amount"), runs["by_cost"].mean()
    assert list(cost.index) == [0.06, 4 / 19, 1]
    assert list(cost["mean"] < 1.03 * by_cost) == [False, True, False]
    ranking = summarise(runs, "average precision", by="amount")
    axes = plot_amounts(ranking, cost, by_cost).axes
    for ax, table in zip(axes, [ranking, cost], strict=True):
        assert list(ax.lines[0].get_ydata()) == list(table["mean"])
    assert axes[1].lines[-1].get_ydata()[0] == by_cost


def test_lesson_9s_worked_example_of_the_safe_threshold():
    at_least = [binom.pmf(range(k, 101), 100, 0.1).sum() for k in (6, 7)]
    assert np.round(at_least, 2).tolist() == [0.94, 0.88] and safe_rank(100, 0.9) == 6


def test_it_is_the_no_mans_land_that_defeats_the_correction():
    training, X = draw_people(2_000, 0), draw_people(20_000, 1)[0]
    for land, low, high in ("projection", 0.03, 0.043), (None, 0.045, 0.055):
        rows = GICaPS(land=land, random_state=0).fit_resample(*training)
        assert low < correct_risk(predict_risk(*rows, X), 0.5, 0.05).mean() < high
