"""Which key of a mapping an unknown one was meant to be."""

import difflib
from collections.abc import Collection, Iterator

_CLOSE = 0.8

# Other words for the keys without which an entry loses its purpose.
_OTHER_WORDS = {
    "path": "url uri href link location address page route",
    "start": "url uri path page route from start-url",
    "routes": "urls pages paths screens",
    "journeys": "flows scenarios tasks tests",
    "persona": "user role as account login auth",
    "personas": "users roles accounts",
    "login": "auth sign-in signin",
    "steps": "actions",
    "viewports": "devices sizes",
    "mask": "hide redact",
    "ready": "wait wait-for",
}
# By what it holds: the text of a location, a mapping with steps, or a list of routes or journeys.
_BY_CONTENT = {"/": ("path", "start"), "steps": ("login",), "- path": ("routes",), "- steps": ("journeys",)}


def meant_key(
    key: str, content: Collection[str], known: Collection[str], given: Collection[str]
) -> str | None:
    """None for a key that drops no work. `content` are the marks of `_BY_CONTENT` that its value has."""
    if key.startswith(("x-", "-", ".")):  # the usual homes of YAML anchors
        return None
    swapped = (name for name in known if sorted(name) == sorted(key))
    close = [*difflib.get_close_matches(key, known, n=1, cutoff=_CLOSE), *swapped]
    lacking = (name for name in _stand_ins(key, content) if name in known and name not in given)
    return next(iter(close), None) or next(lacking, None)


def _stand_ins(key: str, content: Collection[str]) -> Iterator[str]:
    yield from (name for name, words in _OTHER_WORDS.items() if key in words.split())
    yield from (name for mark, names in _BY_CONTENT.items() if mark in content for name in names)
