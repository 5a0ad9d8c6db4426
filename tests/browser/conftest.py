import pytest
from playwright.sync_api import expect

from tests.browser.screens import PATIENCE_MS, Screen, chromium

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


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
