"""The part of a session that is the same for every web driver."""

import contextlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from attrs import evolve

from uxgrill.support.deadline import Deadline
from uxgrill.web import scripts
from uxgrill.web.axe_run import load_axe, run_axe
from uxgrill.web.closed_roots import IsolatedRealm, reveal_closed_roots
from uxgrill.web.devtools import Devtools, DevtoolsRealm, has_closed_root, lists_shadow_roots, whole_page_size
from uxgrill.web.events import PageEvents
from uxgrill.web.frames import NotLoadedError, PageFrame, excluded_error_test, read_frames, shown_frames
from uxgrill.web.realm import Realm
from uxgrill_core.driver import A11yRequest, ConsoleMessage, Probe, Request, probes
from uxgrill_core.driver.errors import DriverError, UnsupportedError
from uxgrill_core.driver.probes import ShownValues
from uxgrill_core.measures.page import wording
from uxgrill_core.schema import AxeResults, PageErrors, RecordError, Regions, Screen, from_json
from uxgrill_core.schema.readings import PageTexts
from uxgrill_core.schema.status import StepStatus
from uxgrill_core.schema.structure import Structure

T = TypeVar("T")

_UNBLANK_SECONDS = 5.0
_CORNER_PX = 64
# A hidden page draws no frames, hence the timer.
_TWO_FRAMES = """new Promise((resolve) => {
  requestAnimationFrame(() => requestAnimationFrame(() => resolve(null)));
  setTimeout(resolve, 2000, null);
})"""
# These are asked of blank pages, where installing the probes would take longer than all the rest.
_WITHOUT_PROBES = {"viewport-width": scripts.VIEWPORT_WIDTH, "document-id": "`${performance.timeOrigin}`"}
# Closed shadow roots are looked for before these: at the start of a measurement, and after a journey's step.
_AFTER_CLOSED_ROOTS = ("structure", "evidence-layout", "visible-text")


class DrawnArea:
    """Has headless Chromium draw only a corner of the screen, until a screenshot or input needs the rest.

    That saves time. The page keeps its emulated size and gets its frames, so it cannot tell.
    """

    def __init__(self, tab: Devtools, screen: Screen) -> None:
        self._tab, self._screen = tab, screen
        self._is_small = False

    def shrink(self, timeout: float) -> None:
        if not self._is_small:
            with contextlib.suppress(DriverError):  # it is only slower without
                self._resize(_CORNER_PX, _CORNER_PX, timeout)
                self._is_small = True

    def restore(self, timeout: float) -> None:
        if self._is_small:
            self._resize(self._screen.width, self._screen.height, timeout)
            self._is_small = False

    @contextlib.contextmanager
    def whole_page(self, realm: Realm, screen: Screen, deadline: Deadline) -> Iterator[None]:
        """Enlarges the drawn area to the whole page for a screenshot, then resets it to `screen`."""
        self._resize(*whole_page_size(realm, deadline), deadline.left)
        try:
            realm.evaluate(_TWO_FRAMES, timeout=deadline.left)
            yield
        finally:
            self._resize(screen.width, screen.height, deadline.left)

    def _resize(self, width: int, height: int, timeout: float) -> None:
        self._tab("Emulation.setVisibleSize", {"width": width, "height": height}, timeout)


