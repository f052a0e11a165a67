"""Builds pointer and keyboard input as BiDi action sequences."""

import string
import sys
from collections.abc import Sequence
from typing import Any

from selenium.webdriver.common.keys import Keys

from uxgrill_core.driver import DriverError

_NAMED_KEYS = {
    "Alt": Keys.ALT,
    "ArrowDown": Keys.ARROW_DOWN,
    "ArrowLeft": Keys.ARROW_LEFT,
    "ArrowRight": Keys.ARROW_RIGHT,
    "ArrowUp": Keys.ARROW_UP,
    "Backspace": Keys.BACKSPACE,
    "Control": Keys.CONTROL,
    "ControlOrMeta": Keys.META if sys.platform == "darwin" else Keys.CONTROL,
    "Delete": Keys.DELETE,
    "End": Keys.END,
    "Enter": Keys.RETURN,
    "Escape": Keys.ESCAPE,
    "Home": Keys.HOME,
    "Insert": Keys.INSERT,
    "Meta": Keys.META,
    "PageDown": Keys.PAGE_DOWN,
    "PageUp": Keys.PAGE_UP,
    "Shift": Keys.SHIFT,
    "Space": " ",
    "Tab": Keys.TAB,
    **{f"F{number}": getattr(Keys, f"F{number}") for number in range(1, 13)},
}
# Playwright also takes a key by its code, which is its place on a US keyboard.
_PUNCTUATION = "Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash"
_MODIFIERS = ("Alt", "Control", "Meta", "Shift")
_NAMED_KEYS |= {
    **{f"Key{letter.upper()}": letter for letter in string.ascii_lowercase},
    **{f"Digit{digit}": digit for digit in string.digits},
    **dict(zip(_PUNCTUATION.split(), "`-=[]\\;',./", strict=True)),
    **{key + side: _NAMED_KEYS[key] for key in _MODIFIERS for side in ("Left", "Right")},
    "NumpadEnter": Keys.ENTER,
}

DOWN = {"type": "pointerDown", "button": 0}
UP = {"type": "pointerUp", "button": 0}


def move(to: tuple[int, int], milliseconds: int = 0) -> dict[str, Any]:
    """Returns the BiDi action that moves the pointer."""
    return {"type": "pointerMove", "x": to[0], "y": to[1], "duration": milliseconds}


def pointer(*actions: dict[str, Any]) -> dict[str, Any]:
    """Wraps pointer actions as a BiDi input source."""
    return {"type": "pointer", "id": "mouse", "actions": actions}


def keyboard(chords: Sequence[Sequence[str]]) -> dict[str, Any]:
    """Returns the BiDi input source that presses and releases each chord in turn."""
    actions = []
    for chord in chords:
        if unknown := [key for key in chord if len(key) > 1 and key not in _NAMED_KEYS]:
            raise DriverError(f"unknown key {unknown[0]}")
        values = [_NAMED_KEYS.get(key, key) for key in chord]
        actions += [{"type": "keyDown", "value": value} for value in values]
        actions += [{"type": "keyUp", "value": value} for value in reversed(values)]
    return {"type": "key", "id": "keyboard", "actions": actions}
