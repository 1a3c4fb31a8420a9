import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from gicaps_edu.exercises import find


def by_hand(output):
    def auc(X, y, sampler, model, folds):
        scores = []
        for train, test in folds.split(X, y):
            model.fit(*sampler.fit_resample(X[train], y[train]))
            scores.append(roc_auc_score(y[test], output(model, X[test])))
        return sum(scores) / len(scores)

    return auc


@pytest.mark.parametrize(
    ("name", "answer", "text"),
    [
        ("rows_in_a_fold", np.array([144.0, 20]), "Right"),
        ("rows_in_a_fold", [144, 36], "before the split"),
        ("rows_in_a_fold", 144, "Not yet"),
        ("honest_auc", by_hand(lambda model, X: model.predict_proba(X)[:, 1]), "Right"),
        ("honest_auc", by_hand(lambda model, X: model.predict(X)), "Not yet"),
        ("honest_auc", lambda *given: 0.5, "Not yet"),
        ("lucky_seed", np.int64(9), "Right"),
        ("lucky_seed", 2, "Let a loop"),
        ("lucky_seed", 0.05, "not its gain"),
        ("lucky_seed", -1, "from 0 up"),
    ],
)
def test_answers(name, answer, text):
    assert text in find(name).grade(answer).text
