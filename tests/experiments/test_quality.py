import numpy as np
import pandas as pd
import pytest

from benchmarks import quality
from gicaps_edu.datasets import DATASETS
from gicaps_edu.evaluation.comparison.remedies import REMEDIES
from gicaps_edu.experiments.quality import (
    LEARNERS,
    gains_over_sets,
    stored_new_rows,
    stored_scores,
)
from gicaps_edu.plots.evidence import plot_gains, plot_new_rows

SLICE = "abalone_9_vs_18"  # its measurements seldom tie


def assert_stored(measured, stored, tolerance):
    numbers = stored.select_dtypes("number").columns
    assert list(measured["method"]) == list(stored["method"])
    np.testing.assert_allclose(measured[numbers], stored[numbers], atol=tolerance)


def test_a_slice_of_the_stored_scores_comes_out_again():
    learner, stored = "Logistic regression", stored_scores()
    rows = (stored["dataset"] == SLICE) & (stored["learner"] == learner)
    rows &= stored["method"].isin(list(REMEDIES))
    assert_stored(quality.measure_scores(SLICE, learner), stored[rows], 1e-3)


def test_a_slice_of_the_stored_measures_comes_out_again():
    stored = stored_new_rows()
    rows = (stored["dataset"] == SLICE) & ~stored["method"].isin(list(quality.RIVALS))
    measured = quality.measure_new_rows(SLICE, quality.OVERSAMPLERS)
    assert_stored(measured, stored[rows], 1e-3)


def test_every_stored_case_has_scores_or_a_reason():
    scores = stored_scores().set_index(["dataset", "learner", "method"])
    cases = [DATASETS, list(LEARNERS), [*REMEDIES, *quality.RIVALS]]
    assert list(scores.index) == list(pd.MultiIndex.from_product(cases))
    assert (scores.isna().any(axis=1) == (scores["failed"] != "")).all()


def test_the_manual_has_the_stored_results():
    page = quality.PAGE.read_text(encoding="utf-8")
    assert page == quality.updated(page)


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


def test_the_manuals_verdicts_follow_from_the_stored_results():
    scores, new = stored_scores(), stored_new_rows().set_index(["method", "dataset"])
    assert (scores["failed"] == "").all()
    ratio = new.loc["GICaPS"] / new.loc["SMOTE"]
    assert (ratio["intrusion"] < 0.5).all() and ratio["novelty"].mean() > 1
    assert new["intrusion"].groupby("method").mean().idxmax() == "polynom-fit-SMOTE"
    for score in "average_precision", "f1":
        gain = gains_over_sets(scores, score, "SMOTE").loc["GICaPS"]
        assert gain["low"] < 0 < gain["mean"]
    assert gains_over_sets(scores, "recall", "SMOTE").loc["GICaPS", "high"] < 0
    assert gains_over_sets(scores, "f1", "Tuned threshold")["mean"].max() < 0.005
    gains = gains_over_sets(scores, "average_precision")
    assert (gains["low"] <= 0).all()
    assert gains.loc["GICaPS", "mean"] > 0 and gains.loc["GICaPS", "better"] == 5
    others = gains_over_sets(scores.query("dataset != 'yeast'"), "average_precision")
    assert others.loc["GICaPS", "mean"] < 0.005
