"""tidy acts where it is certain, and asks where two readings give different models."""

import re

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from sklearn.linear_model import LogisticRegression

from gicaps_edu import GICaPS, RemedyClassifier, compare, load_dataset, read_table
from gicaps_edu._intake.columns import spreads
from gicaps_edu.datasets import DATASETS
from gicaps_edu.evaluation.learner import Learner
from gicaps_edu.sampling import OnTable
from gicaps_edu.tables import find_problems, tidy

N = 240
RNG = np.random.default_rng(0)
X = pd.DataFrame({"a": RNG.normal(size=N)})
Y = pd.Series(np.where(RNG.random(N) < 0.25, "ill", "well"), name="y")
INCOME = np.cumsum(RNG.integers(1, 500, N)) + 20_000
DAYS = pd.DatetimeIndex(
    RNG.permutation(pd.date_range("2023-01-01", periods=N, freq="2D"))
)
STRAY_ZERO = np.array([0, *RNG.choice([1, np.nan], N - 1)])


@pytest.mark.parametrize("name", DATASETS)
def test_a_shipped_set_passes_with_no_question_and_keeps_what_varies(name):
    X, y = load_dataset(name)
    kept = tidy(X, y, min_class_size=1).X
    assert kept.equals(X.loc[:, X.nunique() > 1])


@pytest.mark.parametrize(
    ("name", "values", "options"),
    [
        ("income", INCOME, r"drop=\['income'\] for an ID"),
        ("pressure", [f"{100 + n % 60}/{60 + n % 37}" for n in range(N)], "own column"),
        ("arrival", [f"{n // 12:02}:{n % 12 * 5:02}" for n in range(N)], "'%H:%M'"),
        ("hour", [f"{n % 24:02}" for n in range(N)], r"numbers=\['hour'\]"),
        ("dose", [f"{n % 50} mg" for n in range(N)], "plain numbers"),
        ("who", [f"P{n}" for n in RNG.integers(0, 80, N)], "groups='who'"),
        ("smokes", STRAY_ZERO, r"missing=\{'smokes': \[0\]\}"),
        ("day", [f"0{n % 9 + 1}/0{n % 7 + 1}/2024" for n in range(N)], "'%d/%m/%Y'"),
        ("day", [f"0{n % 9 + 1}0{n % 7 + 1}2024" for n in range(N)], "'%d%m%Y'"),
        ("born", [f"{n % 28 + 1}/1/{40 + n % 50}" for n in range(N)], "all four"),
    ],
)
def test_a_doubtful_column_stops_tidy_and_keep_answers(name, values, options):
    table = X.assign(**{name: values})
    with pytest.raises(ValueError) as stop:
        tidy(table, Y)
    message = " ".join(str(stop.value).split())
    assert re.search(options, message) and f"keep=[{name!r}]" in message
    kept = tidy(table, Y, keep=[name])
    assert kept.X[name].equals(table[name])
    model = RemedyClassifier().fit(kept.X, kept.y)  # which does not ask again
    assert model.schema_.named("feature") == ["a", name]
    assert list(tidy(table, Y, drop=[name]).X) == ["a"]


def test_each_option_that_a_question_gives_works(tmp_path):
    table = X.assign(
        arrival=[f"{n // 12:02}:{n % 12 * 5:02}" for n in range(N)],
        hour=[f"{n % 24:02}" for n in range(N)],
        who=[f"P{n}" for n in RNG.integers(0, 80, N)],
        smokes=STRAY_ZERO,
        day=[f"{n % 9 + 1}/{n % 7 + 1}/24" for n in range(N)],
        y=Y,
    )
    table.to_csv(path := tmp_path / "t.csv", index=False)
    with pytest.raises(ValueError) as stop:
        tidy(*read_table(path, "y"))
    assert str(stop.value).count("\n- ") == 5  # all at once
    options = {"numbers": ["hour"], "missing": {"smokes": [0]}}
    dates = {"arrival": "%H:%M", "day": "%m/%d/%y"}
    tidied = tidy(*read_table(path, "y", dates=dates, **options), groups="who")
    assert tidied.X["arrival"].dt.strftime("%H:%M").tolist() == list(table["arrival"])
    assert tidied.X["hour"].tolist() == [n % 24 for n in range(N)]
    assert tidied.X["smokes"].tolist() == (STRAY_ZERO == 1).tolist()
    assert tidied.X["day"][8] == pd.Timestamp(2024, 9, 2)
    assert tidied.groups.tolist() == table["who"].tolist()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("customers", RNG.poisson(40, N)),
        ("patients", RNG.permutation(INCOME)),
        ("zip", [f"0{n % 15 + 1000}" for n in range(N)]),
        ("icd", [f"V{n % 9}" if n % 5 == 0 else f"250.{n % 17}" for n in range(N)]),
        ("year", RNG.integers(1990, 2024, N)),
        ("price", RNG.integers(190_000, 210_000, N)),
        ("smokes", RNG.choice([0, 1, np.nan], N)),
    ],
)
def test_an_ordinary_column_is_kept_as_it_is(name, values):
    table = X.assign(**{name: values})
    assert tidy(table, Y).X.equals(table)


