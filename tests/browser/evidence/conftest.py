import pytest

from tests.support.audits import USUAL_DRIVER
from tests.support.bundles import gather
from uxgrill.support.drivers import launch_driver


@pytest.fixture(scope="module")
def driver():
    with launch_driver(USUAL_DRIVER["driver"], USUAL_DRIVER["browser"]) as running:
        yield running


@pytest.fixture
def evidence(driver, site):
    """Collects the bundle of a page with this body."""

    def collect(body, **options):
        site["/"] = body
        return gather(driver, site.url, **options)

    return collect


@pytest.fixture(scope="module", params=["playwright", "selenium"])
def each_driver(request):
    with launch_driver(request.param, "chromium") as running:
        yield running
