"""Reads the HTTP login and the client certificate that a server may require of every visitor."""

import os
import ssl
from collections.abc import Callable, Collection
from pathlib import Path

from uxgrill.errors import InputError
from uxgrill.support.access import CERT, HTTP_PASSWORD, HTTP_USER, KEY, KEY_PASSWORD, basic_token
from uxgrill.support.redaction import Redactor
from uxgrill_core.driver import ClientCertificate, Identity


def read_visitor(
    origins: Collection[str], get: Callable[[str], str | None] = os.environ.get, root: Path = Path()
) -> Identity | None:
    """The identity of a visitor who is no persona, or None if the variables that `get` looks up give none.

    Files are relative to `root`. Raises `InputError` for several `origins`, as credentials are for one.
    """
    user, password, cert, key = map(get, (HTTP_USER, HTTP_PASSWORD, CERT, KEY))
    for name, needed in ((HTTP_USER, HTTP_PASSWORD), (HTTP_PASSWORD, HTTP_USER), (KEY, CERT)):
        if get(name) and not get(needed):
            raise InputError(f"{name} is set, and needs {needed} too")
    if not (origins and (user or cert)):
        return None
    if len(origins) > 1:
        listed = " and ".join(sorted(origins))
        raise InputError(f"{HTTP_USER if user else CERT} is for one origin; audit {listed} apart")
    certificate = _certificate(root / cert, root / (key or cert), get(KEY_PASSWORD)) if cert else None
    return Identity(
        min(origins), http_login=(user, password or "") if user else None, certificate=certificate
    )


def _certificate(cert: Path, key: Path, password: str | None) -> ClientCertificate:
    """Checks the files here, since a browser would only report a failed connection."""
    for name, file in ((CERT, cert), (KEY, key)):
        if not file.is_file():
            raise InputError(f"{name}: {file} is not a file")
    try:
        # With no password at all, OpenSSL would ask for one on the terminal.
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_cert_chain(cert, key, password or "")
    except (OSError, ValueError):
        raise InputError(
            f"{CERT}: {cert} cannot be used. It must be a PEM certificate, with its key in the same file "
            f"or in {KEY}. An encrypted key needs the right {KEY_PASSWORD}"
        ) from None
    return ClientCertificate(str(cert.absolute()), str(key.absolute()), password or None)


def hiding_secrets_of(visitor: Identity | None, redact: Redactor) -> Redactor:
    """Returns a redactor that also hides the passwords of the HTTP login and the client certificate."""
    if visitor and (login := visitor.http_login):
        redact = redact.with_secrets([login[1], basic_token(login).rstrip("=")])
    if visitor and visitor.certificate:
        redact = redact.with_secrets([visitor.certificate.password or ""])
    return redact
