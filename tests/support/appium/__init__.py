"""A real Appium server in front of scripted phones.

In a conftest: `from tests.support.appium import appium, appium_server, phone`. Then `appium.url` is the
address for `--remote`, and `phone` is the one device behind it, with the clinic app of `clinic.py`.
"""

import pytest

from tests.support.appium.clinic import clinic_phone
from tests.support.appium.server import AppiumServer


@pytest.fixture(scope="session")
def appium_server(tmp_path_factory):
    with AppiumServer(tmp_path_factory.mktemp("appium")) as server:
        yield server


@pytest.fixture
def appium(appium_server):
    appium_server.phones.clear()
    return appium_server


@pytest.fixture
def phone(appium):
    return appium.plug_in(clinic_phone())
