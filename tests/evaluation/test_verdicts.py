"""Tables and habits that would flatter a model, and the goals that judge it."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from scipy.special import expit
from scipy.stats import beta, binom, binomtest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from gicaps_edu import compare, read_table
from gicaps_edu.evaluation.curves import reliability
from gicaps_edu.evaluation.decision import held_out_risks, recommend
from gicaps_edu.evaluation.differences import mean_scores
from gicaps_edu.evaluation.scores import TITLES
from gicaps_edu.tables import save_run, save_table, tidy
from tests.evaluation.tables import known_risks

pytestmark = pytest.mark.filterwarnings("ignore:.* is an ID, and no feature")
NEAREST = KNeighborsClassifier(1)


def quick(X, y, **options):
    return compare(X, y, **{"n_repeats": 1, "methods": [], **options})


def noise(n=400):
    return np.random.default_rng(0).normal(size=(n, 3)), np.arange(n) % 10 == 0


def visits(n=80, each=4, seed=0):
    """Noise, in which a patient's visits are alike and have one label."""
    rng = np.random.default_rng(seed)
    patient = np.repeat(np.arange(n), each)
    X = rng.normal(size=(n, 3))[patient] + rng.normal(0, 0.01, (n * each, 3))
    X = pd.DataFrame(X, columns=list("abc"))
    return X.assign(patient_id=patient + 1000 * seed), patient % 4 == 0


@pytest.mark.parametrize(
    ("goal", "rule", "value"),
    [
        ({}, "Flagging everyone", 2 * 0.1 / 1.1),
        ({"miss_cost": 5}, "Flagging no one", 0.5),
        ({"miss_cost": 20}, "Flagging everyone", 0.9),
        ({"min_recall": 0.8}, "Flagging everyone", 0.1),
        ({"capacity": 0.2}, "at random", 0.2),
    ],
)
def test_noise_does_not_beat_chance_and_signal_does(goal, rule, value):
    decision = recommend(quick(*noise(), **goal))
    assert decision.beats_chance is False
    assert decision.advice[0].startswith("No model beats chance")
    assert "prevalence is 10.0%" in decision.advice[0] and rule in decision.advice[0]
    assert decision.no_model_score == pytest.approx(
        value, rel=0.2 * ("at " in rule) + 1e-9
    )
    assert "(chosen)" not in decision._html(whole_page=False)

    decision = recommend(
        quick(*known_risks(3_000)[:2], methods="Tuned threshold", **goal)
    )
    assert decision.beats_chance is True and rule in decision.advice[1]
    assert "near perfect" not in repr(decision)


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_rule_without_a_model_scores_as_a_dummy_classifier_does(n_classes):
    X, y = noise(600)[0], np.minimum(np.arange(600) % 6, n_classes - 1)
    results = quick(X, y, model=DummyClassifier())
    for score in (
        "average_precision",
        "roc_auc",
        "balanced_accuracy",
        "brier",
        "log_loss",
    ):
        decision = recommend(results, score)
        assert decision.no_model_score == pytest.approx(results[score].mean())
        assert not decision.beats_chance
    for score in TITLES.keys() & set(results):
        assert not recommend(results, score).beats_chance


def test_every_method_is_calibrated_and_told_the_cost_but_the_default_threshold_stays():
    X, y, _ = known_risks(2_000)
    options = {"methods": ["SMOTE", "Class weights"], "miss_cost": 2, "n_splits": 3}
    results = quick(X, y, **options)
    truth, p = held_out_risks(results)
    np.testing.assert_allclose(p.mean(), y.mean(), rtol=0.05)
    for method, costs in results.groupby("method")["cost"]:
        flagged = p[method] > (0.5 if method == "No resampling" else 1 / 3)
        by_row = 2 * (truth & ~flagged) + (~truth & flagged)
        np.testing.assert_allclose(costs, by_row.groupby("fold").mean())
    untold = mean_scores(quick(X, y, recalibrate=False, **options))["cost"]
    assert untold["SMOTE"] > 1.3 * mean_scores(results)["cost"]["SMOTE"]


