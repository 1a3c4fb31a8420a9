"""How the study is summed up, and what the manual says of it."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks import evidence
from benchmarks import study_plan as plan
from gicaps_edu.evaluation.learner import BAGGING, BASELINE, BY_COST
from gicaps_edu.experiments.study import (
    COPIES,
    extra_costs,
    fair_contest_scores,
    gains_over_families,
    groups,
    no_mans_land_gains,
    planned_answers,
    stored,
    study_new_rows,
    study_scores,
)

UNDER = "Random undersampling"


@pytest.fixture(scope="module")
def scores():
    return study_scores()


@pytest.fixture(scope="module")
def answers(scores):
    return planned_answers(scores)


def toy(**gains):
    """Scores in which each method has these gains, by problem and learner."""
    rows = [
        [problem[0], problem, learner, name, 0.5 + (gain if name == method else 0)]
        for method, by_problem in gains.items()
        for problem, by_learner in by_problem.items()
        for learner, gain in enumerate(by_learner)
        for name in [BASELINE, method]
    ]
    columns = ["family", "problem", "learner", "method", "f1"]
    return pd.DataFrame(rows, columns=columns).drop_duplicates()


def test_a_family_counts_once_in_the_mean_and_in_the_interval():
    one_each = {"a1": [0.1, 0.5], "b1": [0, 0], "c1": [-0.1, 0.1]}
    many = one_each | {f"a{n}": [0.3, 0.3] for n in range(2, 20)}
    expected = [0.1, *stats.ttest_1samp([0.3, 0, 0], 0).confidence_interval(), 3]
    for gains in one_each, many:
        row = gains_over_families(toy(M=gains), "f1").loc["M"]
        assert list(row) == pytest.approx([*expected, len(gains)])


def test_intervals_allow_for_their_number_and_a_failed_problem_is_counted_out():
    gains = {"a1": [0.1, 0.5], "b1": [0, 0], "c1": [-0.1, 0.1]}
    table = gains_over_families(toy(M=gains, N=gains | {"c1": [0.4, np.nan]}), "f1")
    interval = stats.ttest_1samp([0.3, 0, 0], 0).confidence_interval(0.975)
    assert list(table.loc["M", ["low", "high"]]) == pytest.approx(interval)
    assert list(table.loc["N", ["mean", "families", "problems"]]) == pytest.approx(
        [0.15, 2, 2]
    )


def test_the_questions_have_the_plans_comparisons(scores, answers):
    assert [len(table) for table in answers.values()] == [12, 8, 13, 42, 12, 33]
    # Each row has one learner, one size and one overlap.
    assert (sum(list(groups(scores).values())[:-1]) == 3).all()


def test_every_case_has_scores_or_a_reason(scores):
    problems = stored("study_problems").query("included")["problem"]
    cases = pd.MultiIndex.from_product([problems, plan.LEARNERS, plan.METHODS])
    table = scores.set_index(["problem", "learner", "method"])
    assert table.index.sort_values().equals(cases.sort_values())
    failed = table["failed"] != ""
    assert table.loc[failed, "average_precision":"cost_50"].isna().all(axis=None)
    assert table[~failed].filter(like="cost").notna().all(axis=None)
    assert table[~failed].drop(BY_COST, level="method").notna().all(axis=None)
    # So a problem is left out of every learner's group, or of none.
    assert (failed.groupby(["problem", "method"]).nunique() == 1).all()
    assert (2 * scores["rare_rows"] <= scores["rows"]).all()


def test_the_manual_has_the_stored_results(scores):
    for path, page in evidence.updated_pages().items():
        assert page == path.read_text(encoding="utf-8")
    assert set(evidence.SHIPPED_FAMILIES) < set(scores["family"])


def clear(gains):
    """What is clearly above zero, and what is clearly below."""
    return set(gains.index[gains["low"] > 0]), set(gains.index[gains["high"] < 0])


def test_the_planned_verdicts_follow_from_the_stored_results(answers):
    assert clear(answers["ranking"]) == (set(), {COPIES, UNDER})
    assert answers["ranking"]["mean"].idxmin() == UNDER
    assert clear(answers["place"]) == (
        {("f1", f"GICaPS minus {COPIES}")},
        {("f1", "GICaPS by row minus GICaPS")},
    )
    assert answers["place"]["mean"].abs().max() < 0.02
    assert clear(answers["calls"]) == (set(), {BASELINE, UNDER, BAGGING})
    assert (answers["cost"]["mean"] > 0).all() and len(clear(answers["cost"])[0]) == 39
    assert (answers["risks"]["low"] > 0).all()
    many = "100 or more rare rows"
    assert clear(answers["when"]) == (set(), {(COPIES, many), ("SMOTE", many)})
    for method in COPIES, "SMOTE", "GICaPS":
        best = answers["when"].loc[method, "mean"].nlargest(2)
        assert set(best.index) == {"Gradient boosting", "Under 30 rare rows"}


def test_the_widths_and_counts_are_as_the_manual_says(scores, answers):
    ranking = answers["ranking"]["high"] - answers["ranking"]["mean"]
    assert ranking.drop([UNDER, BAGGING]).max() < 0.018
    assert ranking[[UNDER, BAGGING]].min() > 0.04
    counts = answers["ranking"][["families", "problems"]]
    assert list(counts.loc["ADASYN"]) == [38, 117 - 9]
    assert (counts.drop("ADASYN") == [42, 117]).all(axis=None)
    assert set(scores.query("failed != ''")["method"]) == {"ADASYN"}
    left_out = stored("study_problems").query("not included")["problem"]
    assert list(left_out) == ["german", "lymphography"]


def test_the_exploratory_verdicts_follow_from_the_stored_results(scores, answers):
    def ranking(rows):
        return gains_over_families(scores[rows], "average_precision")

    assert (gains_over_families(scores, "recall")["low"] > 0).all()
    in_group = groups(scores)
    by_learner = pd.DataFrame(
        {learner: ranking(in_group[learner])["mean"] for learner in plan.LEARNERS}
    )
    assert set(by_learner.loc[[UNDER, BAGGING]].idxmin(axis=1)) == {"Gradient boosting"}

    boosted, few = in_group["Gradient boosting"], in_group["Under 30 rare rows"]
    both = ranking(boosted & few).loc[["SMOTE", "GICaPS"]]
    assert (both["mean"].round(1) == 0.1).all() and (both["low"] < 0).all()
    for rows in boosted & ~few, few & ~boosted:
        assert ranking(rows).loc[both.index, "mean"].max() < 0.01

    others = planned_answers(evidence.without_shipped(scores))
    moved = evidence.headlines(others) - evidence.headlines(answers)
    assert moved["mean"].abs().max() < 0.005

    new_rows = study_new_rows()
    ratio = new_rows.loc["GICaPS"] / new_rows.loc["SMOTE"]
    assert ratio["intrusion"] < 0.5 and ratio["novelty"] > 1
    assert new_rows["intrusion"].idxmax() == "polynom-fit-SMOTE"


def test_an_extra_cost_is_a_percentage_of_the_plain_models_mean_cost():
    scores = toy(M={"a1": [0.1], "a2": [0.3], "b1": [-0.1], "c1": [0.05]})
    costs = scores.assign(**{f"cost_{c}": scores["f1"] for c in (3, 10, 50)})
    assert extra_costs(costs).loc[(10, "M"), "mean"] == pytest.approx(100 * 0.05 / 0.5)


def test_the_fair_contests_verdicts_follow_from_the_stored_results():
    contest = fair_contest_scores()
    extra, brier = extra_costs(contest), evidence.calibration_gains(contest)
    assert (len(extra), len(brier)) == (24, 6)
    cheaper = [(50, "SMOTE"), (50, "GICaPS")]
    assert clear(extra)[1] == set(cheaper)
    assert list(extra.loc[cheaper, "mean"].round()) == [-5, -6]
    assert extra.loc[[(10, "Threshold 0.5"), (50, "Threshold 0.5")], "mean"].min() > 100
    assert clear(brier) == ({"Not calibrated", UNDER}, set())
    counts = extra.loc[10][["families", "problems"]]
    assert list(counts.loc[UNDER]) == [40, 117 - 4]
    assert (counts.drop(UNDER) == [42, 117]).all(axis=None)


def test_the_cuts_of_the_contest_are_as_the_manual_says():
    contest = fair_contest_scores()
    cuts = evidence.contest_cuts(contest)
    for name in [
        "Logistic regression",
        "Without k-NN",
        "Without k-NN, and 30 or more rare rows",
        "All, with k-NN calibrated on log odds",
    ]:
        assert not {method for _, method in clear(cuts[name])[1]} & {"SMOTE", "GICaPS"}
    larger = cuts["Without k-NN, and 30 or more rare rows"]
    assert larger.xs("SMOTE", level=1)["mean"].abs().max() < 1
    assert round(cuts["At most a tenth rare"].loc[(10, "Threshold 0.5"), "mean"]) == 44

    cost = contest.pivot_table("cost_10", index="family", columns="method")
    extra = cost["Threshold 0.5"] - cost[BASELINE]
    assert set(extra.nlargest(4).index) == set(evidence.COSTLY)
    assert round(extra.nlargest(4).sum() / extra.sum(), 1) == 0.4
    costly = contest[contest["family"].isin(evidence.COSTLY)]
    assert (4 * costly["rare_rows"] > costly["rows"]).all()


def test_the_no_mans_lands_gain_is_a_paired_test_over_families(scores):
    keys = ["problem", "learner"]
    ours = scores.query("method == 'GICaPS'").set_index(keys)
    without, gains = stored("study_no_land").set_index(keys), no_mans_land_gains()
    for score, gain in gains.iterrows():
        by_family = (ours[score] - without[score]).groupby(ours["family"]).mean()
        interval = stats.ttest_1samp(by_family, 0).confidence_interval(0.975)
        assert list(gain) == pytest.approx([by_family.mean(), *interval, 42, 117])
    assert clear(gains) == ({"average_precision"}, set())
    assert list(gains["mean"].round(3)) == [0.004, 0.006]
    assert clear(evidence.land_cuts()["Without the shipped sets' families"])[0] == set()


def test_the_verdicts_that_turn_on_one_problem(scores):
    finer = planned_answers(scores[scores["problem"] != evidence.COARSE])
    assert ("f1", "GICaPS minus SMOTE") in clear(finer["place"])[0]
    extra = evidence.contest_cuts(fair_contest_scores())["Without `led7digit`"]
    assert {(10, "SMOTE"), (10, "GICaPS")} < clear(extra)[1]
    assert "f1" in clear(evidence.land_cuts()["Without `led7digit`"])[0]
