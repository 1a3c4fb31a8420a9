import json
from importlib.resources import files

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE

from gicaps_edu import article

ODD_SEEDS = [-1, 2**32, 10**40, -(10**40), np.int8(127)]


def after_smote(scene):
    X, y = SMOTE(random_state=scene.smote_seed).fit_resample(scene.X, scene.y)
    return X[y == 0]


def r(points):
    return np.corrcoef(points[:, 0], points[:, 1])[0, 1]


def test_the_lookalike_has_the_articles_four_correlations():
    scenes = article.scenes()
    grown = [scenes.two_features, scenes.three_features, scenes.ten_features]
    assert [scene.X.shape[1] for scene in grown] == [2, 3, 10]
    found = [r(grown[0].real), *(r(after_smote(scene)) for scene in grown)]
    assert found == pytest.approx([-0.259, -0.091, -0.413, -0.375], abs=0.02)


def test_the_lookalikes_overlap_goes_from_1_to_about_35():
    scene = article.scenes().overlap
    assert scene.majority.max() <= 300
    assert (scene.real <= 300).all(axis=1).sum() == 1
    assert 33 <= (after_smote(scene) <= 300).all(axis=1).sum() <= 37


def test_the_stored_points_are_draws_of_the_stored_seeds():
    found = json.loads(files(article).joinpath("lookalike.json").read_bytes())
    scenes = article.scenes()
    for name, scene, high in [
        ("first", scenes.first_draw, 500),
        ("second", scenes.second_draw, 500),
        ("third", scenes.ten_features, 500),
        ("overlap", scenes.overlap, 300),
    ]:
        seeds = enumerate(found["column_seeds"][name])
        columns = [article.draw(s, j + 1, high)[0][:, j] for j, s in seeds]
        assert np.array_equal(scene.X.T, columns)


@pytest.mark.parametrize("seed", [None, 0, *ODD_SEEDS])
def test_scenes_share_a_minority_and_hold_imbalanced_learns_points(seed):
    scenes = article.scenes(seed)
    for scene in vars(scenes).values():
        assert scene.picked == (seed is None)
        np.testing.assert_allclose(scene.smote_points, after_smote(scene)[10:])
    for scene in (scenes.three_features, scenes.ten_features, scenes.overlap):
        assert np.array_equal(scene.real[:, :2], scenes.two_features.real)
    draws = scenes.first_draw, scenes.second_draw, scenes.two_features
    assert len({scene.X.tobytes() for scene in draws}) == 3


@pytest.mark.parametrize("seed", [0, *ODD_SEEDS])
def test_any_seed_gives_an_ordinary_draw(seed):
    scenes = article.scenes(seed)
    assert np.array_equal(scenes.ten_features.X, article.draw(seed, 10)[0])
    assert np.array_equal(scenes.overlap.X, article.draw(seed, 2, 300)[0])


def test_a_seed_that_is_no_whole_number_is_refused():
    with pytest.raises(TypeError, match="whole number"):
        article.scenes(1.5)


def test_the_printed_correlations_are_all_there():
    printed = article.printed_correlations()
    assert printed.groupby("features").size().to_dict() == {2: 1, 3: 3, 10: 45}
    ten = printed[printed["features"] == 10]
    assert (ten["after_smote"].abs() > ten["real"].abs()).sum() == 38


def test_t1_counts_and_t2_does_not_for_many_seeds():
    for seed in [None, *ODD_SEEDS, *range(150)]:
        scene = article.scenes(seed).two_features
        a, b, t1, t2 = article.projection_example(scene)
        assert all(end.tolist() in scene.real.tolist() for end in (a, b))
        assert all(t.tolist() in scene.majority.tolist() for t in (t1, t2))
        ab = b - a
        assert (t2 - a) @ ab < 0 < (t1 - a) @ ab < ab @ ab
        pt2 = a + (t2 - a) @ ab / (ab @ ab) * ab
        assert ((pt2 > -15) & (pt2 < 515)).all()  # inside the figure's axes


def test_a_scene_with_no_such_points_is_refused():
    X, y = np.array([[0.0, 0], [1, 0], [9, 9]]), np.array([0, 0, 1])
    with pytest.raises(ValueError, match="No segment"):
        article.projection_example(article.Scene(X, y, 0))
