"""Hints are true, and a learner who does only what they say reaches the goal."""

import re
from itertools import product

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.under_sampling import NearMiss, TomekLinks

from gicaps_edu import GICaPS, article, load_dataset
from gicaps_edu.exercises import find
from gicaps_edu.exercises.answers import agree, attempt
from gicaps_edu.exercises.kinds import Write
from gicaps_edu.experiments.undersampling import town_and_villages
from gicaps_edu.geometry import foot
from gicaps_edu.sampling import GICaPSUnderSampler, shrink_to, smote
from tests.exercises.test_all import ALL

WRITES = [e for e in ALL if isinstance(e, Write) and e.mistakes]


def follow(name, answer, moves, steps=60):
    """`moves` maps a hint's words to what a learner does on reading them."""
    for _ in range(steps):
        feedback = find(name).grade(answer)
        if feedback.status == "right":
            return
        (move,) = (move for words, move in moves.items() if words in feedback.text)
        answer = move(answer, feedback.text)
    pytest.fail(f"Still not there:\n{feedback}")


@pytest.mark.parametrize("step", [1, 3, 10])
def test_false_alarms(step):
    moves = {
        "Lower the threshold": lambda x, _: (x[0], x[1] - step),
        "Raise the threshold, up to 56": lambda x, _: (x[0], min(x[1] + step, 56)),
        "fewer people": lambda x, _: (x[0] / 2, x[1]),
    }
    for start in product([0.001, 0.05, 0.5, 0.99], [0, 30, 50, 56.6, 57, 100]):
        follow("false_alarms", start, moves, steps=100)


def test_fill_the_lake():
    def at_two(points, _):
        return np.round(2 * points / np.linalg.norm(points, axis=1, keepdims=True), 3)

    moves = {
        "at least 2": at_two,
        "Bring all in to 2": at_two,
        "just 6 points": lambda points, _: points[:6],
        "two tight groups of three": lambda p, _: np.repeat([p[0], -p[0]], 3, axis=0),
    }
    rng = np.random.default_rng(0)
    for n, spread in product([6, 7, 20, 100], [1, 5, 50]):
        follow("fill_the_lake", rng.normal(0, spread, (n, 2)), moves)


def test_words_against_code():
    moves = {
        "0 < a0 < 10": lambda t, _: (t[0] + np.sign(5 - t[0]), t[1]),
        "farther from a": lambda t, _: (t[0], t[1] + np.copysign(2, t[1])),
    }
    for start in product([-20, 0, 0.1, 5, 10, 30], [-50, 0, 1]):
        follow("words_against_code", start, moves)


@pytest.mark.parametrize("start", [-5, 300, 1e6])
def test_no_points_at_all(start):
    moves = {
        "from 10 to": lambda H, _: np.clip(H, 10, 10_000),
        "smaller H": lambda H, _: H // 4,
    }
    follow("no_points_at_all", start, moves)


def named(points, text):
    """Which of the points does the feedback name as outside the lens?"""
    return [f"{point.tolist()} is outside" in text for point in points].index(True)


@pytest.mark.parametrize("step", [0.3, 2])
def test_force_near_copies(step):
    def off_the_line(points, _):
        points[:, 1] = np.copysign(np.maximum(abs(points[:, 1]), 3), points[:, 1])
        return points

    def into_the_lens(points, text):
        i = named(points, text)
        points[i] = np.clip(points[i, 0], 0.5, 9.5), 3
        return points

    def outwards(points, text):
        way = -1 if "nearer to a" in text else 1
        points[np.argmax(way * points[:, 0]), 0] += way * step
        return points

    moves = {
        "at least 3": off_the_line,
        "from 0.5 to 9.5": into_the_lens,
        "move it that way": outwards,
    }
    starts = np.random.default_rng(0).uniform([-3, -9], [13, 9], (20, 2, 2))
    for start in [*starts, np.array([[1.0, 3], [1, 3]])]:
        follow("force_near_copies", start, moves, steps=100)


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


