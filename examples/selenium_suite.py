"""A run folder from Selenium: `python selenium_suite.py URL`."""

import shutil
import sys

from selenium import webdriver

import uxgrill

options = webdriver.FirefoxOptions()
options.add_argument("-headless")
options.enable_bidi = True  # lets uxgrill hear page errors

service = webdriver.FirefoxService(shutil.which("geckodriver"))
with webdriver.Firefox(options, service) as driver, uxgrill.Recorder() as recorder:
    recorder.attach(driver)
    driver.get(sys.argv[1])

    for finding in recorder.snapshot(driver, "home").findings:
        print(finding.fingerprint, finding.check_id, finding.locator)
print(recorder.finish().report)
