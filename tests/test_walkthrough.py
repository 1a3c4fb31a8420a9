"""The article in one notebook, in two languages. checks/ measures its closing table."""

import re

import numpy as np
import pytest

from gicaps_edu import article
from tests.lessons import cells, functions_of

ENGLISH, JAPANESE = "article_walkthrough", "article_walkthrough_ja"
walkthrough = functions_of(ENGLISH)


def text(name):
    return "\n".join(cell.source for cell in cells(name, "markdown"))


def test_both_languages_have_the_same_code():
    english, japanese = (cells(name, "code") for name in (ENGLISH, JAPANESE))
    assert [cell.source for cell in english] == [cell.source for cell in japanese]


def test_both_languages_state_the_same_results():
    english, japanese = (
        sorted(re.findall(r"[\d.]+%|\d+\.\d+", text(name), re.ASCII))
        for name in (ENGLISH, JAPANESE)
    )
    assert english == japanese
    assert "言語モデルが書いた" in text(JAPANESE)


def test_its_code_is_short_and_in_view_and_needs_the_package_only_at_the_end():
    *plain, last = code = cells(ENGLISH, "code")
    lines = [line for cell in code for line in cell.source.splitlines() if line]
    assert len(lines) <= 150
    assert not any("gicaps_edu" in cell.source for cell in plain)
    assert "gicaps_edu" in last.source
    assert not any({"tags", "jupyter"} & cell.metadata.keys() for cell in code)


def test_its_picked_data_is_the_lessons_look_alike():
    scenes, seeds = article.scenes(), [3, 59366] + 8 * [0]
    assert np.array_equal(walkthrough.make_data(seeds)[0], scenes.ten_features.X)
    X, y = walkthrough.make_data(seeds[:2], majority_high=300)
    assert np.array_equal(X, scenes.overlap.X)
    assert walkthrough.in_square(X[y == 0]) == 1
    assert walkthrough.in_square(walkthrough.smote(X, y, seed=2)) == 33
    assert walkthrough.in_square(walkthrough.gicaps(X, y)) == 24


def test_what_the_text_says_of_the_picked_data_holds_for_other_seeds_of_smote():
    X, y = walkthrough.make_data([3, 59366] + 8 * [0])
    real, r, smote = X[y == 0], walkthrough.r, walkthrough.smote

    def share_of_the_picked_change(n_features, picked):
        seeds = [picked, *range(2000, 2100)]
        change = [r(real, smote(X[:, :n_features], y, s)) - r(real) for s in seeds]
        return np.mean(change[1:]) / change[0]

    assert round(r(real), 2) == -0.24
    assert abs(share_of_the_picked_change(2, 83)) < 0.2
    assert abs(share_of_the_picked_change(3, 74)) < 0.2
    assert 0.35 < share_of_the_picked_change(10, 58) < 0.65


@pytest.mark.parametrize(("features", "high"), [(2, 300), (2, 500), (5, 500)])
def test_its_gicaps_is_the_packages_on_any_seed(features, high):
    for seed in range(15):
        X, y = walkthrough.make_data(features * [seed], high)
        X[-1] = X[-2] if seed == 0 else X[-1]  # a segment without length
        H, k = 300 - 10 * seed, 3 + seed
        ours = article.oversample(X, y, H, seed, k=k)
        assert np.allclose(walkthrough.gicaps(X, y, H, k, seed), ours)
