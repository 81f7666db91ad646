"""Chromium, WebKit and Firefox 100 behind the same few methods, through Playwright or Selenium."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

FIREFOX_HOME = Path(os.environ.get("FIREFOX_100", "/opt/firefox-100"))
PATIENCE = 90  # seconds


class Engine:
    def until(self, condition, argument=None):
        """The first true value of a JavaScript function."""
        deadline = time.monotonic() + PATIENCE
        while not (value := self.evaluate(condition, argument)):
            assert time.monotonic() < deadline, f"never true: {condition} of {argument}"
            time.sleep(0.03)
        return value

    def wait_for(self, selector):
        self.until("selector => document.querySelector(selector) !== null", selector)


class ByPlaywright(Engine):
    def __init__(self, page):
        self.goto, self.evaluate, self.click, self.page = page.goto, page.evaluate, page.click, page

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def text(self, selector):
        return self.page.inner_text(selector)


class BySelenium(Engine):
    def __init__(self, driver):
        self.goto, self.driver = driver.get, driver
        driver.command_executor.client_config.timeout = PATIENCE

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def click(self, selector):
        self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def resize(self, width, height):
        """Of the page, not its window. No window goes below 450 px, and WebKit hangs if asked to."""
        window = self.driver.get_window_size()
        inner_width, inner_height = self.evaluate("() => [innerWidth, innerHeight]")
        if (inner_width, inner_height) != (width, height):
            self.driver.set_window_size(
                width + window["width"] - inner_width, height + window["height"] - inner_height
            )
        self.until("([width, height]) => innerWidth === width && innerHeight === height", [width, height])

    def text(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector).text


def require(path, advice):
    if not path or not Path(path).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return str(path)


@contextmanager
def virtual_display():
    xvfb = require(shutil.which("Xvfb"), "WebKit needs a display: on Debian, `apt-get install xvfb`.")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(scripts):
    advice = "WebKit is missing: on Debian, `apt-get install webkit2gtk-driver`."
    options = webdriver.WebKitGTKOptions()
    options.binary_location = require(
        next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None), advice
    )
    options.add_argument("--automation")
    options.add_argument(f"--enable-javascript-markup={str(scripts).lower()}")
    with virtual_display() as display:
        environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(
            require(shutil.which("WebKitWebDriver"), advice), env=environment
        )
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            yield BySelenium(driver)


@contextmanager
def firefox(scripts):
    advice = "Firefox 100 is missing: install it as .ci/run does, and name its folder in FIREFOX_100."
    options = webdriver.FirefoxOptions()
    options.binary_location = require(FIREFOX_HOME / "bin/FirefoxApp/firefox", advice)
    options.add_argument("-headless")
    options.set_preference("javascript.enabled", scripts)
    service = webdriver.FirefoxService(require(FIREFOX_HOME / "bin/geckodriver", advice))
    with webdriver.Firefox(options=options, service=service) as driver:
        assert driver.capabilities["browserVersion"].startswith("100.")
        yield BySelenium(driver)
