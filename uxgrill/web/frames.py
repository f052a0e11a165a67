"""Walks the frames of a page, and makes selectors and boxes in a frame relative to the whole page."""

import re
import zlib
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from attrs import Factory, evolve, frozen

from uxgrill.support.deadline import Deadline
from uxgrill.web.closed_roots import reveal_closed_roots
from uxgrill.web.realm import Realm, call, call_expression
from uxgrill_core.driver import DriverError, SessionLostError
from uxgrill_core.driver.probes import FENCE_REPORT, VISIBLE_TEXT, ShownFrame
from uxgrill_core.schema import Box, Element, Regions, Target, from_json

T = TypeVar("T")

BOUNDARY = " >>> "
_MAX_DEPTH = 8
_FRAME_SECONDS = 20.0


class NotLoadedError(DriverError):
    """A frame shows no document of its own."""


@frozen
class FrameElement:
    """An `iframe` or the like, with its position in the document that contains it.

    `x` and `y` are where its content begins. `is_own` means that its document comes from the same origin,
    even if a sandbox gives it another. `index` is its place in that document's latest list of frames.
    """

    element: Element
    x: float
    y: float
    masked: bool
    in_scope: bool
    visible: bool
    same_origin: bool
    is_own: bool
    address: str
    loaded: bool
    index: int


@frozen
class PageFrame:
    """One document of a page, with the scope in which probes look at it.

    `host` is the frame element that shows it, and None for the top document.
    """

    realm: Realm
    mask: tuple[str, ...]
    within: str | None = None
    regions: Regions = Factory(Regions)
    host: FrameElement | None = None
    depth: int = 0

    def call(self, name: str, deadline: Deadline, **arguments: Any) -> Any:
        """Run a probe in this document, with the scope added to its arguments."""
        scope = {
            "mask": self.mask,
            "within": self.within,
            "include": self.regions.include,
            "exclude": self.regions.exclude,
            "masked": self.host is not None and self.host.masked,
        }
        return call(self.realm, name, scope | arguments, deadline)

    def hosts(self, deadline: Deadline, *, hidden_too: bool = False) -> list[FrameElement]:
        """List this document's frame elements, with names and positions relative to the whole page."""
        found = from_json(self.call("frames", deadline, hidden_too=hidden_too), list[FrameElement])
        x, y = (self.host.x, self.host.y) if self.host else (0, 0)
        return [evolve(host, element=self.place(host.element), x=host.x + x, y=host.y + y) for host in found]

    def enter(self, host: FrameElement, deadline: Deadline) -> "PageFrame":
        """The document inside a frame element, which must come from the latest call of `hosts`."""
        if not host.loaded:
            raise NotLoadedError("the frame has not loaded")
        if self.depth == _MAX_DEPTH:
            raise DriverError(f"frames are nested more than {_MAX_DEPTH} deep")
        element = call_expression("frame-element", {"index": host.index})
        realm = self.realm.enter(element, timeout=deadline.left)
        frame = PageFrame(realm, self.mask, None, Regions(exclude=self.regions.exclude), host, self.depth + 1)
        if frame.call("is-error-page", deadline):
            raise NotLoadedError("the frame failed to load")
        return frame

    def place_box(self, box: Box) -> Box:
        """Convert a box from this frame's coordinates to the whole page's."""
        return evolve(box, x=box.x + self.host.x, y=box.y + self.host.y) if self.host else box

    def place_target(self, target: Target) -> Target:
        """Convert a target from this frame to the whole page."""
        if self.host is None:
            return target
        # Each document numbers its buttons and layers from 1, so the numbers alone would match across frames.
        offset = zlib.crc32(self.host.element.selector.encode(errors="replace"))
        return evolve(
            target,
            element=self.place(target.element),
            box=self.place_box(target.box),
            labels=tuple(map(self.place_box, target.labels)),
            areas=tuple(map(self.place_box, target.areas)),
            action=target.action - offset if target.action < 0 else target.action,
            layer=target.layer + offset if target.layer else 0,
        )

    def place(self, element: Element) -> Element:
        """Convert an element's locator, selector, box and number from this frame to the whole page."""
        if self.host is None:
            return element
        return evolve(
            element,
            name=self.host.element.name + BOUNDARY + element.name,
            selector=self.host.element.selector + BOUNDARY + element.selector,
            box=element.box and self.place_box(element.box),
            node=(*self.host.element.node, *element.node) if self.host.element.node and element.node else (),
        )


