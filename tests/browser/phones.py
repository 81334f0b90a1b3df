"""Checks that any page must pass on a phone."""

from axe_playwright_python.sync_playwright import Axe

HOST = "scorepad.test"


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], (
        page.url
    )
