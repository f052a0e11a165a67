"""Names the states that a test suite brings an app into, for `uxgrill watch`.

A *state* is a view with what is open on it: dialogs, selected tabs, menus and a form's errors. Its name, such
as `/orders/{id}: dialog "Delete order"`, comes from one reading alone. So it cannot depend on the order of
the tests, on other workers or on the server's port.
"""

import re
import zlib
from collections.abc import Iterator
from enum import StrEnum

from attrs import field, frozen

from uxgrill_core.android import screen
from uxgrill_core.measures.console_errors import normalise_error
from uxgrill_core.schema.hierarchy import Hierarchy, Node
from uxgrill_core.schema.outside_text import OUTSIDE

# Addresses and test names have these words anyway, so hiding one as a password would only give it away.
WORDS_OF_EVERY_APP = frozenset(("admin", "login", "pass", "password", "test", "user"))

_MAX_LABEL_LENGTH = 40
# A probe has put `*` for each number and token. Of `order-*.html` the word and the ending stay.
_SEGMENT_WITH_ID = re.compile(r"([a-z][a-z_-]{3,}(?=\*(?:\.[a-z]+)?$))?.*[*@].*?(\.html?)?")
_QUOTED = re.compile(r""""[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»|\u2018[^\u2019]*\u2019|(?<!\w)'[^']*'(?!\w)""")
_MAY_BE_DATA = re.compile(r"[^\W\d].*[^\W\d]")
# A count beside a label, as in "Inbox (3)", comes and goes.
_LAST_NUMBER = re.compile(r"\s*[#(]?\*\+?\)?(?=\??$)")
# The ids under which Material's fields and CommCare's questions show an error.
_ANDROID_ERRORS = ("textinput_error", "warning_root")
_ANDROID_DATA = re.compile(r"\[hidden \d+\]|\d+")
_ANDROID_LISTS = ("ListView", "GridView", "RecyclerView")


class OpenPartKind(StrEnum):
    """What can be open on a view, in the order in which a state's name lists it."""

    DIALOG = "dialog"
    TAB = "tab"
    MENU = "menu"
    ERRORS = "errors"


@frozen
class OpenPart:
    """One thing that is open on a view, with the title or label that it shows."""

    kind: OpenPartKind
    label: str = field(default="", metadata=OUTSIDE)


@frozen
class StateReading:
    """The quick reading of a page or a screen, which says whether it has to be measured.

    `data` are the texts of rows and fields that the labels of the `parts` repeat. `kinds` are digests of the
    kinds of element that show, and a blank page has none. `is_busy`: it is loading, or in an animation.
    `passwords` are the values of its password fields.
    """

    scheme: str
    path: str = field(metadata=OUTSIDE)
    width: int = 0
    parts: tuple[OpenPart, ...] = ()
    data: tuple[str, ...] = field(default=(), metadata=OUTSIDE)
    kinds: tuple[int, ...] = ()
    errors: tuple[str, ...] = ()
    is_busy: bool = False
    passwords: tuple[str, ...] = field(default=(), repr=False)
    password_has_focus: bool = False

    @property
    def shown(self) -> frozenset[int]:
        """The kinds of element and of page error. A state is measured again for one that it has not shown."""
        return frozenset((*self.kinds, *(_hash(normalise_error(error)) for error in self.errors)))

    @property
    def name(self) -> str:
        """The name of the state."""
        labelled = {(part.kind, self._without_data(part.label)) for part in self.parts}
        parts = [
            f'{kind} "{label}"' if label else str(kind)
            for kind in OpenPartKind
            for label in sorted(label for its_kind, label in labelled if its_kind is kind)
        ]
        return f"{self._view}: {', '.join(parts)}" if parts else self._view

    @property
    def _view(self) -> str:
        """The path with `{id}` for each id. A file's folder differs between machines, and is left out."""
        path = re.sub(r"^[^#]*/(?=[^#]*)", "", self.path) if self.scheme == "file" else self.path
        return "/".join(map(_without_id, path.split("/"))) or f"({self.scheme} page)"

    def _without_data(self, label: str) -> str:
        """A label with `…` for numbers, for quoted words and for the texts of rows and fields."""
        label = _QUOTED.sub("…", label)
        for text in sorted(filter(_MAY_BE_DATA.search, self.data), key=lambda text: (-len(text), text)):
            # A row's own link, such as "Edit", gives the dialog "Edit order" its first word.
            first_word = "" if " " in text or text == label else r"(?<!^)"
            label = re.sub(rf"{first_word}(?<!\w){re.escape(text)}(?!\w)", "…", label)
        label = _LAST_NUMBER.sub("", label.replace("|", "/").replace('"', "'"))
        label = re.sub(r"#?[*…]([\W_]*[*…])*", "…", label)
        return label if len(label) <= _MAX_LABEL_LENGTH else f"{label[:_MAX_LABEL_LENGTH].rstrip()}…"


def _without_id(segment: str) -> str:
    found = _SEGMENT_WITH_ID.fullmatch(segment)
    return f"{found[1] or ''}{{id}}{found[2] or ''}" if found else segment.replace("|", "%7C")


def view_of(state: str) -> str:
    """The view that a state's name begins with."""
    return state.partition(": ")[0]


def read_android_state(hierarchy: Hierarchy, activity: str) -> StateReading:
    """The reading of an Android screen, whose view is its activity."""
    shown = [node for node in hierarchy.walk() if node.is_shown]
    rows = (row for node in shown if node.short_class in _ANDROID_LISTS for row in node.walk())
    data = (node.text for node in (*rows, *(node for node in shown if node.is_text_field)) if node.text)
    parts = (
        OpenPart(one.kind, _ANDROID_DATA.sub("*", one.label)) for one in _android_parts(hierarchy, shown)
    )
    kinds = {kind for window in hierarchy.windows for kind in _android_kinds(window, 0)}
    name = activity.rpartition(".")[2] or screen.main_window(hierarchy).package
    is_password = any(node.password and node.focused for node in shown)
    return StateReading(
        screen.ENGINE,
        name,
        0,
        tuple(parts),
        tuple(data),
        tuple(sorted(kinds)),
        password_has_focus=is_password,
    )


def _android_parts(hierarchy: Hierarchy, shown: list[Node]) -> Iterator[OpenPart]:
    if screen.shows_dialog(shown):
        yield OpenPart(OpenPartKind.DIALOG, screen.dialog_title(hierarchy) or "")
    for views in (list(window.walk()) for window in hierarchy.windows):
        # The window of an activity or a dialog has a content frame, and that of a popup has none.
        is_popup = all(view.resource_id != "android:id/content" for view in views)
        if is_popup and any(view.short_class == "ListView" for view in views):
            yield OpenPart(OpenPartKind.MENU)
    if any(node.id in _ANDROID_ERRORS for node in shown):
        yield OpenPart(OpenPartKind.ERRORS)
    for bar in (node for node in shown if not node.selected and node.short_class not in _ANDROID_LISTS):
        for tab in (child for child in bar.children if child.selected and len(bar.children) > 1):
            yield OpenPart(OpenPartKind.TAB, next(filter(None, (one.own_label for one in tab.walk())), ""))


def _android_kinds(node: Node, outer: int) -> Iterator[int]:
    """A digest for a view and each view in it, of its class, id and flags and those of its ancestors."""
    if node.is_shown:
        kind = _hash(f"{outer} {node.class_name} {node.id} {node.is_target}")
        yield _hash(f"{kind} {bool(node.own_label)} {node.is_target and node.bounds.height}")
        for child in node.children:
            yield from _android_kinds(child, kind)


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))
