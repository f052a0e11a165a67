import pytest
from hypothesis import settings

from uxgrill.testing.site import Site

settings.register_profile("seeded", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("seeded")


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
