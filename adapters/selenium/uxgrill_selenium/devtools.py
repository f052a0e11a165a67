"""What BiDi cannot do alone, done through Chromium's DevTools: commands in bulk, and device emulation."""

import contextlib
from collections.abc import Sequence
from typing import Any

from uxgrill.drivers import Deadline
from uxgrill.web.devtools import Devtools, device_metrics
from uxgrill_core.driver import DriverError
from uxgrill_core.schema import Device
from uxgrill_selenium.bidi import BidiConnection

_MAPPER_SECONDS = 10.0
_LIST_TABS = {"method": "Target.getTargets", "params": {}}


def cdp_session_of(connection: BidiConnection, tab: str, timeout: float) -> str:
    """Returns the id of a tab's DevTools session."""
    return str(connection.send("goog:cdp.getSession", {"context": tab}, timeout)["session"])


def devtools_of(connection: BidiConnection, tab: str) -> Devtools:
    """Returns a function that sends DevTools commands to a tab, through BiDi."""
    session: str | None = None

    def send(method: str, params: dict[str, Any], timeout: float) -> Any:
        nonlocal session
        session = session or cdp_session_of(connection, tab, timeout)
        command = {"method": method, "params": params, "session": session}
        return connection.send("goog:cdp.sendCommand", command, timeout)["result"]

    return send


def disable_mapper_log(connection: BidiConnection, capabilities: dict[str, Any]) -> None:
    """Turns off the message log in chromedriver's BiDi mapper tab, which takes a third of an audit's time.

    The mapper lays out every message, axe's source among them, until the element for the log is gone. It will
    not talk to itself, so this goes through the debugging port, and works only on this machine.
    """
    if not (address := capabilities.get("goog:chromeOptions", {}).get("debuggerAddress")):
        return
    with contextlib.suppress(DriverError):  # it is only slower without
        listing = connection.send("goog:cdp.sendCommand", _LIST_TABS, _MAPPER_SECONDS)["result"]
        for target in listing["targetInfos"]:
            if target["title"] == "BiDi-CDP Mapper":
                socket = f"ws://{address}/devtools/page/{target['targetId']}"
                with contextlib.closing(BidiConnection(socket)) as tab:
                    tab.send("Runtime.evaluate", {"expression": "window.logs?.remove()"}, _MAPPER_SECONDS)


def send_together(
    connection: BidiConnection, tab: str, method: str, calls: Sequence[dict[str, Any]], deadline: Deadline
) -> None:
    """Sends a DevTools command once for each of `calls`, in order, and waits only for the last answer."""
    session = cdp_session_of(connection, tab, deadline.left)
    *earlier, last = ({"method": method, "params": params, "session": session} for params in calls)
    for command in earlier:
        connection.post("goog:cdp.sendCommand", command)
    connection.send("goog:cdp.sendCommand", last, deadline.left)


def emulate(connection: BidiConnection, engine: str, tab: str, device: Device, deadline: Deadline) -> None:
    """Makes a tab emulate a device: its size, user agent and locale, and on Chromium its touch and media."""
    screen, preferences = device.screen, device.preferences
    size = {"width": screen.width, "height": screen.height}

    def send(method: str, params: dict[str, Any]) -> Any:
        try:
            return connection.send(method, params, deadline.left)
        except DriverError as error:
            # Firefox answers a command that it does not know with the command's name.
            if str(error) == method:
                raise DriverError("a device's user agent or locale needs Firefox 145 or later") from None
            raise

    send("browsingContext.setViewport", {"context": tab, "viewport": size, "devicePixelRatio": screen.scale})
    if device.user_agent:
        send("emulation.setUserAgentOverride", {"contexts": [tab], "userAgent": device.user_agent})
    if preferences.locale:
        send("emulation.setLocaleOverride", {"contexts": [tab], "locale": preferences.locale})
    if engine != "chromium":
        return

    # BiDi cannot yet ask for a phone's layout, in which the viewport tag counts. Chromium's extension can.
    devtools = devtools_of(connection, tab)
    media = {
        "prefers-color-scheme": "dark" if preferences.dark_mode else "light",
        "prefers-reduced-motion": "reduce" if preferences.reduced_motion else "no-preference",
        "forced-colors": "active" if preferences.forced_colors else "none",
    }
    commands: dict[str, dict[str, Any]] = {
        "Emulation.setEmulatedMedia": {"features": [{"name": k, "value": v} for k, v in media.items()]},
        "Emulation.setDeviceMetricsOverride": device_metrics(screen),
        "Emulation.setTouchEmulationEnabled": {"enabled": screen.touch},
        "Emulation.setFocusEmulationEnabled": {"enabled": True},
    }
    for method, params in commands.items():
        devtools(method, params, deadline.left)
