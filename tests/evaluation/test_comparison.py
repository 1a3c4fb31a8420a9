import numpy as np
import pandas as pd
import pytest
from imblearn import FunctionSampler
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline as imbalanced_pipeline
from imblearn.under_sampling import TomekLinks
from joblib import parallel_config
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_classification
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import get_scorer
from sklearn.model_selection import PredefinedSplit, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier, ExtraTreeClassifier

from gicaps_edu import GICaPS, compare, load_dataset
from gicaps_edu._intake.splitting import split_rule
from gicaps_edu.evaluation.goals import best_threshold
from gicaps_edu.evaluation.learner import REMEDIES
from gicaps_edu.evaluation.scores import SCORES

NAMES = list(SCORES)
pytestmark = pytest.mark.filterwarnings("ignore:'id' is an ID")


def data(weights=(0.85, 0.15), n=200):
    return make_classification(
        n, 4, n_informative=3, n_redundant=0, n_classes=len(weights),
        weights=list(weights), class_sep=0.8, flip_y=0, random_state=0,
    )  # fmt: skip


def quick(X, y, **options):
    return compare(X, y, **{"n_splits": 3, "n_repeats": 1, "methods": [], **options})


def first_deal(y, n_splits=3):
    seed = int(np.random.default_rng(0).integers(2**30, size=1)[0])
    rule = split_rule(pd.DataFrame(np.arange(len(y))), y)
    fold_of = np.empty(len(y), dtype=int)
    for fold, (_, test) in enumerate(rule.folds(y, n_splits, seed)):
        fold_of[test] = fold
    return fold_of, seed


def untidy():
    X, y = data()
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "dose": np.where(rng.random(200) < 0.1, np.nan, X[:, 0]),
            "count": pd.array([None, *rng.integers(9, size=199)], dtype="Int64"),
            "smoker": rng.random(200) < 0.3,
            "insured": pd.array([None, *(rng.random(199) < 0.5)], dtype="boolean"),
            "ward": [None, *rng.choice(["north", "south", "東"], 199)],
            "grade": pd.Categorical(rng.choice([1, 2], 200), categories=[1, 2, 3]),
            "seen": pd.date_range("2020", periods=200, tz="Asia/Tokyo"),
            "id": [f"P{i}" for i in range(200)],
            "empty": np.nan,
        },
    )
    return table.set_axis([7] * 200), np.where(y, "ill", "well")


def test_every_method_runs_on_an_untidy_table_and_leaves_it_alone():
    X, y = untidy()
    results = quick(X, y, methods=None)
    assert list(results["method"]) == list(REMEDIES) * 3
    assert set(results["positive"]) == {"ill"} and set(results["error"]) == {""}
    assert results[NAMES].stack().between(0, 1).all()
    pd.testing.assert_frame_equal(X, untidy()[0])


