from itertools import product

import numpy as np
from imblearn.over_sampling import (
    ADASYN,
    SMOTE,
    SMOTENC,
    BorderlineSMOTE,
    RandomOverSampler,
)
from imblearn.under_sampling import EditedNearestNeighbours

from gicaps_edu import GICaPS
from gicaps_edu.exercises import find
from gicaps_edu.experiments.shapes import draw_shape
from gicaps_edu.sampling import OnTable, smote_neighbours
from gicaps_edu.sampling.family import balanced_bag
from tests.exercises.cases import graded


def as_text(sampler):
    return lambda X, y: (
        (done := sampler.fit_resample(X.astype({"ward": str}), y))[0].astype(float),
        done[1],
    )


def ward_as(kind):
    return lambda X, y: SMOTENC(["ward"]).fit_resample(X.astype({"ward": kind}), y)


def in_ward_1(only_new):
    def balance(X, y):
        rows, labels = SMOTE().fit_resample(X, y)
        rows.loc[len(X) * only_new :, "ward"] = 1
        return rows, labels

    return balance


def by_counting(y, neighbours):
    pairs = zip(y, neighbours, strict=True)
    return [2 * sum(y[near] != own) > len(near) for own, near in pairs]


RIGHT = [
    ("adasyn_counts", np.array([0, 1, 2, 5]) / 8 * 80),
    ("fool_borderline", [(1, 1), (1, 1)]),
    ("fool_borderline", np.array([[0, 0], [0.5, 1], [9.5, 9.5]])),
    ("outvoted", by_counting),
    ("balance_patients", SMOTENC([2], k_neighbors=3).fit_resample),
    ("balance_patients", lambda X, y: SMOTENC([2]).fit_resample(X.values, y)),
    ("balance_patients", as_text(OnTable(SMOTE()))),
    ("balance_patients", as_text(GICaPS())),
    ("balance_patients", ward_as(str)),
    ("balance_patients", ward_as("category")),
    ("balance_patients", as_text(OnTable(ADASYN()))),
    ("in_no_bag", 0.6),
    ("choose_a_relative", "(D)"),
]
WRONG = [
    ("fool_borderline", [[2.5, 2.5], [8, 1.5]], "side by side"),
    ("fool_borderline", [5, 5], "side by side"),
    ("fool_borderline", [[5, 5]] * 4, "1 to 3"),
    ("fool_borderline", [[5, 11], [5, np.nan]], "from 0 to 10"),
    ("outvoted", lambda y, near: (y != y[near].T).sum(axis=0) >= 2, "whatever"),
    ("balance_patients", SMOTE().fit_resample, "not halfway"),
    ("balance_patients", SMOTENC([0]).fit_resample, "not halfway"),
    ("balance_patients", RandomOverSampler().fit_resample, "only copies"),
    ("balance_patients", lambda X, y: (X, y), "40 minority and 200 majority"),
    ("balance_patients", ADASYN().fit_resample, "not halfway"),
    ("balance_patients", SMOTENC("ward").fit_resample, "as a list"),
    ("adasyn_counts", [20] * 4, "That is SMOTE"),
    ("in_no_bag", 0.5, "the same row"),
    ("choose_a_relative", "b", "only majority rows"),
    ("balance_patients", in_ward_1(only_new=True), "real rows near it"),
    ("balance_patients", in_ward_1(only_new=False), "every real row"),
]
test_answers = graded(RIGHT, WRONG)


def test_two_labels_side_by_side_pass_anywhere():
    for a0, a1 in product([0, 3.3, 9.5], [0, 5.5, 10]):
        pair = [[a0, a1], [a0 + 0.5, a1]]
        assert find("fool_borderline").grade(pair).status == "right"


def test_the_pair_fools_the_library():
    majority = np.array(list(product(range(11), repeat=2)))
    X = np.vstack([majority, majority[:12] + 50, find("fool_borderline").answer])
    library = BorderlineSMOTE()
    library.fit_resample(X, np.repeat([0, 1], [121, 14]))
    assert library.in_danger_indices[1].tolist() == [133, 134]


def test_the_gentler_rule_is_the_librarys_mode():
    X, y = draw_shape("overlap", n_minority=60)
    library = EditedNearestNeighbours(sampling_strategy="all", kind_sel="mode")
    library.fit_resample(X, y)
    dropped = find("outvoted").answer(y, smote_neighbours(X, 3))
    assert set(library.sample_indices_) == set(np.flatnonzero(~dropped))


def test_real_bags_miss_that_share():
    y = np.repeat([0, 1], [240, 12])
    bags = np.reshape([balanced_bag(y, seed) for seed in range(300)], (30, -1))
    unseen = np.mean([len(y) - len(set(ten)) for ten in bags]) / 240
    assert find("in_no_bag").grade(unseen).status == "right"
