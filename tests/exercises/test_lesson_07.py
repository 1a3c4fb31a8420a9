import numpy as np
from scipy.spatial.distance import directed_hausdorff

from gicaps_edu import GICaPS
from gicaps_edu.exercises import find
from gicaps_edu.experiments.undersampling import town_and_villages
from gicaps_edu.sampling import GICaPSUnderSampler, shrink_to
from tests.exercises.cases import follow, graded

RIGHT = [
    ("where_they_cross", 0.3),
    ("share_of_villagers", "B"),
    ("meet_in_the_middle", [220, 30]),
    ("no_clear_winner", "(d)"),
    ("worst_distance", lambda rows, kept: directed_hausdorff(rows, kept)[0]),
    ("slip_through", [[4, -3, -5], [6, -3, 5], [5, 7, 0]]),
]
WRONG = [
    ("where_they_cross", 0.2, "Read off"),
    ("share_of_villagers", "a", "unfair sample"),
    ("meet_in_the_middle", (144, 144), "takes the median"),
    ("no_clear_winner", "b", "could hide here"),
    ("worst_distance", lambda rows, kept: rows.std(), "smallest distance"),
    ("slip_through", [[5, 1, 0], [5, -1, 1], [5, -1, -1]], "Spread them out"),
    ("slip_through", [[5, 6, 0], [5, 6, 1], [5, 7, 0]], "surround"),
    ("slip_through", [[5, 60, 0], [5, -30, 50], [5, -30, -50]], "outside the lens"),
]
test_answers = graded(RIGHT, WRONG)


def named(points, text):
    """Which of the points does the feedback name as outside the lens?"""
    return [f"{point.tolist()} is outside" in text for point in points].index(True)


def test_slip_through():
    def into_the_lens(corners, text):
        i = named(corners, text)
        corners[i] *= min(1, 8.6 / np.linalg.norm(corners[i, 1:]))
        corners[i, 0] = 5
        return corners

    def surround(corners, _):
        corners[:, 1:] -= corners[:, 1:].mean(axis=0)
        return corners

    def spread(corners, _):
        angles = np.arctan2(*corners[0, 1:]) + np.radians([0, 120, 240])
        radii = np.maximum(3, np.linalg.norm(corners[:, 1:], axis=1))
        corners[:, 1], corners[:, 2] = radii * np.sin(angles), radii * np.cos(angles)
        return corners

    moves = {"8.6 from ab": into_the_lens, "surround": surround, "evenly": spread}
    rng = np.random.default_rng(0)
    for size in [0.5, 3, 20] * 20:
        follow("slip_through", rng.normal([5, 0, 0], size, (3, 3)), moves)


def test_the_samplers_meet_in_the_middle():
    y = np.repeat(range(5), [200, 80, 30, 20, 10])
    X = np.random.default_rng(0).normal(size=(len(y), 2))
    kept = GICaPSUnderSampler(sampling_strategy=shrink_to()).fit_resample(X, y)
    grown = GICaPS(random_state=0).fit_resample(*kept)
    counts = len(y) - len(kept[1]), len(grown[1]) - len(kept[1])
    assert find("meet_in_the_middle").grade(counts).status == "right"


def test_choosing_by_angle_keeps_too_many_villagers():
    shares = []
    for seed in range(5):
        X, y = town_and_villages(seed)
        sampler = GICaPSUnderSampler(random_state=seed)
        sampler.fit_resample(X, y)
        kept = sampler.sample_indices_[sampler.sample_indices_ < 300]
        shares.append(np.mean(kept >= 270))
    assert min(shares) > 30 / 300
