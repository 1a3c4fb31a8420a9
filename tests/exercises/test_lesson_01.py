import pytest
from sklearn.metrics import balanced_accuracy_score, f1_score

from gicaps_edu.exercises import find


def by_counting(ill, called):
    pairs = list(zip(ill, called, strict=True))
    found, cleared = pairs.count((True, True)), pairs.count((False, False))
    return 0.5 * found / sum(ill) + 0.5 * cleared / (len(ill) - sum(ill))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("clinic_precision", 1 / 5),
        ("mean_recall", balanced_accuracy_score),
        ("mean_recall", by_counting),
        ("false_alarms", (0.002, 53)),
        ("false_alarms", [0.0001, 56.2]),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert find(name).grade(answer).status == "right"


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("clinic_precision", 24 / 2000, "How many people are called ill"),
        ("mean_recall", f1_score, "Hint"),
        ("mean_recall", lambda i, c: (c[i].mean() + c[~i].mean()) / 2, "~ swaps"),
        ("false_alarms", (0.05, 55), "fewer people"),
        ("false_alarms", (0.001, 40), "Raise the threshold"),
        ("false_alarms", (0.001, 60), "Lower the threshold"),
        ("false_alarms", (5, 50), "5% is 0.05"),
    ],
)
def test_plausible_wrong_answers_get_a_hint(name, answer, hint):
    feedback = find(name).grade(answer)
    assert feedback.status == "wrong" and hint in feedback.text
