"""The data behind the figures of lessons 4 to 7."""

import numpy as np
import pandas as pd

from gicaps_edu import article
from gicaps_edu.experiments.overlap import overlap_trial
from gicaps_edu.experiments.segment import gicaps_segment
from gicaps_edu.plots.intervals import plot_intervals, plot_lands_by_dimension
from gicaps_edu.plots.methods import plot_overlap_trial, plot_settings
from gicaps_edu.plots.recipe import plot_lands, plot_shares
from gicaps_edu.plots.segment import plot_segment
from gicaps_edu.plots.style import ROLES
from gicaps_edu.plots.undersampling import plot_confusions, plot_kept


def labelled(ax):
    return {artist.get_label(): artist for artist in [*ax.collections, *ax.lines]}


def test_a_segment_shows_its_intruders_feet_and_land():
    segment = gicaps_segment([0, 0], [10, 0], [[2, 3], [6, -1], [-1, 1]], margin=0.5)
    drawn = labelled(plot_segment(segment).axes[0])
    assert drawn["Intruder"].get_offsets().tolist() == [[2, 3], [6, -1]]
    assert drawn["Majority"].get_offsets().tolist() == [[-1, 1]]
    np.testing.assert_allclose(drawn["Projected point"].get_offsets(), [[2, 0], [6, 0]])
    np.testing.assert_allclose(drawn["No man's land"].get_xydata(), [[1, 0], [8, 0]])
    np.testing.assert_array_equal(drawn["Synthetic"].get_offsets(), segment.new)


def test_the_drawn_lands_have_the_tables_lengths():
    scene = article.scenes().overlap
    table = article.recipe_table(scene.X, scene.y)
    lands = labelled(plot_lands(scene, table).axes[0])["No man's land"].get_segments()
    lengths = [np.linalg.norm(land[1] - land[0]) for land in lands if len(land)]
    np.testing.assert_allclose(lengths, table.loc[table["l"] > 0, "l"])
    shares = labelled(plot_shares(table).axes[0])["With a no man's land"].get_offsets()
    np.testing.assert_array_equal(shares, table.loc[table["l"] > 0, ["length", "Nv"]])


def test_each_panel_holds_its_own_methods_points():
    trial = overlap_trial()
    for ax, (role, new) in zip(
        plot_overlap_trial(trial).axes, trial.new.items(), strict=True
    ):
        np.testing.assert_array_equal(
            labelled(ax)[ROLES[role].label].get_offsets(), new
        )
        assert ax.get_title().startswith(ROLES[role].label)


def test_settings_show_the_shared_square_only_if_asked():
    scene = article.scenes().overlap
    new = {"One": scene.real[:2] + 1, "Other": scene.real[2:] + 1}
    for square in (False, True):
        axes = plot_settings(scene, new, "Title", square).axes
        for ax, (name, points) in zip(axes, new.items(), strict=True):
            assert (ax.get_title(), len(ax.patches)) == (name, square)
            np.testing.assert_array_equal(
                labelled(ax)["Our GICaPS"].get_offsets(), points
            )


def test_intervals_stand_beside_their_methods_in_every_panel():
    table = pd.DataFrame({"mean": [2, 5], "low": [1, 4], "high": [3, 7]}, ["A", "B"])
    picture = plot_intervals({"gap": table, "drift": table[::-1]}, "Title")
    assert [tick.get_text() for tick in picture.axes[0].get_yticklabels()] == ["A", "B"]
    for ax in picture.axes:
        drawn = [line.get_xydata().tolist() for line in ax.lines]
        assert drawn == [[[1, 0], [3, 0]], [[2, 0]], [[4, 1], [7, 1]], [[5, 1]]]


def test_each_rule_gets_its_own_line():
    index = pd.MultiIndex.from_product([["crossing", "projection"], [2, 5]])
    table = pd.DataFrame({"mean": [0.8, 0.1, 1, 0.9], "low": 0, "high": 1}, index)
    drawn = labelled(plot_lands_by_dimension(table).axes[0])
    assert drawn["crossing"].get_ydata().tolist() == [0.8, 0.1]


def test_kept_rows_and_confusions_are_drawn_as_given():
    rows = np.arange(12.0).reshape(6, 2)
    picture = plot_kept(rows[:4], rows[4:], {"A": rows[:1], "B": rows[2:3]}, "Title")
    assert labelled(picture.axes[1])["Kept"].get_offsets().tolist() == [[4, 5]]
    ax = plot_confusions({"A": pd.DataFrame([[3, 1], [0, 2]])}).axes[0]
    assert [text.get_text() for text in ax.texts] == ["3", "1", "0", "2"]
    assert ax.collections[0].get_array().tolist() == [[0.75, 0.25], [0, 1]]
