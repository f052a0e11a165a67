import pytest

from tests.support.screens import COMMCARE
from uxgrill.support.drivers import launch_driver
from uxgrill.testing import DriverContract
from uxgrill_core.schema import Device, Screen

pytestmark = pytest.mark.xdist_group("appium")


class TestAppium(DriverContract):
    @pytest.fixture
    def driver(self, appium, phone):
        with launch_driver("appium", "android", appium.url) as driver:
            yield driver

    @pytest.fixture(params=[Screen(360, 640, 2), Screen(640, 360, 2)], ids=["portrait", "landscape"])
    def device(self, request):
        return Device(request.param)

    @pytest.fixture
    def address(self):
        return f"app:{COMMCARE}"
