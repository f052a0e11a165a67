"""Finds a document's closed shadow roots through the browser, and hands them to `closed-roots.js`."""

from typing import Any, Protocol, runtime_checkable

from uxgrill.support.deadline import Deadline
from uxgrill.web import scripts
from uxgrill.web.realm import Realm


@runtime_checkable
class IsolatedRealm(Protocol):
    """A `Realm` apart from the page's scripts, whose protocol tells of closed shadow roots."""

    def pass_closed_roots(self, hosts: str, function: str, *, timeout: float) -> bool:
        """Call `function` with the closed roots of the elements `hosts`. False if they have none."""


def closed_roots_in(hosts: Any) -> list[Any]:
    """The closed roots in a serialised array of elements, which has the same form in BiDi and DevTools."""
    roots = (host.get("value", {}).get("shadowRoot") for host in hosts["value"])
    return [root for root in roots if root and root.get("value", {}).get("mode") == "closed"]


def reveal_closed_roots(realm: Realm, deadline: Deadline) -> bool:
    """Make a document's closed roots visible to the probes, where that can be done. True if any was new."""
    hosts, reveal = f"{scripts.standalone('possibleHosts')}()", scripts.standalone("revealRoots")
    function = f"(...roots) => {reveal}(...roots)"
    found_any = False
    # Each round finds the roots that lie directly inside those of the last.
    while isinstance(realm, IsolatedRealm) and realm.pass_closed_roots(
        hosts, function, timeout=deadline.left
    ):
        found_any = True
    return found_any
