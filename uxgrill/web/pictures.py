"""Screenshots through Chromium's DevTools, which can skip most of the PNG's compression."""

import base64

from uxgrill.support.deadline import Deadline
from uxgrill.web.devtools import Devtools
from uxgrill.web.realm import Realm
from uxgrill.web.session import MAX_SCREENSHOT_HEIGHT
from uxgrill_core.schema import Screen

_EXTENT = """["Width", "Height"].map((side) => Math.max(
  ...["scroll", "offset", "client"].map((kind) => document.documentElement[kind + side] ?? 0),
  ...["scroll", "offset", "client"].map((kind) => document.body?.[kind + side] ?? 0),
))"""


def capture_viewport(devtools: Devtools, timeout: float) -> bytes:
    """A PNG of the viewport, in the device's pixels."""
    return base64.b64decode(devtools("Page.captureScreenshot", {"optimizeForSpeed": True}, timeout)["data"])


def capture_whole_page(
    devtools: Devtools, realm: Realm, screen: Screen, deadline: Deadline, *, has_our_flags: bool = False
) -> bytes:
    """A PNG of the whole page, in CSS pixels.

    `devtools` must be emulating `screen` itself, as Chromium goes back to that session's emulation after.
    Started without `CHROMIUM_SPEED_FLAGS`, it lays the page out at 1 by 1 px first, and the page notices.
    """
    extent = realm.evaluate(_EXTENT, timeout=deadline.left)
    width, height = (min(side, MAX_SCREENSHOT_HEIGHT) for side in extent)
    resizes = not has_our_flags and (width > screen.width or height > screen.height)
    request = {
        "clip": {"x": 0, "y": 0, "width": width, "height": height, "scale": 1 / screen.scale},
        "captureBeyondViewport": resizes,
        "optimizeForSpeed": True,
    }
    picture = devtools("Page.captureScreenshot", request, deadline.left)["data"]
    if resizes and screen.touch:  # drawing beyond the viewport resets the media queries about the pointer
        devtools("Emulation.setTouchEmulationEnabled", {"enabled": True}, deadline.left)
    return base64.b64decode(picture)
