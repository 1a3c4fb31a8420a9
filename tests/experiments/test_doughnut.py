import numpy as np
import pytest

from gicaps_edu import article
from gicaps_edu.experiments.doughnut import doughnut_draws, smote_trial, try_smote
from gicaps_edu.measures import centre_share, fill_hull


def test_the_graph_has_each_pair_once():
    real = [[0, 0], [1, 0], [3, 0], [7, 0]]
    assert try_smote(real, k=1).pairs.tolist() == [[0, 1], [1, 2], [2, 3]]
    everyone = try_smote(real, k=3)
    assert len(everyone.pairs) == everyone.n_all_pairs == 6


@pytest.mark.parametrize("settings", [(0, 5, 10, 2), (-3, 2, 25, 7)])
def test_every_new_point_lies_on_the_graph(settings):
    trial = smote_trial(*settings)
    assert trial.new.shape == (29 * settings[2], settings[3])
    a, b = trial.real[trial.pairs.T]
    new = trial.new[:, None]
    via_new = np.linalg.norm(new - a, axis=2) + np.linalg.norm(new - b, axis=2)
    assert (via_new - np.linalg.norm(b - a, axis=1)).min(axis=1).max() < 1e-9
    assert trial.drift == pytest.approx(abs(trial.r[1] - trial.r[0]))


def test_the_draws_are_the_articles_ordinary_ones():
    row = doughnut_draws(3).set_index(["seed", "k"]).loc[(2, 5)]
    scene = article.scenes(2).two_features
    assert row["smote"] == centre_share(scene.real, scene.smote_points)
    assert row["even"] == centre_share(scene.real, fill_hull(scene.real, 2000))
    assert row["difference"] == row["smote"] - row["even"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"k": 10}, "k=10"),
        ({"n_features": 1}, "two or more"),
        ({"n_minority": 10**9}, "n_minority"),
    ],
)
def test_impossible_settings_are_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        smote_trial(0, **settings)
