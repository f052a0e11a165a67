"""Journey steps for a driver that offers only a pointer, a keyboard and scripts."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from uxgrill.support.deadline import Deadline
from uxgrill.web.frames import frames_down_to
from uxgrill.web.realm import Realm, call, call_expression
from uxgrill.web.session import WebSession
from uxgrill.web.target import Aim, StepTarget
from uxgrill_core.driver import DriverError
from uxgrill_core.schema import Action, By, Query, Verb, to_json

_SCRIPTED_OPERATIONS = {
    Verb.FOCUS: "focus",
    Verb.SCROLL_INTO_VIEW: "reveal",
    Verb.SCROLL: "scroll",
    Verb.FILL: "fill",
    Verb.SELECT: "select",
    Verb.INSERT_TEXT: "insert",
    Verb.EXPECT: "expect",
}
_CLICKS = {Verb.HOVER: 0, Verb.CLICK: 1, Verb.DOUBLE_CLICK: 2}


class ScriptedActing(WebSession):
    """Carries out journey steps through scripts. A subclass supplies the pointer, keys and navigation."""

    @abstractmethod
    def click(self, aim: Aim, clicks: int, timeout: float) -> None:
        """Move the pointer there, and click that many times. With no clicks it only hovers."""

    @abstractmethod
    def drag(self, start: Aim, end: Aim, timeout: float) -> None: ...

    @abstractmethod
    def send_keys(self, focused: Realm, chords: Sequence[Sequence[str]], timeout: float) -> None:
        """Press each chord in turn. A key is one character or a name such as `Enter`."""

    @abstractmethod
    def choose_file(self, realm: Realm, element_expression: str, path: str, timeout: float) -> None: ...

    @abstractmethod
    def travel(self, verb: Verb, timeout: float) -> None:
        """Go back, go forward or reload."""

    @abstractmethod
    def open_in_new_tab(self, url: str, timeout: float) -> None: ...

    def count(self, query: Query, *, visible: bool, timeout: float) -> int:
        deadline = Deadline(timeout)
        document = frames_down_to(self.realm, query.frame, deadline)[-1]
        return int(self._search(document.realm, "count", query, deadline, visible=visible))

    def act(self, action: Action, *, timeout: float) -> None:
        verb, values, deadline = action.verb, action.values, Deadline(timeout)
        targets = [self._target(query, action.mask, deadline) for query in action.targets]
        if verb in _SCRIPTED_OPERATIONS and targets:
            targets[0].operate(_SCRIPTED_OPERATIONS[verb], values)
        elif verb in _SCRIPTED_OPERATIONS:
            request = {"operation": _SCRIPTED_OPERATIONS[verb], "values": values, "on_page": True}
            call(self.realm, "operate", request, deadline)
        elif verb is Verb.PRESS:
            self._press([re.findall(r"[^+]+|(?<![^+])\+", values[0])], deadline)
        elif verb is Verb.TYPE:
            if targets:
                targets[0].operate("focus-at-end")
            self._press([["Enter" if key == "\n" else key] for key in values[0]], deadline)
        elif targets:
            self._act_with_driver(action, targets, deadline)
        else:
            self.travel(verb, deadline.left)

    def _act_with_driver(self, action: Action, targets: list[StepTarget], deadline: Deadline) -> None:
        """Carry out a step on an element that a script cannot: a click, a drag, an upload or a new tab."""
        verb, target = action.verb, targets[0]
        if verb in _CLICKS:
            self.click(target.aim(enabled=verb is not Verb.HOVER), _CLICKS[verb], deadline.left)
        elif verb in (Verb.CHECK, Verb.UNCHECK):
            target.set_checked(verb is Verb.CHECK, lambda aim: self.click(aim, 1, deadline.left))
        elif verb is Verb.DRAG:
            targets[1].aim()
            self.drag(target.aim(), targets[1].aim(), deadline.left)
        elif verb is Verb.UPLOAD:
            self.choose_file(target.realm(), call_expression("picked", {}), action.values[0], deadline.left)
        else:
            target.aim()
            if not re.match("https?:", address := target.operate("address")):
                raise DriverError("the element is not a link to a page")
            self.open_in_new_tab(address, deadline.left)

    def _press(self, chords: Sequence[Sequence[str]], deadline: Deadline) -> None:
        """Press keys in the innermost frame that has the focus."""
        realm = self.realm
        while call(realm, "focus-is-in-frame", {}, deadline):
            realm = realm.enter(call_expression("focused-element", {}), timeout=deadline.left)
        self.send_keys(realm, chords, deadline.left)

    def _target(self, query: Query, mask: tuple[str, ...], deadline: Deadline) -> StepTarget:
        def pick(realm: Realm) -> bool:
            return bool(self._search(realm, "pick", query, deadline))

        return StepTarget(self.realm, query.frame, pick, mask, deadline)

    def _search(self, realm: Realm, probe: str, query: Query, deadline: Deadline, **arguments: Any) -> Any:
        """Run a probe that takes a query. Roles and names need axe, which is loaded first."""
        if query.by in (By.ROLE, By.NAME) and not call(realm, "has-axe", {}, deadline):
            self.inject_axe(realm, deadline.left)
        return call(realm, probe, {"query": to_json(query), **arguments}, deadline)
