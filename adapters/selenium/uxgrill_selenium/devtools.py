"""Chromium's own protocol, through its extension to BiDi."""

from typing import Any

from uxgrill.web.devtools import Devtools
from uxgrill_selenium.bidi import Connection


def devtools_of(connection: Connection, tab: str) -> Devtools:
    session: str | None = None

    def send(method: str, params: dict[str, Any], timeout: float) -> Any:
        nonlocal session
        session = session or connection.send("goog:cdp.getSession", {"context": tab}, timeout)["session"]
        command = {"method": method, "params": params, "session": session}
        return connection.send("goog:cdp.sendCommand", command, timeout)["result"]

    return send
