import numpy as np
import pytest

from gicaps_edu.widgets.segment import live_segment


def test_the_drawing_follows_the_points_and_the_margin_of_one_widget():
    widget, other = (live_segment([0, 0], [10, 0], [[4, 1]], margin=0) for _ in "ab")
    widget.points = [[0, 0], [10, 0], [6, 2]]
    widget.margin = 0.5
    np.testing.assert_allclose(widget.drawing["feet"], [[6, 0]])
    np.testing.assert_allclose(widget.drawing["land"], [[3, 0], [8, 0]])
    np.testing.assert_allclose(other.drawing["land"], [[4, 0], [4, 0]])


def test_a_on_b_is_explained_and_can_be_undone():
    widget = live_segment([0, 0], [10, 0], [])
    widget.points = [[10, 0], [10, 0]]
    assert "same point" in widget.drawing["caption"]
    widget.points = [[0, 0], [10, 0]]
    assert widget.drawing["land"] == [] and len(widget.drawing["new"]) == 12


@pytest.mark.parametrize(
    ("others", "margin", "cause"),
    [
        ([[1, 2, 3]], 0, "two finite numbers"),
        ([[1, np.nan]], 0, "two finite numbers"),
        (np.ones((501, 2)), 0, "at most 500"),
        ([[1, 2]], 1, "margin"),
    ],
)
def test_bad_input_names_its_cause(others, margin, cause):
    with pytest.raises(ValueError, match=cause):
        live_segment([0, 0], [10, 0], others, margin)
