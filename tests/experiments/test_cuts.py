import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from gicaps_edu.experiments.cuts import Cuts
from gicaps_edu.experiments.risk import cost_per_100, draw_people
from gicaps_edu.plots.cuts import READINGS
from gicaps_edu.widgets.cuts import MISSES, PERCENTAGES, live_cuts


@pytest.mark.parametrize("miss", [2, 50])
def test_fitted_models_make_these_calls_at_these_costs(miss):
    X, ill = draw_people(200_000, seed=0)
    cuts = Cuts(ill.mean(), miss)
    for weights, threshold, cut in [
        (None, 1 / (1 + miss), cuts.by_cost),
        ("balanced", 0.5, cuts.balanced),
    ]:
        model = LogisticRegression(class_weight=weights).fit(X, ill)
        called = model.predict_proba(X)[:, 1] > threshold
        assert np.mean(called == (X.mean(axis=1) > cut)) > 0.99
        cost = cost_per_100(ill, called, miss)
        assert cost == pytest.approx(cuts.cost_per_100(cut), rel=0.03)


def test_on_every_slider_value_the_cut_by_cost_is_cheapest_and_in_view():
    readings = np.linspace(*READINGS, 5_201)
    for percent, meeting in zip(PERCENTAGES, MISSES[::-1], strict=True):
        for miss in MISSES:
            cuts = Cuts(percent / 100, miss)
            cheapest = readings[cuts.cost_per_100(readings).argmin()]
            assert cuts.by_cost == pytest.approx(cheapest, abs=0.001)
            assert cuts.balanced == 0.6
            assert np.isclose(cuts.by_cost, cuts.balanced) == (miss == meeting)


def test_the_sliders_move_one_line_only():
    controls, _, caption = live_cuts().children
    seen = [caption.value]
    for slider, value in zip(controls.children, [199, 0.2], strict=True):
        slider.value = value
        seen.append(caption.value)
    by_cost, balanced = zip(*(text.split("Balance") for text in seen), strict=True)
    assert len({text.split("reading of ")[1][:5] for text in by_cost}) == 3
    assert all("reading of 0.60" in text for text in balanced)


@pytest.mark.parametrize("settings", [(0, 9), (5, 9), (0.05, -1)])
def test_impossible_settings_are_refused(settings):
    with pytest.raises(ValueError, match="must"):
        Cuts(*settings)
