"""The website as a student uses it: with no network, on a laptop and on a phone."""

import re
import runpy
import zipfile
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from gicaps_edu.lesson import ASK
from tests.lessons import FOLDER, LESSONS, ROOT, tagged
from tools.browser import new_window

PHONE, TABLET = 390, 900
# What reaches past the screen's edge. Only a table may scroll sideways instead.
CUT_OFF = """() => [...document.querySelectorAll("article *")].filter((element) => {
    const box = element.getBoundingClientRect();
    const scrolls = element.closest("table, svg *, mjx-assistive-mml");
    return box.width && !scrolls && (box.right > innerWidth + 1 || box.left < -1);
}).map((element) => element.outerHTML.slice(0, 120))"""


@pytest.fixture(scope="module")
def site():
    """Built in this process, so that it shares the decks' live frames."""
    runpy.run_module("tools.build_site", run_name="__main__")
    return ROOT / "build" / "site"


@pytest.fixture(scope="module")
def pages(site):
    folders = [site, site / "docs", site / "notebooks"]
    return [file for folder in folders for file in sorted(folder.glob("*.html"))]


@pytest.fixture
def visit(browser, site):
    window, failed = new_window(browser, offline=True), []
    page = window.new_page()
    page.on("requestfailed", lambda request: failed.append(request.url))

    def open_page(address, width=1280):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(f"{site.as_uri()}/{address}")
        return page

    yield open_page
    window.close()
    assert not [url for url in failed if not url.startswith("file:")]


def parsed(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


def test_every_link_and_file_of_a_page_is_on_the_site(pages):
    for file in pages:
        for element in parsed(file).select("[href], [src]"):
            address = urlsplit(element.get("href") or element.get("src") or "")
            if address.path and not address.scheme:
                assert (file.parent / unquote(address.path)).exists(), (file, address)


def test_every_page_fits_a_phone_with_its_formulas_and_pictures(visit, site, pages):
    for file in pages:
        page = visit(file.relative_to(site).as_posix(), PHONE)
        expect(page.locator(".math:not(:has(mjx-container))")).to_have_count(0)
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = 1)")
        assert page.evaluate(CUT_OFF) == [], file.name
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE, file.name
        for image in page.locator("article img:not([hidden])").all():
            alt = image.get_attribute("alt")
            if file.stem.endswith("_ja"):  # Japanese has no spaces to count words by
                assert len(alt) >= 20, file.name
            else:
                assert len(alt.split()) >= 8, file.name
            assert image.bounding_box()["width"] > PHONE / 2, file.name


@pytest.mark.parametrize("width", [PHONE, TABLET])
def test_both_menus_open_and_lead_somewhere(visit, width):
    page = visit("notebooks/01_screening.html", width)
    last_heading = page.locator(".toc-tree").get_by_role("link", name="Take-aways")
    expect(last_heading).not_to_be_in_viewport()
    page.locator("label[for=__toc]:visible:has(svg)").click()
    last_heading.click()
    expect(page.locator("#take-aways h2")).to_be_in_viewport()
    expect(last_heading).not_to_be_in_viewport()  # the panel has shut

    page = visit("notebooks/01_screening.html", width)
    lesson = page.locator(".sidebar-tree").get_by_role("link", name="a doughnut")
    expect(lesson).not_to_be_in_viewport()
    page.locator("label[for=__navigation]:visible:has(svg)").click()
    lesson.click()
    expect(page.locator("h1")).to_contain_text("doughnut")


def test_table_cells_stand_apart(visit):
    page = visit("notebooks/01_screening.html")
    for cell in page.locator("article table tr:first-child > :last-child").all():
        padding = cell.evaluate("cell => getComputedStyle(cell).paddingLeft")
        assert float(padding.removesuffix("px")) >= 8