def test_a_lone_feature_is_kept():
    assert tidy(pd.DataFrame({"n": np.arange(N)}), Y).X["n"].tolist() == list(range(N))


@pytest.mark.parametrize(
    "written",
    [
        DAYS.strftime("%Y%m%d").astype(int),
        DAYS.strftime("%d%m%Y"),
        DAYS.strftime("%d%m%Y").astype(int),
        DAYS.strftime("%m%d%Y").astype(int),
        DAYS.strftime("%d.%m.%y"),
        DAYS.strftime("%y/%m/%d"),
        DAYS.strftime("%d-%b-%y"),
        [f"{day.month}/{day.day}/{day:%y}" for day in DAYS],
        (DAYS + pd.Timedelta(hours=9)).strftime("%Y-%m-%d %H:%M UTC+09:00"),
        (DAYS + pd.Timedelta(hours=9)).strftime("%d %b %Y %H:%M GMT+9"),
        (DAYS - pd.Timedelta(hours=5)).strftime("%d/%m/%Y %H:%M UTC-5"),
    ],
    ids=lambda written: str(written[0]),
)
def test_dates_that_their_column_settles_are_read_as_features_and_as_order(written):
    table = X.assign(day=written)
    assert tidy(table, Y).X["day"].tolist() == DAYS.tolist()
    train, test = tidy(table, Y, order="day").split()
    assert DAYS[train.X.index].max() < DAYS[test.X.index].min()


@pytest.mark.parametrize("form", ["%m.%Y", "%Y%m", "%Y.%m"])
def test_months_as_numbers_are_in_the_order_of_time(form):
    train, test = tidy(X, Y, order=DAYS.strftime(form).astype(float)).split()
    assert DAYS[train.X.index].max() < DAYS[test.X.index].min()


def test_rows_that_share_either_id_stay_together():
    patient = np.arange(N) // 3
    table = X.assign(patient_id=patient, family_id=(np.arange(N) + 3) // 12 * 1.0)
    table.loc[:2, "family_id"] = np.nan
    train, test = tidy(table, Y).split()
    assert list(train.X) == ["a"]
    for name in ("patient_id", "family_id"):
        sides = [set(table[name][side.X.index].dropna()) for side in (train, test)]
        assert not sides[0] & sides[1]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["unknown", *X["a"][1:]], r"'unknown'.*tidy.*missing=\{'c': \['unknown'\]\}"),
        (["unknown", *X["a"][1:].map(str)], r"tidy.*missing=\{'c'"),
        (["<5", *X["a"][1:].map(str)], "'<5'.*plain numbers"),
        (STRAY_ZERO, "If a blank means no"),
    ],
)
def test_compare_and_fit_stop_too(values, message):
    for run in (compare, RemedyClassifier().fit):
        with pytest.raises(ValueError) as stop:
            run(X.assign(c=values), Y)
        assert re.search(message, " ".join(str(stop.value).split()))


def test_spellings_of_a_category_are_made_one_and_reported():
    ward = np.resize(["North", "South", "North", "NORTH ", "South"], N)
    tidied = tidy(X.assign(ward=ward), Y)
    assert set(tidied.X["ward"]) == {"North", "South"}
    assert tidied.decisions[-1].rows == tuple(range(3, N, 5))


