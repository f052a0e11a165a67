"""Takes personal data out of a hierarchy, and leaves what the checks need to judge it as before."""

import re
from collections.abc import Callable, Iterable, Iterator

from attrs import evolve, frozen

from uxgrill_core.android.commcare import case_data
from uxgrill_core.android.words import REDUNDANT_WORD
from uxgrill_core.schema.hierarchy import Bounds, Hierarchy, Node

# Anything shorter occurs in ordinary text too often to be looked for there.
_MIN_SOUGHT_LENGTH = 4


@frozen
class Privacy:
    """What is hidden in stored Android screens.

    `mask` lists resource ids. `keep_personal_data` keeps CommCare's case data and typed answers. A view whose
    text `redact` changes shows a secret, and is covered in the screenshot.
    """

    mask: tuple[str, ...] = ()
    keep_personal_data: bool = False
    redact: Callable[[str], str] = str

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(entry.strip().removeprefix("#").rpartition(":id/")[2] for entry in self.mask)


class Blanked:
    """A hierarchy that is fit to store, and the `areas` to cover in its screenshot.

    Each distinct text gets a numbered stand-in, so that labels stay present, and equal only if they were.
    """

    def __init__(self, hierarchy: Hierarchy, privacy: Privacy) -> None:
        masked = [inner for node in hierarchy.find(*privacy.ids) for inner in node.walk()]
        personal = [] if privacy.keep_personal_data else list(_answers(hierarchy))
        if not privacy.keep_personal_data:
            masked += filter(_shows_something, case_data(hierarchy))
        self._masked, self._personal = set(map(id, masked)), set(map(id, personal))
        texts = [text for node in masked for text in (node.text, node.description)]
        self.texts = tuple(dict.fromkeys(filter(None, map(str.strip, (*texts, *(n.text for n in personal))))))
        self._redact = privacy.redact
        self._numbers: dict[str, int] = {}
        self._sought = _any_of(text for text in self.texts if len(text) >= _MIN_SOUGHT_LENGTH)
        self.areas: list[Bounds] = []
        self.hierarchy = Hierarchy(tuple(map(self._blank, hierarchy.windows)))

    def elsewhere(self, text: str) -> str:
        """A patient's name in a list turns up in the title, or in a button's description, as well."""
        return self._sought.sub(lambda found: self._stand_in(found[0]), text) if self._sought else text

    def _stand_in(self, text: str) -> str:
        if not (text := text.strip()):
            return ""
        return f"[hidden {self._numbers.setdefault(text, len(self._numbers) + 1)}]"

    def _blank(self, node: Node) -> Node:
        is_masked = id(node) in self._masked
        hide = self._stand_in if is_masked else self.elsewhere
        text = self._stand_in(node.text) if id(node) in self._personal else hide(node.text)
        description = hide(node.description)
        if (word := REDUNDANT_WORD.search(node.description)) and not REDUNDANT_WORD.search(description):
            description += f" {word[0]}"
        if is_masked or node.password or text != node.text or self._redact(text) != text:
            self.areas.append(node.bounds)
        children = tuple(map(self._blank, node.children))
        return evolve(node, text=text, description=description, hint=hide(node.hint), children=children)


def _answers(hierarchy: Hierarchy) -> Iterator[Node]:
    for node in hierarchy.walk():
        # An empty field reports its hint as its text.
        if node.is_text_field and node.text.strip() and node.text != node.hint and not node.password:
            yield node


def _shows_something(node: Node) -> bool:
    """A case's photograph is data too. The layouts around the values are left uncovered."""
    return bool(node.text.strip() or node.description.strip()) or node.class_name.endswith("ImageView")


def _any_of(texts: Iterable[str]) -> re.Pattern[str] | None:
    longest_first = sorted(texts, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first))) if longest_first else None
