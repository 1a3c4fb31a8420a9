"""Chromium under Playwright, for the tests and for the checks of slides and website."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, BrowserContext, expect, sync_playwright

PATIENCE = 180  # seconds: only a failure waits this long, even on a busy machine
PROJECTOR = {"width": 1280, "height": 720}


def find_chromium() -> str | None:
    """The path of Chromium or Chrome, if either is on PATH."""
    names = ["google-chrome", "chromium", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """A browser without a window."""
    path = find_chromium()
    if path is None:
        raise SystemExit("This needs chromium or google-chrome on PATH.")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        try:
            yield browser
        finally:
            browser.close()


def new_window(browser: Browser, **options: bool) -> BrowserContext:
    """A fresh profile with a projector's screen."""
    window = browser.new_context(viewport=PROJECTOR, **options)
    window.set_default_timeout(1000 * PATIENCE)
    return window
