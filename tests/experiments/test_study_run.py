"""The study's runner, and a slice of its results, from the sets that we ship."""

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.model_selection import cross_validate
from sklearn.preprocessing import StandardScaler

from benchmarks import fair_contest, study
from benchmarks import study_plan as plan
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
    assert plan.describe(problem, *load(problem)) == pytest.approx(expected, abs=0.03)


def test_every_method_but_the_rivals_comes_out_again_with_logistic_regression():
    problem = "winequality_red_4"  # its measurements seldom tie
    ours = {m: sampler for m, sampler in plan.METHODS.items() if m not in plan.RIVALS}
    for table, methods in ("study_scores", ours), ("study_no_land", plan.WITHOUT_LAND):
        scores = plan.measure_scores(*load(problem), methods, ["Logistic regression"])
        assert list(scores["method"]) == list(methods)
        assert_stored(scores, table, problem, ["learner", "method"], 2e-3)
    oversamplers = [name for name in plan.OVERSAMPLERS if name in ours]
    new_rows = plan.measure_new_rows(*load(problem), oversamplers)
    assert len(new_rows) == 6
    assert_stored(new_rows, "study_new_rows", problem, "method", 2e-3)


def test_the_studys_loop_agrees_with_the_libraries_own():
    X, y = load("winequality_red_4")  # no column of two values, which we would round
    sampler, learner = SMOTE(random_state=0), "Logistic regression"
    pipeline = make_pipeline(StandardScaler(), sampler, plan.LEARNERS[learner])
    folds, names = plan.folds(X, y, plan.N_SPLITS, plan.SEED), plan.SCORES[:6]
    theirs = cross_validate(pipeline, X, y, cv=folds, scoring=names)
    ours = plan.measure_scores(X, y, {"Own": sampler}, [learner]).loc[0, names]
    assert list(ours) == pytest.approx([theirs[f"test_{n}"].mean() for n in names])


@pytest.mark.parametrize(("n_flags", "together"), [(7, False), (8, True)])
def test_equal_rows_stay_together_unless_some_must_be_equal(n_flags, together):
    rng = np.random.default_rng(0)  # 200 rows, of 128 or 256 possible ones
    X, y = rng.integers(2, size=(200, n_flags)).astype(float), np.arange(200) % 2
    folds = plan.folds(X, y, 5, 0)
    shared = [{*map(tuple, X[a])} & {*map(tuple, X[b])} for a, b in folds]
    assert any(shared) != together
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(200))


def test_the_fair_contest_comes_out_again_with_logistic_regression():
    problem = "winequality_red_4"
    scores = fair_contest.contest(*load(problem), ["Logistic regression"])
    assert len(scores) == 9
    assert_stored(scores, "study_fair_contest", problem, ["learner", "method"], 2e-3)
    scores = fair_contest.contest(*load(problem), ["k-NN"], fair_contest.on_log_odds)
    assert_stored(scores, "study_log_odds", problem, ["learner", "method"], 2e-3)


def test_the_forests_scores_come_out_again():
    methods = {name: plan.METHODS[name] for name in ["No resampling", "GICaPS"]}
    scores = plan.measure_scores(*load("haberman"), methods, ["Forest"])
    # Another version of scikit-learn may grow other trees from the same seed.
    scores = scores[["learner", "method", "average_precision", "roc_auc", "brier"]]
    assert_stored(scores, "study_scores", "haberman", ["learner", "method"], 0.03)


def test_a_problem_needs_five_distinct_rare_rows_and_has_its_sources_family():
    X = np.r_[0:20, 30, 31, 32, 33, 33].reshape(-1, 1).astype(float)
    y = (X[:, 0] >= 30).astype(int)
    assert not plan.describe("glass2", X, y)["included"]
    X[-1] = 34
    assert plan.describe("glass2", X, y)["included"]
    names = ["glass2", "glass_0_4_vs_5", "crx", "australian"]
    families = [plan.describe(name, X, y)["family"] for name in names]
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
