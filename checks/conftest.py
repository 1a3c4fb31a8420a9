import os
from contextlib import ExitStack, closing

import pytest

from tools.browser import chromium, find_chromium, new_window
from tools.lab import OpenLesson, running_lab


# Not for the whole session: Playwright's event loop would block nbval's.
@pytest.fixture(scope="module")
def browser():
    if find_chromium() is None:
        stop = pytest.fail if os.environ.get("GICAPS_REQUIRE_BROWSER") else pytest.skip
        stop("Live figures are tested with chromium or google-chrome, on PATH.")
    with chromium() as opened:
        yield opened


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
