import os
from contextlib import ExitStack, closing

import pytest

from gicaps_edu.cli import main
from tools import browser as browsers
from tools.browser import chromium, find_chromium, new_window
from tools.lab import OpenLesson, running_lab

# These start first, so that no worker is left alone with a long check at the end.
LONGEST = [
    "test_site",
    "test_decks",
    "test_live_pages",
    "test_homework",
    "test_install",
]


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    """With --dist=loadgroup any worker takes a check, but those that share work."""
    for item in items:
        if group := shared_work(item):
            item.add_marker(pytest.mark.xdist_group(group))
    items.sort(key=lambda item: item.path.stem not in LONGEST)


def shared_work(item):
    needs = set(getattr(item, "fixturenames", ()))
    if needs & {"site", "decks", "show"}:
        return "frames"  # the live figures' pictures, which a process draws only once
    if needs & {"lab", "convert"}:
        return item.path.stem  # one JupyterLab, or one profile of LibreOffice
    if "stem" in needs:
        return item.callspec.params["stem"]  # a lesson's statements that have run
    return None


def missing(programs):
    stop = pytest.fail if os.environ.get("GICAPS_REQUIRE_BROWSER") else pytest.skip
    stop(f"This check needs {programs} on PATH.")


# Not for the whole session: Playwright's event loop would block nbval's.
@pytest.fixture(scope="module")
def browser():
    if find_chromium() is None:
        missing("chromium or google-chrome")
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module")
def firefox():
    if browsers.find_firefox() is None:
        missing("firefox and geckodriver")
    with browsers.firefox() as driver:
        yield driver


@pytest.fixture(scope="session")
def decks(tmp_path_factory):
    """The folder that `gicaps-edu slides` writes."""
    folder = tmp_path_factory.mktemp("decks") / "my 授業"
    main(["slides", str(folder)])
    return folder


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture(scope="module")
def run_lesson(browser, lab):
    """Open a lesson in JupyterLab, and run it from the top."""
    with ExitStack() as stack:

        def run(name):
            page = new_window(browser).new_page()
            lesson = stack.enter_context(closing(OpenLesson(page, lab, name)))
            lesson.run()
            return lesson

        yield run
