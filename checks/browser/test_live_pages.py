"""The live figures with no kernel and no network, as in decks and on the website."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from ipywidgets import Dropdown
from playwright.sync_api import expect

from gicaps_edu.experiments.doughnut import smote_trial
from gicaps_edu.experiments.screening import screen
from gicaps_edu.experiments.segment import gicaps_segment
from gicaps_edu.plots.doughnut import plot_trial
from gicaps_edu.plots.screening import plot_screening
from gicaps_edu.plots.segment import describe
from gicaps_edu.widgets.base import BROWSER
from gicaps_edu.widgets.segment import live_segment
from gicaps_edu.widgets.sliders import LiveFigure
from gicaps_edu.widgets.standalone import live_html
from tools.browser import new_window

CELLS = {
    re.findall(r"live_\w+", cell.source)[-1]: cell
    for lesson in sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
    for cell in nbformat.read(lesson, as_version=4).cells
    if "live" in cell.metadata.get("tags", [])
}
A, B, OTHERS = [0, 0], [100, 0], [[40, 10], [60, -20], [130, 30]]


@pytest.fixture
def show(browser, tmp_path):
    """Open figures on one page, from a file. No script may fail or fetch."""
    window, faults = new_window(browser, offline=True, has_touch=True), []
    page, file = window.new_page(), tmp_path / "page.html"
    page.on("pageerror", lambda error: faults.append(error))
    page.on("requestfailed", lambda request: faults.append(request.url))

    def open_page(*figures):
        file.write_text('<meta charset="utf-8">' + "".join(figures), encoding="utf-8")
        page.goto(file.as_uri())
        return page.locator(".gicaps-live").all()

    yield open_page
    window.close()
    assert faults == []


@pytest.mark.parametrize("name", CELLS)
def test_every_control_changes_its_own_figure_and_fits_a_phone(show, name):
    figure, other = show(*[live_html(CELLS[name])] * 2)
    page, picture = figure.page, figure.locator("img, .plane")
    page.set_viewport_size({"width": 390, "height": 800})
    untouched = other.inner_html()
    controls = figure.locator("input, select").all()
    assert controls
    for control in controls:
        seen = set()
        for key in ("Home", "End"):
            control.press(key)
            seen.add(picture.evaluate("picture => picture.outerHTML"))
        assert len(seen) == 2
    picture.evaluate("picture => picture.decode?.()")  # which fails if it is broken
    assert picture.bounding_box()["width"] > 350
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert other.inner_html() == untouched


def test_the_frame_is_the_one_that_the_sliders_name(show):
    (figure,) = show(live_html(CELLS["live_smote"]))
    expect(figure.locator("img")).to_have_attribute(
        "alt", plot_trial(smote_trial(0)).alt
    )
    for name, key in [("k", "ArrowLeft"), ("Seed", "End"), ("Dimensions", "End")]:
        figure.get_by_role("slider", name=name, exact=True).press(key)
    values = [int(value) for value in figure.locator("label b").all_inner_texts()]
    assert values == [1, 3, 10, 30]
    expect(figure.get_by_role("status")).to_have_text(
        plot_trial(smote_trial(*values)).alt
    )


def test_a_list_chooses_a_frame_and_a_refusal_replaces_the_picture(show):
    def draw(prevalence):
        if prevalence == 0:
            raise ValueError("Nobody is <b>ill.")
        return plot_screening(screen(prevalence, 50))

    choice = Dropdown(options=[0, 0.2, 0.5], value=0.2, description="Ill")
    (figure,) = show(LiveFigure(draw, prevalence=choice).html())
    for label, words, visible in [("0", "is <b>ill", False), ("0.5", "ce 50%", True)]:
        figure.get_by_role("combobox", name="Ill").select_option(label=label)
        expect(figure.get_by_role("status")).to_contain_text(words)
        expect(figure.locator("img")).to_be_visible(visible=visible)


def test_the_segment_follows_a_drag_and_explains_a_on_b(show):
    (figure,) = show(live_segment(A, B, OTHERS).html())
    a, b, first = (figure.locator(".handle circle").nth(n) for n in range(3))
    caption = figure.get_by_role("status")
    expect(caption).to_have_text(describe(gicaps_segment(A, B, OTHERS)))
    first.drag_to(figure.locator(".plane"), target_position={"x": 30, "y": 30})
    expect(caption).to_have_text(describe(gicaps_segment(A, B, OTHERS[1:])))
    expect(figure.locator(".feet > *")).to_have_count(1)

    (figure,) = show(live_segment(A, A, []).html())
    expect(caption).to_contain_text("same point")
    figure.get_by_role("button", name="End b").press("Shift+ArrowRight")
    expect(caption).to_contain_text("free. Intruders: 0. Synthetic samples: 12.")
    assert b.bounding_box()["x"] > a.bounding_box()["x"]


def test_a_finger_drags_a_point_on_a_phone(show):
    (figure,) = show(live_segment(A, B, OTHERS).html())
    figure.page.set_viewport_size({"width": 390, "height": 800})
    box = figure.locator(".handle circle").nth(2).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert box["width"] >= 24
    glass = figure.page.context.new_cdp_session(figure.page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 4]):
        finger = {"x": x - 30 * step, "y": y}
        glass.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    expect(figure.get_by_role("status")).to_contain_text("Intruders: 1.")


def test_the_browsers_geometry_is_the_packages(show):
    rng, cases = np.random.default_rng(0), []
    for _ in range(300):
        shape = (rng.integers(2, 12), 2)
        anywhere = rng.normal(size=shape) * 10.0 ** rng.integers(-6, 7)
        on_a_grid = rng.integers(0, 6, shape) * rng.choice([1, 0.1])  # full of ties
        cases += [
            (points, float(rng.choice([0, 0.1, 0.5, 0.95])))
            for points in (anywhere, on_a_grid)
            if (points[0] != points[1]).any()
        ]
    # A 3-4-5 triangle puts a point on the lens's edge; eighths are ties in rounding.
    cases += [(np.array([[0.1, 0.1], [0.6, 0.1], [0.4, 0.5]]), 0)]
    cases += [(np.array([[0, 0], [8, 0], [n, 1]]), 0) for n in range(1, 8)]
    widget = live_segment(A, B, OTHERS)
    page = show(widget.html())[0].page
    page.add_script_tag(path=BROWSER / "geometry.js")
    drawings = page.evaluate(
        "([cases, rules]) => cases.map((one) => gicapsSegment(...one, rules))",
        [[[p.tolist(), margin] for p, margin in cases], widget.fixed["rules"]],
    )
    for (points, margin), drawing in zip(cases, drawings, strict=True):
        segment = gicaps_segment(points[0], points[1], points[2:], margin)
        assert drawing.pop("caption") == describe(segment)
        assert drawing.pop("intrudes") == segment.intrudes.tolist()
        land = segment.land_ends if segment.intrudes.any() else []
        expected = segment._asdict() | {"lens": segment.region, "land": land}
        assert set(drawing) == {"lens", "lines", "feet", "land", "new"}
        for name, drawn in drawing.items():
            np.testing.assert_allclose(
                np.ravel(drawn), np.ravel(expected[name]), 0, 1e-12 * abs(points).max()
            )
