import numpy as np
import pytest
from matplotlib.path import Path

from gicaps_edu import GICaPS, article
from gicaps_edu.experiments.segment import (
    crossing_segment,
    gicaps_segment,
    intruder_regions,
    recipe_segment,
)
from gicaps_edu.geometry import foot, in_lens

A, B = np.array([1.0, 2]), np.array([7.0, 5])


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("one_segment", [gicaps_segment, crossing_segment])
def test_the_pictured_land_is_the_samplers(one_segment, seed):
    others = np.random.default_rng(seed).uniform(-2, 10, size=(seed + 3, 2))
    segment = one_segment(A, B, others, margin=0.2)
    sampler = GICaPS(land=segment.method, margin=0.2, standardize=False)
    sampler.fit_resample(np.vstack([A, B, others]), [0, 0] + [1] * len(others))
    start, end = sampler.segments_.loc[0, ["land_start", "land_end"]]
    np.testing.assert_allclose(segment.land, [start, end])
    u = foot(A, B, segment.new)
    assert len(u) == 12 and not any((u >= start) & (u <= end))


def test_a_crossing_is_drawn_where_two_rows_straddle_the_segment():
    segment = crossing_segment([0, 0], [10, 0], [[2, 1], [6, -3]], margin=0)
    np.testing.assert_allclose(segment.feet, [[3, 0], [3, 0]])
    np.testing.assert_allclose(segment.land, [0.3, 0.3])


def test_each_outline_holds_the_points_that_its_test_admits():
    t = np.random.default_rng(0).uniform([-2, -3], [10, 10], size=(300, 2))
    admitted = {
        "prose": (foot(A, B, t) > 0) & (foot(A, B, t) < 1),
        "code": article.counts_for_land(A, B, t),
        "lens": in_lens(A, B, t),
    }
    for name, outline in intruder_regions(A, B).items():
        np.testing.assert_array_equal(Path(outline).contains_points(t), admitted[name])


def test_the_recipes_intruders_lie_in_the_drawn_v():
    segment = recipe_segment(article.scenes().overlap, 308, 305, Nv=3.4)
    radius = np.linalg.norm(segment.region[0] - segment.a)
    within = np.linalg.norm(segment.others - segment.a, axis=1) <= radius + 1e-9
    ahead = foot(segment.a, segment.b, segment.others) > 0
    assert within.sum() == 5
    np.testing.assert_array_equal(segment.intrudes, within & ahead)
    assert foot(segment.a, segment.b, segment.new) == pytest.approx(
        [0, 1 / 3.4, 2 / 3.4]
    )
