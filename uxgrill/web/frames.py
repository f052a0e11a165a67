"""Walks the frames of a page, and places what is found inside one within the whole."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from attrs import Factory, evolve, frozen

from uxgrill.support.deadline import Deadline
from uxgrill.web.realm import Realm, call, call_expression
from uxgrill_core.driver import DriverError, SessionLostError
from uxgrill_core.driver.probes import ShownFrame
from uxgrill_core.schema import Box, Element, Regions, from_json

T = TypeVar("T")

BOUNDARY = " >>> "
_MAX_DEPTH = 8
_FRAME_SECONDS = 20.0


class NotLoadedError(DriverError):
    """A frame shows no document of its own."""


@frozen
class Host:
    """A frame element, with its position in the document that contains it.

    `x` and `y` are where its content begins. `is_own` means that its document comes from the same origin,
    even if a sandbox gives it another.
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


@frozen
class PageFrame:
    """A document to probe. `host` is None at the top, and otherwise placed within the whole page."""

    realm: Realm
    mask: tuple[str, ...]
    within: str | None = None
    regions: Regions = Factory(Regions)
    host: Host | None = None
    depth: int = 0

    def call(self, name: str, deadline: Deadline, **arguments: Any) -> Any:
        scope = {
            "mask": self.mask,
            "within": self.within,
            "include": self.regions.include,
            "exclude": self.regions.exclude,
            "masked": self.host is not None and self.host.masked,
        }
        return call(self.realm, name, scope | arguments, deadline)

    def hosts(self, deadline: Deadline, *, hidden_too: bool = False) -> list[Host]:
        found = from_json(self.call("frames", deadline, hidden_too=hidden_too), list[Host])
        x, y = (self.host.x, self.host.y) if self.host else (0, 0)
        return [evolve(host, element=self.place(host.element), x=host.x + x, y=host.y + y) for host in found]

    def enter(self, index: int, host: Host, deadline: Deadline) -> "PageFrame":
        """The document of the `index`th of the latest `hosts`."""
        if not host.loaded:
            raise NotLoadedError("the frame has not loaded")
        if self.depth == _MAX_DEPTH:
            raise DriverError(f"frames are nested more than {_MAX_DEPTH} deep")
        realm = self.realm.enter(call_expression("frame-element", {"index": index}), timeout=deadline.left)
        frame = PageFrame(realm, self.mask, None, Regions(exclude=self.regions.exclude), host, self.depth + 1)
        if frame.call("is-error-page", deadline):
            raise NotLoadedError("the frame failed to load")
        return frame

    def place_box(self, box: Box) -> Box:
        return evolve(box, x=box.x + self.host.x, y=box.y + self.host.y) if self.host else box

    def place(self, element: Element) -> Element:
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
    chosen: list[tuple[int, Host]],
    read: Callable[[PageFrame, int, Deadline], T],
    left_out: list[str],
    deadline: Deadline,
) -> Iterator[T]:
    """Read each chosen child frame. One that cannot be read is named in `left_out` and fails nothing else."""
    for index, host in chosen:
        allowance = Deadline(min(_FRAME_SECONDS, deadline.left / 2))
        try:
            yield read(frame.enter(index, host, allowance), index, allowance)
        except SessionLostError:
            raise
        except DriverError:
            left_out.append(host.element.name)


def frames_down_to(top: Realm, selector: str | None, deadline: Deadline) -> list[tuple[int, PageFrame]]:
    """The documents from the top to that of the frame with this selector, each with its index as a host."""
    documents = [(0, PageFrame(top, ()))]
    while selector and not ((frame := documents[-1][1]).host and frame.host.element.selector == selector):
        for index, host in enumerate(frame.hosts(deadline)):
            if (selector + BOUNDARY).startswith(host.element.selector + BOUNDARY):
                documents.append((index, frame.enter(index, host, deadline)))
                break
        else:
            raise DriverError("the frame is gone")
    return documents


def shown_frames(frame: PageFrame, deadline: Deadline, origin: str | None = None) -> list[ShownFrame]:
    """The visible frames inside this document, at any depth. One that cannot be read is left out."""
    chosen = [(index, host) for index, host in enumerate(frame.hosts(deadline)) if host.visible]
    around = origin or (frame.call("origin", deadline) if chosen else "")

    def read(child: PageFrame, _: int, limit: Deadline) -> list[ShownFrame]:
        assert child.host
        # A frame without an address of its own belongs to the document around it.
        own = around if child.host.same_origin else child.call("origin", limit)
        shown = ShownFrame(child.host.element.selector, own, child.call("visible-text", limit))
        return [shown, *shown_frames(child, limit, own)]

    return [shown for found in read_frames(frame, chosen, read, [], deadline) for shown in found]
