"""A small shop, and the means to run a suite for it under `uxgrill watch` with each library."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.audits import UXGRILL
from tests.support.processes import ending_leftovers

ORDER = """<h1>Order</h1><table><tr><td>{name}</td></tr></table>
<button id="delete" onclick="setTimeout(() => ask.showModal(), 200)">Delete</button>
<button id="more" aria-expanded="false" onclick="this.ariaExpanded = 'true'; actions.hidden = false">More</button>
<div id="actions" hidden style="position: absolute; background: white"><button>Print</button></div>
<button id="warn" onclick="window.answer = confirm('Sure?')">Warn</button>
<button id="warn-later" onclick="setTimeout(() => window.answer = confirm('Sure?'), 150); this.after(document.createElement('hr'))">Later</button>
<dialog id="ask" aria-labelledby="title"><h2 id="title">Delete {name}?</h2>{in_dialog}
  <button id="keep" onclick="ask.close()">Keep</button></dialog>
<p style="height: 3000px"></p>
<script>
var events = [];
for (const kind of ["resize", "scroll", "click", "keydown", "blur"]) addEventListener(kind, () => events.push(kind), true);
</script>"""

LOGIN = """<h1>Sign in</h1><form action="/welcome"><label>Name <input id="name" name="name"></label>
<label>Word <input id="word" name="word" type="password"></label><button>Go</button></form>"""

# The same few calls on each library, for the suites in these tests.
BROWSER = """
import asyncio, os, shutil, time

LIBRARY, URL, SHELL = os.environ["LIBRARY"], os.environ["URL"], shutil.which("chromium-headless-shell")

class Playwright:
    def __init__(self):
        if LIBRARY == "playwright-async":
            from playwright.async_api import async_playwright as start
            self.run = asyncio.new_event_loop().run_until_complete
        else:
            from playwright.sync_api import sync_playwright as start
            self.run = lambda result: result
        self.playwright = self.run(start().start())
        self.page = self.run(self.run(self.playwright.chromium.launch(executable_path=SHELL)).new_page())
        self.page.on("dialog", lambda dialog: dialog.accept())

    def go(self, path): self.run(self.page.goto(URL + path))
    def click(self, css): self.run(self.page.click(css))
    def read(self, script): return self.run(self.page.evaluate(script))
    def accept(self): self.run(self.page.wait_for_function("window.answer !== undefined"))
    def quit(self): self.run(self.playwright.stop())

    def enter(self, css, text):
        self.run(self.page.locator(css).fill(text))
        self.run(self.page.keyboard.press("Enter"))

class Selenium:
    def __init__(self):
        from selenium import webdriver
        from selenium.webdriver.support import expected_conditions, wait
        if "firefox" in LIBRARY:
            options, service = webdriver.FirefoxOptions(), webdriver.FirefoxService(shutil.which("geckodriver"))
            options.add_argument("-headless")
        else:
            options, service = webdriver.ChromeOptions(), webdriver.ChromeService(shutil.which("chromedriver"))
            options.binary_location = SHELL
            for flag in ("--headless", "--no-sandbox", "--window-size=1280,800"):
                options.add_argument(flag)
        if LIBRARY.endswith("bidi"):
            options.enable_bidi, options.unhandled_prompt_behavior = True, "ignore"
        self.driver = (webdriver.Firefox if "firefox" in LIBRARY else webdriver.Chrome)(options, service)
        self.until, self.is_ = wait.WebDriverWait(self.driver, 10, 0.05).until, expected_conditions

    def go(self, path): self.driver.get(URL + path)
    def click(self, css): self.until(self.is_.visibility_of_element_located(("css selector", css))).click()
    def read(self, script): return self.driver.execute_script(f"return {script}")
    def accept(self): self.until(self.is_.alert_is_present()).accept()
    def quit(self): self.driver.quit()
    def enter(self, css, text): self.driver.find_element("css selector", css).send_keys(text + "\\ue007")

def start():
    return Playwright() if LIBRARY.startswith("playwright") else Selenium()
"""


@pytest.fixture
def shop(site):
    def serve(in_dialog=""):
        for number, name in ((7, "Plums"), (12, "Green leeks")):
            site[f"/orders/{number}"] = ORDER.format(name=name, in_dialog=in_dialog)

    serve()
    site["/login"] = LOGIN
    site["/welcome"] = lambda request: (
        f"<h1>Welcome</h1><p style='color: #ccc'>You came by {request.target}</p>"
    )
    return serve


@pytest.fixture
def watch(site):
    """Runs `uxgrill watch OPTIONS -- python ARGUMENTS`, where the module `browser` has the library."""
    Path("browser.py").write_text(BROWSER)

    def run(options, arguments, library="playwright-sync"):
        command = [UXGRILL, "watch", *options.split(), "--", sys.executable, *arguments.split()]
        with ending_leftovers() as environment:
            environment |= {"LIBRARY": library, "URL": site.url, "PYTHONPATH": os.curdir}
            del environment["PYTEST_CURRENT_TEST"]
            return subprocess.run(command, capture_output=True, text=True, timeout=240, env=environment)

    return run