@pytest.mark.parametrize("way_out", [GICaPS(margin=0.9), NearMiss()])
def test_break_the_correction(way_out):
    moves = {
        "with brackets": lambda kind, _: kind(),
        "equally large": lambda *_: RandomOverSampler(),
        "margin of 0.9 or more, or NearMiss()": lambda *_: way_out,
    }
    follow("break_the_correction", TomekLinks, moves, steps=4)


@pytest.mark.parametrize(("signal", "noise"), [(1, 0), (1, 1), (1e5, 1e3)])
def test_hidden_leak(signal, noise):
    X, y = load_dataset("haberman")
    died = (y == "died_within_5_years").to_numpy()
    chance = np.random.default_rng(0).normal(size=len(y))
    moves = {
        "Add noise": lambda column, _: column + chance / 3,
        "as widely as age": lambda column, _: column * X["age"].std() / column.std(),
        "more on the label": lambda column, _: column + 4 * column.std() * died,
    }
    follow("hidden_leak", signal * died + noise * chance, moves, steps=6)


@pytest.mark.parametrize("exercise", WRITES, ids=lambda e: e.name)
def test_a_mistake_is_not_named_unless_it_explains_every_case(exercise):
    last = [*exercise.cases(), *exercise.in_space][-1]
    for mistake, hint in exercise.mistakes:

        def lookalike(*inputs, mistake=mistake):
            is_last = repr(inputs) == repr(tuple(last.values()))
            return -123.0 if is_last else mistake(*inputs)

        feedback = exercise.grade(lookalike)
        assert feedback.status == "wrong" and hint not in feedback.text


@pytest.mark.parametrize("exercise", WRITES, ids=lambda e: e.name)
def test_the_cases_tell_the_usual_mistakes_apart(exercise):
    cases = [*exercise.cases(), *exercise.in_space]
    results = [[attempt(wrong, c) for c in cases] for wrong, _ in exercise.mistakes]
    for i, ours in enumerate(results):
        for theirs in results[:i]:
            assert not all(map(agree, ours, theirs, [1e-6] * len(cases)))


@pytest.mark.filterwarnings("ignore:Mean of empty slice")
def test_precision_is_not_called_recall():
    text = find("mean_recall").grade(lambda ill, called: np.mean(ill[called])).text
    assert "That is precision" in text


@pytest.mark.parametrize(
    "flat",
    [
        lambda a, b, t: abs(np.linalg.det([b - a, t - a])) / np.hypot(*(b - a)),
        lambda a, b, t: np.hypot(*(t - a - foot(a, b, t) * (b - a))[:2]),
    ],
)
def test_a_height_for_the_plane_is_told_of_the_third_feature(flat):
    assert "three features" in find("height").grade(flat).text


def test_a_distance_is_refused_only_if_it_prints_as_less_than_2():
    def diagonal(x):
        return find("fill_the_lake").grade([[x, x], [-x, -x]] * 3)

    assert diagonal(1.414).status == "right"
    for x in 1.4, 1.41, 1.4106:
        assert float(re.search(r"point (\S+) from", diagonal(x).text)[1]) < 2


def test_only_a_larger_k_fills_a_rings_middle():
    angles = np.linspace(0, 2 * np.pi, 10, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    nearest = {
        k: np.linalg.norm(smote(ring, 29_000, k, seed=k).points, axis=1).min()
        for k in (1, 3, 9)
    }
    assert nearest[9] < 0.1 and 0.8 < nearest[3] < nearest[1]


def test_smote_does_not_see_where_the_majority_is():
    X, y = article.draw(0)
    moved = np.where(y[:, None] == article.MAJORITY, 350, X)
    new = [SMOTE(random_state=0).fit_resample(rows, y)[0][310:] for rows in (X, moved)]
    assert np.array_equal(*new)


def test_the_land_is_the_recipes():
    X = np.array([[0, 0], [10, 0], [-2, 1], [2, 1], [3, -2], [6, 4]])
    table = article.recipe_table(X, [0, 0, 1, 1, 1, 1])
    assert find("land_length").grade(table["l"][0]).status == "right"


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
    assert np.mean(shares) > 1.5 * 30 / 300
