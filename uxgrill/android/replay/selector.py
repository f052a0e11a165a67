"""Finds the view that a Maestro selector means."""

import unicodedata
from collections.abc import Iterable, Mapping

from attrs import evolve, frozen

from uxgrill.android.replay.late_variables import unset_in, with_values
from uxgrill.support import patterns
from uxgrill.support.deadline import Deadline
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node


@frozen
class Point:
    """A point in pixels from an area's top left corner or, if `relative`, in percent of its size."""

    x: float
    y: float
    relative: bool

    def within(self, area: Bounds) -> tuple[int, int]:
        """The point's pixel coordinates on the display, when it is measured from this area."""
        if not self.relative:
            return area.left + int(self.x), area.top + int(self.y)
        x, y = int(area.width * self.x / 100), int(area.height * self.y / 100)
        return area.left + min(x, area.width - 1), area.top + min(y, area.height - 1)


@frozen
class ViewSelector:
    """Maestro's selector of a view. `states` are flags such as `checked`, with the value each must have."""

    id: str | None = None
    text: str | None = None
    below: "ViewSelector | None" = None
    child_of: "ViewSelector | None" = None
    contains_child: "ViewSelector | None" = None
    states: tuple[tuple[str, bool], ...] = ()
    index: int | None = None
    label: str = ""  # for messages: the recipe's own words, with no variable's value

    def __attrs_post_init__(self) -> None:
        # Raises ValueError now, so that a pattern past the limits is refused along with its recipe.
        for pattern in filter(None, (self.id, self.text)):
            patterns.compile_maestro_pattern(pattern)

    @property
    def unset(self) -> list[str]:
        """The names of the variables that have no value yet, also in the selectors nested in it."""
        nested = filter(None, (self.below, self.child_of, self.contains_child))
        return unset_in(f"{self.id}{self.text}") + [name for one in nested for name in one.unset]

    def with_values(self, variables: Mapping[str, str]) -> "ViewSelector":
        """A copy with the variables filled in. Its label names the first that is still unset."""
        copy = evolve(
            self,
            id=self.id and with_values(self.id, variables),
            text=self.text and with_values(self.text, variables),
            below=self.below and self.below.with_values(variables),
            child_of=self.child_of and self.child_of.with_values(variables),
            contains_child=self.contains_child and self.contains_child.with_values(variables),
        )
        return evolve(copy, label=f"{self.label} ({copy.unset[0]} is not set)") if copy.unset else copy

    def find(self, screen: Hierarchy) -> Node | None:
        """The match at `index` in reading order, or else the first match, preferring a clickable one."""
        matches = self._matches(screen)
        if self.index is not None:
            in_reading_order = sorted(matches, key=lambda node: (node.bounds.top, node.bounds.left))
            return in_reading_order[self.index] if self.index < len(matches) else None
        return min(matches, key=lambda node: not node.clickable, default=None)

    def _matches(self, screen: Hierarchy) -> list[Node]:
        """All views that match, by their own fields and by the views around them."""
        candidates: Iterable[Node] = screen.walk()
        if self.child_of:
            parent = self.child_of.find(screen)
            candidates = (inner for child in (parent.children if parent else ()) for inner in child.walk())
        # One limit for the screen, since each of thousands of views could stay just under its own.
        with patterns.time_limit("a selector's pattern") as deadline:
            found = [node for node in candidates if self._matches_own_fields(node, deadline)]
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

    def _matches_own_fields(self, node: Node, deadline: Deadline) -> bool:
        # A toast shows, though it has no bounds.
        if not (node.is_shown or node.short_class == "Toast"):
            return False
        texts = node.text, node.hint, node.description
        return (
            all(getattr(node, flag) == wanted for flag, wanted in self.states)
            and (self.id is None or _matches_any(self.id, deadline, node.resource_id, node.id))
            and (self.text is None or _matches_any(self.text, deadline, *texts))
        )


def _matches_any(pattern: str, deadline: Deadline, *values: str) -> bool:
    """Whether any value matches a Maestro pattern, or equals it as a label such as `Weight (kg)` does."""
    spellings = {spelling for value in values if value for spelling in (value, value.replace("\n", " "))}
    if _normalised(pattern) in map(_normalised, spellings):
        return True
    compiled = patterns.compile_maestro_pattern(pattern)
    return bool(compiled and any(compiled.fullmatch(text, timeout=deadline.left) for text in spellings))


def _normalised(text: str) -> str:
    """The text in lower case with its accents composed, since an editor may store those apart."""
    return unicodedata.normalize("NFC", text).casefold()
