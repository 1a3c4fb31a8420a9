"""`python -m benchmarks.study --sampler`, on the sets that we ship."""

import re
import sys
from functools import partial

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from scipy import stats

from benchmarks import own_sampler, study
from benchmarks import study_plan as plan
from gicaps_edu.experiments.study import differences_from, stored, study_scores
from tests.experiments.test_study_run import SAME_ROWS, load
from tests.lessons import ROOT

PAGE = (ROOT / "docs" / "evidence.md").read_text(encoding="utf-8")
(EXAMPLE,) = re.findall(r"```py\n(.*?)```", PAGE, re.DOTALL)
OTHERS = """
from imblearn.over_sampling import SMOTE

instance = SMOTE(k_neighbors=3)


def function(real, majority, n_new, seed):
    return real[: min(n_new, 20)]


class Plain:
    def fit_resample(self, X, y):
        if X.shape[1] == 3:
            raise RuntimeError("Too few features")
        return X, y


class Broken:
    def fit_resample(self, X, y):
        return X * float("nan"), y


class Needy(Plain):
    def __init__(self, k):
        self.k = k
"""


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Run the command on a student's file, with three problems and one learner."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(study, "PARTS", tmp_path / "build" / "study")
    monkeypatch.setattr(study, "store", pytest.fail)
    monkeypatch.setattr(own_sampler, "problems", lambda quick: list(SAME_ROWS))
    one_learner = partial(plan.measure_scores, learners=["Logistic regression"])
    monkeypatch.setattr(plan, "measure_scores", one_learner)
    monkeypatch.setenv("TQDM_DISABLE", "1")

    def run(name, source=EXAMPLE + OTHERS):
        (tmp_path / "my_sampler.py").write_text(source, encoding="utf-8")
        sys.modules.pop("my_sampler", None)
        run.loaded = []
        monkeypatch.setattr(plan, "load", lambda p: run.loaded.append(p) or load(p))
        monkeypatch.setattr("sys.argv", ["study", "--sampler", name, "--jobs", "1"])
        study.main()
        return capsys.readouterr().out

    yield run
    sys.modules.pop("my_sampler", None)


@pytest.mark.parametrize("name", ["NoisyCopies", "instance", "function"])
def test_the_manuals_class_an_instance_and_a_function_all_run(command, name):
    printed = command(f"my_sampler:{name}")
    assert "on 3 problems in 3 families" in printed and "failed on 0 of 3" in printed
    assert len(re.findall(r"([+-]\d\.\d{3} +){3}(no|better|worse)", printed)) == 7


def test_doing_nothing_ties_with_no_resampling_and_a_failure_is_named(command):
    printed = command("my_sampler:Plain")
    assert len(re.findall(r"No resampling +\+0\.000 ", printed)) == 2
    assert "on 2 problems in 2 families" in printed and "failed on 1 of 3" in printed
    assert "RuntimeError: Too few features\n  on haberman" in printed


class PlainNoise:
    random_state = None

    def fit_resample(self, X, y):
        return np.random.default_rng(self.random_state).normal(X), y


@pytest.mark.parametrize(
    "sampler",
    [PlainNoise(), make_pipeline(SMOTE(sampling_strategy=0.5), RandomUnderSampler())],
)
def test_a_sampler_without_a_seed_gets_the_folds(sampler):
    X, y = np.random.default_rng(0).normal(size=(120, 3)), np.arange(120) % 6 == 0
    split = np.arange(100), np.arange(100, 120)
    first, again, other = (
        plan.Fold(X, y, split, seed).resampled(sampler)[0] for seed in (1, 1, 2)
    )
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_it_resumes_until_the_code_changes(command):
    first = command("my_sampler:Plain")
    assert command("my_sampler:Plain") == first and not command.loaded
    edited = command("my_sampler:Plain", OTHERS.replace("== 3", "== 0"))
    assert command.loaded == list(SAME_ROWS) and "failed on 0 of 3" in edited


def test_a_sampler_that_always_fails_says_why(command, capsys):
    with pytest.raises(SystemExit, match="1"):
        command("my_sampler:Broken")
    assert "The sampler's output contains NaN" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("my_sampler.py", "is not MODULE:CLASS"),
        ("my_sampler.py:Plain", "write my_sampler:MySampler"),
        ("my_sampler:Plane", "no attribute 'Plane'"),
        ("my_sampler:Needy", "Make an instance"),
        ("sklearn.svm:SVC", "needs fit_resample"),
    ],
)
def test_a_wrong_name_is_refused_before_any_work(command, capsys, name, message):
    with pytest.raises(SystemExit):
        command(name)
    assert message in capsys.readouterr().err and not command.loaded


def test_the_differences_are_paired_by_problem_and_learner():
    rows = study_scores().query("method == 'SMOTE' and problem in @SAME_ROWS")
    shifts = dict(zip(SAME_ROWS, [0.1, 0.2, 0.6], strict=True))
    new = rows[["problem", "learner"]].assign(
        f1=rows["f1"] + rows["problem"].map(shifts)
    )
    gain = differences_from(new[::-1], [("f1", "SMOTE")]).iloc[0]
    interval = stats.ttest_1samp(list(shifts.values()), 0).confidence_interval()
    assert list(gain) == pytest.approx([0.3, *interval, 3, 3])


def test_quick_takes_one_problem_of_every_family():
    families = stored("study_problems").set_index("problem")["family"]
    quick, every = (families[own_sampler.problems(quick)] for quick in (True, False))
    assert len(every) == 117 and sorted(quick) == sorted(set(every))
