"""Env files: KEY=VALUE lines in which nothing is expanded."""

import re

_LINE = re.compile(r"(?:export\s+)?(?P<key>[^=\s]+)\s*=\s*(?P<value>.*)", re.DOTALL)


def parse_env(text: str) -> tuple[dict[str, str], list[int]]:
    """The values, and the numbers of the lines that are not assignments."""
    values, unreadable = {}, []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        if match := _LINE.fullmatch(line):
            value = match["value"]
            is_quoted = len(value) >= 2 and value[0] == value[-1] and value[0] in "'\""
            values[match["key"]] = value[1:-1] if is_quoted else value
        else:
            unreadable.append(number)
    return values, unreadable
