"""Browsers without a window, for the checks of live figures, slides and website."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, BrowserContext, expect, sync_playwright
from selenium import webdriver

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


def new_window(browser: Browser, **options: Any) -> BrowserContext:
    """A fresh profile with a projector's screen."""
    window = browser.new_context(**{"viewport": PROJECTOR} | options)
    window.set_default_timeout(1000 * PATIENCE)
    return window


def find_firefox() -> tuple[str, str] | None:
    """The paths of Firefox and its driver, if both are on PATH."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    return (program, driver) if program and driver else None


@contextmanager
def firefox() -> Iterator[webdriver.Firefox]:
    """Firefox under Selenium, since Playwright drives only its own build of it."""
    paths = find_firefox()
    if paths is None:
        raise SystemExit("This needs firefox and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = paths[0]
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(paths[1])) as driver:
        driver.set_script_timeout(PATIENCE)
        frame = "return [outerWidth - innerWidth, outerHeight - innerHeight]"
        beside, above = driver.execute_script(frame)
        driver.set_window_size(PROJECTOR["width"] + beside, PROJECTOR["height"] + above)
        yield driver
