"""Playwright's emulation of a screen, for a DevTools session of our own."""

from uxgrill.web import Devtools
from uxgrill_core.schema import Screen


def mirror_screen(devtools: Devtools, screen: Screen, timeout: float) -> None:
    is_upright = screen.touch and screen.width <= screen.height
    angle = 90 if screen.touch and not is_upright else 0
    metrics = {
        "width": screen.width,
        "height": screen.height,
        "screenWidth": screen.width,
        "screenHeight": screen.height,
        "deviceScaleFactor": screen.scale,
        "mobile": screen.touch,
        "screenOrientation": {
            "angle": angle,
            "type": "portraitPrimary" if is_upright else "landscapePrimary",
        },
    }
    devtools("Emulation.setDeviceMetricsOverride", metrics, timeout)
