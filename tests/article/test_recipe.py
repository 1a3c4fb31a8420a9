import math

import numpy as np
import pytest

from gicaps_edu import article
from gicaps_edu.simulation import Scenario


def slow_recipe(X, y, H=300, p=1, k=5):
    """The six steps in plain Python, with the article's angles and lengths."""
    rows = X.tolist()
    minority = [i for i in range(len(rows)) if y[i] == 0]
    lands, S = {}, {}
    for i in minority:
        a = rows[i]
        others = [j for j in range(len(rows)) if j != i]
        others.sort(
            key=lambda j: sum((s - t) ** 2 for s, t in zip(a, rows[j], strict=True))
        )
        V = [rows[j] for j in others[:k] if y[j] != 0]
        for j in minority:
            if j == i:
                continue
            ab = math.dist(a, rows[j])
            counted = []
            for t in V:
                at, bt = math.dist(a, t), math.dist(rows[j], t)
                if 0 < at < ab:
                    cosine = (at**2 + ab**2 - bt**2) / (2 * at * ab)
                    if cosine > 1e-9:
                        counted.append((at, at * cosine))
            lands[i, j] = 0
            if len(counted) >= 2:
                nearest = min(counted, key=lambda c: c[0])
                farthest = max(counted, key=lambda c: c[0])
                lands[i, j] = abs(farthest[1] - nearest[1])
            S[i, j] = p * (ab - lands[i, j])
    steps, points = [], []
    for (i, j), weight in S.items():
        own = sum(S[i, b] for b in minority if b != i)
        Nm = H * own / sum(S.values())
        Nv = Nm * weight / own
        steps.append([i, j, lands[i, j], weight, Nm, Nv])
        points += [X[i] + step * (X[j] - X[i]) / Nv for step in range(round(Nv))]
    return np.array(steps), np.array(points)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("n_features", "high", "options"),
    [(2, 500, {}), (2, 300, {}), (3, 500, {"H": 120, "p": 0.5, "k": 12})],
)
def test_the_recipe_agrees_with_a_slow_loop(seed, n_features, high, options):
    X, y = article.draw(seed, n_features, high)
    steps, points = slow_recipe(X, y, **options)
    table = article.recipe_table(X, y, **options)
    np.testing.assert_allclose(
        table[["a", "b", "l", "S", "Nm", "Nv"]], steps, atol=1e-6
    )
    noise = article.oversample(X, y, **options) - points
    assert -1e-6 < noise.min() < 0.1 and 0.9 < noise.max() < 1 + 1e-6


def test_a_land_worked_out_on_paper():
    X = np.array([[0, 0], [10, 0], [2, 1], [5, 0], [-1, 0], [0, 3]])
    table = article.recipe_table(X, [0, 0, 1, 1, 1, 1]).set_index(["a", "b"])
    # (5, 0) counts at an angle of 0°; (0, 3), at 90°, and (-1, 0) do not.
    assert table.loc[(0, 1), ["l", "S"]].tolist() == pytest.approx([3, 7])


def test_p_cancels_out_and_k_0_leaves_no_land():
    X, y = article.draw(0)
    assert np.allclose(article.oversample(X, y, p=7), article.oversample(X, y))
    assert article.recipe_table(X, y)["l"].sum() > 0
    assert article.recipe_table(X, y, k=0)["l"].sum() == 0


def test_a_repeated_minority_row_gives_finite_points():
    X, y = article.draw(0)
    X[301] = X[300]
    new = article.oversample(X, y)
    assert np.isfinite(new).all() and abs(len(new) - 300) < 20


def test_the_seed_decides_the_noise():
    X, y = article.draw(0)
    first, again, other = (article.oversample(X, y, random_state=s) for s in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


@pytest.mark.parametrize("options", [{"H": -1}, {"H": 10**12}, {"p": 0}, {"k": -1}])
def test_a_bad_parameter_is_refused(options):
    with pytest.raises(ValueError, match="Need 0 ≤ H"):
        article.oversample(*article.draw(0), **options)


def test_a_minority_that_is_too_small_or_too_large_is_refused():
    with pytest.raises(ValueError, match="two distinct"):
        article.oversample([[0], [0], [1], [2], [3]], [0, 0, 1, 1, 1])
    with pytest.raises(ValueError, match="Use the sampler GICaPS"):
        article.oversample(np.arange(2003).reshape(-1, 1), np.arange(2003) % 2)


@pytest.mark.parametrize(("n_minority", "H"), [(100, 1000), (35, 300)])
def test_it_warns_when_rounding_loses_most_of_h(n_minority, H):
    X, y = Scenario(n_minority, H).draw(0)
    made = len(slow_recipe(X, y, H)[1])
    assert (made == 0) == (n_minority == 100)
    with pytest.warns(UserWarning, match=f"generated {made} of {H:,} samples"):
        assert article.oversample(X, y, H).shape == (made, 2)
