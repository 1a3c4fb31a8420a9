"""From a file to the saved tables, against what the file held."""

import re

import joblib
import numpy as np
import pandas as pd
import pytest
from imblearn.combine import SMOTEENN
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import ClusterCentroids, RandomUnderSampler
from pandas.testing import assert_frame_equal

from gicaps_edu import GICaPS, RemedyClassifier, audit, compare, read_table
from gicaps_edu._intake.source import source_lines
from gicaps_edu.evaluation.decision import recommend
from gicaps_edu.sampling import OnTable
from gicaps_edu.tables import example_file, save_run, tidy
from tests.generated import FAMILY, check_possible, generate

# For shuffled tables, and for sorted ones.
SAMPLERS = [GICaPS, ClusterCentroids, SMOTEENN], [SMOTE, RandomUnderSampler]


@pytest.fixture(
    scope="module", params=[(n, s) for n in FAMILY for s in (0, 1)], ids=str
)
def case(request, tmp_path_factory):
    name, seed = request.param
    made = generate(name, seed, sort=bool(seed))
    X, y = read_table(made.write(tmp_path_factory.mktemp(name)), made.label)
    return made, X, tidy(X, y), SAMPLERS[seed]


def plain(name="flags", **columns):
    table = generate(name).table
    return table.iloc[:, :-1].assign(**columns), table.iloc[:, -1]


def contents(X):
    return set(map(tuple, X.astype(str).to_numpy()))


def kinds(table):
    return [decision.kind for decision in table.decisions]


def test_nothing_goes_or_changes_unreported(case):
    made, X, table, _ = case
    assert [name for name in X if name not in table.X] == made.ids
    assert table.y.tolist() == made.classes[table.X.index].tolist()
    assert list(X.index.difference(table.X.index)) == list(
        np.flatnonzero(made.table[made.label].isna())
    )
    said = {name for decision in table.decisions for name in decision.columns}
    as_text = [] if made.file.endswith(".xlsx") else made.dates
    assert said == {*made.ids, *made.ticks, *as_text}
    relabelled = made.table.index[made.table[made.label] != made.classes]
    rows = {row for one in table.decisions if not one.columns for row in one.rows}
    assert rows == set(relabelled)
    same = table.X.columns.difference(said)
    assert_frame_equal(table.X[same], X.loc[table.X.index, same])
    for name in made.ticks:
        assert table.X[name].tolist() == made.table[name].notna().tolist()
    for name in made.dates:
        assert table.X[name].tolist() == pd.to_datetime(made.table[name]).tolist()


def test_the_split_shares_nothing_and_keeps_each_class(case):
    made, _, table, _ = case
    train, test = table.split()
    assert sorted([*train.X.index, *test.X.index]) == list(table.X.index)
    on_both = contents(train.fill_gaps().X) & contents(test.fill_gaps(train).X)
    # With four yes-or-no answers, 500 people must coincide.
    assert len(on_both) == (16 if made.file == "answers.csv" else 0)
    shares = test.y.value_counts() / table.y.value_counts()
    assert shares.between(0.18, 0.32).all()
    if made.groups:
        patient = made.table[made.groups]
        assert not set(patient[train.X.index]) & set(patient[test.X.index])


@pytest.mark.filterwarnings("ignore:Number of distinct clusters")
def test_the_saved_table_holds_real_rows_and_possible_values(case, tmp_path):
    made, _, table, samplers = case
    train, _ = table.split()
    for sampler in samplers:
        check_saved(made, train, sampler, tmp_path)


def check_saved(made, train, sampler, tmp_path):
    saved = pd.read_csv(train.balance(sampler(random_state=0)).save(tmp_path / "b.csv"))
    if made.ticks:
        assert made.ticks[0] in saved.pop("rules for read_table")[0]
    if made.groups:
        assert set(saved.pop("groups column")) == {made.groups}
        assert saved.pop(made.groups).isna().tolist() == saved["invented"].tolist()
    assert list(saved) == [*made.table.columns.drop(made.ids), "invented"]
    assert saved.notna().all(axis=None)
    if sampler is not SMOTEENN:
        assert saved[made.label].value_counts().nunique() == 1
        assert set(saved[made.label]) == set(made.classes)
    check_possible(made, saved.iloc[:, :-2])
    for name in saved.columns[:-2].difference([*made.dates, *made.ticks]):
        if (held := made.table[name].dropna()).dtype.kind in "if":
            assert (saved[name].dtype.kind == "i") == (held % 1 == 0).all()
    if made.key:
        real = saved[~saved["invented"]].set_index(made.key)
        held = made.table.set_index(made.key).loc[real.index, real.columns[:-1]]
        for name in held.columns.difference([*made.dates, *made.ticks]):
            assert (real[name] == held[name])[held[name].notna()].all()


