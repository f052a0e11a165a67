"""Finds the view that a Maestro selector means."""

import unicodedata
from collections.abc import Iterable, Mapping

from attrs import evolve, frozen

from uxgrill.android.replay.memory import recalled
from uxgrill.support import patterns
from uxgrill.support.deadline import Deadline
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node


@frozen
class Point:
    """Pixels from the top left corner of an area or, if `relative`, hundredths of its size."""

    x: float
    y: float
    relative: bool

    def within(self, area: Bounds) -> tuple[int, int]:
        if not self.relative:
            return area.left + int(self.x), area.top + int(self.y)
        x, y = int(area.width * self.x / 100), int(area.height * self.y / 100)
        return area.left + min(x, area.width - 1), area.top + min(y, area.height - 1)


@frozen
class ViewSelector:
    """`states` are flags of the view, such as `checked`, with the value that each must have."""

    id: str | None = None
    text: str | None = None
    below: "ViewSelector | None" = None
    child_of: "ViewSelector | None" = None
    contains_child: "ViewSelector | None" = None
    states: tuple[tuple[str, bool], ...] = ()
    index: int | None = None

    def __attrs_post_init__(self) -> None:
        """Raises ValueError, so that a pattern past the limits is refused along with its recipe."""
        for pattern in filter(None, (self.id, self.text)):
            patterns.compile_maestro_pattern(pattern)

    def recalling(self, memory: Mapping[str, str]) -> "ViewSelector":
        return evolve(
            self,
            id=self.id and recalled(self.id, memory),
            text=self.text and recalled(self.text, memory),
            below=self.below and self.below.recalling(memory),
            child_of=self.child_of and self.child_of.recalling(memory),
            contains_child=self.contains_child and self.contains_child.recalling(memory),
        )

    def find(self, screen: Hierarchy) -> Node | None:
        matches = self._matches(screen)
        if self.index is not None:
            in_reading_order = sorted(matches, key=lambda node: (node.bounds.top, node.bounds.left))
            return in_reading_order[self.index] if self.index < len(matches) else None
        return min(matches, key=lambda node: not node.clickable, default=None)

    def _matches(self, screen: Hierarchy) -> list[Node]:
        candidates: Iterable[Node] = screen.walk()
        if self.child_of:
            parent = self.child_of.find(screen)
            candidates = (inner for child in (parent.children if parent else ()) for inner in child.walk())
        # One limit for the screen, since each of thousands of views could stay just under its own.
        with patterns.time_limit("a selector's pattern") as deadline:
            found = [node for node in candidates if self._fits(node, deadline)]
        if self.contains_child:
            wanted = set(map(id, self.contains_child._matches(screen)))
            found = [node for node in found if any(id(child) in wanted for child in node.children)]
        if self.below:
            tops = [anchor.bounds.top for anchor in self.below._matches(screen)]
            found = [node for node in found if tops and node.bounds.top > min(tops)]
        if self.id is None and self.text is None:
            return found
        # A row often repeats its label's words. The innermost view is the one that shows them.
        chosen = set(map(id, found))
        return [n for n in found if not any(id(inner) in chosen for c in n.children for inner in c.walk())]

    def _fits(self, node: Node, deadline: Deadline) -> bool:
        # A toast shows, though it has no bounds.
        if not (node.is_shown or node.short_class == "Toast"):
            return False
        return (
            all(getattr(node, flag) == wanted for flag, wanted in self.states)
            and (self.id is None or _matches_any(self.id, deadline, node.resource_id, node.id))
            and (
                self.text is None or _matches_any(self.text, deadline, node.text, node.hint, node.description)
            )
        )


def _matches_any(pattern: str, deadline: Deadline, *values: str) -> bool:
    """A label such as `Weight (kg)` is matched as it is written, and not only as a pattern."""
    spellings = {spelling for value in values if value for spelling in (value, value.replace("\n", " "))}
    if _folded(pattern) in map(_folded, spellings):
        return True
    compiled = patterns.compile_maestro_pattern(pattern)
    return bool(compiled and any(compiled.fullmatch(text, timeout=deadline.left) for text in spellings))


def _folded(text: str) -> str:
    """An editor may store an accent apart from its letter."""
    return unicodedata.normalize("NFC", text).casefold()
