"""Finds the address for a route such as `/orders/{id}`, which stands for the first record of a list."""

from collections.abc import Callable, Sequence
from urllib.parse import unquote

from uxgrill.collect.page.context import PageContext
from uxgrill.inputs.html_links import PageLinks
from uxgrill_core.driver import NavigationError, Probe, Session, probes
from uxgrill_core.triage.records import first_record

_MARKUP = Probe("markup", str)


def links_of(context: PageContext[Session]) -> PageLinks:
    """Reads the links of the page that is open."""
    return PageLinks(context.ask(probes.STATE).url, context.ask(_MARKUP))


def find_record(paths: Sequence[str], read: Callable[[str], PageLinks]) -> str:
    """Reads the first of `paths`, and follows the first link that fits each of the others in turn.

    Returns the route of the last link, which is not opened. Raises `NavigationError` for an empty list.
    """
    route = name = paths[0]
    for pattern in paths[1:]:
        if (found := first_record(pattern, read(route).page_links(), unquote)) is None:
            raise NavigationError(unquote(f"its list is empty: {name} has no link to a page like {pattern}"))
        route, name = found, pattern
    return route
