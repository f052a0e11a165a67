"""Finds and fills in `${NAME}` variables in steps, paths and success patterns."""

import re
from collections.abc import Callable, Mapping

LOGIN_EMAIL = "LOGIN_EMAIL"
LOGIN_PASSWORD = "LOGIN_PASSWORD"
LOGIN_OTP = "LOGIN_OTP"
UNIQUE = "UNIQUE"

_REFERENCE = re.compile(r"\$\{(\w+)\}")


def variable_names(text: str) -> list[str]:
    """Returns the names of the `${NAME}` variables in a text."""
    return _REFERENCE.findall(text)


def fill_variables(text: str, values: Mapping[str, str], escape: Callable[[str], str] = str) -> str:
    """Replaces each known `${NAME}` with its escaped value. A value is never searched for more of them."""
    return _REFERENCE.sub(lambda found: escape(values[found[1]]) if found[1] in values else found[0], text)
