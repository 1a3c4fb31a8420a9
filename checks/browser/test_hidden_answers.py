"""What a learner really sees of an answer in JupyterLab, before asking and after."""

from contextlib import closing

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from gicaps_edu.lesson import ASK
from tests.lessons import LESSONS, shown, tagged
from tools.browser import new_window
from tools.lab import OpenLesson

NAME = "01_screening"


@pytest.fixture
def open_lesson(browser, lab):
    def open_in_new_window(name):
        return closing(OpenLesson(new_window(browser).new_page(), lab, name))

    return open_in_new_window


def expect_shut(lesson, index):
    cell = lesson.select(index)
    expect(cell.get_by_text(ASK)).to_be_visible()
    lines = [line for line in cell.inner_text().splitlines() if line.strip()]
    words = [line for line in lines if not line.startswith("[")]  # less the prompts
    assert words == ["with hidden_answer():", ASK]
    expect(cell.locator("img:visible, table:visible")).to_have_count(0)
    return cell


def answers_of(lesson, name):
    """Where the answers are, and the stored cells. A lesson with none is a failure."""
    places = lesson.tagged("answer")
    assert places, f"{name} has no hidden answer to check."
    return dict(zip(places, tagged(name, "answer"), strict=True))


def expect_to_open(lesson, index, stored):
    cell = expect_shut(lesson, index)
    cell.get_by_text(ASK).click()
    html = BeautifulSoup(stored.outputs[0].data["text/html"], "html.parser")
    sentence = html.select("details p")[-1].text
    expect(cell.locator("details p").last).to_be_visible()
    expect(cell.locator("details p").last).to_have_text(sentence)
    pictures = cell.locator("details img").all()
    assert len(pictures) == sum("image/png" in out["data"] for out in shown(stored))
    assert all(picture.bounding_box()["height"] > 50 for picture in pictures)
    return sentence


def test_a_fresh_copy_shows_an_answer_only_when_asked(open_lesson):
    with open_lesson(NAME) as lesson:
        for index, stored in answers_of(lesson, NAME).items():
            expect_to_open(lesson, index, stored)


def test_the_lesson_with_most_answers_hides_each(open_lesson):
    name = max(LESSONS, key=lambda name: len(tagged(name, "answer")))
    with open_lesson(name) as lesson:
        for index in answers_of(lesson, name):
            expect_shut(lesson, index)


def test_an_answer_stays_shut_through_shift_enter_saving_and_reopening(open_lesson):
    with open_lesson(NAME) as lesson:
        first, stored = next(iter(answers_of(lesson, NAME).items()))
        lesson.command("notebook:clear-all-cell-outputs")
        lesson.select(0).click()
        for index in range(first + 1):
            lesson.page.keyboard.press("Shift+Enter")
            lesson.page.wait_for_function(f"lesson.content.activeCellIndex > {index}")
        expect_to_open(lesson, first, stored)
        lesson.command("docmanager:save")
    with open_lesson(NAME) as lesson:
        assert not lesson.cells[lesson.tagged("exercise")[0]]["outputs"]  # as saved
        sentence = expect_to_open(lesson, first, stored)

        cell = lesson.select(first)
        lesson.command("notebook:hide-cell-outputs")  # which leaves a line of preview
        expect(cell.get_by_text(ASK)).to_be_hidden()
        assert sentence[:20] not in cell.inner_text()
