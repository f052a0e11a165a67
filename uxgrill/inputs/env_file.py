"""Env files: KEY=VALUE lines in which nothing is expanded."""

import re

_LINE = re.compile(r"(?:export\s+)?(?P<key>[^=\s]+)\s*=\s*(?P<value>.*)", re.DOTALL)
_COMMENT = re.compile(r"\s#")


def parse_env(text: str) -> tuple[dict[str, str], dict[int, str]]:
    """The values, and by line number what may not have been read as it was meant."""
    values, doubts = {}, {}
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if match := _LINE.fullmatch(line):
            value = match["value"]
            is_quoted = len(value) >= 2 and value[0] == value[-1] and value[0] in "'\""
            values[match["key"]] = value[1:-1] if is_quoted else value
            if not is_quoted and _COMMENT.search(value):
                doubts[number] = "has a # that is read as part of the value; put a comment on its own line"
        else:
            doubts[number] = "is not KEY=VALUE, and is ignored"
    return values, doubts
