"""The data behind the figures of lessons 1 to 3."""

import numpy as np
import pandas as pd
import pytest

from gicaps_edu import article
from gicaps_edu.experiments.doughnut import doughnut_draws, smote_trial
from gicaps_edu.experiments.draws import summarise
from gicaps_edu.experiments.drift import correlation_table, drift_draws
from gicaps_edu.experiments.screening import screen
from gicaps_edu.measures import correlation_change, fill_hull
from gicaps_edu.plots import doughnut, drift, screening


def counts(ax):
    return [len(collection.get_offsets()) for collection in ax.collections]


def heights(ax):
    return [bar.get_height() for bar in ax.patches]


def test_each_person_has_a_mark_and_added_rows_stand_apart():
    groups = {"Under": [1] * 5 + [0] * 5, "Over": [0] * 95 + [1] * 95}
    under, over = screening.plot_people(groups, n_real_ill=5).axes
    assert (counts(under), counts(over)) == ([5, 5], [95, 5, 90])


def test_the_screening_figure_shows_the_threshold_and_the_scores():
    result = screen(0.1, 60)
    readings, bars = screening.plot_screening(result).axes
    assert readings.lines[0].get_xdata()[0] == 60
    peaks = [area.get_paths()[0].vertices[:, 1].max() for area in readings.collections]
    assert peaks == pytest.approx([0.9, 0.1])
    assert heights(bars) == [result.accuracy, result.recall, result.precision]


@pytest.mark.parametrize("prevalence", [0.001, 0.05, 0.5, 0.999])
def test_no_label_lies_where_a_threshold_can_be(prevalence):
    picture = screening.plot_screening(screen(prevalence, 50))
    picture.png()
    readings = picture.axes[0]
    assert not readings.texts
    assert readings.get_legend().get_window_extent().y0 > readings.bbox.y1


def test_the_curve_is_marked_where_the_threshold_is_a_half():
    ill, risk = [1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.2, 0.1]
    picture = screening.plot_precision_recall(ill, {"model": risk})
    curve, mark, chance = picture.axes[0].lines
    assert mark.get_xydata().tolist() == [[1, 2 / 3]]
    assert [0.5, 0.5] in curve.get_xydata().tolist()
    assert chance.get_ydata()[0] == 0.4


def test_means_are_drawn_with_their_intervals():
    table = pd.DataFrame({"mean": [0.5], "low": [0.4], "high": [0.6]}, ["as it is"])
    ax = screening.plot_means({"recall": table}).axes[0]
    assert list(ax.lines[0].get_xdata()) == pytest.approx([0.4, 0.6])


def test_the_graph_and_the_bars_are_the_trials():
    trial = smote_trial(3, k=2, n_features=4)
    graph, bars = doughnut.plot_trial(trial).axes
    for ax in (graph, doughnut.plot_neighbour_graphs([trial]).axes[0]):
        segments, _, new = ax.collections
        assert np.array_equal(segments.get_segments(), trial.real[:, :2][trial.pairs])
        assert np.array_equal(new.get_offsets(), trial.new[:, :2])
    assert heights(bars) == list(trial.r)


def test_the_circle_holds_the_share_that_the_title_gives():
    trial = smote_trial(1)
    for ax in doughnut.plot_centre(
        trial.real, trial.new, fill_hull(trial.real, 290)
    ).axes:
        circle, points = ax.patches[0], np.asarray(ax.collections[0].get_offsets())
        inside = np.linalg.norm(points - circle.center, axis=1) <= circle.radius
        assert f" {inside.mean():.0%} in" in ax.get_title()


def test_the_centre_share_figures_show_the_draws():
    draws = doughnut_draws(5)
    picture = doughnut.plot_centre_draws(draws)
    even, smote = picture.axes[0].collections[0].get_offsets().T
    assert np.array_equal(smote, draws["smote"])
    assert f"{np.mean(smote < even):.0%} of 20" in picture.get_suptitle()
    ax = doughnut.plot_centre_by_k(summarise(draws, "smote", "k"), 0.2).axes[0]
    assert np.allclose(
        ax.lines[0].get_xydata()[:, 1], draws.groupby("k")["smote"].mean()
    )


def test_the_third_heat_map_is_the_change():
    scene = article.scenes(0).ten_features
    picture = drift.plot_correlation_maps(correlation_table(scene))
    drawn = picture.axes[2].images[0].get_array().filled(0)
    assert np.allclose(drawn, correlation_change(scene.real, scene.smote_points))


def test_the_printed_pairs_are_split_into_stronger_and_weaker():
    picture = drift.plot_printed_pairs(
        article.printed_correlations().query("features == 10")
    )
    assert counts(picture.axes[0]) == [38, 7]


def test_the_drift_figures_put_each_value_over_its_dimension():
    draws = drift_draws(3, dimensions=(2, 10, 30))
    summary = summarise(draws, "drift", "features")
    ax = drift.plot_drift_draws(draws, summary, pd.Series({10: 0.3})).axes[0]
    place, drifts = np.asarray(ax.collections[0].get_offsets()).T
    assert place.round().tolist() == [0, 1, 2] * 3
    assert np.array_equal(drifts, draws["drift"])
    assert ax.lines[-1].get_xydata().tolist() == [[1, 0.3]]
    by_size = summarise(draws, "drift", ["minority", "features"])
    line = drift.plot_by_dimension(by_size, "Drift").axes[0].lines[0]
    assert np.allclose(line.get_xydata()[:, 1], summary["mean"])