def read_frames(
    frame: PageFrame,
    hosts: Iterable[FrameElement],
    read: Callable[[PageFrame, FrameElement, Deadline], T],
    deadline: Deadline,
) -> tuple[list[T], list[str]]:
    """Enter and read some child frames. Returns the results, and the names of the frames that failed."""
    results, left_out = [], []
    for host in hosts:
        limit = Deadline(min(_FRAME_SECONDS, deadline.left / 2))
        try:
            results.append(read(frame.enter(host, limit), host, limit))
        except SessionLostError:
            raise
        except DriverError:
            left_out.append(host.element.name)
    return results, left_out


def frames_down_to(top: Realm, selector: str | None, deadline: Deadline) -> list[PageFrame]:
    """The chain of documents from the top one to that of the frame with this selector."""
    documents = [PageFrame(top, ())]
    while selector and not ((frame := documents[-1]).host and frame.host.element.selector == selector):
        for host in frame.hosts(deadline):
            if (selector + BOUNDARY).startswith(host.element.selector + BOUNDARY):
                documents.append(frame.enter(host, deadline))
                break
        else:
            raise DriverError("the frame is gone")
    return documents


def shown_frames(frame: PageFrame, deadline: Deadline, origin: str | None = None) -> list[ShownFrame]:
    """The visible frames inside this document, at any depth. One that cannot be read is left out."""
    visible = [host for host in frame.hosts(deadline) if host.visible]
    around = origin or (frame.call("origin", deadline) if visible else "")

    def read(child: PageFrame, host: FrameElement, limit: Deadline) -> list[ShownFrame]:
        # A frame without an address of its own belongs to the document around it.
        own = around if host.same_origin else child.call("origin", limit)
        reveal_closed_roots(child.realm, limit)
        shown = ShownFrame(host.element.selector, own, child.call(VISIBLE_TEXT.name, limit))
        return [shown, *shown_frames(child, limit, own)]

    return [shown for found in read_frames(frame, visible, read, deadline)[0] for shown in found]


def excluded_error_test(top: PageFrame, deadline: Deadline) -> Callable[[str, str], bool]:
    """Make a test of whether an error, given by its text and source, came from an excluded frame.

    Not every driver says in which frame an error was raised, but all give its script, if it has one. So an
    error is excluded if only excluded frames loaded that script, or else if one of them saw its message.
    """
    scripts: dict[bool, set[str]] = {True: set(), False: set()}
    messages: set[str] = set()

    def read(frame: PageFrame, limit: Deadline, *, is_excluded: bool) -> None:
        scripts[is_excluded].update(frame.call("script-addresses", limit))
        if is_excluded and (report := frame.call(FENCE_REPORT.name, limit, **FENCE_REPORT.arguments)):
            messages.update(filter(None, report["errors"]))
        hosts = frame.hosts(limit, hidden_too=True)
        # A frame may have moved on from the page that it was given.
        scripts[True].update(host.address.partition("#")[0] for host in hosts if not host.in_scope)

        def read_child(child: PageFrame, host: FrameElement, child_limit: Deadline) -> None:
            read(child, child_limit, is_excluded=is_excluded or not host.in_scope)

        read_frames(frame, hosts, read_child, limit)

    read(top, deadline, is_excluded=False)
    excluded = scripts[True] - scripts[False]
    return lambda text, source: (
        re.sub(r"(#.*)?:\d+$", "", source) in excluded if source else text.endswith(tuple(messages))
    )