@pytest.mark.parametrize("name", ["questionnaire", "worded_questionnaire", "visits"])
def test_the_comparison_runs_on_the_training_rows(name):
    train, _ = tidy(*plain(name)).split()
    options = {"methods": ["SMOTE"], "n_repeats": 1, "groups": train.groups}
    assert compare(train.X, train.y, **options)["f1"].notna().all()


def test_our_example_shares_no_row_and_lines_are_the_files():
    table = tidy(*read_table(example_file(), "verdict"))
    train, test = table.split()
    assert not contents(train.X) & contents(test.X)
    lines = example_file().read_text("utf-8-sig").splitlines()
    blank = [n for n, line in enumerate(lines, 1) if n > 3 and line.endswith(";")]
    assert f"3 rows (lines {str(blank)[1:-1]}): no label" in table.decisions[0].text
    slip = next(n for n, line in enumerate(lines, 1) if line.split(";")[8] == "91")
    report = audit(table.fill_gaps().X, table.y, OnTable(GICaPS(random_state=0)))
    assert f"line {slip} of the file" in report.findings[-1]
    assert report.source == "1,596 rows of wine_lab.csv, labelled by 'Verdict'."
    mended = table.within({"Alcohol": (0, 20)}).split()[0].fill_gaps()
    assert source_lines(mended.X).tolist() == (mended.X.index + 4).tolist()


def test_each_decision_is_open():
    X, y = plain("three_classes", same=1)
    y = y.mask(y.index < 3, "burn")
    usual = tidy(X, y)
    assert "the whole class 'burn'" in repr(usual.decisions[-3])
    assert set(usual.y) == {"no fault", "hairline crack", "dent"}
    assert "burn" in set(tidy(X, y, min_class_size=3).y)
    assert tidy(X, y, merge={"burn": "dent"}).y[:3].tolist() == ["dent"] * 3
    changed = tidy(X, y, keep=["part"], drop="shift", skip=["constant"])
    assert list(changed.X) == ["part", "length", "depth", "same"]
    untouched = tidy(X, y, skip=kinds(usual))
    assert untouched.X.equals(X) and untouched.y.equals(y) and not untouched.decisions
    assert tidy(*plain("visits"), groups=None).groups is None
    for option in ["keep", "drop", "skip"]:
        with pytest.raises(ValueError, match=r"'oops' is not among the .*: '"):
            tidy(X, y, **{option: ["oops"]})


def test_the_rare_class_stays_however_small():
    X, y = plain()
    assert tidy(X, y.index < 3).y.sum() == 3


def test_values_that_are_mended():
    X, y = plain()
    X["ratio"] = X["weight"].mask(X.index == 4, np.inf)
    X["dose"] = X["weight"].astype(object).mask(X.index == 6, "unknown")
    X["limit"] = X["NO"].astype(object).mask(X.index == 6, "<5")
    X["treated"] = y
    X.index += 100
    with pytest.raises(ValueError, match=r"'limit' is text, such as '<5'"):
        tidy(X, y.to_numpy())
    table = tidy(X, y.to_numpy(), keep=["limit"])
    rows = {one.columns[0]: one.rows for one in table.decisions}
    assert (rows["ratio"], rows["dose"], rows["treated"]) == ((104,), (106,), ())
    assert table.X[["ratio", "dose"]].isna().sum().tolist() == [1, 1]
    assert "treated" not in table.X
    assert table.X["limit"].tolist() == X["limit"].tolist()


def test_a_total_and_invented_rows_are_left_out(tmp_path):
    made = generate("flags")
    balanced = tidy(*plain()).balance(SMOTE(random_state=0))
    again = tidy(*read_table(balanced.save(tmp_path / "balanced.csv"), "ill"))
    assert len(again.X) == len(made.table) and "invented" not in again.X
    (tmp_path / "t.csv").write_text(
        "ward,n,y\na,1,0\nb,2,1\nc,4,0\nd,3,0\nTotal,10,1\n"
    )
    with pytest.warns(UserWarning):
        X, y = read_table(tmp_path / "t.csv", "y")
    assert "1 row (line 6): no data, but a total" in tidy(X, y).decisions[0].text


def test_gaps_are_filled_from_the_training_rows():
    X = pd.DataFrame({"x": np.arange(40) / 2 + 0.25, "n": [0.0, 1, 2, 5] * 10})
    train, test = tidy(X.assign(word=["a", "b"] * 20), X.index % 5 == 0).split()
    test.X.iloc[0] = np.nan
    filled = test.fill_gaps(train)
    n = train.X["n"].quantile(0.5, interpolation="lower")
    assert filled.X.iloc[0].tolist() == [train.X["x"].median(), n, "missing"]
    assert [one.rows for one in filled.decisions[-3:]] == [(test.X.index[0],)] * 3


