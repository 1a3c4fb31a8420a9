import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from gicaps_edu.experiments.worth import WorthDraws, real_equivalent, worth_draws
from gicaps_edu.plots.worth import plot_learning_curve, plot_worth
from gicaps_edu.simulation import Scenario

SCENARIO = Scenario(8, 90, 3, 400, "gaussian")
KEY = "Bayes", "Balanced accuracy"


@pytest.fixture(scope="module")
def draws():
    def knows_twelve_more(real, majority, n_new, seed):
        more = SCENARIO.more_minority(seed, 12)
        few = np.vstack([real, more])
        return np.vstack([more, np.random.default_rng(seed).choice(few, n_new - 12)])

    samplers = {"SMOTE": SMOTE(), "Twenty": knows_twelve_more}
    models = {"k-NN": KNeighborsClassifier(), "Bayes": GaussianNB()}
    return worth_draws(samplers, SCENARIO, 10, models)


def test_the_scores_are_scikit_learns(draws):
    X, y = SMOTE(random_state=3).fit_resample(*SCENARIO.draw(3))
    X_test, y_test = SCENARIO.test_set(3, 300)
    model = KNeighborsClassifier().fit(X, y == 0)
    expected = [
        balanced_accuracy_score(y_test == 0, model.predict(X_test)),
        roc_auc_score(y_test == 0, model.predict_proba(X_test)[:, 1]),
    ]
    assert draws.methods.loc[(3, "SMOTE"), "k-NN"].tolist() == pytest.approx(expected)


def test_methods_of_known_worth_get_it(draws):
    worth = real_equivalent(draws).loc[KEY]["worth"]
    known = worth[["Copies", "Twenty", "Real samples"]]
    assert known.tolist() == pytest.approx([8, 20, 90])


def made_up(curve_of, own, noise, seed):
    """40 runs whose true mean scores are known."""
    rng, sizes = np.random.default_rng(seed), [3, 10, 30, 100]
    columns = pd.MultiIndex.from_tuples([KEY], names=["model", "score"])
    luck = rng.normal(size=(40, 1))  # of the data set, which pairing removes

    def table(means, index, name):
        scores = luck + means + rng.normal(scale=noise, size=(40, len(means)))
        rows = pd.MultiIndex.from_product([range(40), index], names=["seed", name])
        return pd.DataFrame(scores.ravel(), rows, columns)

    return WorthDraws(
        table(curve_of(sizes), sizes, "real"), table([own], ["M"], "method")
    )


def test_the_interval_holds_a_known_worth_most_of_the_time():
    tables = [real_equivalent(made_up(np.log, np.log(17), 0.5, s)) for s in range(20)]
    found = pd.concat(tables)
    assert ((found["low"] < 17) & (found["high"] > 17)).sum() >= 17
    assert (found["high"] / found["low"]).max() < 1.7


@pytest.mark.parametrize(("own", "worth"), [(0, 3), (9, 100)])
def test_a_score_beyond_the_curve_gets_its_end(own, worth):
    found = real_equivalent(made_up(np.log, own, 0.1, 0))
    assert found.iloc[0].tolist() == pytest.approx([worth] * 3)


@pytest.mark.parametrize("curve", [[1, 1, 1, 1], [0, 1, 3, 2]])
def test_a_curve_that_is_flat_or_falls_again_gives_no_answer(curve):
    found = real_equivalent(made_up(lambda _: curve, 1, 0.1, 0))
    assert found.isna().all(axis=None)


def test_the_figures_draw_each_worth_inside_their_axes(draws):
    worth = real_equivalent(draws)
    (ax,) = plot_worth({"Three features": worth}).axes
    (smote,) = (line for line in ax.lines if line.get_label() == "SMOTE")
    np.testing.assert_equal(smote.get_xdata(), worth["worth"][:, :, "SMOTE"].to_numpy())
    assert (
        ax.get_xlim()[0] < worth["low"].min() < worth["high"].max() < ax.get_xlim()[1]
    )

    curve, means = (table[KEY].groupby(level=1).mean() for table in draws)
    (ax,) = plot_learning_curve(curve, means, worth.loc[KEY]["worth"]).axes
    (mark,) = (line for line in ax.lines if line.get_label() == "Twenty: 20")
    assert mark.get_xydata()[0] == pytest.approx([20, curve[20]])
