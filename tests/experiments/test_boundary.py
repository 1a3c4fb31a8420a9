import numpy as np
import pandas as pd
import pytest
from imblearn.under_sampling import EditedNearestNeighbours
from scipy.stats import ttest_rel
from sklearn.metrics import average_precision_score, balanced_accuracy_score
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu.experiments.boundary import MODELS, REMEDIES, fresh_points, learn
from gicaps_edu.experiments.count_or_place import count_and_place, gain, remedy_draws
from gicaps_edu.experiments.shapes import SHAPES, density_ratio, draw_shape
from gicaps_edu.plots.boundary import plot_boundaries


@pytest.mark.parametrize("shape", SHAPES)
def test_the_density_ratio_is_that_of_the_points_drawn(shape):
    X, y = draw_shape(shape, 1, 24_000, 24_000)
    ratio = density_ratio(shape, X)
    risk = ratio / (1 + ratio)
    for low, high in [(0, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 1.1)]:
        band = (low <= risk) & (risk < high)
        chance = np.sqrt(np.sum(risk[band] * (1 - risk[band])))
        assert y[band].sum() == pytest.approx(risk[band].sum(), abs=3.5 * chance)


def test_the_shapes_are_as_the_lesson_describes_them():
    for seed in range(10):
        X, y = draw_shape("clusters", seed)
        assert np.bincount(y).tolist() == [240, 12]
        assert np.sum(X[y == 1].sum(axis=1) < 500) == 3
    halfway = np.array([[0.0, 500], [250, 250], [400, 100]])
    assert density_ratio("overlap", halfway) == pytest.approx(1)


@pytest.mark.parametrize("remedy", REMEDIES)
def test_only_smote_and_gicaps_invent_points(remedy):
    learnt = learn("overlap", "Logistic regression", remedy)
    assert len(learnt.new) == (228 if remedy in ("SMOTE", "GICaPS") else 0)
    assert not learnt.dropped.any()


def test_any_sampler_and_model_will_do_and_dropped_points_are_drawn():
    X, y = draw_shape("overlap")
    sampler, model = EditedNearestNeighbours(), KNeighborsClassifier(1)
    learnt = learn((pd.DataFrame(X), y == 1), model, sampler)
    assert not hasattr(model, "classes_")
    sampler.fit_resample(X, y)
    assert set(np.flatnonzero(~learnt.dropped)) == set(sampler.sample_indices_)
    (ax,) = plot_boundaries({"Edited": learnt}, "Title").axes
    drawn = {marks.get_label(): marks.get_offsets() for marks in ax.collections}
    assert np.array_equal(drawn["Dropped"], X[learnt.dropped])


def test_a_sampler_that_drops_the_whole_minority_leaves_an_empty_region():
    X, y = draw_shape("overlap", n_minority=1)
    X[-1] = 200
    learnt = learn((X, y), remedy=EditedNearestNeighbours(sampling_strategy="all"))
    assert learnt.dropped[-1] and not learnt.calls(X).any()


def test_with_weights_one_minority_neighbour_outvotes_four_others():
    X, _ = fresh_points("overlap")
    learnt = learn("overlap", "k-NN", "Weights")
    distances = np.linalg.norm(X[:, None] - learnt.X, axis=2)
    nearest = learnt.y[distances.argsort(axis=1)[:, :5]]
    assert np.array_equal(learnt.calls(X), nearest.any(axis=1))


@pytest.mark.parametrize("model", MODELS)
def test_the_shaded_region_is_where_the_model_calls(model):
    learnt = learn("ring", model, "SMOTE", threshold=0.4)
    (ax,) = plot_boundaries({"SMOTE": learnt}, "Title").axes
    rings = ax.collections[0].get_paths()[0].to_polygons()
    points = np.random.default_rng(0).uniform(0, 500, (500, 2))
    path = type(ax.collections[0].get_paths()[0])
    shaded = sum(path(ring).contains_points(points) for ring in rings) % 2
    assert np.mean(shaded == learnt.calls(points)) > 0.96


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["square"], "The shapes are overlap"),
        (["ring", "SVM"], "Choose one of Logistic regression"),
        (["ring", "k-NN", "smote"], "Choose one of No remedy"),
        ([(np.eye(3), [0, 1, 1])], "two features"),
        ([(np.eye(2), ["a", "b"])], "classes 0 and 1"),
    ],
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        learn(*arguments)


def test_count_and_place_add_up_and_their_intervals_are_paired():
    draws, measure = remedy_draws(3, ["ring"]), "balanced accuracy"
    effects = count_and_place(draws, measure)
    parts = effects.loc["Count", "mean"] + effects.loc["SMOTE's place", "mean"]
    assert np.allclose(parts, gain(draws, measure, "SMOTE", "No remedy")["mean"])

    def score(remedy, seed):
        X, y = fresh_points("ring", seed)
        learnt = learn("ring", "k-NN", remedy, seed=seed)
        return balanced_accuracy_score(y, learnt.calls(X))

    scores = ([score(r, seed) for seed in range(3)] for r in ("SMOTE", "Copies"))
    ours = effects.loc[("SMOTE's place", "k-NN", "ring"), ["low", "high"]]
    assert np.allclose(ours, ttest_rel(*scores).confidence_interval())


def test_average_precision_is_the_librarys_at_the_real_prevalence():
    X, y = fresh_points("overlap")
    draws = remedy_draws(1, ["overlap"]).set_index(["model", "remedy"])
    for model, remedy in [("k-NN", "Copies"), ("Logistic regression", "SMOTE")]:
        risk = learn("overlap", model, remedy).risk(X).round(9)
        theirs = average_precision_score(y, risk, sample_weight=np.where(y, 1, 20))
        assert draws.loc[(model, remedy), "average precision"] == pytest.approx(theirs)