@pytest.mark.parametrize(("usual", "odd"), [("No", "N"), ("ill", "ill.")])
def test_a_slip_in_a_label_is_pointed_out(usual, odd):
    y = pd.Series([odd, *np.resize([usual, usual, "Yes"], N - 1)])
    (problem,) = (one for one in find_problems(X, y) if one.kind == "label spelling")
    assert f"merge={{{odd!r}: {usual!r}}}" in problem.text
    assert problem.text.startswith(tidy(X, y).decisions[0].text)
    assert tidy(X, y, merge={odd: usual}).y[0] == usual
    assert not find_problems(X, np.resize(["A", "A+", "AB", "B"], N))


def test_an_error_in_a_label_is_a_missing_label_and_its_line_is_named(read):
    X, y = read("Title\na,y\n1,ill\n2,well\n\n3,#REF!\n4,#DIV/0!\n")
    assert y.isna().tolist() == [False, False, True, True]
    with pytest.raises(ValueError, match="the first at line 6"):
        RemedyClassifier().fit(X, y)


def test_north_america_is_no_missing_value(read):
    X, _ = read("a,b,y\nNA,NA,0\nEU,left,1\nAS,right,0\n?,left,1\n")
    assert X.fillna("none").to_dict("list") == {
        "a": ["NA", "EU", "AS", "none"],
        "b": ["none", "left", "right", "left"],
    }
    content = "a,y\n1,EU\n2,NA\n3,AS\n"
    with pytest.raises(ValueError, match=r"'NA' on line 3.*text=\['y'\].*missing="):
        read(content)
    assert read(content, text=["y"])[1].tolist() == ["EU", "NA", "AS"]
    assert read(content, missing={"y": ["NA"]})[1].count() == 2


def test_findings_print_on_a_japanese_console():
    table = X.assign(id=range(N), b=np.inf, c=X["a"].mask(X.index < 9))
    for text in repr(find_problems(table, Y)), repr(tidy(table, Y)):
        assert "'id'" in text.encode("cp932").decode("cp932")


def patients(n, each, seed=0):
    """Each row's patient, in shuffled rows, and the patient's label, which is noise."""
    rng = np.random.default_rng(seed)
    who = rng.permutation(np.repeat(np.arange(n), rng.integers(*each, n)))
    numbers, ill = rng.permutation(50 * n)[who], (rng.random(n) < 0.25)[who]
    return pd.DataFrame({"a": rng.normal(size=len(who))}), numbers, ill


@pytest.mark.parametrize("name", ["patient_nbr", "member", "animal", "chart_no"])
@pytest.mark.parametrize(("n", "each"), [(200, (2, 8)), (50, (12, 25))])
@pytest.mark.parametrize("spell", [int, "{:x} Z".format])
def test_rows_that_share_a_value_and_their_label_raise_the_question(
    name, n, each, spell
):
    X, numbers, ill = patients(n, each)
    X[name] = list(map(spell, numbers))
    for run in tidy, compare, RemedyClassifier().fit:
        with pytest.raises(ValueError, match=f"groups='{name}'"):
            run(X, ill)
    assert tidy(X, ill, drop=name).groups.equals(X[name])
    if name == "member":  # without the labels' evidence it is an ordinary column
        assert name in tidy(X, np.random.default_rng(0).permutation(ill)).X


@pytest.mark.parametrize("noise", [0.01, 1, 10])
def test_a_good_measurement_raises_no_question(noise):
    rng = np.random.default_rng(0)
    age = rng.integers(20, 90, 2000)
    ill = abs(age - 50) + rng.normal(0, noise, 2000) > 25
    assert "q" in tidy(pd.DataFrame({"q": age, "a": rng.normal(size=2000)}), ill).X


def test_a_measurement_that_is_mostly_one_value_raises_no_question():
    sizes = np.repeat(np.arange(40) * 7, [2000, *np.resize([20, 1, 1], 39)])
    odd = sizes % 21 != 7
    table = pd.DataFrame({"q": sizes, "a": RNG.normal(size=len(sizes))})
    assert "q" in tidy(table, odd).X


