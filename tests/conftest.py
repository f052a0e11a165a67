import os

import pytest
from hypothesis import settings

from tests.support.paths import ROOT
from uxgrill.support.drivers import BROWSER_PATH_VARIABLE
from uxgrill.testing.site import Site

settings.register_profile("seeded", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(ROOT / "tests/browser"):
            item.add_marker("browser")
        if "appium_server" in item.fixturenames:
            item.add_marker("appium")


@pytest.fixture(autouse=True)
def no_browser_unless_marked(request, monkeypatch):
    """Keeps the quick tests quick: one that starts a browser without the marker finds none."""
    if not request.node.get_closest_marker("browser"):
        monkeypatch.setenv(BROWSER_PATH_VARIABLE, "mark-this-test-browser")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Audits keep their ledger in the current folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def site():
    with Site() as running:
        yield running


@pytest.fixture
def other_site():
    """The same host on another port, and so another origin."""
    with Site() as running:
        yield running


@pytest.fixture
def use_proxy(monkeypatch):
    """Gives a call that makes an address the only proxy, for http and https."""

    def use(address):
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, address)

    return use