@pytest.mark.parametrize(
    ("goal", "beside", "low", "high"),
    [
        ({"min_recall": 0.8}, "recall", 0.8, 0.92),
        ({"capacity": 0.2}, "flagged", 0.18, 0.22),
    ],
)
def test_every_method_meets_a_recall_or_a_capacity(goal, beside, low, high):
    X, y, _ = known_risks(4_000)
    results = quick(X[:2000], y[:2000], methods=["SMOTE"], n_splits=3, **goal)
    reached = mean_scores(results)[beside]
    assert reached.drop("No resampling").between(low, high).all()
    # The default threshold has the best precision, but only by missing the goal.
    decision = recommend(results)
    assert reached["No resampling"] < low and decision.method.startswith("Threshold by")
    model = decision.classifier().fit(X[:2000], y[:2000])
    test = decision.checked(model, X[2000:], y[2000:]).last_check
    assert low < test.scores.loc[beside, "value"] < high and test.beats_chance


def test_a_method_that_misses_the_goal_cannot_win():
    results = quick(*known_risks(1_000)[:2], methods=["SMOTE"], min_recall=0.8)
    results.loc[results["method"] == "SMOTE", ["recall", "precision"]] = 0.5, 0.9
    decision = recommend(results)
    assert decision.method == "Threshold by recall"
    assert "Left out for missing the goal: “SMOTE”." in decision.advice


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ({"miss_cost": 5, "capacity": 0.1}, "one goal only"),
        ({"min_recall": 90}, "below 1"),
        ({"min_recall": 0.95}, "needs 45 positive rows.*about 57 in all.*there are 40"),
    ],
)
def test_a_goal_that_cannot_be_met_is_refused(goal, message):
    with pytest.raises(ValueError, match=message):
        quick(*noise(), **goal)


def test_with_an_order_the_positives_that_a_recall_needs_are_enough():
    def ordered(n, **folds):
        X, y = noise(10 * n)
        X = X + 2 * y[:, None]
        return quick(X, y, order=np.arange(len(y)), min_recall=0.9, **folds)

    with pytest.raises(ValueError, match=r"there are 150.*fewer folds") as refusal:
        ordered(150)
    needed = int(re.search(r"about (\d+) in all", str(refusal.value))[1])
    for results in ordered(round(1.05 * needed)), ordered(150, n_splits=3):
        assert set(results["error"]) == {""}


@pytest.mark.parametrize(
    ("goal", "flagged", "found", "verdict"),
    [
        ({"min_recall": 0.9}, 100, 37, "goal was met"),
        ({"min_recall": 0.9}, 100, 35, "missed, but chance could explain that"),
        ({"min_recall": 0.9}, 100, 28, "missed, by more than chance explains"),
        ({"capacity": 0.05}, 30, 20, "goal was met"),
        ({"capacity": 0.05}, 34, 20, "missed, but chance could explain that"),
        ({"capacity": 0.05}, 60, 20, "missed, by more than chance explains"),
        ({"capacity": 0.05}, 0, 0, "part of the capacity was left unused"),
    ],
)
@pytest.mark.filterwarnings("ignore:Column .* has a median")
def test_a_goal_is_reported_as_it_was_measured(goal, flagged, found, verdict):
    X, y, _ = known_risks(600)
    results = quick(X, y, **goal)
    decision = recommend(results)
    model = decision.classifier().fit(X, y)
    # Of 600 test rows, 40 are positive. The model flags the first ones for certain.
    rows = np.arange(600)
    new = noise(600)[0][:, :2] / 9 + np.where(rows < flagged, 9, -9)[:, None]
    truth = (rows < found) | (rows >= 600 - 40 + found)
    sentence = decision.checked(model, new, truth.astype(int)).last_check.summary[1]
    value = found / 40 if "min_recall" in goal else flagged / 600
    assert f" is {value:.3g} (95%" in sentence and sentence.endswith(f"{verdict}.")

    results[decision.run.goal.beside] = value + np.repeat([-1, 1, 0, 0, 0], 2) / 1e3
    (sentence,) = (s for s in recommend(results).advice if s.startswith("The goal is"))
    assert f" is {value:.3g} (95%" in sentence
    assert ("was missed" in sentence) == ("missed" in verdict)


