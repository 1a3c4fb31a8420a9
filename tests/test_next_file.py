"""A model reads the next file as it read its training file, or stops.

The oracle is the probability that each row gets within the training file.
"""

import pickle
import warnings
from functools import partial
from itertools import cycle
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from gicaps_edu import RemedyClassifier, read_table
from gicaps_edu.evaluation.study import hashes
from gicaps_edu.tables import tidy

N = 160
DAYS = pd.date_range("2023-01-01", periods=90, freq="5D")


class Written(NamedTuple):
    """A column as someone typed it, with the options that its training file needs."""

    values: list
    options: dict = {}  # noqa: RUF012
    within: tuple | None = None


COLUMNS = {
    "codes like numbers": Written(["1.10", "1.1", "V2", "V3", "V4"]),
    "codes given as text": Written(["1.10", "1.1", "2.5"], {"text": ["c"]}),
    "padded codes": Written(["007", "070", "700", "7"]),
    "long codes": Written(["12345678901234567", "12345678901234568", "5"]),
    "a zero for none": Written(["0", "90", "120", "150"], {"missing": {"c": [0]}}),
    "a word for none": Written(["lost", "1.5", "2.5", "7"], {"missing": {"c": "lost"}}),
    "limits": Written(["999", "20", "40", "60", "-1"], within=(0, 120)),
    "an open limit": Written(["-1", "20", "40", "999"], within=(0, None)),
    "infinite": Written(["inf", "1.5", "2.5", "4"]),
    "ticks": Written(["x", "X", "", ""]),
    "ticks as ones": Written(["1", "", ""]),
    "a flag": Written(["TRUE", "FALSE", ""]),
    "a flag of ones": Written(["1", "0", ""]),
    "a count with ones": Written(["1", "2", "5", ""]),
    "three answers": Written(["TRUE", "FALSE", "unknown"]),
    "spellings": Written(["North", "NORTH", " North", "South", "south", "East"]),
    "case matters": Written(["a", "A", "b"]),
    "regions": Written(["NA", "EU", "AS", ""]),
    "none": Written(["None", "mild", "severe", ""]),
    "signs": Written(["-", "+", "++", "1"]),
    "question marks": Written(["?", "left", "right"]),
    "per cent": Written(["12%", "7%", "100%", "?"]),
    "accounts": Written(["(5)", "12", "(30)", "7"]),
    "padded numbers": Written(["08", "14", "09"], {"numbers": ["c"]}),
    "decimal commas": Written(["1,25", "3,1", "2", "1,125"]),
    "thousands by points": Written(["1.250", "12.500", "980", "1.100,5"]),
    "thousands by commas": Written(["1,250", "12,500", "980", "1,100.5"]),
    "stated commas": Written(["1,250", "2,125", "3"], {"decimal": ","}),
    "day first": Written(list(DAYS.strftime("%d/%m/%Y"))),
    "month first": Written([f"{d.month}/{d.day}/{d:%y}" for d in DAYS]),
    "a stated format": Written(
        ["01/02/2024", "02/01/2024", "03/12/2024"], {"dates": {"c": "%d/%m/%Y"}}
    ),
    "digits": Written(list(DAYS.strftime("%Y%m%d"))),
    "digits, day first": Written(list(DAYS.strftime("%d%m%Y"))),
    "months": Written(list(DAYS.strftime("%m.%Y"))),
    "accents": Written(["£5 band", "Zürich", "Málaga"]),
}
FORMS = {
    "commas": {"sep": ","},
    "semicolons": {"sep": ";", "encoding": "cp1252"},
    "tabs": {"sep": "\t", "encoding": "utf-16"},
    "workbook": None,
}


def write(table, path, form):
    if form is None:
        table.to_excel(path := path.with_suffix(".xlsx"), index=False)
    else:
        table.to_csv(path := path.with_suffix(".csv"), index=False, **form)
    return path


