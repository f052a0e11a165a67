"""Path patterns such as `/orders/{id}`, which name a kind of record in place of one address."""

import re
from collections.abc import Callable, Iterable

from uxgrill_core.triage.ids import is_id, is_random_id
from uxgrill_core.triage.links import MANUAL, NO_MEMBER, SLUG, is_permalink, steps_of
from uxgrill_core.triage.navigation import LinkMarkup, LinkPlace, looks_like_an_action

# A URL parser escapes the braces in a path. `${NAME}` is a variable.
PLACEHOLDER = re.compile(r"(?<!\$)(?:\{|%7B)(\w+)(?:\}|%7D)")

_SEGMENT_OR_ID_PARAMETER = re.compile(r"(/|[?&](?:\w*(?:id|Id|ID)|p)=)([^/?&#]+?)(\.\w{3,4})?(?=[/?&#]|$)")
_SLUG_AFTER_AN_ID = re.compile(rf"(?<=/\{{id\}}/)(?=[^/?]+/?$)(?:{SLUG.pattern})(?<!/)")


def pattern_of(route: str) -> str:
    """Replaces the ids in a route with `{id}`. A post's date and a manual's version are no ids."""
    has_lasting_numbers = is_permalink(route) or any(map(MANUAL.fullmatch, steps_of(route)[:-1][:2]))

    def replace(match: re.Match[str]) -> str:
        before, value, extension = match.groups("")
        # A number at the top of a site is more often a name, such as /404 or /top-10.
        is_a_name = has_lasting_numbers or (match.start() == 0 and match.end() >= len(route) - 1)
        varies = is_random_id(value) if is_a_name else is_id(value)
        return f"{before}{{id}}{extension}" if varies else match[0]

    return _SLUG_AFTER_AN_ID.sub("{slug}", _SEGMENT_OR_ID_PARAMETER.sub(replace, route))


def first_record(
    pattern: str, links: Iterable[tuple[str, LinkMarkup]], unquote: Callable[[str], str]
) -> str | None:
    """The route of the first link that fits the pattern and is no action.

    `{id}` stands for an id, and any other placeholder for any name but those like `new`. A link's query is
    dropped unless the pattern has one. The title of a row is preferred, because a menu, a toolbar or a link
    that sorts the list may hold the id of something else. `unquote` percent-decodes a route.
    """
    parts = PLACEHOLDER.split(pattern.rstrip("/"))
    shape = re.compile("([^/?&#]+)".join(map(re.escape, parts[::2])))

    def fits(name: str, value: str) -> bool:
        return is_id(value) if name == "id" else not NO_MEMBER.fullmatch(value)

    for route, link in sorted(links, key=_rank):
        address = route if "?" in pattern else route.partition("?")[0]
        match = shape.fullmatch(address.rstrip("/"))
        is_record = match and all(map(fits, parts[1::2], match.groups()))
        if is_record and not looks_like_an_action(unquote(route), link):
            return address
    return None


def _rank(link: tuple[str, LinkMarkup]) -> tuple[bool, ...]:
    route, place = link[0], link[1].place
    return place is LinkPlace.MENU, "?" in route, place is LinkPlace.ACTIONS, place is LinkPlace.TEXT
