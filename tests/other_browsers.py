"""Firefox and WebKitGTK under Selenium, and a player who uses a page in them.

Each driver is given by its path, so Selenium Manager, which would download one, never runs.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from guesstree.model.rules import Row, is_win, score

DOUBLE_TAP_SECONDS = 0.5  # the page drops a second tap that comes sooner


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"{' or '.join(names)} is not on PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # so that it cannot call home
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
            service = webdriver.WebKitGTKService(path, env=os.environ | display)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


class Player:
    def __init__(self, driver):
        self.driver = driver

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        """The first match that is shown, as soon as there is one."""
        wait = WebDriverWait(self.driver, 30, 0.1, [StaleElementReferenceException])
        return wait.until(
            lambda _: next((found for found in self.all(selector) if found.is_displayed()), None),
            f"The page does not show {selector}.",
        )

    def text(self, selector):
        return " ".join(self.find(selector).get_property("innerText").split())

    @property
    def word(self):
        return self.text("#next-guess").lower()

    @property
    def rows(self):
        """The rows played, as their tiles show them."""
        rows = self.driver.execute_script(
            """return [...document.querySelectorAll("#played-rows > li > .tiles")].map((row) => [
                row.textContent.toLowerCase(),
                [...row.children].map((tile) => tile.classList[1]).join(""),
            ])"""
        )
        return [Row(*row) for row in rows]

    def press(self, selector):
        ActionChains(self.driver).pause(DOUBLE_TAP_SECONDS).perform()
        self.find(selector).click()

    def reload(self):
        """Firefox's driver has only a hard reload, which bypasses the service worker."""
        old = self.find("body")
        self.driver.execute_script("setTimeout(() => location.reload())")
        WebDriverWait(self.driver, 30, 0.1).until(staleness_of(old))
        self.find("#next-guess")

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def tap(self, code):
        for place, tile in enumerate(code, 1):
            for _ in range("BYG".index(tile)):
                self.find(f"#draft-tile-{place}").click()
        self.press("#submit-code")

    def type(self, code):
        self.keys(code.lower(), Keys.ENTER)

    def paste(self, text):
        """Ctrl+C puts `text` on the real clipboard, and Ctrl+V pastes it."""
        self.driver.execute_script(
            """addEventListener("copy", (event) => {
                event.clipboardData.setData("text/plain", arguments[0]);
                event.preventDefault();
            }, { once: true })""",
            text,
        )
        chord = ActionChains(self.driver).key_down(Keys.CONTROL)
        chord.send_keys("c", "v").key_up(Keys.CONTROL).perform()

    def finish(self, answer, enter):
        """Play the words shown until one is `answer`."""
        for _ in range(6):
            enter(code := score(self.word, answer))
            if is_win(code):
                break