class WebSession(ABC):
    """The base of a web driver's session. It implements `eval`, `a11y`, `errors` and `screenshot`.

    A subclass supplies `realm` and `capture`, and reports what the browser tells it to `events`.
    """

    def __init__(self) -> None:
        self.events = PageEvents()
        # Set for a phone that the browser can give only a narrow window.
        self.ignores_viewport_tag = False
        # Set in a window that a person uses.
        self.is_headed = False
        # False once the tab may hold something that `wipe` cannot remove.
        self.can_be_wiped = True
        self.drawn_area: DrawnArea | None = None
        self._lists_shadow_roots: bool | None = None
        # A page that is loaded again is not measured again, and still has to show its closed roots.
        self._has_met_closed_roots = False

    @property
    @abstractmethod
    def realm(self) -> Realm:
        """The JavaScript world of the current page's top document."""

    @abstractmethod
    def capture(self, *, full_page: bool, timeout: float) -> bytes:
        """A PNG of the page as it is now, at most `MAX_SCREENSHOT_HEIGHT` high."""

    def shrink_surface(self, screen: Screen, timeout: float) -> None:
        """Shrink the area that Chromium draws, to save time. Only for a new session in our own browser."""
        if (devtools := self.devtools()) and not self.is_headed:
            self.drawn_area = DrawnArea(devtools, screen)
            self.drawn_area.shrink(timeout)

    def begin_to_act(self, timeout: float) -> None:
        """Mark the tab as not reusable, and draw its whole screen again. Call it before input or a resize."""
        self.can_be_wiped = False
        if self.drawn_area:
            self.drawn_area.restore(timeout)

    def eval(self, probe: Probe[T], *, timeout: float) -> T:
        """Run a probe in the page and return its typed answer. Most ask only the top document."""
        given = probe.arguments
        regions = Regions(tuple(given.get("include", ())), tuple(given.get("exclude", ())))
        top = PageFrame(self.realm, tuple(given.get("mask", ())), given.get("within"), regions)
        deadline = Deadline(timeout)
        may_misjudge_width = probe.name == probes.OVERFLOW.name and self.ignores_viewport_tag
        if may_misjudge_width and not top.call("fits-device", deadline):
            raise UnsupportedError("a phone would lay this page out wider than this browser can emulate")
        if probe.name in _AFTER_CLOSED_ROOTS:
            self._reveal_closed_roots(top, deadline)
        with _bad_answers_as_driver_errors():
            match probe.name:
                case name if name in _ACROSS_FRAMES:
                    return cast(T, _ACROSS_FRAMES[name](top, deadline, **given))
                case "targets" | "evidence-touchables":
                    return cast(T, _targets(probe, top, deadline))
                case "own-check":
                    return cast(T, _own_check(top, probe, deadline))
                case probes.ERRORS_IN_SCOPE.name:
                    return cast(T, self._errors_in_scope(top, deadline))
            return from_json(self._as_json(probe.name, top, deadline, given), probe.answer)

    def _as_json(self, name: str, top: PageFrame, deadline: Deadline, given: dict[str, Any]) -> Any:
        """The answer of a probe that asks only the top document."""
        match name:
            case name if name in _WITHOUT_PROBES:
                return self.realm.evaluate(_WITHOUT_PROBES[name], timeout=deadline.left)
            case probes.STATE_AND_CONTENT.name:
                state = top.call(name, deadline, **given)
                should_look = state.pop("may_hide_content", False) or self._has_met_closed_roots
                if should_look and self._reveal_closed_roots(top, deadline):
                    return self._as_json(name, top, deadline, given)
                return state
            case "load-axe":
                return load_axe(top, self.inject_axe, deadline)
            case "watched-state":
                call = f"{scripts.standalone('readWatchedState')}({json.dumps(given)})"
                reading = self.realm.evaluate(call, timeout=deadline.left)
                return reading | {"errors": [error.text for error in self.events.errors().errors]}
            case probes.FENCE_REPORT.name:
                return self._order_fence(top, given["order"], deadline)
            case "component-names":
                return self._component_names(given["selectors"], deadline.left)
        return top.call(name, deadline, **given)

    def _reveal_closed_roots(self, top: PageFrame, deadline: Deadline) -> bool:
        """Shows the top document's closed shadow roots to the probes. Returns whether any was new."""
        if devtools := self.devtools():
            if self._lists_shadow_roots is None:
                self._lists_shadow_roots = lists_shadow_roots(devtools, deadline)
            if self._lists_shadow_roots and not has_closed_root(devtools, deadline):
                return False
        found_any = reveal_closed_roots(top.realm, deadline)
        self._has_met_closed_roots |= found_any
        return found_any

    def _errors_in_scope(self, top: PageFrame, deadline: Deadline) -> PageErrors:
        """The page's errors, without those of excluded frames."""
        errors = self.errors(timeout=deadline.left)
        return self.events.errors(excluded_error_test(top, deadline)) if errors.count else errors

    def _order_fence(self, top: PageFrame, order: str, deadline: Deadline) -> Any:
        """Sends an order to the page's fence script and returns its answer.

        A page that was opened without a fence, such as a borrowed one, gets it when writes are held.
        """
        if (answer := top.call("fence", deadline, order=order)) is None and order == "hold-writes":
            source = f"({scripts.fence_source()})()"
            if devtools := self.devtools():
                devtools("Runtime.evaluate", {"expression": source}, deadline.left)
            else:  # from Firefox's sandbox, only the window's own `eval` reaches the page's world
                self.realm.evaluate(f"window.eval({json.dumps(source)})", timeout=deadline.left)
            answer = top.call("fence", deadline, order=order)
        if answer is None:
            raise UnsupportedError("this page's writes cannot be held back")
        return answer

    def _component_names(self, selectors: list[str] | None, timeout: float) -> Any:
        """Ask for the React or Vue component of each element, which only the page's own world knows."""
        if (devtools := self.devtools()) is None:
            raise UnsupportedError("only Chromium tells the names of components")
        request = {"expression": scripts.component_names(selectors), "returnByValue": True}
        return devtools("Runtime.evaluate", request, timeout)["result"].get("value")

    def a11y(self, request: A11yRequest, *, timeout: float) -> AxeResults:
        with _bad_answers_as_driver_errors():
            top = PageFrame(self.realm, request.mask, request.within, request.regions)
            return run_axe(top, request, self.inject_axe, self.devtools(), Deadline(timeout))

    def devtools(self) -> Devtools | None:
        """The DevTools connection of the current tab, or None in a browser other than Chromium."""
        return self.realm.send if isinstance(self.realm, DevtoolsRealm) else None

    def inject_axe(self, realm: Realm, timeout: float) -> None:
        if not realm.evaluate(f"({scripts.PRELOADED}?.axe(), !!{scripts.PRELOADED})", timeout=timeout):
            realm.evaluate(scripts.install_axe(scripts.axe_source()), timeout=timeout)

    def errors(self, *, timeout: float) -> PageErrors:
        # Events come in order, so after a round trip all earlier errors are in. A frozen page fails here.
        self.realm.evaluate("null", timeout=timeout)
        if not self.events.reports_errors:
            raise UnsupportedError("this driver does not report a page's errors")
        return self.events.errors()

    def requests(self) -> tuple[Request, ...]:
        return self.events.requests()

    def console(self) -> tuple[ConsoleMessage, ...]:
        return self.events.console()

    def screenshot(self, *, full_page: bool, mask: tuple[str, ...], timeout: float) -> bytes:
        deadline = Deadline(timeout)
        if self.drawn_area:
            self.drawn_area.restore(deadline.left)
        with contextlib.ExitStack() as blanked:
            for frame in _drawn_frames(PageFrame(self.realm, mask), deadline) if mask else ():
                blanked.callback(_unblank, frame)
                frame.call("blank", deadline)
            return self.capture(full_page=full_page, timeout=deadline.left)


