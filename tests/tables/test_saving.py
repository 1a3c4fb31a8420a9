import csv
import datetime
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from imblearn.combine import SMOTEENN
from imblearn.over_sampling import RandomOverSampler
from openpyxl import load_workbook
from pandas.testing import assert_frame_equal

from gicaps_edu import GICaPS, load_dataset, read_table
from gicaps_edu.article_figures import Figures, write_figures
from gicaps_edu.tables import find_problems, save_run, save_table, saving

BOTH = pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
X, Y = load_dataset("haberman")  # some of its rows repeat
FORMULAS = ["=1+1", "+x", "-x", "@SUM(A1)", "\t=1"]


@BOTH
@pytest.mark.parametrize("kind", [GICaPS, RandomOverSampler])
def test_real_rows_come_back_and_the_rest_are_marked(tmp_path, suffix, kind):
    table = X.assign(dose=X["age"] / -8, 地域="東京", smoker=X["age"] > 50)
    balanced, labels = kind(random_state=0).fit_resample(table, Y)
    path = save_table(tmp_path / f"b{suffix}", balanced, labels, real=(table, Y))
    back, y = read_table(path, "label")
    assert back.pop("invented").tolist() == [False] * 306 + [True] * 144
    assert_frame_equal(back, balanced)
    assert y.tolist() == labels.tolist()


def test_marks_follow_rows_that_were_dropped_and_reordered(tmp_path):
    table = np.random.default_rng(0).normal(size=(306, 2))
    rows, labels = SMOTEENN(random_state=0).fit_resample(table, Y)
    saved = pd.read_csv(save_table(tmp_path / "b.csv", rows, labels, real=(table, Y)))
    assert list(saved) == ["a0", "a1", "label", "invented"]
    assert saved["invented"].tolist() == (~np.isin(rows[:, 0], table[:, 0])).tolist()


def awkward_table():
    table = pd.DataFrame({"=text": FORMULAS, "-n": -1.5, "mixed": [-2, "#N/A", *"abc"]})
    return table, pd.Series(FORMULAS, name="@y", dtype="category")


def test_text_is_no_formula_in_csv(tmp_path):
    with pytest.warns(UserWarning, match="13 cells.*'=text'.*apostrophe") as caught:
        path = save_table(tmp_path / "t.csv", *awkward_table())
    assert caught[0].filename == __file__
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file, quoting=csv.QUOTE_NONNUMERIC)
    assert header == ["'=text", "'-n", "mixed", "'@y"]
    assert [row[0] for row in rows] == [f"'{text}" for text in FORMULAS]
    assert rows[0] == ["'=1+1", -1.5, -2, "'=1+1"]


def test_text_is_no_formula_in_a_workbook(tmp_path):
    sheet = load_workbook(save_table(tmp_path / "t.xlsx", *awkward_table())).active
    assert [cell.value for cell in sheet["A"]] == ["=text", *FORMULAS]
    assert [cell.value for cell in sheet[2]] == ["=1+1", -1.5, -2, "=1+1"]
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}


@BOTH
def test_gaps_dates_and_infinity(tmp_path, suffix):
    day = pd.to_datetime(["2024-03-01 10:30", None])
    table = pd.DataFrame(
        {"n": [np.inf, np.nan], "day": day, "utc": day.tz_localize("UTC")}
    )
    back, _ = read_table(save_table(tmp_path / f"t{suffix}", table, [0, 1]), "label")
    read = day[0] if suffix == ".xlsx" else "2024-03-01 10:30:00"  # a real date cell
    assert back.iloc[0].tolist() == [np.inf, read, f"{day[0]}+00:00"]
    assert back.iloc[1].isna().all()


def test_real_date_cells_are_dates_and_no_finding(tmp_path):
    X = pd.DataFrame({"day": pd.date_range("2024", periods=20), "n": [1.5, 2] * 10})
    path = save_table(tmp_path / "t.xlsx", X, [0] * 10 + [1] * 10)
    back, y = read_table(path, "label")
    assert back["day"].tolist() == X["day"].tolist() and not find_problems(back, y)
    assert read_table(path, "label", text="day")[0]["day"][0] == "2024-01-01"


@BOTH
def test_nothing_is_overwritten_and_saving_again_adds_no_file(tmp_path, suffix):
    mine = tmp_path / f"mine{suffix}"
    mine.write_bytes(b"precious")
    names = [save_table(mine, X[:n], Y[:n]).stem for n in (5, 5, 6, 5)]
    assert names == ["mine-2", "mine-2", "mine-3", "mine-2"]
    assert mine.read_bytes() == b"precious"


def test_a_users_columns_keep_their_names(tmp_path):
    table = pd.DataFrame({"label": [1, 2], "invented": [3, 4]})
    path = save_table(tmp_path / "t.csv", table, [0, 1], real=(table, [0, 1]))
    assert list(pd.read_csv(path)) == ["label", "invented", "label_2", "invented_2"]
    assert list(table) == ["label", "invented"]


def test_refusals_leave_no_file(tmp_path):
    for name, table, real, message in [
        ("t.xls", X, None, "must end in"),
        ("t.csv", X[:5], None, "one label for each row"),
        ("t.csv", X + 0.5, (X, Y), "after any scaling"),
        ("t.csv", X[["age"]], (X, Y), "columns of the real X"),
        ("t.xlsx", X.assign(note="\x07"), None, "cannot hold"),
        ("t.xlsx", X.assign(note="\uffff"), None, "cannot hold"),
    ]:
        with pytest.raises(ValueError, match=message):
            save_table(tmp_path / name, table, Y, real=real)
    assert not list(tmp_path.iterdir())