@pytest.mark.parametrize("name", ["household", "account", "diagnosis_id"])
def test_a_name_alone_settles_nothing(name):
    rng = np.random.default_rng(0)
    size = rng.integers(1, 13, N)
    table, y = X.assign(**{name: size}), size + rng.normal(0, 2, N) > 9
    for run in tidy, compare:
        with pytest.raises(ValueError, match=f"keep=\\['{name}'\\]"):
            run(table, y)
    kept = tidy(table, y, keep=name)
    assert compare(kept.X, kept.y, methods=[], n_repeats=1)["roc_auc"].mean() > 0.85
    assert tidy(table, y, drop=name).groups is None


@pytest.mark.parametrize("name", ["Ward code", "ward_id", "Ward No", "病棟コード"])
def test_codes_of_digits_are_categories(name):
    codes = [101, 205, 310, 450, 999]
    table = X.assign(**{name: np.random.default_rng(0).choice(codes, N)})
    assert find_problems(table, Y).columns("codes as numbers") == [name]
    tidied = tidy(table, Y)
    assert set(tidied.balance(SMOTE()).X[name]) == set(map(str, codes))
    assert set(GICaPS().fit_resample(table, Y)[0][name]) == set(codes)
    models = [RemedyClassifier().fit(rows, Y) for rows in (table, tidied.X)]
    assert f"{name}=205" in models[0].feature_names_out_
    expected = models[1].predict_proba(tidied.X)
    for model in models:
        np.testing.assert_allclose(model.predict_proba(table), expected)
    assert tidy(table, Y, keep=name).X.equals(table)


def test_a_dropped_id_is_recorded_as_one():
    table = tidy(X.assign(Invoice=INCOME, b=X["a"]), Y, drop=["Invoice", "b"])
    assert table.schema.named("ID") == ["Invoice"]


def test_rounding_errors_are_no_variation():
    table = X.assign(total=1 + np.spacing(1) * (np.arange(N) % 3 - 1) / 2)
    assert table["total"].nunique() > 1 and list(tidy(table, Y).X) == ["a"]
    made = [GICaPS(random_state=0).fit_resample(t, Y)[0]["a"] for t in (table, X)]
    np.testing.assert_allclose(*made)


def with_wild_values(n_wild):
    rng = np.random.default_rng(0)
    rare = np.arange(660) >= 600
    table = pd.DataFrame(rng.normal(1, 0.2, (660, 2)), columns=["a", "b"])
    table.loc[rare, "a"] += np.resize([-1.5, 1.5], 60)
    table.loc[: n_wild - 1, "a"] = 9999
    return table, rare


@pytest.mark.parametrize(
    "sampler", [OnTable(SMOTE(random_state=0)), GICaPS(random_state=0)]
)
@pytest.mark.parametrize("n_wild", [1, 3])
def test_a_wild_value_does_not_set_a_samplers_scale(sampler, n_wild):
    table, rare = with_wild_values(n_wild)
    new = sampler.fit_resample(table, rare)[0][660:]
    assert len(new) == 540 and not new["a"].between(0.6, 1.4).any()


@pytest.mark.parametrize("method", ["SMOTE", "GICaPS"])
def test_a_wild_value_does_not_set_a_samplers_scale_inside_a_model(method):
    class Recorder(LogisticRegression):
        def fit(self, X, y):
            Recorder.a = X[:, 0]
            return super().fit(X, y)

    table, rare = with_wild_values(1)
    Learner(Recorder(), method).fit(table, rare)
    a = Recorder.a * table["a"].std(ddof=0) + table["a"].mean()
    np.testing.assert_allclose(a[:660], table["a"])
    assert len(a) == 1200 and not np.any(np.abs(a[660:] - 1) < 0.4)


@pytest.mark.parametrize("name", DATASETS)
def test_an_ordinary_table_is_scaled_by_its_standard_deviations(name):
    numbers = load_dataset(name)[0].select_dtypes("number").to_numpy(float)
    usual = numbers.std(axis=0)
    np.testing.assert_allclose(spreads(numbers), np.where(usual > 0, usual, 1))
