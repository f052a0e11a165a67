"""The YAML at the top of a Markdown file."""

import re

_OPENING = re.compile(r"(?:\s|<!--.*?-->)*+^---[ \t]*\n", re.DOTALL | re.MULTILINE)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*$", re.MULTILINE)


def front_matter(markdown: str) -> str | None:
    """On the lines where it stands, so that messages name the file's own lines."""
    opening = _OPENING.match(markdown)
    closing = opening and _CLOSING.search(markdown, opening.end())
    if not opening or not closing:
        return None
    return "\n" * opening[0].count("\n") + markdown[opening.end() : closing.start()]