def make(values, rng):
    """Each written value has an effect of its own on the label."""
    which = rng.permutation(np.resize(np.arange(len(values)), N))
    size = rng.integers(20, 60, N)
    score = 2 * np.sin(which + 1.0) + size / 20 + rng.logistic(size=N)
    label = np.where(score > np.quantile(score, 0.7), "ill", "well")
    return pd.DataFrame({"size": size, "c": np.array(values)[which], "label": label})


def subsets(table, rng):
    """Rows with one value only, which is when a reader errs, and a few at random."""
    values = rng.permutation(table["c"].unique())[:4]
    alone = [np.flatnonzero(table["c"] == value)[:2] for value in values]
    return [*alone, rng.choice(N, 4, replace=False), np.arange(N)]


@pytest.mark.filterwarnings("ignore:The file is not UTF-8", "ignore:Column .* in train")
@pytest.mark.parametrize(("name", "form"), list(zip(COLUMNS, cycle(FORMS))))
def test_any_rows_of_the_training_file_get_their_probability_or_the_stop(
    name, form, tmp_path
):
    """Each kind of column in one form. The checks try it in every form."""
    assert_read_as_in_training(name, FORMS[form], tmp_path)


def assert_read_as_in_training(name, form, folder):
    column, rng = COLUMNS[name], np.random.default_rng(list(COLUMNS).index(name))
    table = make(column.values, rng)
    told = {"encoding": form["encoding"]} if form and "encoding" in form else {}
    path = write(table, folder / "train", form)
    tidied = tidy(*read_table(path, "label", **column.options, **told))
    tidied = tidied.within({"c": column.within}) if column.within else tidied
    model = RemedyClassifier().fit(tidied.X, tidied.y)
    expected = model.predict_proba(tidied.X)
    assert "c" in tidied.X

    by_pandas = partial(pd.read_excel, engine="calamine")
    by_pandas = partial(pd.read_csv, **form) if form else by_pandas
    for rows in subsets(table, rng):
        path = write(table.iloc[rows, :-1], folder / "next", form)
        like = model.predict_proba(read_table(path, None, like=model)[0])
        np.testing.assert_allclose(like, expected[rows], rtol=1e-9)
        for read in by_pandas, lambda path: read_table(path, None)[0]:
            try:
                found = model.predict_proba(read(path))
            except ValueError as stop:
                assert "'c'" in str(stop) and "like=model" in str(stop)
            else:
                np.testing.assert_allclose(found, expected[rows], rtol=1e-9)


@pytest.fixture
def trained(tmp_path):
    def trained(values, **options):
        table = make(values, np.random.default_rng(0))
        path = write(table, tmp_path / "train", FORMS["commas"])
        tidied = tidy(*read_table(path, "label", **options))
        return RemedyClassifier().fit(tidied.X, tidied.y)

    return trained


def risk(model, value):
    return model.predict_proba({"size": 40, "c": value})[0, 0]


@pytest.mark.parametrize(
    ("values", "options", "given", "meant"),
    [
        (["007", "070", "X"], {"text": "c"}, 7, "007"),
        (["TRUE", "FALSE", "unknown"], {}, True, "TRUE"),
        (["TRUE", "FALSE", "unknown"], {}, 0.0, "FALSE"),
        (["1", "0"], {}, "True", 1),
        (["North", "South", "East"], {}, " NORTH", "North"),
        (["yes", "Yes", "no", "No"], {}, "Yes", "yes"),
        (["0", "90", "150"], {"missing": {"c": [0]}}, 0, np.nan),
        (["x", "", ""], {}, "X", 1),
        (["x", "", ""], {}, None, 0),
        (["13/04/2024", "20/06/2024"], {}, "03/05/2024", pd.Timestamp(2024, 5, 3)),
    ],
)
def test_what_is_not_lost_needs_no_stop(trained, values, options, given, meant):
    model = trained(values, **options)
    assert risk(model, given) == risk(model, meant)
    assert len({risk(model, value) for value in values}) > 1