@pytest.mark.parametrize("groups", [None, "ward"])
def test_a_split_follows_time(groups):
    X, y = plain("visits")
    day = pd.to_datetime(X["day"])
    X["ward"], X["day"] = (day - day.min()).dt.days // 50, day.dt.strftime("%d %b %Y")
    table = tidy(X, y, order="day", groups=groups)
    train, test = table.split()
    assert "day" not in train.X
    assert day[train.X.index].max() < day[test.X.index].min()
    unused = set(X.index) - {*train.X.index, *test.X.index}
    assert unused == set(test.decisions[-2].rows if groups else ())
    assert len(test.X) + len(unused) == pytest.approx(len(X) / 4, abs=2)
    assert not groups or not set(train.groups) & set(test.groups)


def test_splits_that_cannot_be_made_say_why():
    X, y = plain()
    with pytest.raises(ValueError, match=r"rows of '1' on both sides with the latest"):
        tidy(X, y, order="Patient No").split()
    with pytest.raises(ValueError, match="keeps each group whole"):
        tidy(X, y, groups=y).split()
    with pytest.raises(ValueError, match="Split first"):
        tidy(X, y).balance(SMOTE()).split()
    _, test = tidy(X[["insulin"]], y).split()
    assert "count as separate cases" in test.decisions[-1].text
    train, test = tidy(*plain("worded_questionnaire")).split(equal_together=False)
    assert contents(train.X) & contents(test.X)


def test_a_runs_files_stay_together(tmp_path):
    def run(seed, **more):
        train, test = tidy(*plain()).split(random_state=seed)
        files = {"test.csv": test, "tidying.txt": train.decisions, "m.joblib": [1, 2]}
        return save_run(tmp_path / "results", files | more)

    first, same, other = run(0), run(0), run(1)
    assert first == same
    assert {path.parent.name for path in other.values()} == {"run-2"}
    assert all(path.as_posix() in repr(other) for path in other.values())
    assert joblib.load(other["m.joblib"]) == [1, 2]
    assert "'Patient No'" in other["tidying.txt"].read_text("utf-8")
    with pytest.raises(TypeError, match="needs a table or a report"):
        run(2, **{"more.csv": 3})
    assert sorted(p.name for p in (tmp_path / "results").iterdir()) == [
        "run-1",
        "run-2",
    ]


@pytest.mark.parametrize("dtype", ["int64", "Int64", "float64"])
def test_values_beyond_their_limits_become_gaps(dtype):
    X, y = plain()
    X["NO"] = X["NO"].mask(X.index == 4, 900).mask(X.index == 9, -1).astype(dtype)
    table = tidy(X, y)
    mended = table.within({"NO": (0, 100), "children": (0, np.inf)})
    assert mended.decisions[:-1] == table.decisions
    assert mended.decisions[-1][:3] == ("limits", ("NO",), (4, 9))
    assert list(np.flatnonzero(mended.X["NO"].isna())) == [4, 9]
    assert (mended.X["NO"] == X["NO"]).sum() == len(X) - 2
    for limits in {"ward": (0, 1)}, {"no": (0, 1)}, {"NO": 100}, {"NO": (9, 1)}:
        with pytest.raises(ValueError, match=r"columns of numbers|a pair"):
            table.within(limits)


def test_the_rarest_class_is_the_one_that_compare_would_find():
    X, _ = plain()
    for y in X.index < 40, X.index >= 40, np.resize(["yes", "no"], len(X)):
        model = RemedyClassifier().fit(X[["weight"]], y)
        assert tidy(X, y).rarest == model.positive_


@pytest.mark.parametrize("mark", [1.0, "○"])
def test_a_model_of_the_tidy_table_reads_raw_ticks(mark):
    X, y = plain()
    ticked = (y == 0) | (X.index % 2 == 0)  # most rows, so their median is a tick
    X["insulin"] = ticked.map({True: mark})
    table = tidy(X, y)
    model = RemedyClassifier().fit(table.X, table.y)
    for rows in X.index, X.index[~ticked][:1], X.index[ticked][:1]:
        expected = model.predict_proba(table.X.loc[rows])
        assert np.allclose(model.predict_proba(X.loc[rows]), expected)
    with pytest.raises(ValueError, match="'insulin' has 'no', which is no number"):
        model.predict(X.assign(insulin="no"))


def test_a_run_keeps_an_index_that_says_something_and_a_long_text_whole(tmp_path):
    scores = recommend(
        compare(*plain("worded_questionnaire"), methods=[], n_repeats=1)
    ).scores
    long = pd.DataFrame(np.arange(3000).reshape(100, 30))
    files = {
        "scores.csv": scores,
        "words.csv": scores.loc["No resampling"].rename_axis(None),
    }
    files |= {"rows.csv": long[::2], "long.txt": long, "array.txt": long.to_numpy()}
    saved = save_run(tmp_path, files)
    assert_frame_equal(pd.read_csv(saved["scores.csv"], index_col=[0, 1]), scores)
    assert pd.read_csv(saved["words.csv"])["index"][0] == "f1"
    assert pd.read_csv(saved["rows.csv"]).shape == (50, 30)
    for name in "long.txt", "array.txt":
        assert set(re.findall(r"\d+", saved[name].read_text())) == set(
            map(str, range(3000))
        )
