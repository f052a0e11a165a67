"""A run folder from async Playwright: `python playwright_async.py URL`."""

import asyncio
import shutil
import sys

from playwright.async_api import async_playwright

import uxgrill


async def main(url: str) -> None:
    async with async_playwright() as playwright, uxgrill.Recorder() as recorder:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        page = await browser.new_page()
        await recorder.attach_async(page)  # before the page loads, so that its errors are heard
        await page.goto(url)

        for finding in (await recorder.snapshot_async(page, "home")).findings:
            print(finding.fingerprint, finding.check_id, finding.locator)
    print(recorder.finish().report)


asyncio.run(main(sys.argv[1]))
