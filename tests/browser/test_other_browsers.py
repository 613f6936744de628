"""A short game with a guest, in Firefox and WebKit. Selenium drives the ones that a system has."""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from .lab import start_lab


def firefox():
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    if not (program and (driver := shutil.which("geckodriver"))):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs Firefox and geckodriver.")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not (program and (driver := shutil.which("WebKitWebDriver")) and os.environ.get("DISPLAY")):
        pytest.skip("It needs WebKitGTK's driver and a display.")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options=options, service=webdriver.WebKitGTKService(driver))


class Window:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 60, 0.1, [WebDriverException, StopIteration]).until

    def find(self, selector, text=""):
        found = self.driver.find_elements(By.CSS_SELECTOR, f".iso-root {selector}")
        return next(each for each in found if each.is_displayed() and text in each.text)

    def sees(self, selector, text=""):
        return self.until(lambda _: self.find(selector, text), f"No {selector} with {text!r}")

    def click(self, selector, text=""):
        self.until(lambda _: self.find(selector, text).click() or True, f"No {selector} {text!r}")


@pytest.mark.parametrize("start", [firefox, pytest.param(webkit, marks=pytest.mark.release)])
def test_game_in_lab_and_as_a_guest(start, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with start() as driver, start_lab(tmp_path) as lab:
        driver.set_window_size(1280, 1000)
        driver.get(f"{lab.base}/lab/tree/play.ipynb?token={lab.token}")
        window = Window(driver)
        window.click("[data-cell=c3]")
        window.sees("[role=status]", "Computer (easy) placed")
        window.click("button", "Place the tiles for me")
        window.sees(".iso-pushable")
        for name in ("Full screen", "Menu", "Invite a friend"):
            window.click("button", name)
        Select(window.sees("select")).select_by_index(0)
        window.click("button", "No, on this computer")
        url = window.until(lambda _: window.find("[aria-label=Link]").get_property("value"))

        driver.switch_to.new_window("window")
        driver.get(url)
        window.click("dialog button", "Play")
        window.click(".iso-pushable")
        window.click("[aria-description*='can stop here']")
        window.sees(".iso-move", "17")
        for name in ("Menu", "Resign", "I resign"):
            window.click("button", name)
        window.sees("[role=status]", "resigned")
        driver.switch_to.window(driver.window_handles[0])
        window.sees("[role=status]", "resigned")
