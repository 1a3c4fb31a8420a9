"""Lesson 10 on the whole generated family, and with each change that it invites."""

from dataclasses import replace

import joblib
import numpy as np
import pandas as pd
import pytest

from gicaps_edu import load_dataset, read_table
from gicaps_edu.lesson import NO_LONGER
from tests.generated import FAMILY, generate
from tests.own_data import (
    GOAL,
    LIMITS,
    QUICK,
    check_next_month,
    check_ranked,
    check_run,
    first_line,
    run_lesson,
    tolerant,
    two_lines,
)

pytestmark = tolerant
SAMPLER = "SAMPLER = OnTable(GICaPS(random_state=0))"
TIDY = "order=ORDER)"
BEST = 'means.idxmin() if plain.score == "cost" else means.idxmax()'
STRAIGHT = {BEST: '"Logistic regression"'} | QUICK


def sampler(module, name):
    line = f"SAMPLER = OnTable({name}(random_state=0))"
    return {SAMPLER: f"from imblearn.{module} import {name}\n{line}"}


def goal(**setting):
    return {GOAL: f"GOAL = {setting}\n"}


SMOTE = sampler("over_sampling", "SMOTE")
UNDER = sampler("under_sampling", "RandomUnderSampler")


@pytest.mark.parametrize(("seed", "name"), list(enumerate(FAMILY, start=1)))
def test_it_needs_only_its_two_lines_changed(seed, name, tmp_path):
    made = generate(name, seed, sort=seed % 2)
    lesson = run_lesson(tmp_path, two_lines(made, tmp_path))
    check_run(made, tmp_path, lesson)
    check_next_month(generate(name, seed + 10), tmp_path, lesson)


@pytest.mark.parametrize(
    ("setting", "score"),
    [({"min_recall": 0.8}, "precision"), ({"capacity": 0.05}, "recall"), ({}, "f1")],
)
def test_each_goal_on_the_example(setting, score, tmp_path):
    edits = goal(**setting) | QUICK | {"PREVALENCE = None": "PREVALENCE = 0.02"}
    lesson = run_lesson(tmp_path, edits)
    assert NO_LONGER not in lesson["screen"]
    assert lesson["decision"].score == score
    assert lesson["model"].goal.settings == setting
    assert lesson["means"][lesson["BEST"]] == lesson["means"].max()


def test_other_methods_and_another_sampler_on_the_example(tmp_path):
    more = {'"GICaPS"]': '"BorderlineSMOTE", "Balanced bagging"]'}
    lesson = run_lesson(tmp_path, SMOTE | STRAIGHT | more)
    costs = lesson["results"].groupby("method")["cost"].count()
    assert costs[["BorderlineSMOTE", "Balanced bagging"]].tolist() == [3, 3]
    balanced = pd.read_csv(lesson["saved"]["balanced.csv"])
    assert set(balanced["Verdict"].value_counts()) == {sum(lesson["train"].y != "poor")}
    assert balanced["Alcohol"].max() < 20
    record = lesson["saved"]["notes.txt"].read_text("utf-8")
    assert "'Alcohol' lay outside 0 to 20 in 1 row (line" in record
    meant = pd.read_csv(lesson["NEW_PATH"], sep=";", decimal=",")
    meant["Cellar"], meant.loc[7, "Alcohol"] = meant["Cellar"].str.title(), np.nan
    check_ranked(lesson["ranked"], lesson, meant, ["Sample"])


def test_on_noise_it_says_not_to_rely_on_the_list(tmp_path):
    made = generate("flags", seed=3)
    shuffled = np.random.default_rng(0).permutation(made.table["ill"])
    made = replace(made, table=made.table.assign(ill=shuffled))
    lesson = run_lesson(tmp_path, two_lines(made, tmp_path) | QUICK)
    assert "no model clearly beats a rule that needs none" in lesson["screen"]


def test_another_class_a_workbook_and_a_second_run(tmp_path):
    made = generate("three_classes", seed=3)
    edits = two_lines(made, tmp_path) | STRAIGHT | goal(miss_cost=5)
    first = run_lesson(tmp_path, edits | SMOTE)
    check_run(made, tmp_path, first)
    before = {path: path.read_bytes() for path in first["saved"].values()}

    edits |= {"table.rarest": '"hairline crack"', '"ranked.csv"': '"ranked.xlsx"'}
    second = run_lesson(tmp_path, edits | UNDER)
    assert {path.parent.name for path in second["saved"].values()} == {"run-2"}
    assert all(path.read_bytes() == content for path, content in before.items())
    assert not pd.read_csv(second["saved"]["balanced.csv"])["invented"].any()
    ranked = pd.read_excel(second["saved"]["ranked.xlsx"], engine="openpyxl")
    truth = (
        made.classes[ranked["line"] - first_line(made)].to_numpy() == "hairline crack"
    )
    cost = np.mean(5 * (truth & ~ranked["flagged"]) + (~truth & ranked["flagged"]))
    assert f"cost per row is {cost:.3g} (95%" in " ".join(second["screen"].split())


def test_an_order_in_time_and_a_model_of_ones_own(tmp_path):
    made = generate("visits", seed=3)
    edits = {
        'GROUPS = "auto"': "GROUPS = None",
        "ORDER = None": 'ORDER = "day"',
        "MODELS = {": "from sklearn.naive_bayes import GaussianNB\n"
        'MODELS = {"Bayes": GaussianNB(),',
        BEST: '"Bayes"',
    }
    edits |= two_lines(made, tmp_path) | QUICK | goal(miss_cost=4)
    lesson = run_lesson(tmp_path, edits)
    train, test = (made.table["day"][lesson[s].X.index] for s in ("train", "test"))
    assert train.max() < test.min()
    assert len(train) + len(test) == len(made.table)
    assert "GaussianNB" in lesson["saved"]["report.html"].read_text("utf-8")
    model = joblib.load(lesson["saved"]["model.joblib"])
    assert type(model.model_).__name__ == "GaussianNB"
    assert "patient_id" in lesson["ranked"]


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
        "text=TEXT)": 'text=TEXT, decimal=".", missing={"glucose": [0]})',
        'GROUPS = "auto"': 'GROUPS = "maker"',
        TIDY: f'order=ORDER, {options}, skip=["label spelling"])',
        LIMITS: '{"length": (0, 120)}',
    }
    lesson = run_lesson(tmp_path, two_lines(made, tmp_path) | edits | STRAIGHT)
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
    lesson = run_lesson(tmp_path, two_lines(made, tmp_path) | STRAIGHT | SMOTE)
    test = pd.read_csv(lesson["saved"]["test.csv"])
    assert len(test.iloc[:, :4].drop_duplicates()) == 16
    assert len(test) + len(lesson["train"].X) == len(made.table)
    assert lesson["tested"].counts.to_numpy().sum() == len(test)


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
    edits |= {'LABEL = "verdict"': 'LABEL = "種類"'} | STRAIGHT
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
