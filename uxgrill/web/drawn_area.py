"""Has headless Chromium draw only a corner of the screen, until a picture or some input needs the rest.

The page keeps its emulated size and gets its frames, so it cannot tell.
"""

import contextlib

from uxgrill.web.devtools import Devtools
from uxgrill_core.driver import DriverError
from uxgrill_core.schema import Screen

_CORNER_PX = 64


class DrawnArea:
    def __init__(self, tab: Devtools, screen: Screen) -> None:
        self._tab, self._screen = tab, screen
        self._is_small = False

    def shrink(self, timeout: float) -> None:
        if not self._is_small:
            with contextlib.suppress(DriverError):  # it is only slower without
                self._resize(_CORNER_PX, _CORNER_PX, timeout)
                self._is_small = True

    def restore(self, timeout: float) -> None:
        if self._is_small:
            self._resize(self._screen.width, self._screen.height, timeout)
            self._is_small = False

    def _resize(self, width: int, height: int, timeout: float) -> None:
        self._tab("Emulation.setVisibleSize", {"width": width, "height": height}, timeout)
