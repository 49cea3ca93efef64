import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.people import PASSWORD

# The shell is the same engine without the browser's own interface, which each new window would draw.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


def pytest_itemcollected(item):
    """A browser is slow, so whatever needs one is a trial, but for the smoke tests."""
    if "chromium" in item.fixturenames and not item.get_closest_marker("smoke"):
        item.add_marker("trial")


@pytest.fixture(scope="package")
def chromium():
    path = os.environ.get("TEST_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        pytest.skip("needs Chromium on PATH, or its path in TEST_CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def window(chromium):
    """Opens a signed-in window. A script error, a policy violation or an alert in it fails the test."""
    contexts, faults = [], []

    def open_window(url, name, password=PASSWORD, **options):
        contexts.append(
            chromium.new_context(base_url=url, **{"viewport": {"width": 1360, "height": 860}} | options)
        )
        context = contexts[-1]
        context.on("weberror", lambda error: faults.append(error.error.message))
        context.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        page = context.new_page()
        page.goto("/")
        sign_in(page, name, password)
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def site(live_server, transactional_db, window):
    return lambda person, **options: window(live_server.url, person.user.username, **options)


def sign_in(page, name, password=PASSWORD):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()


def click(page, name, role="button"):
    """One that leads to another page."""
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def press(page, key):
    """A key that leads to another page."""
    with page.expect_navigation():
        page.keyboard.press(key)
