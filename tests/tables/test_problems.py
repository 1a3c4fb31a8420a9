import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from gicaps_edu import load_dataset, read_table
from gicaps_edu.datasets import DATASETS
from gicaps_edu.tables import find_problems

N = 30
RNG = np.random.default_rng(0)
X = pd.DataFrame(RNG.normal(size=(N, 2)), columns=["a", "b"])
Y = pd.Series(["no"] * 24 + ["yes"] * 6)


def kinds(X, y=Y, **options):
    return {one.kind: one for one in find_problems(X, y, **options)}


def test_a_clean_table_has_none():
    fine = X.assign(town=["north", "south"] * 15, flag=[True, False] * 15)
    fine["body mass index"] = RNG.integers(18, 35, N)
    assert repr(find_problems(fine, Y)) == "No problems found."
    assert find_problems(X.to_numpy(), Y.tolist()) == []


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("Unnamed: 0", np.arange(N) * 3, "id"),
        ("n", RNG.permutation(N) + 1, "id"),
        ("patientID", np.arange(N) // 2 * 977, "id"),
        ("患者番号", np.arange(N) * 977, "id"),
        ("code", [f"P-{i}" for i in range(N)], "id"),
        ("c", 1, "constant"),
        ("c", np.nan, "constant"),
        ("c", [np.nan, *X["a"][1:]], "missing"),
        ("c", [None] + ["u"] * (N - 1), "missing"),
        ("c", [np.inf, *X["a"][1:]], "infinite"),
        ("c", [f"{i} kg" for i in range(N)], "numbers as text"),
        ("c", [f"₹{i}" for i in range(N)], "numbers as text"),
        ("c", X["a"] * 1e4, "scale"),
        ("invented", Y == "yes", "invented rows"),
    ],
)
def test_a_column_is_pointed_out(name, values, kind):
    table = X.assign(**{name: values})
    before = table.copy()
    (problem,) = problems = find_problems(table, Y)
    assert problem.kind == kind
    assert name in problems.columns(kind)
    assert repr(name) in problem.text
    assert_frame_equal(table, before)


def test_labels():
    found = kinds(X, Y.mask(Y.index == 0).mask(Y.index == 29, "YES"))
    assert "'yes' (5), 'YES' (1)" in found["label spelling"].text
    assert "in 1 row." in found["missing label"].text
    assert "5 folds: 'YES' (1)." in found["small class"].text
    assert "'yes' (6)" in kinds(X, n_splits=7)["small class"].text
    assert list(kinds(X, ["no"] * N)) == ["one class"]
    assert not kinds(X, Y.astype(pd.CategoricalDtype(["no", "yes", "unused"])))


def test_an_id_does_not_hide_repeated_rows():
    table = X.iloc[[*range(N - 3), 0, 25, 25]].assign(id=range(N))
    assert "in 3 rows, 1 with another label" in kinds(table)["repeated rows"].text


@pytest.mark.parametrize("name", DATASETS)
def test_no_real_measurement_is_taken_for_an_id(name):
    assert (
        find_problems(*load_dataset(name)).columns("id", "numbers as text", "leak")
        == []
    )


def column_kinds(name, values, y=None):
    n = len(values)
    y = np.arange(n) % 7 == 0 if y is None else y
    table = pd.DataFrame({"a": np.random.default_rng(1).normal(size=n), name: values})
    found = find_problems(table, y)
    return {p.kind: p.text for p in found if name in p.columns and p.kind != "scale"}


NUMBERS = RNG.permutation(np.cumsum(RNG.integers(1, 500, 300)))
VISITS = RNG.permutation(np.repeat(NUMBERS[:100], RNG.integers(1, 6, 100)))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Patient No", NUMBERS),
        ("Patient No", np.where(np.arange(300) % 50, NUMBERS, np.nan)),
        ("RecordNr", NUMBERS),
        ("受付番号", NUMBERS),
        ("chart", np.sort(NUMBERS)),
        ("chart", RNG.permutation(1500)[:300]),
        ("chart", [f"{n:07}" for n in NUMBERS]),
    ],
)
def test_an_id_is_known_by_its_values(name, values):
    assert "tells rows apart" in column_kinds(name, values)["id"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("patient_id", VISITS),
        ("PATIENT_NO", VISITS),
        ("subject", VISITS),
        ("patientid", VISITS),
        ("USUBJID", VISITS),
        ("pid", VISITS),
        ("Patientennummer", VISITS),
        ("患者ＩＤ", VISITS),
        ("who", [f"P{n}" for n in VISITS]),
        ("who", np.repeat(NUMBERS[:100], 3)),
    ],
)
def test_an_id_that_repeats_is_offered_as_groups(name, values):
    assert f"groups={name!r}" in column_kinds(name, values)["id"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("NO", RNG.poisson(30, 300)),
        ("NO", np.sort(RNG.poisson(30, 300))),
        ("exhaled NO", RNG.poisson(30, 300)),
        ("No of visits", RNG.poisson(30, 300)),
        ("age", np.sort(RNG.integers(20, 80, 300))),
        ("income", NUMBERS),
        ("paid", NUMBERS),
        ("patient visit number", RNG.integers(1, 15, 300)),
        ("year", np.arange(1960, 2020)),
        ("year", np.repeat(np.arange(1990, 2020), 5)),
        ("dose (mg)", np.repeat(np.arange(0, 100, 5), 6)),
        ("stage", RNG.choice(["1A", "2B", "3rd"], 300)),
    ],
)
def test_a_measurement_is_no_id_whatever_its_name(name, values):
    assert not column_kinds(name, values)


@pytest.mark.parametrize(
    ("values", "kind", "words"),
    [
        ([1, np.nan, np.nan] * 100, "tick", "ticked in 100 rows"),
        (["x", None] * 150, "tick", "ticked in 150 rows"),
        ([*NUMBERS[1:], "unknown"], "numbers as text", "'unknown'"),
        ([f"{n % 24:02}" for n in NUMBERS], "numbers as text", "numbers=['c']"),
        ([f"2024年1月{n % 28 + 1}日" for n in NUMBERS], "dates as text", "dates=['c']"),
        (pd.date_range("2024", periods=300).astype(str), "dates as text", "dates="),
        (np.arange(300) % 7 == 0, "leak", "gives the label away"),
        (np.where(np.arange(300) % 7, NUMBERS % 3, 9), "leak", "gives the label away"),
        (
            np.where(np.arange(300) % 7, np.nan, NUMBERS / 7),
            "leak",
            "by its missing values",
        ),
    ],
)
def test_a_column_that_is_not_what_it_seems(values, kind, words):
    found = column_kinds("c", values)
    assert words in found[kind]
    assert set(found) <= {kind, "missing"}


@pytest.mark.parametrize("price", [NUMBERS, NUMBERS / 100, NUMBERS % 200])
def test_measurements_as_labels_get_one_message(price):
    (problem,) = find_problems(RNG.normal(size=(300, 2)), price)
    assert "measurements, not classes" in problem.text


def test_a_finding_gives_the_line_in_the_file(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("A title\n\na,b,y\n1,5,no\n2,,no\n\n3,7,\n1,5,no\n4,6,No\n")
    found = kinds(*read_table(path, "y"))
    for kind, line in [
        ("missing", 5),
        ("missing label", 7),
        ("repeated rows", 8),
        ("label spelling", 9),
    ]:
        assert found[kind].text.endswith(f"See line {line}.")
