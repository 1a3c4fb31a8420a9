import pickle
import re
from html import escape
from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC

from gicaps_edu import GICaPS, RemedyClassifier, compare
from gicaps_edu.evaluation.decision import held_out_risks, recommend
from gicaps_edu.evaluation.differences import mean_scores
from tests.evaluation.tables import clinic, known_risks

ODD = r"_<script>$\bad$ 癌"
QUICK = {"n_splits": 3, "n_repeats": 2}


@pytest.fixture(scope="module")
def study():
    X, y = clinic(400)
    X, y = X.rename(columns={"ward": f"{ODD} ward"}), y.replace("ill", ODD)
    X, X_aside, y, y_aside = train_test_split(X, y, test_size=0.2, random_state=0)
    options = {"methods": ["Tuned threshold"], "samplers": {f"{ODD} way": GICaPS()}}
    return X, X_aside, y, y_aside, compare(X, y, miss_cost=9, **options, **QUICK)


def test_held_out_risks_give_the_scores_again(study):
    _, _, y, _, results = study
    truth, risks = held_out_risks(results, repeat=None)
    assert np.array_equal(truth, y.iloc[truth.index.get_level_values("row")] == ODD)
    assert len(truth) == 2 * len(held_out_risks(results)[0]) == 2 * len(y)
    losses = mean_scores(results, "log_loss")["log_loss"]
    for method, rows in results.groupby("method"):
        folds = list(risks[method].groupby(["repeat", "fold"]))
        brier = [np.mean((r - truth[r.index]) ** 2) for _, r in folds]
        np.testing.assert_allclose(rows["brier"], brier)
        loss = np.mean([log_loss(truth[r.index], r) for _, r in folds])
        assert losses[method] == pytest.approx(loss)


def test_the_results_are_still_a_plain_table():
    X, y, _ = known_risks(200)
    model = make_pipeline(FunctionTransformer(lambda X: X), LogisticRegression())
    results, other = (
        compare(X, y, model=m, methods=[], **QUICK) for m in (model, None)
    )
    assert type(results) is pd.DataFrame and "log_loss" in results
    results.to_parquet(BytesIO())
    again = pickle.loads(pickle.dumps(results))
    assert held_out_risks(again)[1].equals(held_out_risks(results)[1])
    with pytest.raises(ValueError, match="one call of compare"):
        held_out_risks(pd.concat([results, other]))
    with pytest.raises(ValueError, match="Pass miss_cost"):
        mean_scores(results, "cost")


@pytest.mark.parametrize("miss", [2, 50])
def test_the_recommended_model_costs_within_two_percent_of_the_least(miss):
    X, y, _ = known_risks(6_000)
    methods = ["Class weights", "Tuned threshold", "Random undersampling", "SMOTE"]
    results = compare(X, y, methods=methods, miss_cost=miss, n_repeats=1, n_splits=3)
    new, _, risk = known_risks(50_000, seed=1)
    called = recommend(results).classifier().fit(X, y).predict(new)
    cost = np.where(called, 1 - risk, miss * risk).mean()
    assert cost < 1.02 * np.minimum(1 - risk, miss * risk).mean()


def test_a_method_is_recommended_when_it_clearly_wins():
    X, y, _ = known_risks(6_000)
    # Given the same readings ten times, naive Bayes is far too sure of itself.
    options = {"model": GaussianNB(), "methods": ["Tuned threshold"], "n_repeats": 1}
    options |= {"miss_cost": 1, "recalibrate": False}
    decision = recommend(compare(np.tile(X, 10), y, **options))
    assert decision.method == "Tuned threshold"
    assert "no clear difference" not in repr(decision)
    assert "do not quote them" in " ".join(decision.advice)


@pytest.mark.filterwarnings("error:Glyph")
def test_the_report_is_whole_and_offline_and_keeps_text_as_text(study, tmp_path):
    X, X_aside, y, y_aside, results = study
    decision = recommend(results)
    truth, risks = held_out_risks(results)
    expected = confusion_matrix(
        truth, risks[decision.method] > 0.1, labels=[True, False]
    )
    assert decision.method == "Threshold by cost"
    assert decision.counts.to_numpy().tolist() == expected.tolist()

    model = decision.classifier().fit(X, y)
    decision = decision.checked(model, X_aside, y_aside)
    ill, called = y_aside == ODD, model.predict(X_aside) == ODD
    value, low, high = decision.last_check.scores.loc["cost"]
    assert low < value == pytest.approx(np.mean(9 * (ill & ~called) + (called & ~ill)))
    assert value < high
    with pytest.raises(ValueError, match="not the recommended model"):
        decision.checked(RemedyClassifier().fit(X, y), X_aside, y_aside)

    page = decision.save(tmp_path / "report.html").read_text("utf-8")
    assert page.count('src="data:image/png') == page.count("src=") == 4
    assert "<script" not in page and "http" not in re.sub('src="[^"]*"', "", page)
    for words in f"{ODD} ward", f"{ODD} way", "3 stratified folds", "on the test set":
        assert escape(words) in page
    assert f"{expected[0, 1]} false negative" in page


@pytest.mark.parametrize(
    ("options", "n_pictures", "words"),
    [
        ({"model": LinearSVC()}, 2, "No goal was given"),
        ({"y": np.arange(240) % 3}, 1, "each class in turn"),
        ({"cv": [(np.arange(160), np.arange(160, 240))]}, 3, "One split gives no"),
        ({"order": "day", "miss_cost": 5, "recalibrate": True}, 4, "periods of time"),
        ({"model": LinearSVC(), "miss_cost": 5}, 4, "default threshold"),
        ({"min_recall": 0.7}, 3, "recall must be at least 70%"),
        ({"capacity": 0.2, "methods": []}, 2, "20% of rows can be flagged"),
    ],
)
def test_any_comparison_has_a_report(options, n_pictures, words):
    X, y = clinic()
    given = {"X": X, "y": y, "methods": ["SMOTE"], "n_splits": 2, "n_repeats": 1}
    decision = recommend(compare(**given | options))
    assert len(decision.pictures()) == n_pictures
    assert words in decision._html(whole_page=False)
