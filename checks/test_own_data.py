"""Lesson 10 on the whole generated family, and with each change that it invites."""

from dataclasses import replace

import joblib
import numpy as np
import pandas as pd
import pytest

from gicaps_edu import load_dataset, read_table
from tests.generated import FAMILY, generate
from tests.own_data import check_run, run_lesson, tolerant, two_lines

pytestmark = tolerant
IN_TESTS = [("three_classes", True), ("japanese", False)]
CASES = [(n, s) for n in FAMILY for s in (False, True) if (n, s) not in IN_TESTS]
COST = "MISS_COST = 10 if example else None"
SAMPLER = "sampler = OnTable(GICaPS(random_state=0))"
TIDY = "order=ORDER)"


def compare_with(options=""):
    """One repeat is enough where the scores are not under test."""
    return {"MISS_COST, **rules)": f"MISS_COST, n_repeats=1, {options} **rules)"}


def sampler(module, name):
    line = f"sampler = OnTable({name}(random_state=0))"
    return {SAMPLER: f"from imblearn.{module} import {name}\n{line}"}


SMOTE = sampler("over_sampling", "SMOTE")
UNDER = sampler("under_sampling", "RandomUnderSampler")


@pytest.mark.parametrize(("name", "sort"), CASES)
def test_it_needs_only_its_two_lines_changed(name, sort, tmp_path):
    made = generate(name, seed=1 + sort, sort=sort)
    check_run(made, tmp_path, run_lesson(tmp_path, two_lines(made, tmp_path)))


@pytest.mark.parametrize("edits", [SMOTE, UNDER], ids=["SMOTE", "undersampler"])
def test_another_sampler_on_the_example(edits, tmp_path):
    lesson = run_lesson(tmp_path, edits | compare_with())
    balanced = pd.read_csv(lesson["saved"]["balanced.csv"])
    sizes = lesson["train"].y.value_counts()
    size = sizes.max() if edits is SMOTE else sizes.min()
    assert balanced["Verdict"].value_counts().tolist() == [size, size]
    assert balanced["Alcohol"].max() < 20
    record = lesson["saved"]["balanced_decisions.txt"].read_text("utf-8")
    assert "'Alcohol' lay outside 0 to 20 in 1 row (line" in record


def test_a_cost_with_three_classes_a_sampler_and_a_second_run(tmp_path):
    made = generate("three_classes", seed=3)
    edits = two_lines(made, tmp_path) | compare_with() | {COST: "MISS_COST = 5"}
    first = run_lesson(tmp_path, edits | SMOTE)
    check_run(made, tmp_path, first)
    before = {path: path.read_bytes() for path in first["saved"].values()}

    edits["table.rarest"] = '"hairline crack"'
    edits['"balanced.csv"'] = '"balanced.xlsx"'
    second = run_lesson(tmp_path, edits | UNDER)
    assert {path.parent.name for path in second["saved"].values()} == {"run-2"}
    assert all(path.read_bytes() == content for path, content in before.items())
    workbook = pd.read_excel(second["saved"]["balanced.xlsx"], engine="openpyxl")
    assert not workbook["invented"].any()
    model, test = joblib.load(second["saved"]["model.joblib"]), second["test"]
    called, truth = (
        np.asarray(labels == "hairline crack")
        for labels in (model.predict(test.X), test.y)
    )
    cost = np.mean(5 * (truth & ~called) + (~truth & called))
    assert f"The last check gives {cost:.2f}" in " ".join(second["screen"].split())


def test_an_order_in_time_another_model_and_recalibration(tmp_path):
    made = generate("visits", seed=3)
    edits = {
        'GROUPS = "auto"': "GROUPS = None",
        "ORDER = None": 'ORDER = "day"',
        COST: "MISS_COST = 4",
        "from gicaps_edu import compare": (
            "from sklearn.naive_bayes import GaussianNB\nfrom gicaps_edu import compare"
        ),
    } | compare_with("model=GaussianNB(), recalibrate=True, n_splits=3,")
    lesson = run_lesson(tmp_path, two_lines(made, tmp_path) | edits)
    day = made.table.set_index("pressure")["day"]
    balanced, test = (
        pd.read_csv(lesson["saved"][name]) for name in ("balanced.csv", "test.csv")
    )
    real = balanced[~balanced["invented"]]
    assert day[real["pressure"]].max() < day[test["pressure"]].min()
    assert len(real) + len(test) == len(made.table)
    report = lesson["saved"]["report.html"].read_text("utf-8")
    for words in "GaussianNB", "risks were recalibrated", "4 stretches of time":
        assert words in report
    assert joblib.load(lesson["saved"]["model.joblib"]).threshold_ == 1 / 5


