"""`${NAME}` in steps, paths and success patterns."""

import re
from collections.abc import Callable, Mapping

LOGIN_EMAIL = "LOGIN_EMAIL"
LOGIN_PASSWORD = "LOGIN_PASSWORD"
LOGIN_OTP = "LOGIN_OTP"
UNIQUE = "UNIQUE"

_REFERENCE = re.compile(r"\$\{(\w+)\}")


def references(text: str) -> list[str]:
    return _REFERENCE.findall(text)


def fill_in(text: str, values: Mapping[str, str], escape: Callable[[str], str] = str) -> str:
    """In one pass, so that a value is never searched for further references."""
    return _REFERENCE.sub(lambda found: escape(values[found[1]]) if found[1] in values else found[0], text)
