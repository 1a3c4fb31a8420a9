"""The live figures, worked by mouse and keyboard in real JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

from gicaps_edu.experiments.doughnut import smote_trial
from gicaps_edu.experiments.overlap import overlap_trial


def live_cell(lesson, number=0):
    cell = lesson.select(lesson.tagged("live")[number])
    return cell, cell.locator(".gicaps-caption")


def slider(cell, name):
    label = cell.page.get_by_text(name, exact=True)
    return cell.locator(".widget-slider", has=label).get_by_role("slider")


def drag(page, handle, x, y):
    handle.hover()
    page.mouse.down()
    page.mouse.move(x, y, steps=5)
    page.mouse.up()


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_threshold_of_100_finds_nobody(run_lesson):
    lesson = run_lesson("01_screening")
    still = lesson.select(3).locator("img")
    expect(still).to_have_attribute("alt", re.compile("5 ill of 100"))
    cell, caption = live_cell(lesson)
    expect(caption).to_contain_text("threshold 50: accuracy 93.3%")
    handle = slider(cell, "Threshold")
    x, y = middle(handle)
    drag(lesson.page, handle, x + 300, y)
    expect(caption).to_contain_text("threshold 100: accuracy 95.0%, recall 0.0%")
    expect(cell.locator("img")).to_have_attribute("alt", re.compile("threshold 100"))


def test_a_smaller_k_joins_fewer_pairs(run_lesson):
    cell, caption = live_cell(run_lesson("02_smote_doughnut"))
    expect(caption).to_contain_text("k = 5")
    slider(cell, "k").press("ArrowLeft")
    n_pairs = len(smote_trial(0, 4, 10, 2).pairs)
    expect(caption).to_contain_text(f"k = 4: {n_pairs} of 45 pairs")


@pytest.fixture(scope="module")
def lesson_6(run_lesson):
    return run_lesson("06_making_the_land_count")


def test_the_land_follows_the_keyboard_the_margin_and_a_drag(lesson_6):
    # a = (100, 250), b = (400, 250); the intruders' a0 are 210, 270 and 300.
    cell, caption = live_cell(lesson_6)
    expect(caption).to_contain_text("u = 0.33 to 0.70. Intruders: 3.")
    first = cell.get_by_role("button", name="Majority point 1 ")
    first.press("Shift+ArrowLeft")
    expect(first).to_have_accessible_name("Majority point 1 at 160, 300, an intruder")
    expect(caption).to_contain_text("u = 0.18 to 0.70")
    expect(first).to_be_focused()

    cell.get_by_role("slider").press("Home")  # no margin
    expect(caption).to_contain_text("u = 0.20 to 0.67")

    x, y = middle(cell.get_by_role("button", name="End a").locator("circle"))
    drag(lesson_6.page, first, x - 60, y - 60)  # behind a
    expect(caption).to_contain_text("u = 0.57 to 0.67. Intruders: 2.")
    expect(cell.locator(".feet > *")).to_have_count(2)
    land = cell.locator(".land").bounding_box()
    new = [middle(point)[0] for point in cell.locator(".new > *").all()]
    assert len(new) == 12
    centre = land["x"] + land["width"] / 2
    assert min(abs(x - centre) for x in new) > 5


def test_a_wider_margin_changes_the_measures(lesson_6):
    cell, caption = live_cell(lesson_6, 1)
    gaps = [overlap_trial(margin=m).measures["gicaps"]["gap"] for m in (0.1, 0.2)]
    before, after = (re.compile(rf"GICaPS: .* gap {gap:.1f},") for gap in gaps)
    assert before != after
    expect(caption).to_contain_text(before)
    slider(cell, "Margin").press("ArrowRight")
    expect(caption).to_contain_text(after)
