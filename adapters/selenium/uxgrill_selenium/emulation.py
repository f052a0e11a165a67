"""Makes a tab behave as a device."""

from typing import Any

from uxgrill.drivers import Deadline
from uxgrill_core.driver import DriverError
from uxgrill_core.schema import Device
from uxgrill_selenium.bidi import BidiConnection


def emulate(connection: BidiConnection, engine: str, tab: str, device: Device, deadline: Deadline) -> None:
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
    session = send("goog:cdp.getSession", {"context": tab})["session"]
    metrics = {
        "deviceScaleFactor": screen.scale,
        "mobile": screen.touch,
        "screenWidth": screen.width,
        "screenHeight": screen.height,
    }
    media = {
        "prefers-color-scheme": "dark" if preferences.dark_mode else "light",
        "prefers-reduced-motion": "reduce" if preferences.reduced_motion else "no-preference",
        "forced-colors": "active" if preferences.forced_colors else "none",
    }
    commands: dict[str, dict[str, Any]] = {
        "Emulation.setEmulatedMedia": {"features": [{"name": k, "value": v} for k, v in media.items()]},
        "Emulation.setDeviceMetricsOverride": size | metrics,
        "Emulation.setTouchEmulationEnabled": {"enabled": screen.touch},
        "Emulation.setFocusEmulationEnabled": {"enabled": True},
    }
    for method, params in commands.items():
        send("goog:cdp.sendCommand", {"method": method, "params": params, "session": session})
