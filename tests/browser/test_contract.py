from uxgrill.testing import ActingContract
from uxgrill_core.driver import Fencing, Keyboard, Pointer


class TestContract(ActingContract):
    """On every driver that the `driver` fixture gives."""

    def test_no_test_of_an_optional_protocol_is_skipped(self, session):
        assert [kind for kind in (Fencing, Keyboard, Pointer) if not isinstance(session, kind)] == []
