import numpy as np
import pytest

from gicaps_edu.experiments.shapes import draw_shape
from gicaps_edu.widgets.playground import MOST, OWN, live_playground


@pytest.fixture(scope="module")
def playground():
    return live_playground()


def cloud(label, n, centre):
    points = np.random.default_rng(n).normal(centre, 20, (n, 2))
    return [[a0, a1, label] for a0, a1 in points.tolist()]


def test_drawing_makes_a_shape_your_own_and_undo_brings_anything_back(playground):
    shape, sheet = playground._controls["shape"], playground.sheet
    shape.value = "outlier"
    X, y = draw_shape("outlier")
    assert np.array_equal(sheet.dots, np.c_[X.clip(0, 500), y])
    sheet.dots = drawing = [*sheet.dots, [50, 450, 1]]
    assert shape.value == OWN
    assert "SMOTE: 227 synthetic samples" in playground._caption.value
    assert "recall" not in playground._caption.value
    shape.value = "ring"
    playground._undo()
    assert (shape.value, sheet.dots) == (OWN, drawing)
    playground._undo()
    assert shape.value == "outlier" and "recall" in playground._caption.value


def test_choosing_your_own_brings_back_the_drawing_or_an_empty_sheet():
    playground = live_playground()
    shape, sheet = playground._controls["shape"], playground.sheet
    shape.value = OWN
    assert sheet.dots == [] and "Draw at least" in playground._caption.value
    sheet.dots = drawing = cloud(0, 10, 150) + cloud(1, 6, 300)
    shape.value = "ring"
    shape.value = OWN
    assert sheet.dots == drawing
    assert "SMOTE: 4 synthetic samples" in playground._caption.value


@pytest.mark.parametrize(
    ("n_majority", "n_minority", "advice"),
    [
        (0, 0, "at least 6 of each"),
        (40, 0, "at least 6 of each"),
        (40, 5, "at least 6 of each"),
        (8, 8, "more of the majority"),
        (MOST, 6, "Undo some"),
    ],
)
def test_too_few_or_many_get_a_sentence(playground, n_majority, n_minority, advice):
    playground.sheet.dots = cloud(0, n_majority, 150) + cloud(1, n_minority, 300)
    caption = playground._caption.value
    assert f"{n_majority} majority and {n_minority} minority" in caption
    assert advice in caption and not playground._image.value


@pytest.mark.parametrize(
    ("method", "model"),
    [("Class weights", "Forest"), ("GICaPS", "Logistic regression"), ("SMOTE", "k-NN")],
)
@pytest.mark.parametrize("centre", [150, 400])
def test_the_fewest_points_will_do_mixed_or_apart(playground, method, model, centre):
    playground.sheet.dots = []
    playground._controls["method"].value = method
    playground._controls["model"].value = model
    playground.sheet.dots = cloud(0, 7, 150) + cloud(1, 6, centre)
    assert (
        f"{method}: {int(method != 'Class weights')} synthetic"
        in playground._caption.value
    )