def test_categories_that_training_plainly_tells_apart_stay_apart(trained):
    model = trained(["a", "A", "b"])
    assert risk(model, "a") != risk(model, "A")


@pytest.mark.parametrize("option", [{"keep": "c"}, {"skip": "category spelling"}])
def test_spellings_stay_apart_if_the_user_says_so(option):
    table = make(["North", "NORTH", "South"], np.random.default_rng(0))
    train, _ = tidy(table[["size", "c"]], table["label"], **option).split()
    model = RemedyClassifier().fit(train.X, train.y)
    assert risk(model, "North") != risk(model, "NORTH")
    assert risk(model, "South") == risk(model, "SOUTH")


def test_a_lost_spelling_stops_and_names_both(trained):
    model = trained(["1.10", "1.1", "V2", "V3", "V4"])
    with pytest.raises(
        ValueError, match=r"'c' has the number 1.1, .*'1.10'.*like=model"
    ):
        risk(model, 1.1)


def test_words_that_tidy_made_missing_are_missing_in_new_rows():
    table = make([*np.arange(20) / 4, "unknown"], np.random.default_rng(0))
    tidied = tidy(table[["size", "c"]], table["label"])
    model = RemedyClassifier().fit(tidied.X, tidied.y)
    assert risk(model, "unknown") == risk(model, np.nan) != risk(model, "4.75")
    with pytest.raises(ValueError, match=r"'c' has 'high', which is no number"):
        risk(model, "high")


def test_a_column_that_was_empty_is_ignored():
    table = make(["a"], np.random.default_rng(0)).assign(c=np.nan)
    model = RemedyClassifier().fit(table[["size", "c"]], table["label"])
    assert risk(model, "some text") == risk(model, np.nan)


def test_one_row_may_be_a_dict_or_a_series(trained):
    model, row = trained(["left", "right"]), {"C ": "left", "size": 30, "other": "x"}
    expected = model.predict_proba(pd.DataFrame({"size": [30], "c": ["left"]}))
    for given in (row, pd.Series(row)):
        assert model.predict_proba(given).tolist() == expected.tolist()


def test_like_reads_a_file_from_another_locale_and_keeps_its_other_columns(
    trained, tmp_path
):
    model = trained(["1.25", "3.5", "2"])
    (tmp_path / "new.csv").write_text(
        "id;SIZE;c;note\n007;40;3,5;5\n008;40;1,250;five\n"
    )
    X, _ = read_table(tmp_path / "new.csv", None, like=model)
    assert X.to_dict("list") == {
        "id": ["007", "008"],
        "size": [40, 40],
        "c": [3.5, 1.25],
        "note": ["5", "five"],
    }
    with pytest.raises(TypeError, match="has been fitted"):
        read_table(tmp_path / "new.csv", None, like=RemedyClassifier())


def test_a_record_counts_only_while_it_fits(tmp_path):
    table = make(["0", "90", "120", "150"], np.random.default_rng(0))
    path = write(table, tmp_path / "train", FORMS["commas"])
    X, y = read_table(path, "label", missing={"c": [0]})
    X["c"] = X["c"] - 120  # so that 0 is a measurement now
    model = RemedyClassifier().fit(X, y)
    assert model.schema_["c"].missing == ()
    assert model.schema_.apply(X)["c"].equals(X["c"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"glucose": np.nan}, "'glucose' is empty, and in training 160 of 160 rows"),
        ({"c": "west"}, "'c' has only new categories, such as 'west'.* it had '"),
        ({"glucose": lambda X: X["glucose"] / 18}, "'glucose' has a median of [5-7]"),
    ],
)
def test_a_column_that_changed_gets_a_warning(change, message):
    rng = np.random.default_rng(0)
    X = make(["north", "south"], rng).assign(glucose=rng.normal(110, 15, N))
    y = X.pop("label")
    model = RemedyClassifier().fit(X[:N], y)
    with warnings.catch_warnings(action="error"):
        for size in (1, 5, 40):
            for rows in rng.permutation(N).reshape(-1, size)[:8]:
                model.predict(X.iloc[rows])
    with pytest.warns(UserWarning, match=message) as caught:
        model.predict(X[:20].assign(**change))
    assert [one.filename for one in caught] == [__file__]


