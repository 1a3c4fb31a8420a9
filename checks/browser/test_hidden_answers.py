"""What a learner really sees of an answer in JupyterLab, before asking and after."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from gicaps_edu.lesson import ASK
from tests.lessons import LESSONS, tagged
from tools.browser import new_window
from tools.lab import OpenLesson

NAME = "01_screening"
# What lesson 1's first two answers say. The second has a figure.
GIVEAWAYS = ["accuracy prefers the useless test", "less than half"]


@pytest.fixture
def open_lesson(browser, lab):
    def open_in_new_window(name):
        return closing(OpenLesson(new_window(browser).new_page(), lab, name))

    return open_in_new_window


def expect_shut(lesson, index):
    cell = lesson.select(index)
    expect(cell.get_by_text(ASK)).to_be_visible()
    shown = [line for line in cell.inner_text().splitlines() if line.strip()]
    words = [line for line in shown if not line.startswith("[")]  # less the prompts
    assert words == ["with hidden_answer():", ASK]
    expect(cell.locator("img:visible, table:visible")).to_have_count(0)
    return cell


def expect_to_open(lesson, index, words):
    cell = expect_shut(lesson, index)
    cell.get_by_text(ASK).click()
    expect(cell.locator("details").get_by_text(words)).to_be_visible()
    shown = cell.locator("details img, details table").first
    expect(shown).to_be_visible()
    assert shown.bounding_box()["height"] > 50


def test_a_fresh_copy_shows_an_answer_only_when_asked(open_lesson):
    with open_lesson(NAME) as lesson:
        answers = lesson.tagged("answer")
        for index in answers:
            expect_shut(lesson, index)
        for index, words in zip(answers, GIVEAWAYS, strict=False):
            expect_to_open(lesson, index, words)


def test_the_longest_lesson_hides_every_answer(open_lesson):
    name = max(LESSONS, key=lambda name: len(tagged(name, "answer")))
    with open_lesson(name) as lesson:
        for index in lesson.tagged("answer"):
            expect_shut(lesson, index)


def test_answers_stay_shut_through_shift_enter_saving_and_reopening(open_lesson):
    with open_lesson(NAME) as lesson:
        answers = lesson.tagged("answer")[:2]
        lesson.command("notebook:clear-all-cell-outputs")
        lesson.select(0).click()
        for index in range(answers[-1] + 1):
            lesson.page.keyboard.press("Shift+Enter")
            lesson.page.wait_for_function(f"lesson.content.activeCellIndex > {index}")
        for index, words in zip(answers, GIVEAWAYS, strict=True):
            expect_to_open(lesson, index, words)
        lesson.command("docmanager:save")
    with open_lesson(NAME) as lesson:
        assert not lesson.cells[lesson.tagged("answer")[-1]]["outputs"]  # the saved one
        for index, words in zip(answers, GIVEAWAYS, strict=True):
            expect_to_open(lesson, index, words)

        cell = lesson.select(answers[0])
        lesson.command("notebook:hide-cell-outputs")  # which leaves a line of preview
        expect(cell.get_by_text(ASK)).to_be_hidden()
        assert "mistakes" not in cell.inner_text()
