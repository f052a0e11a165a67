"""Takes screenshots in CSS pixels. WebDriver takes them in the device's."""

import base64
import io

from PIL import Image

from uxgrill.drivers import Deadline
from uxgrill.web import MAX_SCREENSHOT_HEIGHT
from uxgrill_selenium.bidi import BidiConnection
from uxgrill_selenium.realms import SandboxRealm

_GEOMETRY = """[
  devicePixelRatio,
  document.documentElement.scrollWidth,
  Math.max(document.documentElement.scrollHeight, innerHeight),
]"""


def capture(connection: BidiConnection, realm: SandboxRealm, *, full_page: bool, timeout: float) -> bytes:
    """Takes a PNG of the viewport or the whole page through BiDi, in CSS pixels."""
    deadline = Deadline(timeout)
    scale, width, height = realm.evaluate(_GEOMETRY, timeout=deadline.left)
    request: dict[str, object] = {"context": realm.context}
    if full_page:
        limit = MAX_SCREENSHOT_HEIGHT // scale
        clip = {"type": "box", "x": 0, "y": 0, "width": min(width, limit), "height": min(height, limit)}
        request |= {"origin": "document", "clip": clip}
    answer = connection.send("browsingContext.captureScreenshot", request, deadline.left)
    return in_css_pixels(base64.b64decode(answer["data"]), scale)


def in_css_pixels(png: bytes, scale: float) -> bytes:
    """Scales a PNG down from device pixels to CSS pixels."""
    if scale == 1:
        return png
    with Image.open(io.BytesIO(png)) as picture:
        size = round(picture.width / scale), round(picture.height / scale)
        smaller = picture.resize(size, Image.Resampling.BOX)
    smaller.save(buffer := io.BytesIO(), "PNG", compress_level=3)
    return buffer.getvalue()
