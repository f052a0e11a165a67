"""A run of Tab presses as DevTools events, which can all be sent at once.

Chromium draws a frame after each key that it has to answer. Sent together, they cost a quarter as much.
"""

from collections.abc import Sequence
from typing import Any

DISPATCH = "Input.dispatchKeyEvent"

_TAB = {"key": "Tab", "code": "Tab", "windowsVirtualKeyCode": 9}
_MODIFIERS = {("Tab",): 0, ("Shift", "Tab"): 8}


def tab_events(chords: Sequence[Sequence[str]]) -> list[dict[str, Any]] | None:
    """None unless the chords are several, and all Tab or Shift+Tab."""
    if len(chords) < 2 or not all(tuple(chord) in _MODIFIERS for chord in chords):
        return None
    return [
        {"type": kind, "modifiers": _MODIFIERS[tuple(chord)], **_TAB}
        for chord in chords
        for kind in ("rawKeyDown", "keyUp")
    ]
