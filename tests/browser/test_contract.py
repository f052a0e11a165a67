from uxgrill.testing import ActingContract


class TestContract(ActingContract):
    """On every driver that the `driver` fixture gives."""
