import pytest

from uxgrill.testing import ActingContract
from uxgrill_core.driver import DriverError, Fencing, Keyboard, Pointer, probes


class TestContract(ActingContract):
    """On every driver that the `driver` fixture gives."""

    def test_no_test_of_an_optional_protocol_is_skipped(self, session):
        assert [kind for kind in (Fencing, Keyboard, Pointer) if not isinstance(session, kind)] == []

    def test_the_viewport_is_measured_on_any_empty_page_and_never_on_a_sites(self, session, device, address):
        session.open("data:text/html,", timeout=30)
        assert session.eval(probes.VIEWPORT_WIDTH, timeout=30) == device.screen.width
        session.open(address, timeout=30)
        with pytest.raises(DriverError, match="before a page opens"):
            session.eval(probes.VIEWPORT_WIDTH, timeout=30)
