"""Rewrites CSS selectors without touching the names and strings in them."""

import re

_ESCAPE_OR_STRING = r"""\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""


def replace_syntax(selector: str, pattern: str, replacement: str = "") -> str:
    """Replace a pattern in a selector, except where it is escaped or quoted, as in Tailwind's class names."""
    return re.sub(f"({_ESCAPE_OR_STRING})|{pattern}", lambda found: found[1] or replacement, selector)