def test_named_groups_limits_and_the_options_of_reading_and_tidying(tmp_path):
    made = generate("three_classes", seed=4)
    table, rng = made.table.copy(), np.random.default_rng(0)
    table.insert(1, "maker", rng.choice(list("abcdefghijklmnopqrst"), len(table)))
    table.insert(1, "batch", 7)
    table.insert(1, "glucose", rng.choice([0, 80, 95, 110], len(table)))
    table.loc[5, "length"] = 4000
    table["fault"] = made.classes.replace({"no fault": "A", "dent": "a"})
    made = replace(made, table=table)
    options = 'keep=["batch"], drop=["shift"], merge={"hairline crack": "a"}'
    edits = {
        "label=LABEL)": 'label=LABEL, decimal=".", missing={"glucose": [0]})',
        'GROUPS = "auto"': 'GROUPS = "maker"',
        TIDY: f'order=ORDER, {options}, skip=["label spelling"])',
        '{"Alcohol": (0, 20)} if example else {}': '{"length": (0, 120)}',
    }
    lesson = run_lesson(tmp_path, two_lines(made, tmp_path) | edits | compare_with())
    for name in "balanced.csv", "test.csv":
        X, y = read_table(lesson["saved"][name], "fault")
        assert list(X)[:4] == ["glucose", "batch", "length", "depth"]
        assert "shift" not in X and set(y) == {"A", "a"}
        assert X["glucose"].min() >= 80 and X["length"].max() < 120
    assert "outside 0 to 120 in 1 row (line 7)" in lesson["screen"]
    train, test = (set(table["maker"][lesson[s].X.index]) for s in ("train", "test"))
    assert not train & test


def test_a_questionnaire_whose_equal_rows_are_separate_people(tmp_path):
    made = generate("questionnaire", seed=3)
    edits = {"random_state=1)": "random_state=1, equal_together=False)"}
    edits |= two_lines(made, tmp_path) | compare_with() | SMOTE
    lesson = run_lesson(tmp_path, edits)
    test = pd.read_csv(lesson["saved"]["test.csv"])
    assert len(test.iloc[:, :4].drop_duplicates()) == 16
    assert len(test) + len(lesson["train"].X) == len(made.table)


def test_six_classes_odd_names_and_a_saved_index(tmp_path):
    X, y = load_dataset("glass")
    table = X.iloc[:, :4].set_axis(["屈折率", "<b>Na", "価格 $ ($)", "_比"], axis=1)
    table["産地"] = np.resize(["東京", "大阪", None], len(y))
    table["検査日"] = pd.Timestamp("2024-04-01") + pd.to_timedelta(y.index % 9, "D")
    table["再検査"], table["備考"] = y.index % 2 == 0, None
    table["種類"] = y.map(dict(zip(y.unique(), "窓車瓶皿灯鏡", strict=True)))
    table.loc[3, "_比"], table.loc[4, "屈折率"] = np.inf, np.nan
    table.loc[[5, 6], "種類"] = ["一つだけ", None]
    table.to_excel(tmp_path / "ガラス.xlsx", startrow=2)

    edits = {"PATH = example_file()": 'PATH = "ガラス.xlsx"'}
    edits |= {'LABEL = "verdict"': 'LABEL = "種類"'} | compare_with()
    lesson = run_lesson(tmp_path, edits, draw=True)
    for name in "report.html", "audit.html":
        assert lesson["saved"][name].read_text("utf-8").count("base64,iVBOR") >= 3
    assert lesson["results"].query("method == 'GICaPS'")["f1"].notna().all()
    (balanced, labels), (test, _) = (
        read_table(lesson["saved"][name], "種類")
        for name in ("balanced.csv", "test.csv")
    )
    assert list(test) == list(table.columns.drop(["備考", "種類"]))
    assert set(labels) == set("窓車瓶皿灯鏡")
    assert labels.value_counts().nunique() == 1
    assert (~balanced["invented"]).sum() + len(test) == len(y) - 2
    assert "the whole class '一つだけ'" in lesson["screen"]
    assert "<b>Na" not in lesson["saved"]["report.html"].read_text("utf-8")
