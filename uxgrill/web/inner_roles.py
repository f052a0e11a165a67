"""The roles that custom elements set through `ElementInternals`, which only the browser's own tree tells."""

from collections.abc import Sequence

from uxgrill.support.deadline import Deadline
from uxgrill.web.devtools import Devtools, find_object

MOST_ELEMENTS = 500

_NO_ROLE = ("generic", "none")


def inner_roles(send: Devtools, selectors: Sequence[str], deadline: Deadline) -> dict[str, dict[str, str]]:
    """By selector, what axe would read from the internals of each element that has a role."""
    found = {}
    for selector in selectors[:MOST_ELEMENTS]:
        if not (element := find_object(send, selector, deadline)):
            continue
        request = {"objectId": element, "fetchRelatives": False}
        node = send("Accessibility.getPartialAXTree", request, deadline.left)["nodes"][0]
        role, name = node.get("role", {}), node.get("name", {}).get("value")
        if role.get("type") == "role" and role["value"] not in _NO_ROLE:
            found[selector] = {"role": role["value"], **({"ariaLabel": name} if name else {})}
    return found
