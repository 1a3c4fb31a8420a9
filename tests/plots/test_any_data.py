"""The plots of lessons 2 to 6 follow their data, whatever its scale."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from gicaps_edu import article
from gicaps_edu.experiments.doughnut import try_smote
from gicaps_edu.experiments.drift import correlation_table
from gicaps_edu.experiments.segment import (
    gicaps_segment,
    intruder_regions,
    recipe_segment,
)
from gicaps_edu.measures import fill_hull
from gicaps_edu.plots import (
    controls,
    doughnut,
    drift,
    feet,
    methods,
    overlap,
    recipe,
    scenes,
    segment,
)
from gicaps_edu.plots.style import frame
from tests.plots.cases import made_up, real
from tests.plots.faults import point_faults, text_faults

SCENES = {
    "the article's": lambda: article.scenes().overlap,
    "standardised": lambda: article.Scene.from_table(
        *real("new_thyroid", ["t3_resin_uptake", "total_thyroxine"])
    ).standardised(),
    "tiny and negative": lambda: article.Scene.from_table(
        *made_up((-5e-6, 1e-7), (-2e-6, 1e-7))
    ),
}


def lesson_plots(scene):
    """Each plane that lessons 2 to 6 draw, by the calls that they make."""
    X, y, names = scene.X, scene.y, {"features": scene.features}
    trial, example = try_smote(scene.real), article.projection_example(scene)
    rows, table = np.flatnonzero(scene.is_minority), article.recipe_table(X, y)
    new = {"smote": scene.smote_points, "recipe": scene.recipe_points(2000)}
    a, b = example.a, example.b
    ours = gicaps_segment(a, b, scene.majority)
    with_land = table.loc[table["l"].idxmax(), ["a", "b"]].astype(int)
    return [
        scenes.plot_classes(scene),
        scenes.plot_smote(scene),
        scenes.plot_smote_minority(scene),
        doughnut.plot_neighbour_graphs([trial], **names),
        doughnut.plot_trial(trial, **names),
        doughnut.plot_centre(trial.real, trial.new, fill_hull(trial.real, 99), **names),
        controls.plot_beside_controls(scene, new | {"copies": scene.real}),
        overlap.plot_overlap(scene),
        overlap.plot_side_by_side(scene, new),
        overlap.plot_overlay(scene, new),
        feet.plot_projection_points(scene, example),
        feet.plot_projection_feet(example, scene.features, scene.unit),
        recipe.plot_spaces(scene, {row: article.space_v(X, y, row) for row in rows}),
        recipe.plot_lands(scene, table),
        segment.plot_segment(recipe_segment(scene, *with_land, Nv=9), **names),
        segment.plot_segment_panels({"One": ours, "Two": ours}, "Title", **names),
        segment.plot_regions(a, b, intruder_regions(a, b), **names),
        methods.plot_settings(scene, {"Ours": scene.gicaps_points(50)}, "Title"),
    ]


@pytest.mark.parametrize("name", SCENES)
def test_each_plane_shows_its_points_under_the_columns_names(name):
    scene = SCENES[name]()
    for picture in lesson_plots(scene):
        ax = picture.axes[0]
        assert point_faults(picture) == [], picture.get_suptitle()
        assert (ax.get_xlabel(), ax.get_ylabel()) == scene.features


def test_a_scene_of_three_features_is_drawn_in_its_first_two():
    scene = article.scenes(0).three_features
    V = {row: article.space_v(scene.X, scene.y, row) for row in range(300, 310)}
    table = article.recipe_table(scene.X, scene.y)
    for picture in recipe.plot_spaces(scene, V), recipe.plot_lands(scene, table):
        assert point_faults(picture) == []


def test_the_heat_maps_carry_the_columns_names():
    scene = article.Scene.from_table(*made_up())
    ax = drift.plot_correlation_maps(correlation_table(scene)).axes[0]
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["age", "income"]


@pytest.mark.parametrize(
    ("limits", "fault"),
    [
        ({"xlim": (0, 250)}, "outside"),
        ({"xlim": (-2000, 2000), "ylim": (-2000, 2000)}, "fill only"),
        ({"ylim": (-2000, 2000), "aspect": "auto"}, "fill only"),
        ({"aspect": 0.05}, "strip"),
    ],
)
def test_bad_axes_are_noticed(limits, fault):
    picture = scenes.plot_classes(article.scenes(0).two_features)
    picture.axes[0].set(**limits)
    assert fault in point_faults(picture)[0]


def test_text_that_collides_is_cut_off_or_is_small_is_noticed():
    picture = scenes.plot_classes(article.scenes(0).two_features)
    picture.text(0.5, 0.96, "over the title")
    picture.text(0.98, 0.5, "over the edge", size=10)
    found = " ".join(text_faults(picture, width=12))
    for fault in "and over the title", "cut off: over the edge", "small: over the edge":
        assert fault in found


@pytest.mark.parametrize("seed", range(20))
def test_a_frame_holds_any_points_and_keeps_their_shape_if_it_can(seed):
    rng = np.random.default_rng(seed)
    unit = 10.0 ** rng.integers(-12, 12, 2)
    stretch = rng.choice([1, 1, 1e4])
    points = (rng.normal(size=(50, 2)) * [stretch, 1] + rng.normal(size=2) * 1e4) * unit
    figure = Figure()
    ax = figure.subplots()
    ax.scatter(*points.T)
    frame(ax, points, unit=unit)
    assert point_faults(figure) == []
    assert np.isclose(ax.get_aspect(), unit[0] / unit[1], atol=0) == (stretch == 1)


def test_the_rarest_class_is_the_minority_in_a_scene_made_directly():
    X, y = made_up()
    scene = article.Scene(X.to_numpy(), y.to_numpy(), 0)
    np.testing.assert_array_equal(scene.real, X[y == 1])
    assert "square" not in overlap.plot_overlap(scene).alt


def test_a_short_no_mans_land_is_wider_than_a_marker_in_its_close_up():
    short = recipe_segment(article.scenes().overlap, 308, 307, Nv=6)
    picture = segment.plot_segment(short)
    picture.png()
    whole, close = (
        np.linalg.norm(np.diff(ax.transData.transform(short.land_ends), axis=0))
        for ax in picture.axes
    )
    assert whole < 10 < 30 < close  # pixels; a marker has about 9