@pytest.mark.parametrize(
    ("weights", "scorers"),
    [
        ((0.85, 0.15), {name: name for name in NAMES[:-1]}),
        (
            (0.5, 0.3, 0.2),
            {"roc_auc": "roc_auc_ovr", "balanced_accuracy": "balanced_accuracy"}
            | {name: f"{name}_macro" for name in ["f1", "recall", "precision"]},
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:Precision is ill-defined")  # both then give 0
def test_scores_are_scikit_learns(weights, scorers):
    X, y = data(weights)
    model = make_pipeline(StandardScaler(), GaussianNB())
    if len(weights) == 2:
        brier = get_scorer("neg_brier_score")
        scorers = scorers | {"brier": lambda *given: -brier(*given)}
    folds = PredefinedSplit(first_deal(y)[0])
    expected = cross_validate(model, X, y, cv=folds, scoring=scorers)
    results = quick(X, y, model=GaussianNB())
    for name in scorers:
        np.testing.assert_allclose(results[name], expected[f"test_{name}"])


@pytest.mark.parametrize(("name", "kind"), [("SMOTE", SMOTE), ("GICaPS", GICaPS)])
def test_resampling_matches_an_imbalanced_learn_pipeline(name, kind):
    X, y = data()
    folds, seed = first_deal(y)
    steps = StandardScaler(), kind(random_state=seed), LogisticRegression()
    model = imbalanced_pipeline(*steps).fit(X[folds != 0], y[folds != 0])
    risk = model.predict_proba(X[folds == 0])[:, 1]
    brier = quick(X, y, methods=name, recalibrate=False).set_index(["method", "fold"])[
        "brier"
    ]
    assert brier[name, 0] == pytest.approx(np.mean((risk - y[folds == 0]) ** 2))


def test_all_methods_share_their_folds_and_a_seed_repeats():
    same = {"same": FunctionSampler(), "links": TomekLinks()}
    options = {"model": ExtraTreeClassifier(), "samplers": same, "n_repeats": 2}
    options["recalibrate"] = False
    results = quick(*data(), **options)
    brier = results.pivot(index=["repeat", "fold"], columns="method", values="brier")
    assert brier["same"].equals(brier["No resampling"].rename("same"))
    assert not brier.loc[0].equals(brier.loc[1])
    assert results.equals(quick(*data(), **options))
    assert not results.equals(quick(*data(), **options, random_state=1))


def test_copies_and_patients_do_not_leak():
    rng = np.random.default_rng(0)
    X = np.repeat(rng.normal(size=(150, 5)), 4, axis=0)
    y, patient = np.repeat(np.arange(150) < 40, 4), np.repeat(np.arange(150), 4)
    visits = pd.DataFrame(X + rng.normal(0, 1e-3, X.shape)).assign(who=patient)

    def auc(X, **options):
        return quick(X, y, model=KNeighborsClassifier(1), **options)["roc_auc"].mean()

    assert auc(X) < 0.62 and auc(X, groups=range(600)) > 0.9
    assert auc(visits.drop(columns="who")) > 0.9
    assert auc(visits.drop(columns="who"), groups=patient) == auc(visits, groups="who")
    assert auc(visits, groups="who") < 0.62


@pytest.mark.parametrize(
    ("relabel", "positive"),
    [
        (lambda y: y.astype(bool), True),
        (lambda y: 1 - y, 0),
        (lambda y: y + 0.5, 1.5),
        (lambda y: ["a" if v else 2 for v in y], "a"),
        (lambda y: pd.Categorical.from_codes(y, ["z", "$", "unused"]), "$"),
        (lambda y: pd.DataFrame({"y": pd.array(y, dtype="boolean")}), True),
    ],
)
def test_the_kind_of_label_changes_nothing(relabel, positive):
    X, y = data()
    methods = ["Class weights", "Tuned threshold", "SMOTE", "GICaPS"]
    results = quick(X.tolist(), relabel(y), methods=methods)
    assert set(results["positive"]) == {positive}
    expected = quick(X, y, methods=methods)
    np.testing.assert_allclose(results[NAMES], expected[NAMES], atol=1e-6)


def test_many_classes_average_each_class_against_the_rest():
    X, y = data((0.5, 0.3, 0.2))
    overall = quick(X, y)
    each = [quick(X, y, positive=label) for label in range(3)]
    assert set(overall["positive"]) == {"each class in turn"}
    for name in ["average_precision", "f1", "brier"]:
        np.testing.assert_allclose(overall[name], sum(r[name] for r in each) / 3)


def test_classes_too_small_for_the_folds_are_left_out_and_named():
    with pytest.warns(UserWarning, match=r"Left out 4 row.*lipoprotein' has 2"):
        results = compare(
            *load_dataset("ecoli"), methods=["SMOTE", "GICaPS"], n_repeats=1
        )
    assert results[NAMES].notna().all(axis=None)
    assert results["note"].str.startswith("Left out 4").all()
    assert results.query("method == 'SMOTE'")["note"].str.contains("fewer").all()


def test_a_failure_is_reported_with_its_reason():
    samplers = {"wide": SMOTE(k_neighbors=50)}
    with pytest.warns(UserWarning, match="wide failed on 3 of 3 folds.*n_neighbors"):
        results = quick(*data(), samplers=samplers).set_index("method")
    assert results.loc["wide", NAMES].isna().all(axis=None)
    assert results.loc["wide", "error"].str.contains("n_neighbors").all()
    assert results.loc["No resampling", NAMES].notna().all(axis=None)


@pytest.mark.parametrize(
    "model", [LogisticRegression(), GaussianNB(), KNeighborsClassifier(), LinearSVC()]
)
def test_weights_and_thresholds_raise_recall_for_any_model(model):
    X, y = data((0.92, 0.08), n=500)
    results = quick(X, y, model=model, methods=["Class weights", "Tuned threshold"])
    means = results.groupby("method")[NAMES].mean()
    plain = means.loc["No resampling"]
    assert (means["recall"].drop("No resampling") > plain["recall"]).all()
    assert means.loc["Tuned threshold", "roc_auc"] == plain["roc_auc"]
    assert np.isnan(plain["brier"]) == (not hasattr(model, "predict_proba"))


def test_the_threshold_lies_between_the_scores_that_it_separates():
    truth = np.array([False, False, True, True])
    assert best_threshold(truth, np.array([0.1, 0.2, 0.4, 0.9])) == pytest.approx(0.3)
    assert best_threshold(truth, np.zeros(4)) < 0


class LabelsOnly(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.tree_ = DecisionTreeClassifier(random_state=0).fit(X, y)
        self.classes_ = self.tree_.classes_
        return self

    def predict(self, X):
        return self.tree_.predict(X)


def test_a_model_that_gives_only_labels_is_scored_as_far_as_it_can_be():
    with pytest.warns(UserWarning, match="predict_proba") as caught:
        results = quick(*data(), model=LabelsOnly(), methods=None)
    ran = results[results["error"] == ""]
    assert len(caught) == 2 and ran["method"].nunique() == 7
    assert ran["f1"].notna().all() and ran["roc_auc"].isna().all()
    assert ran["note"].str.contains("labels only").all()


def test_a_pipeline_gets_the_table_with_its_names_and_labels():
    X, y = untidy()
    X["ward"] = np.where(y == "ill", "north", "south")
    columns = make_column_transformer((OneHotEncoder(), ["ward"]))
    model = make_pipeline(columns, LogisticRegression(class_weight={"ill": 2}))
    with pytest.warns(UserWarning, match="already treats the imbalance"):
        results = quick(X, y, model=model, methods=["SMOTE"])
    assert (results["f1"] == 1).all() and set(results["note"]) == {""}


def test_a_pipeline_that_cannot_read_text_is_given_numbers():
    model = make_pipeline(StandardScaler(), LogisticRegression())
    results = quick(*untidy(), model=model, methods=["GICaPS"])
    assert results[NAMES].notna().all(axis=None)
    assert results["note"].str.contains("before the Pipeline").all()


class WantsWholeCategories(LogisticRegression):
    def fit(self, X, y, sample_weight=None):
        assert len(np.unique(X[:, 1])) == 2  # the flag
        assert np.isin(X[:, 2:], [0, 1]).all() and (X[:, 2:].sum(axis=1) == 1).all()
        return super().fit(X, y, sample_weight)


def test_every_sampler_gives_each_row_one_category():
    X, y = untidy()
    noisy = {"jitter": GICaPS(jitter=0.5)}
    options = {"model": WantsWholeCategories(), "methods": None, "samplers": noisy}
    assert set(quick(X[["dose", "smoker", "ward"]], y, **options)["error"]) == {""}


def test_numbers_with_stray_text_are_refused():
    X, y = data()
    table = pd.DataFrame({"age": ["?", *X[1:, 0]], "dose": X[:, 1]})
    with pytest.raises(ValueError, match=r"(?s)tidy.*'age' holds numbers.*missing="):
        quick(table, y)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y": [0] * 200}, "more than 1 class"),
        ({"y": [0, 1]}, "X has 200 rows, but y has 2"),
        ({"y": [None, " "] + ["a", "b"] * 99}, "y has 2 missing"),
        ({"y": [0] * 198 + [1] * 2}, "3 folds need 3 distinct rows.*1 has 2"),
        (
            {"X": np.r_[np.eye(180), np.ones((20, 180))], "y": np.arange(200) > 179},
            r"groups=range\(len\(y\)\)",
        ),
        ({"X": np.ones(200)}, "rows × features"),
        ({"X": pd.DataFrame({"v": [np.inf] + [1] * 199})}, "infinite: 1 in column 'v'"),
        ({"positive": "ill"}, r"not among the classes"),
        ({"groups": "who"}, "not among"),
        ({"groups": [0, 1] * 100}, "need 3 groups"),
        ({"n_splits": 1}, "n_splits"),
        ({"n_repeats": 0.5}, "n_repeats"),
        ({"methods": ["smote"]}, "Choose from"),
        ({"samplers": [SMOTE()]}, "a name"),
        ({"samplers": {"mine": SMOTE}}, "must be a sampler"),
        ({"samplers": {"No resampling": SMOTE()}}, "built-in"),
        ({"model": LinearRegression()}, "regressor"),
        ({"model": GaussianNB}, "must be a classifier"),
        ({"model": imbalanced_pipeline(SMOTE(), GaussianNB())}, "model resamples"),
        ({"model": KNeighborsClassifier(500)}, "failed on every fold.*n_neighbors"),
    ],
)
def test_bad_input_is_named(change, message):
    X, y = data()
    with pytest.raises((TypeError, ValueError), match=message):
        quick(**{"X": X, "y": y} | change)


def test_a_study_too_large_for_memory_is_refused():
    y = np.r_[np.zeros(30_000), np.arange(1000)]
    with pytest.raises(ValueError, match="limit is 4 GB"):
        compare(np.zeros((len(y), 20)), y)


@pytest.mark.slow
def test_dask_runs_the_folds_and_gives_the_same_results():
    distributed = pytest.importorskip("distributed", reason="needs the dask extra")
    X, y = untidy()
    options = {"n_workers": 1, "threads_per_worker": 2, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster),
        distributed.get_task_stream() as stream,
        parallel_config(backend="dask"),
    ):
        results = quick(X, y, methods=["SMOTE", "GICaPS"])
    assert any("run_fold" in str(task["key"]) for task in stream.data)
    pd.testing.assert_frame_equal(results, quick(X, y, methods=["SMOTE", "GICaPS"]))
