"""Variables whose values are not known before a recipe plays: copied text, outputs, and those never set."""

import re
from collections.abc import Mapping

COPIED_TEXT = "maestro.copiedText"

# No hierarchy holds U+FFFF, so a selector that still has a placeholder in it matches nothing.
_PLACEHOLDER = re.compile("\uffff([^\uffff]+)\uffff")


def placeholder(name: str) -> str:
    return f"\uffff{name}\uffff"


def awaited_in(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


def is_set_while_playing(name: str) -> bool:
    return name == COPIED_TEXT or re.fullmatch(r"output\.\w+", name) is not None


def recalled(text: str, memory: Mapping[str, str], unset: str | None = None) -> str:
    """Without `unset`, the placeholder of a variable that has no value stays."""
    return _PLACEHOLDER.sub(lambda found: memory.get(found[1], unset or found[0]), text)
