"""Looks at an address from a sitemap before a browser opens it."""

from urllib.parse import unquote

from uxgrill.inputs.plain_reader import PlainReader
from uxgrill.support import urls
from uxgrill_core.driver import Identity
from uxgrill_core.schema import Missed, SkipReason
from uxgrill_core.triage.links import acts_on_a_record, signs_out

_UNSAFE = (
    "its address looks like an action on a record, so it was not opened; give it as a URL if it is a page"
)


def held_back(url: str, identity: Identity | None, *, insecure: bool) -> Missed | None:
    """None for one to visit. Only the server can tell a file: `/topics/node.js` may be a page."""
    route = urls.route_name(url)
    if acts_on_a_record(unquote(route)):
        return Missed(SkipReason.ROUTE_UNREACHABLE, _UNSAFE)
    if identity and signs_out(unquote(route)):
        return Missed(SkipReason.ROUTE_UNREACHABLE, "it would sign the persona out, so it was not opened")
    if kind := PlainReader(urls.origin_of(url), identity, insecure=insecure).file_type(route):
        return Missed(SkipReason.ROUTE_UNREACHABLE, f"it answers as a file ({kind})", is_file=True)
    return None
