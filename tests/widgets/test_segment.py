import numpy as np
import pytest

from gicaps_edu.widgets.segment import live_segment


def test_the_points_and_the_margin_belong_to_one_widget():
    widget, other = (live_segment([0, 0], [10, 0], [[4, 1]], margin=0) for _ in "ab")
    widget.points = [[0, 0], [10, 0], [6, 2]]
    widget.margin = 0.5
    again = live_segment(**widget.arguments())
    assert (again.points, again.margin) == ([[0, 0], [10, 0], [6, 2]], 0.5)
    assert (other.points, other.margin) == ([[0, 0], [10, 0], [4, 1]], 0)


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
