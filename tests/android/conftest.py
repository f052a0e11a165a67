from pathlib import Path

import pytest

from tests.support.appium import appium, appium_server, clinic, phone  # noqa: F401


@pytest.fixture
def recipes(monkeypatch):
    """The clinic's recipes in the current folder, and its password in the environment."""
    monkeypatch.setenv("PASSWORD", clinic.PASSWORD)
    Path("log-in.yaml").write_text(clinic.LOG_IN)
    Path("visit.yaml").write_text(clinic.VISIT)