@contextlib.contextmanager
def _bad_answers_as_driver_errors() -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        raise DriverError(f"the page garbled a probe's answer: {error}") from error


def _unblank(frame: PageFrame) -> None:
    """Show the masked elements again after a screenshot."""
    with contextlib.suppress(DriverError):  # a document that is gone needs no restoring
        frame.call("unblank", Deadline(_UNBLANK_SECONDS))


def _drawn_frames(frame: PageFrame, deadline: Deadline) -> Iterator[PageFrame]:
    """Yield a document and all the loaded frames in it. One that cannot be entered fails the whole call."""
    yield frame
    for host in frame.hosts(deadline):
        try:
            child = frame.enter(host, deadline)
        except NotLoadedError:
            continue
        yield from _drawn_frames(child, deadline)


def _targets(probe: Probe[Any], frame: PageFrame, deadline: Deadline) -> Any:
    """The pointer targets of a document and its visible same-origin frames, in page coordinates."""
    own = from_json({"targets": frame.call(probe.name, deadline)}, probe.answer)
    hosts = [host for host in frame.hosts(deadline) if host.in_scope and host.visible and host.is_own]
    inner, unread = read_frames(frame, hosts, lambda child, _, limit: _targets(probe, child, limit), deadline)
    targets = (*map(frame.place_target, own.targets), *(target for part in inner for target in part.targets))
    return probe.answer(targets, (*unread, *(name for part in inner for name in part.frames_left_out)))


def _structure(frame: PageFrame, deadline: Deadline, **arguments: Any) -> Structure:
    """The structure of a document, with that of each visible frame under its element's number."""
    notices = {"error_words": wording.ALARM.pattern, "empty_words": wording.EMPTY.pattern}
    if frame.host:
        reveal_closed_roots(frame.realm, deadline)
    own = from_json(frame.call("structure", deadline, **arguments, **notices), Structure)
    own = evolve(own, lacks_closed_roots=not isinstance(frame.realm, IsolatedRealm))
    if not any(kind.tag in ("iframe", "frame") for kind in own.kinds):
        return own
    hosts = [host for host in frame.hosts(deadline) if host.visible and host.element.node]
    inner, _ = read_frames(
        frame, hosts, lambda child, host, limit: (host.element.node[-1], _structure(child, limit)), deadline
    )
    return evolve(own, frames=tuple(inner))