@pytest.mark.parametrize(
    ("word", "lesson"), [("SMOTE", "SMOTE"), ("leakage", "8. "), ("doughnut", "2. ")]
)
def test_a_search_finds_the_lesson_before_any_module(visit, word, lesson):
    page = visit(f"search.html?q={word}")
    expect(page.locator("#search-results")).to_contain_text("Search finished")
    found = page.locator("#search-results li > a")
    expect(found.first).to_contain_text(lesson)
    rows = found.all_inner_texts()
    assert len(rows) == len(set(rows))
    is_module = ["api.html" in link.get_attribute("href") for link in found.all()]
    assert is_module == sorted(is_module) and not is_module[0]


def test_answers_and_solutions_are_folded_until_asked_for(visit):
    page = visit("notebooks/01_screening.html")
    for prompt, tag in [(ASK, "answer"), ("Show a solution", "exercise")]:
        folds = page.locator("details", has_text=prompt)
        expect(folds).to_have_count(len(tagged("01_screening", tag)))
        content = folds.first.locator("summary + *")
        expect(content).to_be_hidden()
        folds.first.locator("summary").click()
        expect(content).to_be_visible()
        assert len(content.inner_text().split()) > 5


@pytest.mark.parametrize("name", [name for name in LESSONS if tagged(name, "live")])
def test_live_figures_answer_on_a_phone(visit, name):
    page = visit(f"notebooks/{name}.html", PHONE)
    figures = page.locator(".gicaps-live")
    expect(figures).to_have_count(len(tagged(name, "live")))
    for figure in figures.all():
        before = figure.screenshot()
        control = figure.locator("input, select").last
        control.press("Home")
        lowest = figure.screenshot()
        control.press("End")
        assert len({before, lowest, figure.screenshot()}) > 1


@pytest.mark.parametrize("name", [name for name in LESSONS if tagged(name, "live")])
def test_a_search_marks_the_prose_and_spoils_no_figure_or_formula(visit, name):
    def seen(query):
        page = visit(f"notebooks/{name}.html{query}")
        if query:
            expect(page.locator("article p .highlighted").first).to_be_attached()
        expect(page.locator(".math:not(:has(mjx-container))")).to_have_count(0)
        parts = page.locator("article style, .gicaps-live")
        held = parts.evaluate_all("parts => parts.map((part) => part.outerHTML)")
        return held, page.locator("mjx-container").count()

    assert seen("?highlight=GICaPS+land+the+a") == seen("")


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_says_how_to_run_it_and_not_that_it_ran(site, name):
    article = parsed(site / "notebooks" / f"{name}.html").article
    assert article.select_one('a[href$="get.html"]')
    assert not re.search("installation works|not tried yet", article.text)


def test_the_links_save_notebooks_although_the_site_is_on_disk(visit):
    def saved(address, link):
        page = visit(address)
        with page.expect_download() as download:
            page.get_by_role("link", name=link).click()
        return download.value.suggested_filename, download.value.path()

    stored = {file.name: file.read_bytes() for file in FOLDER.glob("*.*")}
    largest = max(LESSONS, key=lambda name: len(stored[f"{name}.ipynb"]))
    for lesson in largest, "article_walkthrough_ja":
        name, file = saved(f"notebooks/{lesson}.html", "Download the notebook")
        assert (name, file.read_bytes()) == (f"{lesson}.ipynb", stored[name])
    with zipfile.ZipFile(saved("get.html", "gicaps-lessons.zip")[1]) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == stored


def test_the_menu_has_every_notebook_and_page_of_the_manual(site):
    listed = {a["href"] for a in parsed(site / "index.html").select(".sidebar-tree a")}
    files = [*FOLDER.glob("*.ipynb"), *ROOT.glob("docs/*.md"), ROOT / "CHANGELOG.md"]
    assert {
        f.relative_to(ROOT).with_suffix(".html").as_posix() for f in files
    } <= listed


def test_the_wheel_that_the_site_offers_holds_every_lesson(site):
    link = parsed(site / "get.html").select_one('a[href$=".whl"]')["href"]
    with zipfile.ZipFile(site / link) as wheel:
        held = set(wheel.namelist())
    assert {f"gicaps_edu/notebooks/{name}.ipynb" for name in LESSONS} <= held