def test_the_schema_prints_as_a_table_and_a_users_text_stays_text(tmp_path):
    path = tmp_path / "t.csv"
    rows = [f"{n};{n % 7},5;{'x' * (n % 2)};{n % 3};{n % 4 == 0}" for n in range(40)]
    path.write_text("\n".join(["id;dose;<b>;n;y", *rows]))
    X, y = read_table(path, "y", missing={"n": [0]})
    schema = tidy(X, y, skip=["leak"]).within({"dose": (0, 5)}).schema
    assert [" ".join(line.split()) for line in repr(schema).splitlines()] == [
        "column role kind how it is read",
        "id ID ID number",
        "dose feature number decimal comma; missing outside 0 to 5",
        "<b> feature tick box a mark is 1, a blank is 0",
        "n feature whole number missing: 0",
        "y label yes or no",
    ]
    assert "&lt;b&gt;" in schema._repr_html_()


@pytest.mark.filterwarnings("ignore:Line . seems to be a total")
def test_a_total_in_the_next_file_stops_unless_it_is_a_category(trained, tmp_path):
    model, path = trained(["good", "average", "poor"]), tmp_path / "next.csv"
    path.write_text("c,size\ngood,30\npoor,40\ngood,50\n合計,120\n", "utf-8")
    for like in model, None:
        with pytest.raises(ValueError, match=r"line 5 seems to be a total.*skip_lines"):
            model.predict(read_table(path, None, like=like)[0])
    assert (
        len(model.predict(read_table(path, None, like=model, skip_lines=[5])[0])) == 3
    )
    new, _ = read_table(path, None, like=model)
    new.attrs.pop("source")
    assert len(model.predict(new)) == 4
    path.write_text("c,size\ngood,30\npoor,40\naverage,50\n")
    assert len(model.predict(read_table(path, None, like=model)[0])) == 3


def test_dates_outside_the_training_period_are_not_extrapolated(trained):
    model = trained(list(DAYS.strftime("%Y-%m-%d")))
    assert risk(model, "2030-01-01") == risk(model, DAYS[-1]) != risk(model, DAYS[0])
    assert risk(model, "1999-01-01") == risk(model, DAYS[0])


@pytest.mark.parametrize("boosting", [False, True])
def test_a_saved_model_holds_only_the_categories_that_it_uses(boosting):
    rng = np.random.default_rng(0)
    X = make([f"Town {n} West" for n in rng.geometric(0.02, N)], rng)
    X["name"] = [f" Ann Lee-{n}" for n in range(N)]
    y = rng.permutation(X.pop("label"))
    own = HistGradientBoostingClassifier(max_iter=3) if boosting else None
    model = RemedyClassifier(own).fit(X, y)
    saved, sizes = pickle.dumps(model), X["c"].value_counts()
    held = {town for town in sizes.index if town.encode() in saved}
    names = {name.removeprefix("c=") for name in model.feature_names_out_}
    used = sizes.index[sizes > 1] if boosting else names & set(sizes.index)
    assert b"Ann Lee" not in saved and held == set(used) and len(held) >= 29
    # It still knows its training rows, and finds nothing odd in new names.
    assert np.array_equal(hashes(model._features(X)), model.fingerprints_.rows)
    with warnings.catch_warnings(action="error"):
        model.predict(pd.concat([X] * 20).assign(name="Bo Ito"))


def test_a_category_that_was_rare_is_not_taken_for_a_common_one():
    X = make(["1.1", "V2", "V3"], np.random.default_rng(0))
    X.loc[0, "c"] = "1.10"
    model = RemedyClassifier().fit(X[["size", "c"]], X["label"])
    assert risk(model, "1.10") == risk(model, "V9") != risk(model, "1.1")
