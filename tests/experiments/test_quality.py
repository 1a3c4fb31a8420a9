"""The ten sets' scores, which copies of the first release's lessons still read."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from gicaps_edu import compare
from gicaps_edu.datasets import DATASETS, load_dataset
from gicaps_edu.evaluation.differences import mean_scores
from gicaps_edu.evaluation.learner import REMEDIES
from gicaps_edu.evaluation.scores import SCORES
from gicaps_edu.experiments.quality import (
    gains_over_sets,
    stored_new_rows,
    stored_scores,
)
from gicaps_edu.plots.evidence import plot_gains, plot_new_rows

SLICE = "abalone_9_vs_18"  # its measurements seldom tie


def test_a_slice_of_the_stored_scores_comes_out_again():
    model, methods = LogisticRegression(max_iter=1000), ["SMOTE", "GICaPS"]
    results = compare(*load_dataset(SLICE), model=model, methods=methods)
    measured = mean_scores(results)[list(SCORES)]
    stored = stored_scores().set_index(["dataset", "learner", "method"]).sort_index()
    stored = stored.loc[SLICE, "Logistic regression"]
    np.testing.assert_allclose(
        measured, stored.loc[measured.index, list(SCORES)], atol=1e-3
    )


def test_every_stored_case_has_scores():
    scores = stored_scores().set_index(["dataset", "learner", "method"])
    learners = ["k-NN", "Logistic regression", "Gradient boosting"]
    cases = [DATASETS, learners, [*REMEDIES, "ProWSyn", "polynom-fit-SMOTE"]]
    assert list(scores.index) == list(pd.MultiIndex.from_product(cases))
    assert scores.notna().all(axis=None) and (scores["failed"] == "").all()


def test_gains_are_paired_within_a_set_and_a_failed_set_is_counted_out():
    f1 = {"No resampling": [0.1, 0.2, 0.7, 0.8, 0.5, 0.5]}
    f1["M"] = [0.3, 0.6, 0.6, 0.7, 0.9, np.nan]
    keys = {"dataset": list("aabbcc"), "learner": list("xyxyxy")}
    scores = pd.DataFrame(keys | f1).melt(
        list(keys), var_name="method", value_name="f1"
    )
    gains = gains_over_sets(scores, "f1")
    assert list(gains.loc["M", ["mean", "better", "sets"]]) == pytest.approx(
        [0.1, 1, 2]
    )
    ends = plot_gains({"F1": gains}, "Title").axes[0].lines[0].get_xydata()
    assert list(ends[:, 0]) == pytest.approx([0.1 - 2.541, 0.1 + 2.541], abs=1e-3)


def test_the_bars_are_the_measures():
    means = stored_new_rows().groupby("method")[["intrusion", "novelty"]].mean()
    for ax, measure in zip(plot_new_rows(means).axes, means, strict=True):
        assert [bar.get_width() for bar in ax.patches] == list(means[measure])
