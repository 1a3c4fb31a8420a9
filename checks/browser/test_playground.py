"""The playground, drawn in with the mouse in real JupyterLab."""

import re
from contextlib import closing

from playwright.sync_api import expect

from tools.browser import new_window
from tools.lab import OpenLesson


def brush(cell, name):
    button = cell.get_by_role("button", name=name)
    button.click()
    expect(button).to_have_class(re.compile("mod-active"))


def stroke(sheet, start, end, steps):
    """Drag between two places, given as shares of the sheet from its top left.

    It leaves a dot at its start, and one for each step.
    """
    sheet.scroll_into_view_if_needed()
    box, mouse = sheet.bounding_box(), sheet.page.mouse
    start, end = (
        (box["x"] + x * box["width"], box["y"] + y * box["height"])
        for x, y in (start, end)
    )
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=steps)
    mouse.up()


def test_a_learner_adds_to_a_shape_clears_it_and_draws_two_classes(browser, lab):
    page = new_window(browser).new_page()
    hosts = set()
    page.on("request", lambda r: hosts.update(re.findall(r"^https?://([^:/]+)", r.url)))
    with closing(OpenLesson(page, lab, "11_what_the_model_learns")) as lesson:
        cell = lesson.select(lesson.tagged("live")[0])
        lesson.command("notebook:run-cell")  # it needs no cell above it
        caption, sheet = (
            cell.locator(".gicaps-caption"),
            cell.locator(".gicaps-sheet"),
        )
        shape = cell.get_by_role("combobox", name="Shape")
        expect(caption).to_contain_text("SMOTE: 228 synthetic samples")
        expect(sheet.locator("rect, circle")).to_have_count(252)

        brush(cell, "minority")
        stroke(sheet, (0.1, 0.1), (0.3, 0.1), steps=3)
        expect(caption).to_contain_text("SMOTE: 224 synthetic samples")
        expect(shape).to_have_value("your own")
        cell.get_by_role("button", name="Undo").click()
        expect(caption).to_contain_text("SMOTE: 228 synthetic samples")

        cell.get_by_role("button", name="Clear").click()
        expect(caption).to_contain_text("0 majority and 0 minority points. Draw")
        expect(cell.locator("img")).to_have_count(0)
        stroke(sheet, (0.6, 0.1), (0.9, 0.4), steps=7)
        expect(caption).to_contain_text("0 majority and 8 minority points. Draw")
        brush(cell, "majority")
        stroke(sheet, (0.1, 0.1), (0.9, 0.9), steps=29)
        expect(caption).to_contain_text("SMOTE: 22 synthetic samples")
        cell.get_by_role("combobox", name="Method").select_option("GICaPS")
        expect(cell.locator("img")).to_have_attribute("alt", re.compile("GICaPS: 22 "))

        shape.select_option("ring")
        expect(sheet.locator("rect, circle")).to_have_count(252)
        expect(caption).to_contain_text("GICaPS: 228 synthetic samples")
    assert hosts == {"127.0.0.1"}
