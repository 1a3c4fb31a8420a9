import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from gicaps_edu import load_dataset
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
    assert find_problems(*load_dataset(name)).columns("id", "numbers as text") == []
