"""The study's runner, and a slice of its results, from the sets that we ship."""

import numpy as np
import pandas as pd
import pytest

from benchmarks import fair_contest, study
from gicaps_edu import _progress, load_dataset
from gicaps_edu.experiments.study import stored

SAME_ROWS = {  # a problem of the study: the shipped set, and its rare class
    "haberman": ("haberman", "died_within_5_years"),
    "winequality_red_4": ("wine_quality_red", "quality_4"),
    "wisconsin": ("breast_cancer_wisconsin", "malignant"),
}


def load(problem):
    name, rare = SAME_ROWS[problem]
    X, y = load_dataset(name)
    return X.to_numpy(float), (y == rare).to_numpy(int)


def assert_stored(measured, table, problem, keys, tolerance):
    rows = stored(table).query("problem == @problem").set_index(keys)
    measured = measured.set_index(keys).drop(columns="failed", errors="ignore")
    expected = rows.loc[measured.index, measured.columns]
    np.testing.assert_allclose(measured.astype(float), expected, atol=tolerance)


@pytest.mark.parametrize("problem", SAME_ROWS)
def test_a_problems_description_comes_out_again(problem):
    expected = stored("study_problems").set_index("problem").loc[problem].to_dict()
    # Equally near rows may be taken in another order.
    assert study.describe(problem, *load(problem)) == pytest.approx(expected, abs=0.03)


def test_every_method_but_the_rivals_comes_out_again_with_logistic_regression():
    problem = "winequality_red_4"  # its measurements seldom tie
    scores = study.measure_scores(*load(problem), "Logistic regression", study.OURS)
    assert len(scores) == 13
    assert_stored(scores, "study_scores", problem, ["learner", "method"], 2e-3)
    new_rows = study.measure_new_rows(*load(problem), study.OURS)
    assert len(new_rows) == 6
    assert_stored(new_rows, "study_new_rows", problem, "method", 2e-3)


def test_the_fair_contest_comes_out_again_with_logistic_regression():
    problem = "winequality_red_4"
    scores = fair_contest.contest(*load(problem), ["Logistic regression"])
    assert len(scores) == 9
    assert_stored(scores, "study_fair_contest", problem, ["learner", "method"], 2e-3)


def test_the_forests_scores_come_out_again(monkeypatch):
    monkeypatch.setattr(study, "METHODS", ["GICaPS"])
    scores = study.measure_scores(*load("haberman"), "Forest", {})
    # Another version of scikit-learn may grow other trees from the same seed.
    scores = scores[["learner", "method", "average_precision", "roc_auc", "brier"]]
    assert_stored(scores, "study_scores", "haberman", ["learner", "method"], 0.03)


def test_a_problem_needs_five_distinct_rare_rows_and_has_its_sources_family():
    X = np.r_[0:20, 30, 31, 32, 33, 33].reshape(-1, 1).astype(float)
    y = (X[:, 0] >= 30).astype(int)
    assert not study.describe("glass2", X, y)["included"]
    X[-1] = 34
    assert study.describe("glass2", X, y)["included"]
    names = ["glass2", "glass_0_4_vs_5", "crx", "australian"]
    families = [study.describe(name, X, y)["family"] for name in names]
    assert families == ["glass", "glass", "australian", "australian"]


def test_an_interrupted_run_resumes_and_does_no_problem_twice(tmp_path):
    done, stops = [], ["ccc"]

    def work(name):
        if name in stops:
            raise KeyboardInterrupt(stops.pop())
        done.append(name)
        return {"scores": pd.DataFrame({"letters": [len(name)]})}

    names = ["a", "bb", "ccc", "dddd"]
    with pytest.raises(KeyboardInterrupt):
        study.run(names, work, tmp_path, n_jobs=1)
    assert done == ["a", "bb"]
    for _ in range(2):
        scores = study.run(names, work, tmp_path, n_jobs=1)["scores"]
        assert done == names
        assert scores.to_dict("list") == {"problem": names, "letters": [1, 2, 3, 4]}


def test_only_the_bar_of_problems_shows(tmp_path, monkeypatch, capsys):
    def work(name):
        return {"scores": pd.DataFrame(list(_progress.progress(range(3), "Folds")))}

    monkeypatch.setattr(_progress, "DELAY", 0)
    monkeypatch.setenv("TQDM_DISABLE", "")
    study.run(["a", "b"], work, tmp_path, n_jobs=1)
    shown = capsys.readouterr().err
    assert "Problems" in shown and "Folds" not in shown
