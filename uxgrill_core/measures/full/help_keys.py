"""The keys that a page's own words name as a way out of something."""

import re

MOST_KEYS = 6

_MODIFIERS = {
    "ctrl": "Control",
    "control": "Control",
    "strg": "Control",
    "alt": "Alt",
    "option": "Alt",
    "shift": "Shift",
    "cmd": "Meta",
    "command": "Meta",
    "meta": "Meta",
}
_NAMED = {"esc": "Escape", "escape": "Escape", "enter": "Enter", "return": "Enter", "space": "Space"}
_NAMED |= {name.lower(): name for name in ("Tab", "Home", "End", "Backspace", "Delete")}
_NAMED |= {f"f{number}": f"F{number}" for number in range(1, 13)}
_NAMED |= {side: f"Arrow{side.title()}" for side in ("up", "down", "left", "right")}

_MODIFIER = "|".join(_MODIFIERS)
_KEY = rf"(?:{'|'.join(_NAMED)}|[a-z0-9])\b|[./\[\]]"
_CHORD = re.compile(rf"\b((?:(?:{_MODIFIER})(?: ?[-+] ?| and | ))+)({_KEY})")
_LONE_KEY = re.compile(
    rf"\b(?:press|hit|type) (?:the )?[\"']?({_KEY})|\b({_KEY})[\"']?[- ]key\b|\b(f\d\d?)\b"
)
_LEAVING = re.compile(r"\b(exit|leave|escape|close|quit|out of|move (on|away|focus)|next|toggle|release)")
# An instruction, and not just a sentence with the word "key" in it.
_KEYBOARD = re.compile(
    r"\b(press|hit|hold|use|type)\b.*\b(key(s|board|stroke)?|combination)\b|\b(shortcut|hotkey)"
)


def _sentences(text: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n|(?<=\w[.!?])\s", text.lower())]


def help_keys(text: str) -> tuple[str, ...]:
    """Such as `Control+m`. Those of sentences about leaving come first."""
    keys = []
    for sentence in sorted(_sentences(text), key=lambda sentence: not _LEAVING.search(sentence)):
        for held, key in _CHORD.findall(sentence):
            modifiers = dict.fromkeys(_MODIFIERS[name] for name in re.findall(_MODIFIER, held))
            keys.append("+".join([*modifiers, _NAMED.get(key, key)]))
        if _LEAVING.search(sentence):
            lone = ("".join(groups) for groups in _LONE_KEY.findall(_CHORD.sub("", sentence)))
            keys += [_NAMED.get(key, key) for key in lone if len(key) == 1 or key in _NAMED]
    return tuple(dict.fromkeys(keys))[:MOST_KEYS]


def has_unread_help(text: str) -> bool:
    """Whether a sentence tells how to leave by keyboard, and yet names no key."""
    return any(
        _LEAVING.search(sentence) and _KEYBOARD.search(sentence) and not help_keys(sentence)
        for sentence in _sentences(text)
    )