def test_the_test_sets_interval_holds_with_few_groups():
    X, y = visits(20, 6)
    X["a"] += 20 * y
    decision = recommend(quick(X, y))
    model = decision.classifier().fit(X, y)
    # Of 8 positive patients, each is found on all six visits or on none.
    new, y = visits(32, 6, seed=1)
    intervals = []
    for found in range(9):
        shifted = new.assign(a=20.0 * (y & (new.index < 24 * found)))
        scores = decision.checked(model, shifted, y).last_check.scores
        assert scores.loc["recall", "value"] == found / 8
        intervals.append(scores.loc["recall", ["low", "high"]])
    low, high = np.array(intervals).T
    recall = np.linspace(0.05, 0.95, 19)[:, None]
    covered = binom.pmf(range(9), 8, recall) * ((low <= recall) & (recall <= high))
    assert 0.94 < covered.sum(axis=1).mean() < 0.98 and covered.sum(axis=1).min() > 0.88


def test_methods_share_their_fits():
    class Counted(LogisticRegression):
        fits = 0

        def fit(self, X, y):
            Counted.fits += 1
            return super().fit(X, y)

    methods = ["Tuned threshold", "SMOTE"]
    quick(*noise(), model=Counted(), methods=methods, miss_cost=5, n_splits=2)
    assert Counted.fits == 2 * 2 * (1 + 3)  # folds × (plain, SMOTE) × (all rows, inner)


def test_a_repeating_id_gives_the_groups_and_is_no_feature():
    X, y = visits()
    with pytest.warns(UserWarning, match="'patient_id' is an ID"):
        results = quick(X, y, model=NEAREST)
    assert results["roc_auc"].mean() < 0.62
    assert recommend(results).run.features == list("abc")
    assert quick(X[list("abc")], y, model=NEAREST)["roc_auc"].mean() > 0.95
    with pytest.raises(ValueError, match="one group on both sides"):
        quick(X, y, cv=KFold(3, shuffle=True))


