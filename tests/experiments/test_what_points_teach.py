"""What earlier lessons say that a model may learn, tried on ordinary draws."""

import numpy as np
from imblearn.under_sampling import RandomUnderSampler
from scipy.spatial.distance import cdist
from scipy.stats import ttest_1samp
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

from gicaps_edu import GICaPS, article
from gicaps_edu.experiments.boundary import learn
from gicaps_edu.experiments.undersampling import coverage, town_and_villages
from gicaps_edu.measures import fill_hull
from gicaps_edu.sampling import smote
from gicaps_edu.simulation import Scenario

SEEDS = range(30)


def clearly_above(values, level):
    return ttest_1samp(values, 0).confidence_interval().low > level


def test_lesson_2_a_model_takes_less_of_the_middle_from_smote_than_from_an_even_fill():
    rng, shortfalls = np.random.default_rng(0), []
    for seed in SEEDS:
        X, y = article.draw(seed)
        rare = y == article.MINORITY
        centre = X[rare].mean(axis=0)
        radius = np.median(np.linalg.norm(X[rare] - centre, axis=1)) / 2
        steps = rng.uniform(-1, 1, (300, 2))
        middle = centre + radius * steps[np.linalg.norm(steps, axis=1) < 1]
        filled = np.vstack([X, fill_hull(X[rare], 290)]), np.r_[rare, [True] * 290]
        even, rim = learn(filled), learn((X, rare), remedy="SMOTE", seed=seed)
        shortfalls.append(even.calls(middle).mean() - rim.calls(middle).mean())
    assert clearly_above(shortfalls, 0.1)


def test_lesson_3_a_bending_model_uses_a_relation_if_new_rows_keep_it():
    y, falling = np.repeat([0, 1], 300), [[1, -0.9], [-0.9, 1]]
    kept, broken, straight = [], [], []
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        # Each feature alone is the same in both classes. Only the relation differs.
        healthy, fresh_healthy = rng.normal(size=(2, 300, 2))
        ill, fresh_ill = rng.multivariate_normal([0, 0], falling, size=(2, 300))
        real, fresh = ill[:10], np.vstack([fresh_healthy, fresh_ill])
        new = smote(real, 290, seed=seed).points
        for scores, rows, model in [
            (kept, new, "k-NN"),
            (broken, rng.permuted(new, axis=0), "k-NN"),  # each column by itself
            (straight, new, "Logistic regression"),
        ]:
            learnt = learn((np.vstack([healthy, real, rows]), y), model)
            scores.append(roc_auc_score(y, learnt.risk(fresh)))
    assert clearly_above(kept, 0.65)
    assert clearly_above(np.subtract(kept, broken), 0.03)
    assert abs(np.mean(straight) - 0.5) < 0.03


def test_lesson_4_smotes_crowd_raises_more_alarms_in_the_square_than_copies_do():
    square, extra = np.random.default_rng(0).uniform(200, 300, (300, 2)), []
    for seed in SEEDS:
        X, y = article.draw(seed, majority_high=300)
        rare = y == article.MINORITY
        if article.in_overlap(X[rare]).any():
            invented, copies = (
                learn((X, rare), remedy=remedy, seed=seed).calls(square).mean()
                for remedy in ("SMOTE", "Copies")
            )
            extra.append(invented - copies)
    assert clearly_above(extra, 0.05)


def test_lesson_7_a_model_often_gives_a_lost_village_to_the_minority():
    given = []
    for seed in SEEDS:
        X, y = town_and_villages(seed)
        learnt = learn((X, y == 0), remedy=RandomUnderSampler(), seed=seed)
        villages = np.arange(270, 300).reshape(3, 10)
        lost = villages[learnt.dropped[villages].all(axis=1)]
        if len(lost):
            given.append(learnt.calls(X[lost.ravel()]).mean())
    assert clearly_above(given, 0.25)


def test_lesson_7_the_clusters_find_the_villages_without_any_angle(monkeypatch):
    def worst_distances():
        runs = [list(coverage(*town_and_villages(seed), seed)) for seed in range(10)]
        return np.mean([[method["worst"] for method in run] for run in runs], axis=0)

    at_random, by_angle = worst_distances()
    rng = np.random.default_rng(0)
    monkeypatch.setattr(
        "gicaps_edu.sampling.under.pick_by_angle",
        lambda rows, n: rng.permutation(len(rows))[:n],
    )
    _, within_clusters = worst_distances()
    assert at_random - within_clusters > 0.8 * (at_random - by_angle) > 0


def recalls(model, method, n_runs):
    fits = (learn("overlap", model, method, seed=seed) for seed in range(n_runs))
    return np.array([fit.rates()[0] for fit in fits])


def test_lesson_11_copies_do_move_a_forest_whose_boxes_cannot_shrink_to_one_class():
    grown, shallow = (RandomForestClassifier(5, max_depth=d) for d in (None, 3))
    gains = [
        recalls(m, "Copies", 6) - recalls(m, "No remedy", 6) for m in (grown, shallow)
    ]
    assert clearly_above(gains[1] - gains[0], 0.1)


def test_lesson_11_without_its_no_mans_land_gicaps_finds_more_of_the_overlap():
    blind = GICaPS(standardize=False, land=None)
    assert clearly_above(
        recalls("k-NN", blind, 12) - recalls("k-NN", "GICaPS", 12), 0.03
    )


def test_lesson_6_a_far_outlier_gets_more_samples_from_gicaps_than_from_smote():
    for size in 10, 30:
        excess = []
        for seed in range(10):
            X, y = Scenario(size, majority_high=300).draw(seed)
            X[-1] = 900
            real = X[y == article.MINORITY]
            ours = GICaPS(random_state=seed).fit_resample(X, y)[0][len(X) :]
            theirs = smote(real, len(ours), seed=seed).points
            nearest = [cdist(new, real).argmin(axis=1) for new in (ours, theirs)]
            excess.append(np.subtract(*np.mean(np.equal(nearest, size - 1), axis=1)))
        assert clearly_above(excess, 0.02)
