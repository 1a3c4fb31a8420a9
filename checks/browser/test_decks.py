"""Do with the decks what the teacher's page says, from files and with no network."""

import re
import subprocess

import pytest
from playwright.sync_api import expect
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from gicaps_edu.classroom.slides import all_decks
from tools.browser import PATIENCE, new_window
from tools.check_slides import FAULTS, open_deck

DECKS = {name: make() for name, make in all_decks().items()}
FORWARD = ["ArrowRight", "ArrowDown", "Space", "PageDown"]
BACK = ["ArrowLeft", "ArrowUp", "PageUp"]
NUMBER = "Reveal.getIndices().h + 1"
ON_SCREEN = "document.querySelector('section.present .screen').innerHTML"
LIVE = [
    (name, number)
    for name, slides in DECKS.items()
    for number, slide in enumerate(slides, 1)
    if slide.picture and slide.picture.kind == "live"
]
DRAG = dict(LIVE)["demonstration"]


@pytest.fixture
def page(browser):
    """A window that is offline, and in which no script fails or asks for a file."""
    trouble = []
    with new_window(browser, offline=True) as window:
        page = window.new_page()
        page.on("pageerror", trouble.append)
        page.on("request", lambda r: r.is_navigation_request() or trouble.append(r))
        yield page
    assert not trouble


def drag(page, control, across, down):
    box = control.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y + down, steps=3)
    page.mouse.up()


def choose_next(page, control):
    """Open a list with the mouse, and take another entry. Its pop-up is no element."""
    at_end = control.evaluate("list => list.selectedIndex === list.length - 1")
    control.click()
    page.keyboard.press("Home" if at_end else "ArrowDown")
    page.keyboard.press("Enter")


@pytest.mark.parametrize("name", DECKS)
def test_every_press_shows_a_new_slide_that_a_room_can_read(page, decks, name):
    count, before, faults = open_deck(page, decks / f"{name}.html"), None, {}
    assert count == len(DECKS[name])
    for number in range(1, count + 1):
        assert page.evaluate(NUMBER) == number
        faults[number] = page.evaluate(FAULTS)
        assert before != (before := page.evaluate(ON_SCREEN)), number
        page.keyboard.press(FORWARD[number % len(FORWARD)])
    assert {number: found for number, found in faults.items() if found} == {}
    for steps, key in enumerate(BACK, 1):
        page.keyboard.press(key)
        assert page.evaluate(NUMBER) == count - steps


@pytest.mark.parametrize(
    "style",
    ["opacity: 0", "font-size: 14px", "margin-top: 700px", "display: none"],
)
def test_the_check_sees_a_slide_that_is_spoilt(page, decks, style):
    open_deck(page, decks / "demonstration.html", len(DECKS["demonstration"]))
    page.add_style_tag(content=f".screen .body {{ {style} }}")
    assert page.evaluate(FAULTS)


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (1920, 1080), (390, 844)])
def test_a_slide_opens_by_its_address_and_survives_a_reload(page, decks, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    open_deck(page, decks / "demonstration.html", 6)
    expect(page.get_by_text("Where will they go?").first).to_be_in_viewport(ratio=1)
    assert page.evaluate(FAULTS) == []
    page.keyboard.press("Space")
    page.wait_for_url("**#/7")
    page.reload()
    page.wait_for_selector(".reveal.ready")
    assert page.evaluate(NUMBER) == 7


@pytest.mark.parametrize(("name", "number"), LIVE)
def test_a_live_figure_answers_and_gives_the_keys_back(page, decks, name, number):
    open_deck(page, decks / f"{name}.html", number)
    figure = page.locator("section.present .live")
    control = figure.locator(".handle:nth-child(3), input[type=range], select").first
    caption = figure.locator(".gicaps-caption")
    for turn, key in enumerate(FORWARD):
        before, side = caption.text_content(), (-1) ** turn
        if control.evaluate("control => control.matches('select')"):
            choose_next(page, control)
        else:
            drag(page, control, 90 * side, 60 * side)
        expect(caption).not_to_have_text(before)
        assert page.evaluate(FAULTS) == []
        page.keyboard.press(key)
        assert page.evaluate(NUMBER) == number + 1, key
        page.keyboard.press("PageUp")


def test_a_slider_reached_with_tab_keeps_the_arrows_but_not_a_clicker(page, decks):
    open_deck(page, decks / "demonstration.html", DRAG)
    slider = page.locator("section.present input[type=range]")
    for _ in range(page.locator("section.present .handle").count() + 1):
        page.keyboard.press("Tab")
    expect(slider).to_be_focused()
    before = slider.input_value()
    page.keyboard.press("ArrowRight")
    expect(slider).not_to_have_value(before)
    assert page.evaluate(NUMBER) == DRAG
    page.keyboard.press("PageDown")
    assert page.evaluate(NUMBER) == DRAG + 1


def test_the_speakers_view_shows_the_notes_and_follows_the_show(page, decks):
    open_deck(page, decks / "demonstration.html", 2)
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    notes = popup.value.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text(re.compile("0:30 to .*Take a vote", re.S))
    frames = popup.value.frames[1:]
    for frame in frames:
        frame.wait_for_selector(".reveal.ready")
    # It tells the frames where the show is, and they could steer it in turn.
    page.wait_for_timeout(1500)
    assert [view.evaluate(NUMBER) for view in [page, *frames]] == [2, 2, 3]
    page.keyboard.press("PageDown")
    expect(notes).to_contain_text("empty column")
    expect(page.get_by_text("empty column")).to_be_hidden()


def test_printing_gives_a_page_for_each_slide_and_no_notes(page, decks, tmp_path):
    count = open_deck(page, decks / "demonstration.html", 6)
    page.pdf(path=tmp_path / "deck.pdf", prefer_css_page_size=True)
    text = subprocess.check_output(["pdftotext", tmp_path / "deck.pdf", "-"], text=True)
    *pages, _ = text.split("\f")
    assert len(pages) == count
    assert "Where will they go?" in pages[5] and "Take-aways" in pages[-1]
    assert "Take a vote" not in text
    images = subprocess.check_output(["pdfimages", "-list", tmp_path / "deck.pdf"])
    stills = {
        number
        for number, slide in enumerate(DECKS["demonstration"], 1)
        if slide.picture and slide.picture.kind == "figure"
    }
    assert stills == {int(line.split()[0]) for line in images.splitlines()[2:]}


def test_the_demonstration_in_firefox(firefox, decks):
    def run(script):
        return firefox.execute_script(f"return {script}")

    firefox.get(f"{(decks / 'demonstration.html').as_uri()}#/2")
    WebDriverWait(firefox, PATIENCE).until(lambda _: run("Reveal.isReady()"))
    keys = [Keys.ARROW_RIGHT, Keys.ARROW_DOWN, Keys.SPACE, Keys.PAGE_DOWN]
    for number in range(2, len(DECKS["demonstration"]) + 1):
        assert run(NUMBER) == number
        if number == DRAG:
            caption = firefox.find_element("css selector", ".present .gicaps-caption")
            handle = firefox.find_elements("css selector", ".present .handle circle")[2]
            before = caption.text
            ActionChains(firefox).drag_and_drop_by_offset(handle, -90, 20).perform()
            assert caption.text != before
        assert run(f"({FAULTS.strip().removesuffix(';')})()") == [], number
        ActionChains(firefox).send_keys(keys[number % len(keys)]).perform()
