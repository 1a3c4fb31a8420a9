from math import dist

import numpy as np
import pandas as pd
import pytest
from imblearn.combine import SMOTEENN
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from scipy import stats

from gicaps_edu import GICaPS
from gicaps_edu.experiments.draws import summarise_differences
from gicaps_edu.simulation import Scenario, articles_gicaps, plain_smote, simulate

SMALL = Scenario(8, 40, majority_high=350)
KEEP = {"new": lambda run: run.new, "real": lambda run: run.real}


def test_each_default_measure_agrees_with_a_slow_loop():
    results = simulate({"SMOTE": SMOTE()}, SMALL, 3)
    assert results["method"].tolist() == ["Copies", "SMOTE", "Real samples"] * 3
    for row in results.query("method == 'SMOTE'").itertuples():
        X, y = SMALL.draw(row.seed)
        both = SMOTE(random_state=row.seed).fit_resample(X, y)[0][40:]
        real, new, unseen = both[:8], both[8:], SMALL.test_set(row.seed)[0][1000:]
        radius = np.median([dist(p, real.mean(0)) for p in real])
        nearest = [min(range(48), key=lambda i, p=p: dist(p, X[i])) for p in new]
        expected = {
            "centre_share": np.mean([dist(p, real.mean(0)) <= radius / 2 for p in new]),
            "drift": abs(np.corrcoef(both.T) - np.corrcoef(real.T))[0, 1],
            "variance_ratio": np.mean(new.var(0) / real.var(0)),
            "overlap": np.mean([max(p) <= 350 for p in new]),
            "intrusion": np.mean(y[nearest] == 1),
            "gap_to_truth": np.mean([min(dist(t, p) for p in both) for t in unseen]),
            "n_new": 32,
        }
        assert {name: getattr(row, name) for name in expected} == pytest.approx(
            expected
        )


def test_copies_add_nothing_new_and_real_samples_come_from_the_truth():
    scenario = Scenario(5, 2005, shape="gaussian", correlation=0.7)
    copies, fresh = simulate({}, scenario, 1, KEEP).itertuples()
    assert len(copies.new) == len(fresh.new) == 2000
    assert set(map(tuple, copies.new)) == set(map(tuple, copies.real))
    assert np.corrcoef(fresh.new.T)[0, 1] == pytest.approx(0.7, abs=0.03)
    assert not np.isin(fresh.new, [*fresh.real, *scenario.test_set(0)[0]]).any()


def test_a_sampler_is_cloned_and_seeded_for_each_run_even_inside_a_pipeline():
    given = SMOTE(random_state=99)
    samplers = {"given": given, "inside": make_pipeline(SMOTE()), "plain": plain_smote}
    new = simulate(samplers, Scenario(8, 40, shape="gaussian"), 2, KEEP)
    for _, run in new.groupby("seed"):
        *from_library, plain = run["new"].iloc[1:4]
        assert all(np.allclose(points, plain) for points in from_library)
    assert given.random_state == 99 and not hasattr(given, "sampling_strategy_")


def test_a_function_that_changes_its_input_harms_no_other_method():
    def careless(real, majority, n_new, seed):
        real *= 0
        majority *= 0
        return real

    alone = simulate({"SMOTE": SMOTE()}, SMALL, 2)
    after = simulate({"careless": careless, "SMOTE": SMOTE()}, SMALL, 2)
    after = after[after["method"] != "careless"].reset_index(drop=True)
    pd.testing.assert_frame_equal(after, alone)


