"""Takes personal data out of a hierarchy, and leaves what the checks need to judge it as before."""

import re
from collections.abc import Callable, Iterable

from attrs import evolve, frozen

from uxgrill_core.android.commcare import case_data
from uxgrill_core.android.screen import REDUNDANT_WORD
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node

# A shorter hidden text occurs in ordinary text too often to be searched for there.
_MIN_LENGTH = 4


@frozen
class Privacy:
    """What is hidden in stored Android screens."""

    mask: tuple[str, ...] = ()  # resource ids
    keep_personal_data: bool = False  # keeps CommCare's case data and typed answers
    redact: Callable[[str], str] = str  # a view whose text this changes shows a secret, and is covered

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(entry.strip().removeprefix("#").rpartition(":id/")[2] for entry in self.mask)


class BlankedHierarchy:
    """A `hierarchy` with its personal data replaced, and the `areas` to cover in its screenshot.

    Each distinct text gets a numbered stand-in, so that labels stay present, and equal only if they were.
    """

    def __init__(self, hierarchy: Hierarchy, privacy: Privacy) -> None:
        masked = [inner for node in hierarchy.find(*privacy.ids) for inner in node.walk()]
        answers: list[Node] = []
        if not privacy.keep_personal_data:
            masked += filter(_shows_data, case_data(hierarchy))
            answers += filter(_has_typed_answer, hierarchy.walk())
        self._masked, self._answers = set(map(id, masked)), set(map(id, answers))
        texts = [text for node in masked for text in (node.text, node.description)]
        self._pattern = _pattern_of(text.strip() for text in (*texts, *(node.text for node in answers)))
        self._redact = privacy.redact
        self._numbers: dict[str, int] = {}
        self.areas: list[Bounds] = []
        self.hierarchy = Hierarchy(tuple(map(self._blank, hierarchy.windows)))

    def hide_in(self, text: str) -> str:
        """Replaces the hidden texts within another text: a name in a list turns up in the title as well."""
        return self._pattern.sub(lambda found: self._stand_in(found[0]), text) if self._pattern else text

    def _stand_in(self, text: str) -> str:
        if not (text := text.strip()):
            return ""
        return f"[hidden {self._numbers.setdefault(text, len(self._numbers) + 1)}]"

    def _blank(self, node: Node) -> Node:
        """Copies a node and its children with their private texts replaced, and notes the areas to cover."""
        is_masked = id(node) in self._masked
        hide = self._stand_in if is_masked else self.hide_in
        text = self._stand_in(node.text) if id(node) in self._answers else hide(node.text)
        description = hide(node.description)
        if (word := REDUNDANT_WORD.search(node.description)) and not REDUNDANT_WORD.search(description):
            description += f" {word[0]}"
        if is_masked or node.password or text != node.text or self._redact(text) != text:
            self.areas.append(node.bounds)
        children = tuple(map(self._blank, node.children))
        return evolve(node, text=text, description=description, hint=hide(node.hint), children=children)


def _has_typed_answer(node: Node) -> bool:
    # An empty field reports its hint as its text.
    return node.is_text_field and bool(node.text.strip()) and node.text != node.hint and not node.password


def _shows_data(node: Node) -> bool:
    """Whether a view of a case shows text or a photograph, and is not just a layout around those."""
    return bool(node.text.strip() or node.description.strip()) or node.class_name.endswith("ImageView")


def _pattern_of(texts: Iterable[str]) -> re.Pattern[str] | None:
    """A pattern that matches any of the texts that are long enough to search for, the longest first."""
    longest_first = sorted({text for text in texts if len(text) >= _MIN_LENGTH}, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first))) if longest_first else None
