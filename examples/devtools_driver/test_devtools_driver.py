"""Holds the driver to uxgrill's contract for browsers: `pytest` in this folder."""

import os

import pytest
from devtools_driver import factory

from uxgrill.testing import WebDriverContract
from uxgrill_core.driver import LaunchOptions


@pytest.fixture(scope="module")
def driver():
    with factory.launch(LaunchOptions(executable=os.environ.get("UXGRILL_BROWSER_PATH"))) as running:
        yield running


class TestDevtoolsDriver(WebDriverContract):
    pass
