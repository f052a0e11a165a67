import pytest

from tests.support.audits import DRIVERS
from uxgrill.collect.page.load import Destination, load
from uxgrill.collect.page.traffic import Traffic
from uxgrill.support.deadline import Deadline
from uxgrill.support.drivers import launch_driver
from uxgrill_core.schema.viewport import PRESETS


@pytest.fixture(scope="module", params=DRIVERS)
def driver(request):
    with launch_driver(*request.param.split("-")) as running:
        yield running


@pytest.fixture
def session(driver):
    with driver.session(PRESETS["desktop"], None, timeout=30) as opened:
        yield opened


@pytest.fixture
def show(session, site):
    """Opens a page with this body, and gives the session."""

    def open_page(body):
        site["/"] = body
        load(session, Traffic(session), Destination(site.url, may_be_blank=True), Deadline(30))
        return session

    return open_page