@pytest.mark.parametrize(
    ("sampler", "report"),
    [
        (SMOTE(k_neighbors=20), "failed in 4 of 4 runs.*n_neighbors"),
        (SMOTEENN(), "failed in . of 4 runs.*real rows first"),
        (lambda real, majority, n, seed: real[: seed % 2], "added nothing in 2 of 4"),
        (lambda real, majority, n, seed: None, "failed in 4 .*`return`"),
        (lambda real, majority, n, seed: real[0], r"failed in 4 .*shape \(2,\)"),
        (lambda real, majority, n, seed: real * np.nan, "failed in 4 .*missing"),
        (lambda real: real, "failed in 4 .*takes 1 positional"),
    ],
)
def test_a_bad_run_is_counted_reported_and_left_empty(sampler, report):
    with pytest.warns(UserWarning, match=f"^Mine {report}") as caught:
        results = simulate({"Mine": sampler}, SMALL, 4, ["intrusion"])
    bad = results["problem"] != ""
    assert len(caught) == 1 and f" {bad.sum()} of 4" in str(caught[0].message)
    assert results["intrusion"].isna().equals(bad)
    assert (results["n_new"] == 0).equals(bad)


def test_a_samplers_warnings_come_once_and_its_measures_stay():
    with pytest.warns(UserWarning, match="warned in 3 of 3.*round to 0") as caught:
        results = simulate({"Article": articles_gicaps}, Scenario(35), 3, ["drift"])
    assert len(caught) == 1 and results["drift"].notna().all()


@pytest.mark.parametrize(
    ("settings", "empty"),
    [
        ({"n_features": 1}, {"drift"}),
        ({"n_features": 10}, {"centre_share"}),
        ({"n_features": 10, "majority_high": 300}, {"centre_share", "overlap"}),
        ({"majority_high": 100}, {"overlap"}),
        ({"shape": "gaussian"}, {"overlap"}),
    ],
)
def test_a_measure_without_meaning_says_so_and_is_not_zero(settings, empty):
    with pytest.warns(UserWarning, match="is left empty") as caught:
        results = simulate({"SMOTE": plain_smote}, Scenario(**settings), 2)
    assert {str(warning.message).split()[0] for warning in caught} == empty
    assert set(results.columns[results.isna().any()]) == empty
    assert results[list(empty)].isna().all(axis=None)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"samplers": [SMOTE()]}, "Give each sampler a name"),
        ({"samplers": {"S": SMOTE}}, r"Give SMOTE\(\)"),
        ({"samplers": {"S": "smote"}}, "oversampler, or a function"),
        ({"samplers": {"Copies": SMOTE()}}, "another name"),
        ({"scenario": Scenario}, "must be a Scenario"),
        ({"n_runs": 0}, "n_runs"),
        ({"measures": "drift"}, "as a list"),
        ({"measures": ["drfit"]}, "not among centre_share, drift"),
        ({"measures": [lambda run: 0, lambda run: 1]}, "Two measures"),
        ({"measures": {"seed": lambda run: 0}}, "Rename"),
    ],
)
def test_a_bad_argument_names_its_cause(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        simulate(**{"samplers": {}} | arguments)


def test_paired_differences_agree_with_scipy_in_any_order_of_rows():
    results = simulate({"SMOTE": plain_smote}, SMALL, 12, ["drift"])
    wide = results.pivot(index="seed", columns="method", values="drift")
    expected = stats.ttest_rel(wide["SMOTE"], wide["Copies"]).confidence_interval()
    shuffled = results.sample(frac=1, random_state=0)
    found = summarise_differences(shuffled, "drift", "Copies").loc["SMOTE"]
    assert found[["low", "high"]].tolist() == pytest.approx(expected)
    with pytest.raises(ValueError, match="No method is 'smote'"):
        summarise_differences(results, "drift", "smote")


@pytest.mark.parametrize("shares", ["length", "row"])
def test_without_a_no_mans_land_gicaps_ignores_where_the_majority_lies(shares):
    X, y = Scenario(15, 80, 3, shape="gaussian").draw(0)
    far = np.where(y[:, None] == 1, X + 10_000, X)
    options = {"shares": shares, "standardize": False, "random_state": 0}
    blind = GICaPS(land=None, **options)
    new = blind.fit_resample(X, y)[0][95:]
    assert blind.segments_["land_start"].isna().all()
    assert np.array_equal(new, GICaPS(**options).fit_resample(far, y)[0][95:])
    assert not np.array_equal(new, GICaPS(**options).fit_resample(X, y)[0][95:])
