"""People's own models and samplers, on a table with text, dates and gaps."""

import numpy as np
import pandas as pd
import pytest
from imblearn.ensemble import RUSBoostClassifier
from imblearn.over_sampling import SMOTE, SMOTENC
from imblearn.pipeline import make_pipeline as imbalanced_pipeline
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from gicaps_edu import GICaPS, RemedyClassifier, compare
from gicaps_edu.evaluation.differences import mean_scores, paired_differences
from tests.evaluation.tables import clinic

X, Y = clinic()
PIPE = make_pipeline(
    make_column_transformer(
        (OneHotEncoder(handle_unknown="ignore"), ["ward"]), (SimpleImputer(), ["dose"])
    ),
    LogisticRegression(max_iter=1000),
)
SEARCH = GridSearchCV(PIPE, {"logisticregression__C": [1]}, cv=2)


def quick(table=X, y=Y, **options):
    return compare(table, y, **{"n_splits": 2, "n_repeats": 1, "methods": []} | options)


def test_weights_arrive_inside_a_search():
    bare = GridSearchCV(LogisticRegression(), {"C": [1]}, cv=2)
    for search in SEARCH, bare:
        both = [
            quick(model=m, methods=["Class weights"], recalibrate=False)
            for m in (search, search.estimator)
        ]
        np.testing.assert_allclose(both[0]["brier"], both[1]["brier"])


def test_weights_that_cannot_arrive_are_explained():
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [5]}, cv=2)
    (note,) = RemedyClassifier(search, method="Class weights").fit(X, Y).notes_
    assert "takes no weights" in note


class Watched(SMOTENC):
    seen = None

    def fit_resample(self, X, y):
        Watched.seen = X
        return super().fit_resample(X, y)


@pytest.mark.parametrize(
    ("named", "model"), [([0], None), (["ward"], PIPE), ([0], SEARCH)]
)
@pytest.mark.slow
def test_a_sampler_that_names_columns_sees_the_users(named, model):
    results = quick(model=model, samplers={"NC": Watched(named, k_neighbors=3)})
    assert list(Watched.seen) == list(X)
    assert {"north", "south", "東"} <= set(Watched.seen["ward"])
    recall = mean_scores(results)["recall"]
    assert recall["NC"] > recall["No resampling"]


def test_text_and_dates_stay_out_of_the_distances_of_gicaps():
    class Measured(GICaPS):
        def fit_resample(self, X, y):
            assert list(X) == ["dose", "visits"]
            return super().fit_resample(X, y)

    assert set(quick(samplers={"watched": Measured()})["error"]) == {""}


@pytest.mark.parametrize(
    ("make", "remedy"),
    [
        (
            lambda: LogisticRegression(class_weight="balanced"),
            "class_weight='balanced'",
        ),
        (lambda: RUSBoostClassifier(n_estimators=2), "RUSBoostClassifier"),
        (
            lambda: GridSearchCV(
                LogisticRegression(), {"class_weight": ["balanced"]}, cv=2
            ),
            "class_weight",
        ),
        (
            lambda: GridSearchCV(
                imbalanced_pipeline(SMOTE(k_neighbors=2), LogisticRegression()),
                {"smote__k_neighbors": [3]},
                cv=2,
            ),
            "SMOTE",
        ),
    ],
)
@pytest.mark.slow
def test_a_baseline_with_a_remedy_inside_is_not_called_no_resampling(make, remedy):
    with pytest.warns(UserWarning, match=f"already treats the imbalance: .*{remedy}"):
        results = quick(model=make(), methods=["No resampling", "Class weights"])
    assert list(mean_scores(results).index) == ["Model as given", "Class weights"]
    assert set(paired_differences(results)["baseline"]) == {"Model as given"}


@pytest.mark.parametrize("words", [False, True])
def test_a_table_with_few_distinct_rows_keeps_its_rare_class(words):
    answers = np.random.default_rng(0).integers(2, size=(600, 4))
    y = np.where(np.arange(600) < 67, "rare", np.where(answers[:, 3], "a", "b"))
    answers[:67, :3] = 1
    table = pd.DataFrame(np.where(answers, "yes", "no") if words else answers)
    results = quick(table, y, positive="rare", n_splits=3, methods=["GICaPS"])
    assert set(results["note"]) == {""} and (results["roc_auc"] > 0.9).all()


def test_an_id_is_pointed_out_and_does_not_give_the_label_away():
    table = pd.DataFrame({"Patient No": np.arange(200) * 3 + 1000})
    table["noise"] = np.random.default_rng(0).normal(size=200)
    with pytest.warns(UserWarning, match="'Patient No' is an ID"):
        results = quick(table, np.arange(200) < 40)
    assert (results["average_precision"] < 0.4).all()


def test_rows_in_another_order_are_refused():
    with pytest.raises(ValueError, match="same index in different orders"):
        quick(y=Y.sample(frac=1, random_state=0))


@pytest.mark.parametrize(
    ("table", "y", "message"),
    [
        (X, np.linspace(1, 9, len(X)), "measurements, not classes"),
        (np.zeros((len(X), 4, 4)), Y, "flatten each row"),
        (X[["dose"]] * 1e300, Y, "too large.*'dose'"),
        (X[["dose"]] * 1e-160, Y, "too small.*'dose'"),
    ],
)
def test_a_table_is_refused_as_the_samplers_refuse_it(table, y, message):
    for run in quick, RemedyClassifier().fit:
        with pytest.raises(ValueError, match=message):
            run(table, y)
