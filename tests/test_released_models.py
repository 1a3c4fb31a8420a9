"""What a release saved with joblib must load, and behave as it did.

A pickle holds only for the versions of the libraries that wrote it. So where no stored
file has today's versions in its name, that release's code writes one, from git.
"""

import io
import os
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from gicaps_edu import read_table
from gicaps_edu.evaluation.decision import recommend
from gicaps_edu.evaluation.holdout import evaluate
from gicaps_edu.evaluation.results import run_of
from tests.lessons import ROOT
from tests.released_models import write


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """A function that gives a saved object, its X and y, and its old outputs."""

    @cache
    def saved_by(release):
        folder, file = Path(write.__file__).parent, write.file_name(release)
        if not (folder / file).exists():
            folder = tmp_path_factory.mktemp("release")
            archive = ["git", "archive", "--format=zip", release, "gicaps_edu"]
            code = io.BytesIO(subprocess.check_output(archive, cwd=ROOT))
            zipfile.ZipFile(code).extractall(folder)
            command = [sys.executable, write.__file__, release, folder]
            subprocess.check_call(command, env=os.environ | {"PYTHONPATH": str(folder)})
        return joblib.load(folder / file)

    def load(release, *key):
        pickled, *rest = saved_by(release)[key]
        return joblib.load(io.BytesIO(pickled)), *rest

    return load


def each(names):
    """Run a test on each release's objects of one kind."""
    pairs = [(release, name) for release in write.RELEASES for name in names(release)]
    return pytest.mark.parametrize(("release", "name"), pairs)


@each(write.models)
def test_an_old_model_gives_its_old_outputs(released, release, name):
    model, X, _, outputs = released(release, "model", name)
    saved_again = joblib.load(io.BytesIO(write.pickled(model)))
    for one in model, saved_again:
        assert one.predict(X).tolist() == outputs["predict"].tolist()
        for call in "predict_proba", "decision_function":
            assert hasattr(one, call) == (call in outputs)
            if call in outputs:
                np.testing.assert_allclose(getattr(one, call)(X), outputs[call])


@pytest.mark.parametrize("release", write.RELEASES)
def test_an_old_model_can_be_shown_and_fitted_again(released, release):
    model, X, y, outputs = released(release, "model", "uncalibrated SMOTE")
    assert "method='SMOTE'" in repr(model)
    assert ("recalibrate=False" in repr(model)) == (release == "aaa9f6f")  # its default
    assert np.mean(clone(model).fit(X, y).predict(X) == outputs["predict"]) > 0.9


@each(lambda _: write.samplers())
def test_an_old_sampler_gives_its_old_rows(released, release, name):
    sampler, X, y, (old_X, old_y) = released(release, "sampler", name)
    new_X, new_y = sampler.fit_resample(X, y)
    np.testing.assert_allclose(new_X, old_X)
    assert list(new_y) == list(old_y)


@each(write.comparisons)
def test_old_results_are_whole_and_still_get_a_recommendation(released, release, name):
    results, _, _, (table, method, means) = released(release, "comparison", name)
    pd.testing.assert_frame_equal(results[list(table)], pd.DataFrame(table))
    decision = recommend(results)
    # A choice that does not beat chance now gives way to one that does.
    expected = (
        "Tuned threshold" if (release, name) == ("aaa9f6f", "no goal") else method
    )
    assert decision.method == expected and method in str(decision)
    np.testing.assert_allclose(decision.scores["mean"][means.index], means)


def test_an_old_model_reads_the_next_file_by_its_old_rules(released, tmp_path):
    model, _, _, outputs = released("d8d860b", "model", "a tidied file")
    (path := tmp_path / "next.csv").write_text(write.clinic())
    new, _ = read_table(path, label=None, like=model)
    np.testing.assert_allclose(model.predict_proba(new), outputs["predict_proba"])
    assert "missing outside 0 to 300" in repr(model.schema_)


def test_old_results_still_recognise_their_training_rows(released):
    results, X, y, _ = released("d8d860b", "comparison", "groups")
    model, *_ = released("d8d860b", "model", "an untidied file")
    with pytest.raises(ValueError, match="training"):
        evaluate(model, X, y, None, run_of(results))
