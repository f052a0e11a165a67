"""Chooses the list through which an audit reaches each page that has an id in its address."""

import contextlib
from collections.abc import Mapping, Sequence
from urllib.parse import unquote

from uxgrill.collect.web.records import find_record
from uxgrill.commands.init.page_reader import PageReader
from uxgrill.inputs.http_reader import UnreadableError
from uxgrill_core.driver import NavigationError
from uxgrill_core.triage.navigation import LinkMarkup
from uxgrill_core.triage.records import first_record, pattern_of

_MAX_TRIES = 8


def ways_to_pages(
    links: Mapping[str, Sequence[tuple[str, LinkMarkup]]], reader: PageReader
) -> dict[str, list[str]]:
    """For each page in `links`, the paths that lead to it in any database: its `first-of`, and then its own.

    A page with no id needs only its own. Each other way is tried, and a page with none is left out.
    """
    ways = {route: [route] for route in links if pattern_of(route) == route}
    for route in [route for route in links if route not in ways]:
        pattern = pattern_of(route)
        candidates = [
            [*way, pattern] for page, way in ways.items() if first_record(pattern, links[page], unquote)
        ]
        # The best list is the one right above the record, as /orders is for /orders/7.
        candidates.sort(key=lambda way: (len(way), -len(way[-2]) * pattern.startswith(way[-2])))
        for way in candidates[:_MAX_TRIES]:
            with contextlib.suppress(NavigationError, UnreadableError):
                reader.read(find_record(way, reader.read_as_drawn))
                ways[route] = way
                break
    return ways
