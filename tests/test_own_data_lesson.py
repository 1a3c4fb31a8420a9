"""Lesson 10 on tables unlike its example. The rest of the family is in checks/."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from gicaps_edu import read_table
from gicaps_edu.tables import example_file
from tests import own_data
from tests.generated import generate
from tests.lessons import tagged
from tests.own_data import LIMITS, NEW_PATH, QUICK, run_lesson, tolerant, two_lines

ONE_SAMPLER = {'"Class weights", "Random undersampling", "SMOTE", "GICaPS"': '"SMOTE"'}


@tolerant
def test_a_japanese_workbook_and_then_next_months(tmp_path):
    made = generate("japanese")
    edits = two_lines(made, tmp_path) | QUICK | ONE_SAMPLER
    content = (tmp_path / made.file).read_bytes()
    lesson = run_lesson(tmp_path, edits)
    own_data.check_run(made, tmp_path, lesson)
    own_data.check_next_month(generate("japanese", seed=9), tmp_path, lesson)
    assert (tmp_path / made.file).read_bytes() == content


def patients(n, seed):
    """A population in which the code 1.10 and a high glucose make illness likelier."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "patient_id": [f"{number:06}" for number in rng.permutation(n)],
            "code": rng.choice(["1.10", "1.1", "V2"], n),
            "glucose": rng.normal(7, 1.2, n).round(2),
            "age": rng.integers(20, 90, n).astype(float),
            "région": rng.choice(["Nord", "Île", "Sud"], n),
            "fasting": rng.choice(["TRUE", "FALSE", "unknown"], n),
        }
    )
    table["ward"] = np.resize([101, 205, 310], n)
    table["Invoice"] = 5_000 + 7 * np.arange(n)
    log_odds = -4.5 + 2 * (table["code"] == "1.10") + table["glucose"] - 7
    table["result"] = np.where(rng.random(n) < expit(log_odds), "ill", "well")
    table["glucose"] = table["glucose"].mask(rng.random(n) < 0.1)
    return table


def write_french(table, path):
    table = table.fillna({"glucose": 0, "age": 999})
    table.to_csv(path, sep=";", decimal=",", encoding="cp1252", index=False)


@tolerant
def test_a_case_control_file_and_a_next_one_that_alone_would_be_misread(tmp_path):
    everyone = patients(6000, seed=0)
    prevalence = np.mean(everyone["result"] == "ill")
    study = everyone.groupby("result").head(250).reset_index(drop=True)[:-20]
    write_french(study, tmp_path / "study.csv")
    later = patients(3000, seed=1).query("code != 'V2' and fasting != 'unknown'")
    later = later.reset_index(drop=True)
    ill, later.loc[::3, "age"] = later.pop("result") == "ill", np.nan
    write_french(later.assign(région=later["région"].str.upper()), tmp_path / "new.csv")

    options = 'encoding="cp1252", missing={"glucose": [0]}'
    edits = {
        "PATH = example_file()": 'PATH = "study.csv"',
        'LABEL = "verdict"': 'LABEL = "result"',
        "TEXT = []": 'TEXT = ["code", "ward"]',
        "text=TEXT)": f"text=TEXT, {options})",
        "order=ORDER)": 'order=ORDER, drop=["Invoice"])',
        LIMITS: '{"age": (0, 120)}',
        "PREVALENCE = None": f"PREVALENCE = {prevalence}",
        NEW_PATH: '"new.csv"',
    }
    lesson = run_lesson(tmp_path, edits | QUICK | ONE_SAMPLER)
    ranked = own_data.next_month(tmp_path, lesson["saved"], "new.csv")
    saved = read_table(lesson["saved"]["ranked.csv"], None)[0]
    assert saved.to_dict("list") == ranked.to_dict("list")
    share = np.mean(lesson["train"].y == "ill")
    ratio = prevalence / (1 - prevalence) * (1 - share) / share
    own_data.check_ranked(ranked, lesson, later, ["patient_id", "Invoice"], ratio=ratio)
    balanced = pd.read_csv(lesson["saved"]["balanced.csv"])
    assert set(balanced["ward"]) == {101, 205, 310}

    # The report gives the user's cost and prevalence, and the list's two thresholds.
    report = lesson["saved"]["report.html"].read_text("utf-8")
    assert f"real prevalence is {100 * prevalence:g}%" in report
    assert "really costs 10 false positives" in report
    (cuts,) = re.findall(
        r"threshold of (.+)% here is a real probability of (.+?)%", report
    )
    for column, cut in zip(["uncorrected", "probability"], cuts, strict=True):
        left, flagged = (part for _, part in ranked.groupby("flagged")[column])
        assert left.max() - 0.001 < float(cut) / 100 < flagged.min() + 0.001

    # The corrected probabilities are true of the population, for each code.
    p, flagged = (ranked[name].sort_index() for name in ("probability", "flagged"))
    for rows in later.groupby("code").groups.values():
        assert p[rows].mean() == pytest.approx(ill[rows].mean(), rel=0.3)
    cost = np.mean(10 * (ill & ~flagged) + (~ill & flagged))
    assert cost < 0.7 * min(10 * ill.mean(), 1 - ill.mean())
    assert set(lesson["importance"].index[:2]) == {"code", "glucose"}


def test_what_it_says_of_the_example():
    (cell,) = (c for c in tagged("10_your_own_data", "no-slide") if "hasty" in c.source)
    assert cell.outputs[0].data["text/plain"] == "[]"
    assert read_table(example_file(), "verdict")[0]["Alcohol"].max() == 91
    assert len(read_table(example_file().with_name("wine_lab_next.csv"), None)[0]) == 60
    (cell,) = tagged("10_your_own_data", "saves")
    shown = cell.outputs[0].data["text/plain"].splitlines()
    assert len(shown) == 4
    assert all(line.startswith("Saved my_results/wine_lab/run-1/") for line in shown)
