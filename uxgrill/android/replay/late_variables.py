"""Placeholders for variables with no value until a recipe plays: copied text, outputs, and any never set."""

import re
from collections.abc import Mapping

COPIED_TEXT = "maestro.copiedText"

# No hierarchy holds U+FFFF, so a selector that still has a placeholder in it matches nothing.
_PLACEHOLDER = re.compile("\uffff([^\uffff]+)\uffff")


def placeholder(name: str) -> str:
    return f"\uffff{name}\uffff"


def unset_in(text: str) -> list[str]:
    """The names of the variables whose placeholders are still in a text."""
    return _PLACEHOLDER.findall(text)


def is_set_while_playing(name: str) -> bool:
    return name == COPIED_TEXT or re.fullmatch(r"output\.\w+", name) is not None


def with_values(text: str, variables: Mapping[str, str], unset: str | None = None) -> str:
    """Replaces each placeholder with its variable's value. One with no value becomes `unset`, or stays."""
    return _PLACEHOLDER.sub(lambda found: variables.get(found[1], unset or found[0]), text)
