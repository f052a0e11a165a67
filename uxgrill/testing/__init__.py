"""The contract that every driver must keep, as pytest classes to subclass and give a `driver` fixture."""

import pytest

pytest.register_assert_rewrite("uxgrill.testing.contract", "uxgrill.testing.web", "uxgrill.testing.acting")

from uxgrill.testing.acting import ActingContract  # noqa: E402 (after the line above, for readable failures)
from uxgrill.testing.contract import DriverContract  # noqa: E402
from uxgrill.testing.web import WebDriverContract  # noqa: E402

__all__ = ["ActingContract", "DriverContract", "WebDriverContract"]