def test_rows_that_share_either_of_two_ids_stay_together():
    X, y = visits()
    X = X.assign(family_id=X["patient_id"], patient_id=np.arange(len(y)) // 2)
    assert quick(X, y, model=NEAREST)["roc_auc"].mean() < 0.62


@pytest.mark.parametrize("how", ["cv", "order"])
def test_equal_rows_are_never_on_both_sides(how):
    X, y = noise()
    twice = np.random.default_rng(0).permutation(800) % 400
    rule = {"cv": KFold(4), "order": np.arange(800)}[how]
    results = quick(X[twice], y[twice], model=NEAREST, **{how: rule})
    assert results["roc_auc"].mean() < 0.6


@pytest.mark.parametrize("name", ["balanced.csv", "balanced.xlsx"])
def test_a_table_that_is_already_balanced_is_refused(tmp_path, name):
    X, y = noise(100)
    X, y = pd.DataFrame(X, columns=list("abc")), pd.Series(y, name="ill")
    more = SMOTE(random_state=0).fit_resample(X, y)
    path = save_table(tmp_path / name, *more, real=(X, y))
    with pytest.raises(ValueError, match=r"already balanced.*80 rows"):
        quick(*read_table(path, label="ill"))
    assert "exactly equal in size" in " ".join(recommend(quick(*more)).advice)


def test_a_frozen_model_is_refused():
    X, y = noise()
    fitted = FrozenEstimator(LogisticRegression().fit(X, y))
    selector = FrozenEstimator(SelectKBest(k=1).fit(X, y))
    selects = make_pipeline(selector, LogisticRegression())
    for model in fitted, CalibratedClassifierCV(fitted), selects:
        with pytest.raises(ValueError, match="may have seen the rows"):
            quick(X, y, model=model)


def test_texts_go_from_the_comparison_to_the_test_set():
    y = noise(200)[1]
    texts = [f"note w{i} is {'bad' if ill else 'fine'}" for i, ill in enumerate(y)]
    model = make_pipeline(CountVectorizer(), MultinomialNB())
    decision = recommend(quick(texts[:150], y[:150], model=model, miss_cost=5))
    fitted = decision.classifier().fit(texts[:150], y[:150])
    counts = decision.checked(fitted, texts[150:], y[150:]).last_check.counts
    assert counts.to_numpy().tolist() == [[5, 0], [0, 45]]


def test_a_near_perfect_score_is_questioned_with_the_columns_behind_it():
    rng = np.random.default_rng(0)
    flags = pd.DataFrame(rng.random((1000, 5)) < 0.03).add_prefix("drug ")
    X = flags.assign(age=rng.normal(size=1000), dose=rng.normal(size=1000))
    first = recommend(quick(X, flags.any(axis=1))).advice[0]
    assert "near perfect" in first and "leakage" in first
    assert [name for name in X if repr(name) in first] == list(flags)


@pytest.fixture(scope="module")
def chosen():
    X, y, _ = known_risks(900)
    X, y = pd.DataFrame(X, columns=["a", "b"]), np.where(y, "ill", "well")
    X["visits"] = np.arange(900) % 7
    decision = recommend(quick(X[:600], y[:600], miss_cost=5))
    return decision, decision.classifier().fit(X[:600], y[:600]), X, y


def test_the_test_set_stands_beside_its_prevalence_and_no_model(chosen):
    decision, model, X, y = chosen
    prevalence = np.mean(y[600:] == "ill")
    for labels, beats in (y[600:], True), (y[600:][::-1], False):
        checked = decision.checked(model, X[600:], labels)
        test = checked.last_check
        assert (test.prevalence, test.beats_chance) == (prevalence, beats)
        assert test.no_model_score == pytest.approx(5 * prevalence)
        words = " ".join(repr(checked).split())
        assert f"prevalence of {prevalence:.1%}" in words
        assert ("does not clearly beat that" in words) != beats


def test_training_rows_cannot_test(chosen):
    decision, model, X, y = chosen
    saved_again = X[:600].astype(float).iloc[::-1, ::-1].reset_index(drop=True)
    on_all = pickle.loads(pickle.dumps(decision.classifier().fit(X, y)))
    for given in [
        (model, X[:600], y[:600]),
        (model, saved_again, y[:600][::-1]),
        (model, X[570:], y[570:]),
        (on_all, X[600:], y[600:]),
        (decision.classifier().fit(X[600:], y[600:]), X[:600], y[:600]),
    ]:
        with pytest.raises(ValueError, match="used to choose or to train"):
            decision.checked(*given)
    test = decision.checked(model, X[599:], y[599:]).last_check
    assert test.counts.to_numpy().sum() == 300 and "Left out: 1 row" in test.summary[-1]


@pytest.mark.parametrize("values", [2, 8])
def test_rows_that_are_equal_by_coincidence_can_test(values):
    rng = np.random.default_rng(0)
    X = rng.integers(values, size=(800, 3))
    y = rng.random(800) < 0.05 + 0.4 * (X[:, 0] == 1)
    decision = recommend(quick(X[:600], y[:600]))
    model = decision.classifier().fit(X[:600], y[:600])
    new = sum(row not in X[:600].tolist() for row in X[600:].tolist())
    counts = decision.checked(model, X[600:], y[600:]).last_check.counts
    assert counts.to_numpy().sum() == (200 if values == 2 else new)
    with pytest.raises(ValueError, match="used to choose or to train"):
        decision.checked(model, X[:600], y[:600])


def test_labels_that_are_spelt_otherwise_are_refused(chosen):
    decision, model, X, y = chosen
    some = np.where((y == "ill") & (np.arange(900) % 2 == 0), "Ill", y)
    for labels in some, y == "ill":
        with pytest.raises(ValueError, match="Spell them as in training: 'ill'"):
            decision.checked(model, X[600:], labels[600:])


@pytest.mark.parametrize("name", ["patient_id", "who"])
def test_the_test_set_remembers_the_groups(name):
    (X, y), (new, _) = visits(), visits(seed=1)
    X, new = (one.rename(columns={"patient_id": name}) for one in (X, new))
    given = {"groups": "who"} if name == "who" else {}
    decision = recommend(quick(X, y, miss_cost=3, **given))
    model = decision.classifier().fit(X, y, **given)

    def width(table, **groups):
        scores = decision.checked(model, table, y, **groups).last_check.scores
        return scores.loc["cost", "high"] - scores.loc["cost", "low"]

    features = new[list("abc")]
    assert width(new) == width(features, groups=new[name].to_numpy())
    assert width(new) > 1.6 * width(features, groups=np.arange(len(y)) + 5000)
    with pytest.raises(ValueError, match="came in groups"):
        width(features)
    with pytest.raises(ValueError, match="groups that were used in training"):
        width(new.assign(**{name: X[name]}))
    with pytest.raises(ValueError, match="Give fit the same groups"):
        decision.checked(decision.classifier().fit(X[list("abc")], y), new, y)
    assert pickle.loads(pickle.dumps(model)).fingerprints_.groups[name].size == 0


def test_a_tidy_test_set_brings_its_groups_and_the_tables_are_saved_whole(tmp_path):
    train, test = tidy(*visits()).split()
    decision = recommend(quick(train.X, train.y, miss_cost=3))
    model = decision.classifier().fit(train.X, train.y)
    tested, told = (
        decision.checked(model, test.X, test.y, groups).last_check
        for groups in (None, test.groups)
    )
    assert tested.scores.equals(told.scores)
    tables = {"a.csv": decision.scores, "b.csv": decision.counts, "c.csv": told.scores}
    for name, path in save_run(tmp_path, tables).items():
        saved = pd.read_csv(path, index_col=tables[name].index.names)
        pd.testing.assert_frame_equal(saved, tables[name])


def test_a_small_test_set_leaves_doubt():
    y = np.arange(80) % 5 == 0
    X = noise(80)[0] + 20 * y[:, None]
    decision = recommend(quick(X[:40], y[:40]))
    model = decision.classifier().fit(X[:40], y[:40])
    scores = decision.checked(model, X[40:], y[40:]).last_check.scores
    jeffreys = [1, beta.ppf(0.025, 8.5, 0.5), 1]
    assert list(scores.loc["recall"]) == pytest.approx(jeffreys, abs=0.03)


def test_calibration_bands_count_a_group_once_if_its_rows_agree():
    rng = np.random.default_rng(0)
    p = pd.DataFrame({"true": expit(rng.normal(-1, 1.5, 300))})
    ill, patient = rng.random(300) < p["true"].to_numpy(), np.arange(1500) // 5
    once = reliability(ill, p)
    for row in once.itertuples():
        share = binomtest(round(row.observed * row.people), row.people)
        assert (row.low, row.high) == pytest.approx(
            share.proportion_ci(method="wilson")
        )
    repeated = reliability(ill[patient], p.iloc[patient], patient)
    np.testing.assert_allclose(repeated[["low", "high"]], once[["low", "high"]])


def test_held_out_probabilities_bring_their_groups_to_the_bands():
    X, y = visits()
    truth, p = held_out_risks(quick(X, y))
    groups = X["patient_id"].to_numpy()[truth.index.get_level_values("row")]
    assert reliability(truth, p).equals(reliability(truth, p, groups))
    assert not reliability(truth, p).equals(reliability(truth, p, range(len(y))))
