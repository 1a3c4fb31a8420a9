"""The live figures, worked by mouse and keyboard in real JupyterLab."""

import re
from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect

from gicaps_edu.experiments.doughnut import smote_trial
from gicaps_edu.experiments.overlap import overlap_trial
from gicaps_edu.widgets.base import WIDGET
from tools.browser import new_window
from tools.lab import OpenLesson

pytestmark = pytest.mark.core

SLOW_LOOP = """
import os, time
from gicaps_edu._progress import progress
os.environ.pop("TQDM_DISABLE", None)
for _ in progress(range(3), "Slow enough for a bar"):
    time.sleep(0.6)
print("The result")
"""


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


def first_figure(lesson):
    sources = [cell["source"] for cell in lesson.cells]
    index = next(n for n, source in enumerate(sources) if "plot_people(" in source)
    return lesson.select(index).locator("img")


def wake_note(cell):
    """The advice, whichever of its forms JupyterLab chose."""
    return cell.get_by_text("choose Run ▸ Run All Above Selected Cell")


def wake(lesson, cell):
    """Do what the note says."""
    wake_note(cell).click()
    lesson.page.get_by_role("menuitem", name="Run", exact=True).click()
    lesson.page.get_by_role("menuitem", name="Run All Above Selected Cell").click()
    lesson.page.keyboard.press("Shift+Enter")


@pytest.fixture(scope="module")
def lesson_1(run_lesson):
    return run_lesson("01_screening")


def test_a_threshold_of_100_finds_nobody(lesson_1):
    expect(first_figure(lesson_1)).to_have_attribute("alt", re.compile("5 ill of 100"))
    cell, caption = live_cell(lesson_1)
    expect(wake_note(cell)).to_be_hidden()
    expect(caption).to_contain_text("threshold 50: accuracy 93.3%")
    handle = slider(cell, "Threshold")
    x, y = middle(handle)
    drag(lesson_1.page, handle, x + 300, y)
    expect(caption).to_contain_text("threshold 100: accuracy 95.0%, recall 0.0%")
    expect(cell.locator("img")).to_have_attribute("alt", re.compile("threshold 100"))


def test_a_reopened_lesson_shows_no_error_and_its_figure_wakes(lesson_1):
    last = lesson_1.add_cell(SLOW_LOOP)
    lesson_1.reopen()
    saved = [out for cell in lesson_1.cells for out in cell.get("outputs", [])]
    widgets = [out for out in saved if WIDGET in out.get("data", {})]
    assert len(widgets) == len(lesson_1.tagged("live"))
    results = lesson_1.select(last).locator(".jp-OutputArea")
    results.scroll_into_view_if_needed()  # JupyterLab lays out only what is in view
    expect(results).to_have_text("The result", use_inner_text=True)
    assert len(lesson_1.cells[last]["outputs"]) == 2  # so there was a bar
    expect(first_figure(lesson_1)).to_be_visible()

    cell, caption = live_cell(lesson_1)
    error = cell.get_by_text("model not found")
    expect(error).to_be_attached()
    expect(error).to_be_hidden()
    wake(lesson_1, cell)
    cell, caption = live_cell(lesson_1)
    expect(caption).to_contain_text("threshold 50: accuracy 93.3%")
    expect(wake_note(cell)).to_be_hidden()

    lesson_1.restart()  # which leaves the sliders on the screen, but deaf
    expect(wake_note(cell)).to_be_visible()


def test_a_new_lessons_figure_wakes_and_a_smaller_k_joins_fewer_pairs(browser, lab):
    page = new_window(browser).new_page()
    with closing(OpenLesson(page, lab, "02_smote_doughnut")) as lesson:
        wake(lesson, live_cell(lesson)[0])
        cell, caption = live_cell(lesson)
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


def test_after_a_drag_the_notebook_has_its_keys_and_python_the_points(lesson_6):
    page = lesson_6.page
    index = lesson_6.add_cell(
        "figure = live_segment([0, 0], [10, 0], [[4, 1]])\nfigure"
    )
    cell = lesson_6.select(index)
    cell.get_by_role("slider").click(position={"x": 2, "y": 5})  # no margin
    for key in ("ArrowRight", "ArrowUp", "ArrowUp", "ArrowLeft"):
        page.keyboard.press(key)
    expect(cell.locator(".margin")).to_have_text("0.10")
    page.keyboard.press("ArrowRight")
    point = cell.get_by_role("button", name="Majority point 1 ")
    drag(page, point, *np.add(middle(point), [40, 0]))
    expect(point).to_be_focused()
    x, y = re.findall(r"-?[\d.]+", point.get_attribute("aria-label"))[1:]
    assert float(x) > 4

    assert page.evaluate("lesson.model.dirty")
    page.keyboard.press("ControlOrMeta+s")
    page.wait_for_function("!lesson.model.dirty")

    asking = lesson_6.add_cell("print(*figure.points[2], figure.margin)")
    expect(lesson_6.select(asking)).to_contain_text(f"{x} {y} 0.15")
    lesson_6.select(index)
    drag(page, point, *np.add(middle(point), [20, 0]))
    page.keyboard.press("Shift+Enter")  # which makes the figure anew
    expect(point).to_have_accessible_name(re.compile("at 4, 1,"))


def test_after_a_restart_the_lens_and_the_land_still_follow(lesson_6):
    lesson_6.restart()
    cell, caption = live_cell(lesson_6)
    shapes = cell.locator(".lens, .land")
    before = [shape.get_attribute("points") for shape in shapes.all()]
    words = caption.inner_text()
    cell.get_by_role("button", name="End b").press("Shift+ArrowUp")
    for shape, points in zip(shapes.all(), before, strict=True):
        expect(shape).not_to_have_attribute("points", points)
    expect(caption).not_to_have_text(words)
