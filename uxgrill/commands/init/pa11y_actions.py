"""Puts pa11y's actions into the step language."""

import re
from collections.abc import Sequence

from uxgrill.inputs.html_links import route_within
from uxgrill.inputs.steps import parse_step
from uxgrill.support import patterns

_SECRET_FIELD = re.compile("pass|pwd|secret|token|key|pin|otp", re.IGNORECASE)
_WAITS = {"added": "", "visible": "", "hidden": " --state hidden", "removed": " --state detached"}


class Actions:
    """One page's actions. They come to a route's `ready`, to a journey with a `success`, or to `problems`."""

    def __init__(self, actions: Sequence[str], origin: str, variables_so_far: int) -> None:
        self._origin = origin
        self._variables_so_far = variables_so_far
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
        if self.success and len(self.steps) > 1:
            self.steps.pop()  # the success takes the place of the last wait
        if actions and not self.success and not self.problems:
            self.problems.append(
                "its actions, as a journey needs a success, and they wait for no URL at their end"
            )

    def _step(self, action: str) -> str:
        def said(pattern: str) -> re.Match[str] | None:
            return re.fullmatch(pattern, action, re.IGNORECASE)

        if found := said(r"wait for (?:element )?(.+) to be (added|removed|visible|hidden)"):
            return f"wait {_word(found[1])}{_WAITS[found[2].lower()]}"
        if found := said(r"wait for (?:path|url)(?: to be)? (\S+)"):
            path = self._route(found[1]).partition("?")[0]
            self.success = f"^https?://[^/]+{patterns.literal(path)}([?#]|$)"
            return f"wait --url {_word(path + '*')}"
        self.success = None  # a journey ends where its success first shows, and would not come this far
        if found := said(r"click (?:element )?(.+)"):
            return f"click {_word(found[1])}"
        if found := said(r"set (?:field )?(.+?) to (.+)"):
            return f"fill {_word(found[1])} {self._typed(found[1], found[2])}"
        if found := said(r"(check|uncheck) (?:field )?(.+)"):
            return f"{found[1].lower()} {_word(found[2])}"
        if found := said(r"navigate to (?:url )?(\S+)"):
            return f"open {_word(self._route(found[1]))}"
        raise ValueError(action)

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
