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


def silence_mapper(connection: Connection, capabilities: dict[str, Any]) -> None:
    """chromedriver translates BiDi in a tab that also lays out every message, axe's source among them.

    That takes a third of an audit's time, and stops once the element for the log is gone. The mapper will not
    talk to itself, so this goes through the debugging port, and is for a browser on this machine only.
    """
    if not (address := capabilities.get("goog:chromeOptions", {}).get("debuggerAddress")):
        return
    with contextlib.suppress(DriverError):  # it is only slower without
        listing = {"method": "Target.getTargets", "params": {}}
        for target in connection.send("goog:cdp.sendCommand", listing, _MAPPER_SECONDS)["result"][
            "targetInfos"
        ]:
            if target["title"] == "BiDi-CDP Mapper":
                with contextlib.closing(
                    Connection(f"ws://{address}/devtools/page/{target['targetId']}")
                ) as tab:
                    tab.send("Runtime.evaluate", {"expression": "window.logs?.remove()"}, _MAPPER_SECONDS)