def _own_check(top: PageFrame, probe: Probe[Any], deadline: Deadline) -> Any:
    """Run the probe of a user's own check. Its source goes in as code, since a page may forbid `eval`."""
    scope = {name: value for name, value in probe.arguments.items() if name != "source"}
    top.call(probes.TITLE.name, deadline)  # installs the probes
    request = f"{{...{json.dumps(scope)}, probe: (\n{probe.arguments['source'].strip().rstrip(';')}\n)}}"
    return top.realm.evaluate(f'{scripts.PROBES}["own-check"]({request})', timeout=deadline.left)


def _masked_text(top: PageFrame, deadline: Deadline, **_scope: Any) -> list[str]:
    """The texts of the masked elements in all frames, which are to be hidden from what is stored."""
    return [text for frame in _drawn_frames(top, deadline) for text in frame.call("masked-text", deadline)]


def _shown_values(frame: PageFrame, deadline: Deadline, **_scope: Any) -> ShownValues:
    """The text and the field values of a document and its visible frames."""
    own = from_json(frame.call("shown-values", deadline), ShownValues)
    hosts = [host for host in frame.hosts(deadline) if host.visible]
    inner, _ = read_frames(frame, hosts, lambda child, _, limit: _shown_values(child, limit), deadline)
    text = "\n".join(part.text for part in (own, *inner))
    return ShownValues(text, tuple(field for part in (own, *inner) for field in part.fields))


def _page_texts(frame: PageFrame, deadline: Deadline, **_scope: Any) -> PageTexts:
    """The texts of a document, and then those of its visible frames."""
    own = from_json(frame.call(probes.PAGE_TEXTS.name, deadline), PageTexts)
    hosts = [host for host in frame.hosts(deadline) if host.visible and not host.masked]
    inner, unread = read_frames(frame, hosts, lambda child, _, limit: _page_texts(child, limit), deadline)
    unread += [name for part in inner for name in part.frames_left_out or ()]
    pictures = tuple(picture for part in (own, *inner) for picture in part.pictures or ())
    return PageTexts(tuple(text for part in (own, *inner) for text in part.texts), tuple(unread), pictures)


def _step_status(frame: PageFrame, deadline: Deadline, **given: Any) -> StepStatus:
    """The messages of a document and its own visible frames. Another origin must not learn the `success`."""
    arguments = {name: given[name] for name in ("success_lines", "restart")}
    own = from_json(frame.call("step-status", deadline, **arguments), StepStatus)
    hosts = [host for host in frame.hosts(deadline) if host.visible and host.in_scope]
    own_hosts = [host for host in hosts if host.is_own]
    inner, unread = read_frames(
        frame, own_hosts, lambda child, _, limit: _step_status(child, limit, **given), deadline
    )
    unread += [host.element.name for host in hosts if not host.is_own]
    placed = (evolve(text, element=frame.place(text.element)) for text in own.messages)
    parts = (evolve(own, messages=tuple(placed), frames_left_out=tuple(unread)), *inner)
    return StepStatus(
        tuple(text for part in parts for text in part.messages),
        tuple(one for part in parts for one in part.announcements),
        sum(part.new_characters for part in parts),
        any(part.was_refused for part in parts),
        own.shows_success,
        tuple(name for part in parts for name in part.frames_left_out),
    )


def _find_words(frame: PageFrame, deadline: Deadline, words: list[str], **_scope: Any) -> list[str]:
    """Finds the elements that contain these words, in this frame and the same-origin frames in it.

    Frames of other origins are skipped, because their scripts may see what a probe is asked.
    """
    hosts = [host for host in frame.hosts(deadline) if host.is_own]
    inner, _ = read_frames(frame, hosts, lambda child, _, limit: _find_words(child, limit, words), deadline)
    return [*frame.call("holders", deadline, words=words), *(one for part in inner for one in part)]


# Besides targets, these probes gather their answer from several documents. The others ask only the top one.
_ACROSS_FRAMES: dict[str, Callable[..., Any]] = {
    "masked-text": _masked_text,
    "shown-values": _shown_values,
    "frames-with-text": lambda top, deadline, **_: shown_frames(top, deadline),
    "page-texts": _page_texts,
    "step-status": _step_status,
    "holders": _find_words,
    "structure": _structure,
}
