from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from imblearn import over_sampling as over
from imblearn import under_sampling as under
from imblearn.combine import SMOTEENN, SMOTETomek
from imblearn.pipeline import make_pipeline
from pandas.testing import assert_frame_equal
from sklearn.preprocessing import StandardScaler

from benchmarks.verdicts import high_intrusion
from gicaps_edu import GICaPS, GICaPSUnderSampler, audit, load_dataset, measures
from gicaps_edu.evaluation import auditing
from gicaps_edu.sampling import OnTable

RNG = np.random.default_rng(0)
Y = pd.Series(["common"] * 90 + ["rare"] * 20 + ["rarer"] * 12)
X = pd.DataFrame(RNG.normal(size=(122, 3)) * [1, 5, 100], columns=["a", "b", "c"])
X.loc[Y != "common", "a"] += 2
SMOTE = over.SMOTE(random_state=0)


def says(report, text):
    return any(text in line for line in [*report.findings, *report.notes])


@pytest.mark.parametrize(
    "sampler",
    [
        GICaPS(random_state=0),
        GICaPSUnderSampler(random_state=0),
        SMOTE,
        over.ADASYN(random_state=0),
        over.RandomOverSampler(random_state=0),
        under.TomekLinks(),
        under.NearMiss(),
        under.ClusterCentroids(random_state=0),
        SMOTEENN(random_state=0),
        SMOTETomek(random_state=0),
        make_pipeline(SMOTE, "passthrough", under.EditedNearestNeighbours()),
    ],
    ids=lambda sampler: type(sampler).__name__,
)
def test_counts_agree_with_the_samplers_own_result(sampler):
    table = audit(X, Y, sampler).measures
    rows, labels = sampler.fit_resample(X, Y)
    kept = pd.Series(pd.MultiIndex.from_frame(X).isin(rows.to_numpy().tolist()))
    assert table["before"].tolist() == [90, 20, 12]
    assert table["after"].to_dict() == labels.value_counts().to_dict()
    assert table["dropped"].tolist() == (~kept).groupby(Y).sum().tolist()
    assert table["intrusion"].notna().tolist() == (table["new"] > 0).tolist()


@pytest.mark.parametrize("standardize", [False, True])
def test_measures_are_those_of_the_lessons(standardize):
    rows, labels = SMOTE.fit_resample(X, Y)
    if standardize:
        rows = (rows - X.mean()) / X.std()
    real, others = rows[:122][Y == "rare"], rows[:122][Y != "rare"]
    new = rows[122:][labels[122:] == "rare"]
    table = audit(X, Y, SMOTE, standardize=standardize).measures
    assert table.loc["rare", auditing.MEASURES].tolist() == pytest.approx(
        [
            measures.intrusion(real, new, others),
            np.mean(
                [
                    measures.intrusion(real.drop(i), real.loc[[i]], others)
                    for i in real.index
                ]
            ),
            measures.novelty(real, new),
            measures.variance_ratio(real, new),
            measures.correlation_drift(real, new),
        ]
    )


def test_copies_are_new_rows_of_no_novelty():
    report = audit(X, Y, over.RandomOverSampler(random_state=0))
    assert report.measures.loc["rare", ["new", "intrusion", "novelty"]].tolist() == [
        70,
        0,
        0,
    ]
    assert says(report, "are copies of real ones")


def test_intrusion_is_high_for_rows_of_another_class_and_not_for_real_samples():
    high = high_intrusion(50, 2, n_runs=10)
    assert high["copies"] == high["SMOTE"] == 0
    assert high["real samples"] <= 0.2 and high["majority rows"] == 1


def test_repeated_rows_do_not_hide_the_real_intrusion():
    once, twice = (
        audit(X.iloc[r], Y.iloc[r], SMOTE) for r in (Y.index, [*Y.index] * 2)
    )
    assert once.measures["real_intrusion"].max() > 0.3
    assert once.measures["real_intrusion"].equals(twice.measures["real_intrusion"])


