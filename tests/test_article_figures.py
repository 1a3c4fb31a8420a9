import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread

from gicaps_edu import article
from gicaps_edu.article_figures import article_figures, write_figures

NAMES = [
    "smote-principle",
    "original-data",
    "smote-all-data",
    "smote-minority-only",
    "smote-three-draws",
    "correlations-2d",
    "correlations-3d",
    "smote-2d-vs-3d",
    "correlations-10d",
    "smote-by-dimension",
    "overlap",
    "no-mans-land",
    "projection-diagram",
    "projection-points",
    "projection-feet",
    "comparison-original",
    "smote-vs-gicaps",
    "smote-gicaps-overlay",
]


@pytest.fixture(scope="module", params=[None, 5])
def drawn(request):
    return article.scenes(request.param), article_figures(request.param)


def points_in(ax):
    return [np.asarray(collection.get_offsets()) for collection in ax.collections]


def shows(ax, *point_sets):
    return all(
        any(np.array_equal(drawn, points[:, :2]) for drawn in points_in(ax))
        for points in point_sets
    )


def test_every_file_is_written_in_the_articles_order(tmp_path):
    seed = -(10**30)
    paths = write_figures(tmp_path / "new" / "図", seed)
    assert [path.stem for path in paths] == NAMES
    for path in paths:
        assert path.suffix == (".csv" if "correlations" in path.stem else ".png")
        assert path.suffix == ".csv" or imread(path).std() > 0.02
    table = pd.read_csv(paths[NAMES.index("correlations-10d")], index_col=[0, 1])
    real = article.draw(seed, 10)[0][300:]
    np.testing.assert_allclose(table.loc["real"], np.corrcoef(real.T), atol=5e-4)


def test_a_bad_seed_writes_nothing(tmp_path):
    with pytest.raises(TypeError, match="whole number"):
        write_figures(tmp_path / "figures", 0.5)
    assert not list(tmp_path.iterdir())


def test_the_panels_show_their_scenes_in_full(drawn):
    scenes, figures = drawn
    grown = [scenes.two_features, scenes.three_features, scenes.ten_features]
    for name, expected in {
        "smote-all-data": [scenes.first_draw],
        "smote-minority-only": [scenes.first_draw],
        "smote-three-draws": [scenes.first_draw, scenes.second_draw, grown[0]],
        "smote-2d-vs-3d": grown[:2],
        "smote-by-dimension": grown,
    }.items():
        for ax, scene in zip(figures[name].axes, expected, strict=True):
            assert shows(ax, scene.real, scene.smote_points)
            assert all(ax.viewLim.contains(*point) for point in scene.real[:, :2])


@pytest.mark.parametrize("name", ["smote-vs-gicaps", "no-mans-land"])
def test_a_figure_is_the_same_when_shown_again(drawn, name):
    assert drawn[1][name].png() == drawn[1][name].png()


def test_after_smote_means_real_and_new_together(drawn):
    scenes, figures = drawn
    both = np.vstack([scenes.three_features.real, scenes.three_features.smote_points])
    after = figures["correlations-3d"].loc["after SMOTE"]
    np.testing.assert_allclose(after, np.corrcoef(both.T))


def test_the_counts_in_titles_are_those_of_the_drawn_points(drawn):
    scenes, figures = drawn
    for ax in figures["overlap"].axes:
        minority = np.vstack(points_in(ax)[1:])
        assert f": {(minority <= 300).all(axis=1).sum()} in" in ax.get_title()
    scene = scenes.overlap
    recipe = article.oversample(scene.X, scene.y, random_state=scene.smote_seed)
    panels = figures["smote-vs-gicaps"].axes
    for ax, new in zip(panels, [scene.smote_points, recipe], strict=True):
        near = [point for point in scene.majority if ax.viewLim.contains(*point)]
        assert shows(ax, np.array(near), scene.real, new)
        assert f"\n{(new <= 300).all(axis=1).sum()} of {len(new)} " in ax.get_title()
    assert shows(figures["smote-gicaps-overlay"].axes[0], scene.smote_points, recipe)


def test_the_drawn_feet_are_on_the_line_and_at_right_angles(drawn):
    (a, b), t, pt1, pt2 = points_in(drawn[1]["projection-feet"].axes[0])
    feet = np.vstack([pt1, pt2])
    np.testing.assert_allclose((t - feet) @ (b - a), 0, atol=1e-6)
    np.testing.assert_allclose((feet - a) @ [a[1] - b[1], b[0] - a[0]], 0, atol=1e-6)


def test_the_lookalike_and_only_it_is_labelled_as_picked(drawn):
    scenes, figures = drawn
    diagrams = {"smote-principle", "no-mans-land", "projection-diagram"}
    for name in set(NAMES) - diagrams - {"projection-feet"}:
        if "correlations" not in name:
            labelled = "picked" in figures[name].get_suptitle()
            assert labelled == scenes.overlap.picked, name
