"""Chromium's own protocol, through its extension to BiDi."""

import contextlib
from typing import Any

from uxgrill.web.devtools import Devtools
from uxgrill_core.driver import DriverError
from uxgrill_selenium.bidi import Connection

_MAPPER_SECONDS = 10.0


def cdp_session_of(connection: Connection, tab: str, timeout: float) -> str:
    return str(connection.send("goog:cdp.getSession", {"context": tab}, timeout)["session"])


def devtools_of(connection: Connection, tab: str) -> Devtools:
    session: str | None = None

    def send(method: str, params: dict[str, Any], timeout: float) -> Any:
        nonlocal session
        session = session or cdp_session_of(connection, tab, timeout)
        command = {"method": method, "params": params, "session": session}
        return connection.send("goog:cdp.sendCommand", command, timeout)["result"]

    return send


def silence_mapper(connection: Connection) -> None:
    """chromedriver translates BiDi in a tab that also lays out every message, axe's source among them.

    That takes a third of an audit's time, and stops once the element for the log is gone.
    """

    def send(method: str, params: dict[str, Any], **where: str) -> Any:
        command = {"method": method, "params": params, **where}
        return connection.send("goog:cdp.sendCommand", command, _MAPPER_SECONDS)["result"]

    with contextlib.suppress(DriverError):  # it is only slower without
        for target in send("Target.getTargets", {})["targetInfos"]:
            if target["title"] == "BiDi-CDP Mapper":
                attached = send("Target.attachToTarget", {"targetId": target["targetId"], "flatten": True})
                removal = {"expression": "document.getElementById('logs')?.remove()"}
                send("Runtime.evaluate", removal, session=attached["sessionId"])
