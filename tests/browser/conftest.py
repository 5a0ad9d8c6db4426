import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import PATIENCE_MS, Screen

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Chromium is needed: install it, or set CHROMIUM to its path"
    # Under a name that is not localhost, a page has no secure context, as on a real phone.
    flags = [
        "--host-resolver-rules=MAP kit.local 127.0.0.1, MAP kit.test 127.0.0.1, MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--disable-quic",
        "--disable-gpu",
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def screen(browser):
    """Opens a page on a device of its own. A script error on any of them fails the test."""
    screens = []

    def open_screen(kit, path="/", size=(390, 844), **options):
        screens.append(Screen(browser, f"http://kit.local:{kit.port}{path}", size, **options))
        return screens[-1]

    yield open_screen
    for one in screens:
        one.page.context.close()
    assert [error for one in screens for error in one.errors] == []