def test_units_are_pointed_out_where_they_decide_and_the_advice_removes_them():
    even, ours = X / X.std(), GICaPS(random_state=0)
    for sampler, decide in (SMOTE, True), (OnTable(SMOTE), False), (ours, False):
        report = audit(X, Y, sampler)
        assert says(report, "Units may decide these measures: 'c' spreads") == decide
        same = audit(even, Y, sampler)
        assert np.allclose(report.measures[1:], same.measures[1:]) != decide
        assert not says(same, "Units may")
    assert says(audit(X, Y, ours, standardize=False), "Units may")
    assert not says(audit(X, Y, over.RandomOverSampler()), "Units may")


def test_the_outlier_is_named_and_nothing_is_changed():
    X, y = load_dataset("haberman")
    row = np.flatnonzero(y == "died_within_5_years")[3]
    X.loc[row, "age"] = 999
    X.index = [f"p{i}" for i in X.index]
    before, sampler = X.copy(), GICaPS(random_state=0)
    report = audit(X, y, sampler)
    assert says(
        report, f"position {row}, with the index p{row}, is a parent most often"
    )
    assert says(report, "Check its 'age': it is 999")
    assert_frame_equal(X, before)
    assert not hasattr(sampler, "provenance_")
    assert not says(audit(X, y, SMOTE), "is a parent most often")


def test_text_and_constant_columns_change_no_measure():
    table = X.assign(town=["north", "south"] * 61, one=1.0)
    for sampler, refuses in [(SMOTE, True), (GICaPS(random_state=0), False)]:
        report = audit(table, Y, sampler)
        assert_frame_equal(report.measures, audit(X, Y, sampler).measures)
        assert says(report, "no measure or picture: 'town'")
        assert says(report, "got the numbers only") == refuses


def test_samplers_for_categories():
    table = X.assign(town=RNG.choice([*"nsew"], 122), kind=RNG.choice([*"uv"], 122))
    mixed = audit(table, Y, over.SMOTENC(["town", "kind"], random_state=0))
    words = audit(table[["town", "kind"]], Y, over.SMOTEN(random_state=0))
    assert not says(mixed, "got the numbers only")
    assert (
        mixed.measures["new"].tolist() == words.measures["new"].tolist() == [0, 70, 78]
    )


@pytest.mark.parametrize("table", [X[["a"]], X[["a"]].assign(one=1), X[["a"]] * 0])
def test_one_feature_that_varies_or_none(table):
    report = audit(table.to_numpy(), (Y == "rare").tolist(), SMOTE)
    assert report.measures["new"].to_dict() == {False: 0, True: 82}
    assert report.measures["correlation_drift"].isna().all()
    _, rows = report.pictures()
    assert len(rows.axes) == 2


def test_a_sampler_that_changes_nothing():
    report = audit(X, Y, over.SMOTE(sampling_strategy={"rare": 20}))
    assert report.findings == ["The sampler changed nothing."]
    assert len(report.pictures()) == 1


def test_sampling_is_reported(monkeypatch):
    assert not says(audit(X, Y, SMOTE), "random subset")
    monkeypatch.setattr(auditing, "MEASURED_ROWS", 75)
    monkeypatch.setattr(auditing, "CORRELATED_FEATURES", 2)
    monkeypatch.setattr(auditing, "PICTURED_CLASSES", 1)
    report = audit(X, Y, SMOTE)
    assert says(report, "75 synthetic samples of 'rarer',")
    assert says(report, "2 of the 3 features")
    assert says(report, "changed most are pictured")


def test_pictures_hold_the_real_and_the_new_rows():
    y = Y.replace("rarer", "common")
    new = SMOTE.fit_resample(X, y)[0][122:]
    counts, rows, drift = audit(X, y, SMOTE).pictures()
    assert [bar.get_width() for bar in counts.axes[1].patches] == [102, 20, 0, 82]
    pair = [rows.axes[0].get_xlabel(), rows.axes[0].get_ylabel()]
    expected = [X[y != "rare"], X[y == "rare"], new]
    for drawn, table in zip(rows.axes[1].collections, expected, strict=True):
        np.testing.assert_allclose(drawn.get_offsets(), table[pair])
    change = pd.concat([expected[1], new]).corr() - expected[1].corr()
    assert abs(change.loc[*pair]) == change.abs().max(axis=None)
    cells = drift.axes[0].images[0].get_array().compressed()
    np.testing.assert_allclose(cells, change.to_numpy()[np.tril_indices(3, -1)])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.mark.filterwarnings("error:Glyph")  # a character that is drawn as a box
