"""What the README and lesson 0 repeat from other places is what stands there."""

import re

import pytest

from gicaps_edu.experiments import study
from tests.lessons import LESSONS, ROOT, cells

README = " ".join((ROOT / "README.md").read_text("utf-8").split())
START = "\n".join(cell.source for cell in cells("00_start_here", "markdown"))


def numbers(row, style):
    return [
        format(row[end], style).replace("-", "−") for end in ("mean", "low", "high")
    ]


@pytest.mark.parametrize("page", [README, START], ids=["README", "lesson 0"])
def test_each_headline_of_the_study_has_its_interval(page):
    ranking = study.planned_answers(study.study_scores())["ranking"]
    costs = study.extra_costs(study.fair_contest_scores())
    for mean, low, high in (
        numbers(ranking.loc["SMOTE"], "+.3f"),
        numbers(ranking.loc["GICaPS"], "+.3f"),
        numbers(study.no_mans_land_gains().loc["average_precision"], "+.4f"),
        [f"{n}%" for n in numbers(costs.loc[10, "Threshold 0.5"], ".0f")],
        [f"{n}%" for n in numbers(costs.loc[10, "SMOTE"], "+.0f")],
    ):
        pattern = rf"{re.escape(mean)}[^()]*\([^()]*{re.escape(f'{low} to {high}')}\)"
        assert re.search(pattern, page), (mean, low, high)


def test_the_readmes_simulated_figures_stand_on_the_findings_page():
    findings = (ROOT / "docs" / "findings.md").read_text("utf-8")
    simulated = README[README.index("## What the course") : README.index("On [117")]
    figures = re.findall(r"\d+\.\d%?|\d+ \(\d+ to \d+\)", simulated)
    assert len(figures) >= 6
    assert [figure for figure in figures if figure not in findings] == []


@pytest.mark.parametrize("name", [n for n in LESSONS if "01" <= n[:2] <= "99"])
def test_lesson_0_gives_the_minutes_that_the_lesson_gives(name):
    time = r"\*\*Time:\*\* (\d+) minutes to read, and (\d+) for the exercises\."
    reading, exercises = re.search(time, LESSONS[name].cells[0].source).groups()
    assert re.search(rf"\({name}\.ipynb\) \|[^|]+\| {reading} \| {exercises} \|", START)
