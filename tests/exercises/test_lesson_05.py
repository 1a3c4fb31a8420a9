import pytest

from gicaps_edu.exercises import find


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("double_p", 4),
        ("share_out", lambda L, land, H: [H * s / sum(L - land) for s in L - land]),
        ("no_points_at_all", 20),
    ],
)
def test_other_right_answers_pass(name, answer):
    assert find(name).grade(answer).status == "right"


@pytest.mark.parametrize(
    ("name", "answer", "hint"),
    [
        ("double_p", 16, "Where does p appear"),
        ("share_out", lambda L, land, H: H * land / land.sum(), "without the land"),
        ("no_points_at_all", 0, "from 10"),
        ("no_points_at_all", 50, "rounds its own"),
    ],
)
def test_plausible_wrong_answers_get_a_hint(name, answer, hint):
    feedback = find(name).grade(answer)
    assert feedback.status == "wrong" and hint in feedback.text
