"""The element that a step acts on, in whichever frame it lies."""

import itertools
import time
from collections.abc import Callable, Sequence
from typing import Any

from attrs import field, frozen

from uxgrill.support.deadline import Deadline
from uxgrill.web.frames import PageFrame, frames_down_to
from uxgrill.web.realm import Realm, call
from uxgrill_core.driver import DriverError, DriverTimeoutError, SessionLostError

Point = tuple[int, int]

_RETRY_SECONDS = 0.1
_VERIFY_SECONDS = 2.0


@frozen
class Aim:
    """The point at which a pointer reaches an element.

    `at` lies in the page's viewport, and `inside` is the same point in that of the element's `realm`.
    """

    at: Point
    realm: Realm = field(eq=False)
    inside: Point


@frozen
class StepTarget:
    """The element that a journey step acts on. It is looked up again at each try, since pages redraw.

    `pick` finds the element in a realm, hands it to the probes there, and returns whether it exists.
    `frame` is the selector of its frame, or None for the `top` document.
    """

    _top: Realm
    _frame: str | None
    _pick: Callable[[Realm], bool]
    _mask: tuple[str, ...]
    _deadline: Deadline

    def aim(self, *, enabled: bool = False) -> Aim:
        """Wait until a pointer reaches the element, and say where. With `enabled`, it must be enabled."""
        aim: Aim = self._when_ready("aim", enabled=enabled)["aim"]
        return aim

    def obstacle(self) -> str | None:
        """Why a pointer cannot reach the element right now, or None if it can."""
        return self._probe_once("aim", enabled=False).get("obstacle")

    def operate(self, operation: str, values: Sequence[str] = ()) -> Any:
        """Run one of the operations of `operate.js` on the element, as soon as it is ready for that."""
        return self._when_ready("operate", operation=operation, values=values, on_page=False).get("value")

    def realm(self) -> Realm:
        """Find the element, and return the realm of the frame that it is in."""
        realm = frames_down_to(self._top, self._frame, self._deadline)[-1].realm
        if not self._pick(realm):
            raise DriverError("element is gone")
        return realm

    def set_checked(self, wanted: bool, click: Callable[[Aim], None]) -> None:
        """Check or uncheck the element by clicking it or its label, and verify that this worked."""
        answer = self._when_ready("aim-to-set", wanted=wanted)
        if answer.get("is_set"):
            return
        click(answer["aim"])
        limit = Deadline(min(_VERIFY_SECONDS, self._deadline.left))
        while self._is_checked() is (not wanted):
            if limit.passed:
                raise DriverError("clicking it did not change its state")
            time.sleep(_RETRY_SECONDS)

    def _is_checked(self) -> bool | None:
        """Whether it is checked. None when the click has removed it, as from a list of things to do."""
        try:
            return self._probe_once("operate", operation="is-checked", values=(), on_page=False).get("value")
        except (DriverTimeoutError, SessionLostError):
            raise
        except DriverError:  # the page is navigating
            return None

    def _probe_once(self, probe: str, **arguments: Any) -> dict[str, Any]:
        """Find the element and run a probe on it once. A point in the answer becomes an `Aim`."""
        documents = frames_down_to(self._top, self._frame, self._deadline)
        own = documents[-1]
        if not self._pick(own.realm):
            return {"obstacle": "element is gone"}
        inside = answer = self._call_masked(own, probe, arguments)
        for inner, outer in itertools.pairwise(reversed(documents)):
            if "x" in answer and inner.host:
                answer = self._call_masked(outer, "aim-through-frame", answer | {"index": inner.host.index})
        if "x" not in answer:
            return answer
        return {"aim": Aim((answer["x"], answer["y"]), own.realm, (inside["x"], inside["y"]))}

    def _call_masked(self, document: PageFrame, probe: str, arguments: dict[str, Any]) -> dict[str, Any]:
        """Run a probe with the mask. A whole frame may be masked, so then no text in a frame is quoted."""
        scope = {"mask": self._mask, "masked": bool(self._mask and document.host)}
        return dict(call(document.realm, probe, scope | arguments, self._deadline))

    def _when_ready(self, probe: str, **arguments: Any) -> dict[str, Any]:
        """Repeat a probe until its answer has no obstacle, or time runs out."""
        earlier: dict[str, Any] = {}
        while True:
            try:
                answer = self._probe_once(probe, **arguments)
            except DriverTimeoutError:
                if not earlier:
                    raise
            else:
                # A frame in another process scrolls the page around it a moment later.
                is_moving = self._frame is not None and answer.get("aim") not in (None, earlier.get("aim"))
                if "obstacle" not in answer and not is_moving:
                    return answer
                earlier = answer
            if self._deadline.left <= _RETRY_SECONDS:
                raise DriverTimeoutError(f"timed out: {earlier.get('obstacle', 'element is not stable')}")
            time.sleep(_RETRY_SECONDS)
