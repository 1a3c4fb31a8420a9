import pytest
from scipy.spatial.distance import directed_hausdorff

from gicaps_edu.exercises import find


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("where_they_cross", 0.3),
        ("worst_distance", lambda rows, kept: directed_hausdorff(rows, kept)[0]),
        ("slip_through", [[4, -3, -5], [6, -3, 5], [5, 7, 0]]),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert find(name).grade(answer).status == "right"


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("where_they_cross", 0.2, "Read off"),
        (
            "worst_distance",
            lambda rows, kept: rows.std(),
            "smallest distance",
        ),
        ("slip_through", [[5, 1, 0], [5, -1, 1], [5, -1, -1]], "Spread them out"),
        ("slip_through", [[5, 6, 0], [5, 6, 1], [5, 7, 0]], "surround"),
        ("slip_through", [[5, 60, 0], [5, -30, 50], [5, -30, -50]], "outside the lens"),
    ],
)
def test_plausible_wrong_answers_get_a_hint(name, answer, hint):
    feedback = find(name).grade(answer)
    assert feedback.status == "wrong" and hint in feedback.text
