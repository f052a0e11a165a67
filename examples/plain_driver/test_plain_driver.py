"""Holds the driver to uxgrill's contract: `pytest` in this folder."""

import pytest
from plain_driver import factory

from uxgrill.testing import DriverContract


class TestPlainDriver(DriverContract):
    unsupported = frozenset({"overflow", "targets", "errors", "screenshot"})

    @pytest.fixture
    def driver(self):
        return factory

    @pytest.fixture
    def address(self):
        return "data:text/html,<title>Home</title>"
