"""Lesson 10 asserts nothing about its example, since it must run on any file."""

import numpy as np
import pandas as pd
import pytest

from gicaps_edu import load_dataset, read_table
from tests.lessons import cells


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the lesson's code, with its two lines changed if they are given."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gicaps_edu.lesson.set_up", lambda: None)  # it sets globals

    def run(**changes):
        names = {}
        for cell in cells("10_your_own_data", "code"):
            exec(cell.source, names)
            if cell.source.startswith("PATH ="):
                names.update(changes)
        return names

    return run


def test_what_the_lesson_says_of_its_example(run):
    lesson = run()
    assert lesson["hasty"].select_dtypes("number").empty
    assert [problem.kind for problem in lesson["problems"]] == [
        "id",
        "label spelling",
        "missing label",
        "missing",
        "repeated rows",
        "scale",
    ]
    mistyped, mended = lesson["first_report"], lesson["report"]
    children = int(mistyped.findings[-1].split("most often: ")[1].split()[0])
    assert 170 < children < 230
    assert "'Alcohol': it is 91," in mistyped.findings[-1]
    assert mistyped.measures["novelty"]["poor"] > 3 * mended.measures["novelty"]["poor"]
    assert "close to being copies" in repr(mended)
    lands = lesson["sampler"].segments_.eval("land_end - land_start").fillna(0)
    assert lands.mean() > 0.5

    differences = lesson["differences"].set_index(["score", "method"])
    assert (differences["low"]["average_precision"] <= 0).all()
    assert differences["low"]["f1", "Tuned threshold"] > 0
    assert differences["difference"]["brier", "Tuned threshold"] == 0
    assert differences["low"]["brier", "GICaPS"] > 0


# ADASYN cannot make so few rows, and compare says so.
@pytest.mark.filterwarnings("ignore:ADASYN failed")
def test_a_quite_different_file_needs_only_its_path_and_label(run, tmp_path):
    X, y = load_dataset("glass")
    table = X.iloc[:, :4].set_axis(
        ["屈折率", "=ナトリウム", "価格 $ ($)", "_比"], axis=1
    )
    table["産地"] = np.resize(["東京", "大阪", None], len(y))
    table["検査日"] = pd.Timestamp("2024-04-01") + pd.to_timedelta(y.index % 9, "D")
    table["再検査"], table["備考"] = y.index % 2 == 0, None
    table["種類"] = y.map(dict(zip(y.unique(), "窓車瓶皿灯鏡", strict=True)))
    table.loc[3, "_比"], table.loc[4, "屈折率"] = np.inf, np.nan
    table.loc[[5, 6], "種類"] = ["一つだけ", None]
    path = tmp_path / "ガラス.xlsx"
    table.to_excel(path, startrow=2)
    content = path.read_bytes()

    lesson = run(PATH="ガラス.xlsx", LABEL="種類")
    assert lesson["useless"] == ["Unnamed: 0", "備考"]
    assert lesson["results"].query("method == 'GICaPS'")["f1"].notna().all()
    balanced, labels = read_table(tmp_path / "my_results/ガラス/balanced.csv", "種類")
    test, _ = read_table(tmp_path / "my_results/ガラス/test.csv", "種類")
    assert set(labels) == set("窓車瓶皿灯鏡")
    assert labels.value_counts().nunique() == 1
    assert (~balanced["invented"]).sum() + len(test) == len(y) - 2
    assert path.read_bytes() == content