def test_the_saved_page_is_self_contained_and_names_stay_text(tmp_path):
    label = '_"><script>$\\x$'
    table = X.set_axis(["年齢", "$\\oops{$", "<b>"], axis=1)
    report = audit(table, np.where(Y == "rare", label, "陰性"), SMOTE)
    (tmp_path / "audit.html").write_text("mine")
    path = report.save(tmp_path / "audit.html")
    assert path.name == "audit-2.html"
    assert (tmp_path / "audit.html").read_text() == "mine"
    page = Page(path.read_text(encoding="utf-8"))
    assert label in page.text and "陰性" in page.text
    assert not {"script", "link", "a"} & {tag for tag, _ in page.tags}
    images = [attributes for tag, attributes in page.tags if tag == "img"]
    assert [image["src"][:22] for image in images] == ["data:image/png;base64,"] * 3
    assert label in images[1]["alt"]
    with pytest.raises(ValueError, match=r"end in \.html"):
        report.save(tmp_path / "data.csv")


@pytest.mark.parametrize(
    ("table", "y", "sampler", "message"),
    [
        (X.assign(b=X["b"].mask(X.index < 2)), Y, SMOTE, "2 in column 'b'"),
        (X, Y.mask(Y.index == 0), SMOTE, "1 missing"),
        (X, Y[:5], SMOTE, "one label for each row"),
        (X, Y, over.SMOTE, "needs a sampler"),
        (X, Y, make_pipeline(StandardScaler(), SMOTE), "got StandardScaler"),
        (X.assign(town="n"), Y, over.SMOTE(k_neighbors=50), "n_neighbors"),
    ],
)
def test_bad_input(table, y, sampler, message):
    with pytest.raises((TypeError, ValueError), match=message):
        audit(table, y, sampler)


def test_a_notebook_gets_the_words_and_then_each_picture(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda one, **_: shown.append(one))
    report = audit(X, Y.replace("rarer", "common"), SMOTE)
    report._ipython_display_()
    words, *pictures = shown
    assert report.findings[0] in Page(words["text/html"]).text
    assert "<img" not in words["text/html"]
    assert [one.alt for one in pictures] == [one.alt for one in report.pictures()]


@pytest.mark.parametrize(
    "form",
    [
        "Blood pressure at {} weeks after the start",
        "収縮期血圧の測定値（開始{}週間後・朝の安静時）",
    ],
)
def test_long_names_stay_apart_in_the_pictures(form):
    table = X.set_axis([form.format(weeks) for weeks in (12, 24, 26)], axis=1)
    _, rows, drift = audit(table, Y == "rare", SMOTE).pictures()
    ax = drift.axes[0]
    names = [ax.get_xticklabels()[0], *ax.get_yticklabels()]
    for name, weeks in zip(names, ["12", "24", "26"], strict=True):
        assert weeks in name.get_text()
    x, y = rows.axes[0].get_xlabel(), rows.axes[0].get_ylabel()
    assert x.split() != y.split()


def test_many_classes_share_the_rows_that_are_measured(monkeypatch):
    monkeypatch.setattr(auditing, "MEASURED_IN_ALL", 40)
    assert says(audit(X, Y, SMOTE), "random subset of 20 synthetic samples")


def test_balancing_very_many_classes_is_refused_at_once():
    y = np.append(np.zeros(5010, int), np.arange(4990) // 10 + 1)
    with pytest.raises(ValueError, match="500 classes would make 2,505,000 rows"):
        audit(np.ones((10_000, 2)), y, SMOTE)


def test_nullable_types_and_mixed_names_change_no_measure():
    plain = X.assign(b=X["b"].round().astype(int), c=X["c"] > 0)
    expected = audit(plain, Y, SMOTE).measures
    for table in plain.convert_dtypes(), plain.rename(columns={"b": 2024}):
        assert_frame_equal(audit(table, Y, SMOTE).measures, expected)
