"""What a user is told when a server refuses a connection."""

import pytest

from uxgrill.support.access import describe_failure


@pytest.mark.parametrize(
    "cause",
    [
        "ERR_BAD_SSL_CLIENT_AUTH_CERT",
        "ERR_CONNECTION_RESET",
        "ERR_SOCKET_NOT_CONNECTED",
        "ERR_EMPTY_RESPONSE",
        "NS_ERROR_NET_INTERRUPT",
    ],
)
def test_any_hang_up_over_tls_names_the_client_certificate(cause):
    assert "UXGRILL_CLIENT_CERT" in describe_failure("https://app.test", OSError(cause))
    assert describe_failure("http://app.test", OSError(cause)) == cause


def test_a_server_that_is_down_does_not():
    assert describe_failure("https://app.test", OSError("ERR_CONNECTION_REFUSED")) == "ERR_CONNECTION_REFUSED"
