"""Journey steps for a driver that offers only a pointer, a keyboard and scripts."""

import re
import time
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from uxgrill.support.deadline import Deadline
from uxgrill.web.realm import call, call_expression
from uxgrill.web.session import WebSession
from uxgrill_core.driver import DriverError, DriverTimeoutError
from uxgrill_core.schema import Action, By, Query, Verb, to_json

Point = tuple[int, int]

_RETRY_SECONDS = 0.1
_IN_THE_PAGE = {
    Verb.FOCUS: "focus",
    Verb.SCROLL_INTO_VIEW: "reveal",
    Verb.SCROLL: "scroll",
    Verb.FILL: "fill",
    Verb.SELECT: "select",
    Verb.INSERT_TEXT: "insert",
}
_CLICKS = {Verb.HOVER: 0, Verb.CLICK: 1, Verb.DOUBLE_CLICK: 2}


class ScriptedActing(WebSession):
    """Finds elements and waits until they are ready; the driver supplies the real input."""

    @abstractmethod
    def point(self, at: Point, clicks: int, timeout: float) -> None: ...

    @abstractmethod
    def drag(self, start: Point, end: Point, timeout: float) -> None: ...

    @abstractmethod
    def press(self, chords: Sequence[Sequence[str]], timeout: float) -> None:
        """Each chord in turn. A key is one character or a name such as `Enter`."""

    @abstractmethod
    def choose_file(self, element_expression: str, path: str, timeout: float) -> None: ...

    @abstractmethod
    def travel(self, verb: Verb, timeout: float) -> None:
        """Back, forward or reload."""

    @abstractmethod
    def open_in_new_tab(self, url: str, timeout: float) -> None: ...

    def count(self, query: Query, *, visible: bool, timeout: float) -> int:
        return int(self._search("count", query, Deadline(timeout), visible=visible))

    def act(self, action: Action, *, timeout: float) -> None:
        verb, values, deadline = action.verb, action.values, Deadline(timeout)
        target = action.targets[0] if action.targets else None
        if verb in _IN_THE_PAGE:
            self._operate(target, _IN_THE_PAGE[verb], deadline, values)
        elif verb is Verb.PRESS:
            self.press([re.findall(r"[^+]+|(?<![^+])\+", values[0])], deadline.left)
        elif verb is Verb.TYPE:
            if target:
                self._operate(target, "focus-at-end", deadline)
            self.press([["Enter" if key == "\n" else key] for key in values[0]], deadline.left)
        elif target is None:
            self.travel(verb, deadline.left)
        else:
            self._handle(action, target, deadline)

    def _handle(self, action: Action, target: Query, deadline: Deadline) -> None:
        verb = action.verb
        if verb in _CLICKS:
            self.point(
                self._aim(target, deadline, enabled=verb is not Verb.HOVER), _CLICKS[verb], deadline.left
            )
        elif verb in (Verb.CHECK, Verb.UNCHECK):
            self._set_checked(target, verb is Verb.CHECK, deadline)
        elif verb is Verb.DRAG:
            self._aim(action.targets[1], deadline)
            start = self._aim(target, deadline)
            self.drag(start, self._aim(action.targets[1], deadline), deadline.left)
        elif verb is Verb.UPLOAD:
            self._search("pick", target, deadline)
            self.choose_file(call_expression("picked", {}), action.values[0], deadline.left)
        else:
            self._aim(target, deadline)
            if not re.match("https?:", address := self._operate(target, "address", deadline)):
                raise DriverError("the element is not a link to a page")
            self.open_in_new_tab(address, deadline.left)

    def _set_checked(self, target: Query, wanted: bool, deadline: Deadline) -> None:
        if self._operate(target, "is-checked", deadline) != wanted:
            self.point(self._aim(target, deadline, enabled=True), 1, deadline.left)
            if self._operate(target, "is-checked", deadline) != wanted:
                raise DriverError("clicking it did not change its state")

    def _search(self, probe: str, query: Query, deadline: Deadline, **arguments: Any) -> Any:
        if query.by in (By.ROLE, By.NAME) and not call(self.realm, "has-axe", {}, deadline):
            self.inject_axe(self.realm, deadline.left)
        return call(self.realm, probe, {"query": to_json(query), **arguments}, deadline)

    def _aim(self, target: Query, deadline: Deadline, *, enabled: bool = False) -> Point:
        answer = self._when_ready(target, "aim", {"enabled": enabled}, deadline)
        return answer["x"], answer["y"]

    def _operate(
        self, target: Query | None, operation: str, deadline: Deadline, values: Sequence[str] = ()
    ) -> Any:
        arguments = {"operation": operation, "values": values, "on_page": target is None}
        return self._when_ready(target, "operate", arguments, deadline).get("value")

    def _when_ready(
        self, target: Query | None, probe: str, arguments: dict[str, Any], deadline: Deadline
    ) -> Any:
        obstacle = None
        while True:
            try:
                is_there = target is None or self._search("pick", target, deadline)
                answer = (
                    call(self.realm, probe, arguments, deadline)
                    if is_there
                    else {"obstacle": "element is gone"}
                )
            except DriverTimeoutError:
                if obstacle is None:
                    raise
            else:
                if (obstacle := answer.get("obstacle")) is None:
                    return answer
            if deadline.left <= _RETRY_SECONDS:
                raise DriverTimeoutError(f"timed out: {obstacle}")
            time.sleep(_RETRY_SECONDS)
