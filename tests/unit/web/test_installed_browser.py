import json
from pathlib import Path

import playwright

from uxgrill.support.drivers import BROWSER_PATH_VARIABLE, installed_browser


def test_playwrights_own_shell_is_described_from_its_files(monkeypatch):
    builds = json.loads((Path(playwright.__file__).parent / "driver/package/browsers.json").read_text())
    shell = next(build for build in builds["browsers"] if build["name"] == "chromium-headless-shell")
    Path(f"browsers/chromium_headless_shell-{shell['revision']}").mkdir(parents=True)
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", "browsers")
    monkeypatch.delenv(BROWSER_PATH_VARIABLE)
    described = installed_browser("playwright", "chromium")
    assert described == f"chromium {shell['browserVersion']} (Playwright's own build)"


def test_a_browser_that_is_not_there_is_not_described():
    assert [installed_browser(driver, "chromium") for driver in ("playwright", "selenium")] == [None, None]