@BOTH
@pytest.mark.filterwarnings("error")
def test_signs_come_back_unchanged(tmp_path, suffix):
    table = pd.DataFrame({"test": ["-", "+", "++", "＋", "+/-", "-5%"], "n": -np.inf})
    labels = ["+1", "-1"] * 3
    back, y = read_table(save_table(tmp_path / f"t{suffix}", table, labels), "label")
    assert_frame_equal(back, table)
    assert y.tolist() == labels


@pytest.mark.parametrize(
    "text", ["-1+2", "+A1", "＝1", "-2+cmd|' /C x'!A0", "@A1", "=1"]
)
def test_what_could_run_is_escaped(tmp_path, text):
    with pytest.warns(UserWarning, match="1 cell"):
        path = save_table(tmp_path / "t.csv", pd.DataFrame({"a": [text]}), [0])
    assert pd.read_csv(path)["a"][0] == f"'{text}"


@BOTH
def test_values_come_back_exactly(tmp_path, suffix):
    rng = np.random.default_rng(0)
    days = [
        datetime.datetime(*one) for one in [(1850, 1, 5), (1900, 2, 28), (2024, 1, 5)]
    ]
    days.append(datetime.datetime(2024, 1, 5, 23, 59, 59, 123456))
    table = pd.DataFrame(
        {
            "id": [12345678901234567, -(2**62) - 1, 10**15 + 1, 7] * 25,
            "x": rng.normal(size=100) * 10.0 ** rng.integers(-12, 12, 100),
            "day": days * 25,
            "text": ["a\r\nb", "_x0041_", "a\rb", "a_x005F_b"] * 25,
        }
    )
    path = save_table(tmp_path / f"t{suffix}", table, [0, 1] * 50)
    back, _ = read_table(path, "label", dates=["day"])
    back["id"] = back["id"].map(int)
    assert back.to_dict("list") == table.to_dict("list")


@BOTH
@pytest.mark.filterwarnings("ignore:A spreadsheet could run")
def test_text_like_a_formula_comes_back_as_it_was_saved(tmp_path, suffix):
    texts = ["=1+1", "'=1+1", "''-x", "'tis", "a,\"'=b", "a\n\"'+b", "@A1", "-x"]
    table, labels = pd.DataFrame({"-note": texts}), pd.Series(["+ve", "-ve"] * 4)
    path = save_table(tmp_path / f"t{suffix}", table, labels.rename("+/- result"))
    back, y = read_table(path, "+/- result")
    assert back.to_dict("list") == {"-note": texts}
    assert y.tolist() == labels.tolist()


def test_another_programs_apostrophe_is_kept(read):
    assert read('"a","y"\n"\'=1","p"\n')[0]["a"].tolist() == ["'=1"]


@pytest.mark.parametrize("shape", [(1_048_576, 1), (2, 16_384)])
def test_what_a_sheet_cannot_hold_is_refused_before_any_cell_is_made(
    tmp_path, shape, monkeypatch
):
    monkeypatch.delattr(saving, "_value")
    with pytest.raises(ValueError, match=r"A sheet holds .* Save it as \.csv"):
        save_table(tmp_path / "t.xlsx", np.zeros(shape), np.zeros(shape[0]))


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_saved_files_have_the_permissions_of_any_new_file(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    text = save_run(tmp_path, {"notes.txt": "a"})["notes.txt"]
    for path in text, text.parent, save_table(tmp_path / "t.csv", X, Y):
        usual = tmp_path / ("folder" if path.is_dir() else "file")
        assert path.stat().st_mode == usual.stat().st_mode


@pytest.fixture
def full_disk(monkeypatch):
    def write_a_little(path, content):
        with path.open("wb") as file:
            file.write(content[:5])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_a_little)


@BOTH
def test_a_write_that_fails_leaves_no_file(tmp_path, suffix, full_disk):
    with pytest.raises(OSError, match="No space"):
        save_table(tmp_path / f"t{suffix}", X, Y)
    assert not list(tmp_path.iterdir())


def test_a_failed_export_of_figures_keeps_the_earlier_one(
    tmp_path, full_disk, monkeypatch
):
    figures = Figures()
    figures.update(old=X.describe(), new=X.describe())
    monkeypatch.setattr("gicaps_edu.article_figures.article_figures", lambda _: figures)
    (tmp_path / "old.csv").write_text("earlier")
    with pytest.raises(OSError, match="No space"):
        write_figures(tmp_path)
    assert {p.name: p.read_text() for p in tmp_path.iterdir()} == {"old.csv": "earlier"}


@BOTH
@pytest.mark.filterwarnings("ignore:A spreadsheet could run")
def test_a_run_takes_a_dataframe_whose_text_stays_text(tmp_path, suffix):
    ranked = pd.DataFrame({"id": ["=A1", "007"], "p": [0.9, 0.1]}, index=[8, 3])
    (path,) = save_run(tmp_path, {f"ranked{suffix}": ranked}).values()
    assert read_table(path, None)[0].to_dict("list") == ranked.to_dict("list")
    assert b'"=A1' not in path.read_bytes()
