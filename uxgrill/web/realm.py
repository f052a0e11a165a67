"""One frame's JavaScript world, and calling probes in it."""

import json
from typing import Any, Protocol

from uxgrill.support.deadline import Deadline
from uxgrill.web import scripts
from uxgrill_core.driver import UnsupportedError


class Realm(Protocol):
    """The JavaScript world of one frame, which a driver supplies. An isolated world is best."""

    def evaluate(self, expression: str, *, timeout: float) -> Any:
        """The awaited value of the expression, as JSON. A script that throws raises `DriverError`."""

    def enter(self, frame_expression: str, *, timeout: float) -> "Realm":
        """The realm inside the frame element that the expression evaluates to."""


def as_json_text(expression: str) -> str:
    """Wrap an expression so that it gives JSON text, which crosses a driver far faster than a tree does."""
    return f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"


def call_expression(name: str, arguments: dict[str, Any]) -> str:
    """The JavaScript that calls a probe with these arguments."""
    return f"{scripts.PROBES}[{json.dumps(name)}]({json.dumps(arguments)})"


def call(realm: Realm, name: str, arguments: dict[str, Any], deadline: Deadline) -> Any:
    """Run a probe, first installing the probes if this document has none yet."""
    known = f"{json.dumps(name)} in {scripts.PROBES}"
    answer = f"(async () => {known} ? {{value: (await {call_expression(name, arguments)}) ?? null}} : {{}})()"
    probes = f"({scripts.PROBES} ?? {scripts.PRELOADED}?.probes())"
    result = realm.evaluate(f"{probes} ? {answer} : null", timeout=deadline.left)
    if result is None:
        result = realm.evaluate(f"({scripts.install_probes()}, {answer})", timeout=deadline.left)
    if "value" not in result:
        raise UnsupportedError(f"web pages have no probe named {name}")
    return result["value"]
