"""Puts pa11y's actions into the step language."""

import re
from collections.abc import Sequence

from ada_url import URL

from uxgrill.collect.web.success import ANY_PAGE
from uxgrill.inputs.html_links import route_within
from uxgrill.inputs.steps import parse_step
from uxgrill.support import patterns

_PHOTOGRAPH = "snapshot"  # it does nothing, but every step is photographed
_SECRET_FIELD = re.compile("pass|pwd|secret|token|key|pin|otp", re.IGNORECASE)
_WAITS = {
    "added": " --state attached",
    "visible": "",
    "hidden": " --state hidden",
    "removed": " --state detached",
}


class Actions:
    """One page's actions. They come to a route's `ready`, to a journey with a `success`, or to `problems`."""

    def __init__(self, actions: Sequence[str], origin: str, variables_so_far: int) -> None:
        self._origin = origin
        self._variables_so_far = variables_so_far
        self._arrivals: dict[int, str] = {}
        self.steps: list[str] = []
        self.variables: list[str] = []
        self.problems: list[str] = []
        self.success: str | None = None
        self.ready: str | None = None
        shown = re.fullmatch(
            r"(?i)wait for (?:element )?(.+) to be (?:visible|added)", "\n".join(actions).strip()
        )
        if shown:
            self.ready = shown[1]
            return
        for number, action in enumerate(actions, 1):
            try:
                parse_step(step := self._step(action.strip()))
                self.steps.append(step)
            except ValueError:
                self.problems.append(f"its actions, as action {number} has no counterpart")
        if set(self.steps) <= {_PHOTOGRAPH}:
            return
        self.success = ANY_PAGE
        # A journey ends where its success first shows, so only the one address that it goes to will do.
        if (
            len(self.steps) > 1
            and list(self._arrivals) == [last := len(self.steps) - 1]
            and self.steps[last].startswith("wait")
        ):
            self.steps.pop()
            self.success = f"^https?://[^/]+{patterns.literal(self._arrivals[last])}([?#]|$)"

    def _step(self, action: str) -> str:
        def said(pattern: str) -> re.Match[str] | None:
            return re.fullmatch(pattern, action, re.IGNORECASE)

        if found := said(r"wait for (fragment|hash|path|url)(?: to (not )?be)? (\S+)"):
            return self._wait_for_address(found[1].lower(), found[3], to_leave=bool(found[2]))
        if found := said(r"wait for (?:element )?(.+) to be (added|removed|visible|hidden)"):
            return f"wait {_word(found[1])}{_WAITS[found[2].lower()]}"
        if found := said(r"click (?:element )?(.+)"):
            return f"click {_word(found[1])}"
        if found := said(r"set (?:field )?(.+?) to (.+)"):
            return f"fill {_word(found[1])} {self._typed(found[1], found[2])}"
        if found := said(r"clear (?:field )?(.+)"):
            return f"fill {_word(found[1])} ''"
        if found := said(r"(check|uncheck) (?:field )?(.+)"):
            return f"{found[1].lower()} {_word(found[2])}"
        if found := said(r"navigate to (?:url )?(\S+)"):
            self._arrivals[len(self.steps)] = route = self._route(found[1])
            return f"open {_word(route)}"
        if said(r"(screen[ -]?capture|capture[ -]?screen) .+"):
            return _PHOTOGRAPH
        raise ValueError(action)

    def _wait_for_address(self, part: str, value: str, *, to_leave: bool) -> str:
        if part in ("fragment", "hash"):
            wait = f"--url {_word('**' + value)}"
        else:
            route = self._route(value)
            wait = f"--{part} {_word(route.partition('#')[0] + URL(value, self._origin).hash)}"
            if not to_leave:
                self._arrivals[len(self.steps)] = route.partition("?")[0]
        return f"wait {wait}" + " --not" * to_leave

    def _route(self, address: str) -> str:
        if (route := route_within(address, self._origin, self._origin)) is None:
            raise ValueError(address)
        return route

    def _typed(self, field: str, text: str) -> str:
        if not _SECRET_FIELD.search(field):
            return _word(text)
        self.variables.append(f"TYPED_SECRET_{self._variables_so_far + len(self.variables) + 1}")
        return f"${{{self.variables[-1]}}}"


def _word(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"' if "'" in text else f"'{text}'"
