"""The roles that custom elements set through `ElementInternals`, which only the browser's own tree tells."""

import json
from collections.abc import Sequence

from uxgrill.support.deadline import Deadline
from uxgrill.web.devtools import FIND_ELEMENT, Devtools

MOST_ELEMENTS = 500

_NO_ROLE = ("generic", "none")


def inner_roles(send: Devtools, selectors: Sequence[str], deadline: Deadline) -> dict[str, dict[str, str]]:
    """By selector, what axe would read from the internals of each element that has a role."""
    found = {}
    for selector in selectors[:MOST_ELEMENTS]:
        find = {"expression": f"{FIND_ELEMENT}({json.dumps(selector)})"}
        element = send("Runtime.evaluate", find, deadline.left)["result"]
        if element.get("subtype") != "node":
            continue
        request = {"objectId": element["objectId"], "fetchRelatives": False}
        node = send("Accessibility.getPartialAXTree", request, deadline.left)["nodes"][0]
        role, name = node.get("role", {}), node.get("name", {}).get("value")
        if role.get("type") == "role" and role["value"] not in _NO_ROLE:
            found[selector] = {"role": role["value"], **({"ariaLabel": name} if name else {})}
    return found
