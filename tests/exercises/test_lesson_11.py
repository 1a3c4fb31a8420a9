import numpy as np
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.under_sampling import RandomUnderSampler
from sklearn.metrics import balanced_accuracy_score

from gicaps_edu.experiments.boundary import PLAIN, learn
from gicaps_edu.sampling import smote
from tests.exercises.cases import Edit, graded

COPIED = {  # by hand: each minority row twenty times
    "return score(*smote) - score(*train)": "n = 1 + 19 * train[1]\n"
    "return score(*smote) - score(*(np.repeat(part, n, axis=0) for part in train))"
}


def difference(of, over):
    def worth(model, train, X_test, y_test):
        calls = (learn(train, model, r).calls(X_test) for r in (of, over))
        return np.subtract(*(balanced_accuracy_score(y_test, c) for c in calls))

    return worth


def measured_bridge():
    real = np.random.default_rng(0).normal(np.repeat([[0, 0], [99, 0]], [4, 6], axis=0))
    made = smote(real, 100_000, seed=0)
    return np.mean((made.a < 4) != (made.b < 4))


RIGHT = [
    ("call_as_if_balanced", lambda r, y: [v >= sum(y) / len(y) for v in r]),
    ("share_on_the_bridge", measured_bridge()),
    ("worth_of_place", difference("SMOTE", RandomOverSampler(random_state=5))),
    ("take_down_the_bridge", SMOTE(k_neighbors=1, random_state=3)),
    ("worth_of_place", Edit(COPIED)),
    ("worth_of_place", Edit(COPIED | {"return balanced": "return 100 * balanced"})),
    ("forest_and_copies", "(D)"),
    ("moved_or_better", "A."),
]
WRONG = [
    *(
        ("worth_of_place", difference("SMOTE", under), "as many minority rows")
        for under in (RandomUnderSampler(random_state=seed) for seed in range(3))
    ),
    ("worth_of_place", difference("SMOTE", PLAIN), "as many minority rows"),
    ("worth_of_place", difference("Copies", "SMOTE"), "minus a baseline's"),
    ("worth_of_place", lambda *_: 0, "ring"),
    ("take_down_the_bridge", SMOTE(k_neighbors=8), "Lower k_neighbors"),
    ("take_down_the_bridge", SMOTE(k_neighbors=3), "Lower k_neighbors"),
    ("take_down_the_bridge", SMOTE(k_neighbors=12), "has 12 points"),
    ("take_down_the_bridge", SMOTE(sampling_strategy=0.1), "equally large"),
    ("take_down_the_bridge", RandomOverSampler(), "one setting changed"),
    ("worth_of_place", Edit({"return bal": "return 100 * bal"}), "as many minority"),
    ("call_as_if_balanced", lambda p, y: p > 0.5, "default threshold"),
    ("share_on_the_bridge", 0.4, "Only some neighbours"),
    ("forest_and_copies", "a", "keeps repeated rows"),
    ("moved_or_better", "b", "would have risen"),
]
test_answers = graded(RIGHT, WRONG)
