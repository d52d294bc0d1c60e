"""Chromium and Firefox, as the system has them, behind the same few calls.

Playwright drives only its own builds of Firefox, so that goes through Mozilla's Marionette.
"""

import base64
import gc
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

AXE = Path(__file__).parents[1] / ".venv/tools/node_modules/axe-core/axe.min.js"
HEIGHT = 800
ARROW_RIGHT = "\ue014"  # as WebDriver codes it
give_up = pytest.fail if os.environ.get("NOGUESS_NEED_BROWSER") else pytest.skip


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or give_up(f"no {names[0]} on PATH, so the report isn't tested with it")


def axe_faults(page):
    if not AXE.exists():
        give_up("no axe-core; `make tools` installs it")
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(fault["id"], fault["nodes"][0]["html"][:150]) for fault in found]


@contextmanager
def playwright_chromium():
    path = program(os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )


class Chromium:
    @classmethod
    @contextmanager
    def started(cls, _folder):
        with playwright_chromium() as browser:
            yield cls(browser.new_page())

    def __init__(self, page):
        self.value, self.click, self.type, self.pdf = page.evaluate, page.click, page.fill, page.pdf
        self._page = page

    def open(self, file, width=None):
        self._page.set_viewport_size({"width": width or 1280, "height": HEIGHT})
        self._page.goto("about:blank")
        self._page.goto(file.as_uri())

    def press_right(self):
        self._page.keyboard.press("ArrowRight")


class Firefox:
    @classmethod
    @contextmanager
    def started(cls, folder):
        path, log = program("firefox-esr", "firefox"), str(folder / "firefox.log")
        marionette = pytest.importorskip("marionette_driver.marionette")  # it lags new Pythons
        driver = marionette.Marionette(
            bin=path, headless=True, port=0, gecko_log=log, workspace=str(folder)
        )
        try:
            driver.start_session()
            yield cls(driver)
        finally:
            driver.cleanup()
            driver.instance = None
            gc.collect()  # its profile can't remove itself once Python is shutting down

    def __init__(self, driver):
        self._driver = driver

    def open(self, file, width=None):
        """A window can't be as narrow as a phone, so a frame stands in for it."""
        self._driver.set_window_rect(width=1280, height=HEIGHT + 100)
        self._driver.navigate("about:blank")
        framed = file.with_name("framed.html")
        framed.write_text(f'<iframe src="{file.name}" width="{width}" height="{HEIGHT}"></iframe>')
        self._driver.navigate((framed if width else file).as_uri())
        if width:
            self._driver.switch_to_frame(0)

    def value(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def click(self, selector):
        self._driver.find_element("css selector", selector).click()

    def type(self, selector, text):
        self._driver.find_element("css selector", selector).send_keys(text)

    def press_right(self):
        self._driver.actions.sequence("key", "keyboard").send_keys(ARROW_RIGHT).perform()

    def pdf(self):
        return base64.b64decode(self._driver._send_message("WebDriver:Print", {}, key="value"))
