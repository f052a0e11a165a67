"""One snapshot of a Playwright page: `python playwright_sync.py URL`."""

import shutil
import sys

from playwright.sync_api import sync_playwright

import uxgrill

with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell")).new_page()
    page.goto(sys.argv[1])

    for finding in uxgrill.snapshot(page, "home").findings:
        print(finding.fingerprint, finding.check_id, finding.locator)
