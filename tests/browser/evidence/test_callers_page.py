"""Evidence from a page that a test has opened, which must be left as it was found."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.async_api import async_playwright

import uxgrill
from uxgrill_core.driver import LaunchOptions
from uxgrill_playwright.browsers import start_browser
from uxgrill_selenium.browsers import start_webdriver

PAGE = """<h1>Cart</h1><input id=note aria-label=Note><div style="width: 600px; height: 3000px"></div>
<button aria-expanded=false aria-controls=more onclick="this.ariaExpanded = true; more.hidden = false">More</button><p id=more hidden>Yes</p>"""
USE = "document.cookie = 'token=abcdefghijklmnopqrstuvwxyz'; document.querySelector('h1').textContent = 'Full cart'; note.value = 'typed'; note.focus(); scrollTo(0, 700)"
STATE = "[innerWidth, innerHeight, scrollY, note.value, document.activeElement.id, document.documentElement.outerHTML, document.adoptedStyleSheets.length]"


def check_fields(bundle):
    assert bundle.viewports.desktop.a11y_snapshot.headings[0].text == "Full cart"
    assert [view.overflow.has_overflow for view in bundle.viewports.by_name().values()] == [
        False,
        False,
        True,
    ]


def test_a_playwright_page_is_read_in_place_and_its_passes_run_elsewhere(site):
    site["/"] = PAGE

    async def use():
        async with async_playwright() as playwright:
            browser, _ = await start_browser(playwright.chromium, LaunchOptions())
            page = await browser.new_page()
            await page.goto(site.url)
            await page.evaluate(USE)
            before = await page.evaluate(STATE)
            bundle = await uxgrill.evidence_of_async(page, out="b.json", passes_with="playwright")
            assert await page.evaluate(STATE) == before
            return bundle

    with ThreadPoolExecutor(1) as pool:  # another test may have left a loop running on this thread
        bundle = pool.submit(asyncio.run, use()).result()
    check_fields(bundle)
    assert [result.passed for result in bundle.interactive_promises.results] == [True]
    assert "token=" in [seen for seen in site.requests if seen.target == "/"][-1].headers["cookie"]


def test_a_webdriver_is_read_in_place_and_the_passes_are_said_to_be_missing(site):
    site["/"] = PAGE
    with start_webdriver(LaunchOptions()) as (webdriver, _):
        webdriver.get(site.url)
        webdriver.execute_script(USE)
        before = webdriver.execute_script(f"return {STATE}")
        bundle = uxgrill.evidence_of(webdriver, out="b.json")
        assert webdriver.execute_script(f"return {STATE}") == before
    check_fields(bundle)
    assert (bundle.focus_pass, bundle.console.errors, bundle.confidence.focus_pass) == (None, None, False)
    assert "focusPass" in bundle.meta.missing[0].what
