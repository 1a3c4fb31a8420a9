"""What aaa9f6f saved with joblib must load, and behave as it did.

A pickle holds only for the versions of the libraries that wrote it. So where no stored
file has today's versions in its name, that release's code writes one, from git.
"""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

from gicaps_edu.evaluation.decision import recommend
from tests.lessons import ROOT
from tests.released_models import write


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """A function that gives a saved object, its X and y, and its old outputs."""
    folder = Path(write.__file__).parent
    if not (folder / write.FILE).exists():
        folder = tmp_path_factory.mktemp("release")
        archive = ["git", "archive", "--format=zip", "aaa9f6f", "gicaps_edu"]
        code = io.BytesIO(subprocess.check_output(archive, cwd=ROOT))
        zipfile.ZipFile(code).extractall(folder)
        environment = os.environ | {"PYTHONPATH": str(folder)}
        subprocess.check_call([sys.executable, write.__file__, folder], env=environment)
    saved = joblib.load(folder / write.FILE)

    def load(*key):
        pickled, *rest = saved[key]
        return joblib.load(io.BytesIO(pickled)), *rest

    return load


@pytest.mark.parametrize("name", write.models())
def test_an_old_model_gives_its_old_outputs(released, name):
    model, X, _, outputs = released("model", name)
    saved_again = joblib.load(io.BytesIO(write.pickled(model)))
    for one in model, saved_again:
        assert one.predict(X).tolist() == outputs["predict"].tolist()
        for call in "predict_proba", "decision_function":
            assert hasattr(one, call) == (call in outputs)
            if call in outputs:
                np.testing.assert_allclose(getattr(one, call)(X), outputs[call])


def test_an_old_model_can_be_shown_and_fitted_again(released):
    model, X, y, outputs = released("model", "uncalibrated SMOTE")
    assert "recalibrate=False" in repr(model)
    assert np.mean(clone(model).fit(X, y).predict(X) == outputs["predict"]) > 0.9


@pytest.mark.parametrize("name", write.samplers())
def test_an_old_sampler_gives_its_old_rows(released, name):
    sampler, X, y, (old_X, old_y) = released("sampler", name)
    new_X, new_y = sampler.fit_resample(X, y)
    np.testing.assert_allclose(new_X, old_X)
    assert list(new_y) == list(old_y)


@pytest.mark.parametrize("name", write.comparisons())
def test_old_results_are_whole_and_still_get_a_recommendation(released, name):
    results, _, _, (table, method, means) = released("comparison", name)
    pd.testing.assert_frame_equal(results[list(table)], pd.DataFrame(table))
    decision = recommend(results)
    # A choice that does not beat chance now gives way to one that does.
    expected = "Tuned threshold" if name == "no goal" else method
    assert decision.method == expected and method in str(decision)
    np.testing.assert_allclose(decision.scores["mean"][means.index], means)
