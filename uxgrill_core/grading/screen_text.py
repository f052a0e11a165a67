"""Turns a CommCare hierarchy, or the words in a picture, into the texts that grading reads."""

import re
from collections.abc import Iterable, Iterator

from uxgrill_core.android.commcare import CASE_CELL, CASE_LISTS, case_data
from uxgrill_core.android.crashes import error_dialogs
from uxgrill_core.grading.strings import collapse_spaces
from uxgrill_core.schema.captures import Place, Role, Shown, Text
from uxgrill_core.schema.hierarchy import Hierarchy, Node
from uxgrill_core.schema.readings import Gap

_FORM, _PROMPT, _WARNING = "odkview_layout", "text_container", "warning_root"
_PLACES = {
    _FORM: Place.FORM,
    "home_gridview_buttons": Place.HOME,
    "screen_suite_menu_list": Place.HOME,
    "grid_menu_grid": Place.HOME,
    **dict.fromkeys(CASE_LISTS, Place.CASE_LIST),
}
_CONTAINERS = frozenset({*_PLACES, _PROMPT, _WARNING})
# A screen that forbids screenshots comes out black, apart from the clock and the signs beside it.
_STATUS_BAR = re.compile(r"(?:[\W\d]|[AP]M|LTE|(?<=\d)G)*")


def read_screen(hierarchy: Hierarchy) -> Shown | Gap:
    """The texts of a CommCare screen with their roles, which come from the view ids that CommCare sets."""
    texts: list[Text] = []
    seen: set[str] = set()
    choices: set[str] = set()
    stray_spaces, data = False, set(map(id, case_data(hierarchy)))
    pending: list[tuple[Node, frozenset[str]]] = [(top, frozenset()) for top in reversed(hierarchy.windows)]
    while pending:
        node, within = pending.pop()
        if not node.displayed:
            continue
        if (name := node.id) in _CONTAINERS:
            within |= {name}
            seen.add(name)
        if node.text or node.is_text_field:
            texts.extend(_texts(node, Role.CASE_DATA if id(node) in data else _role(node, within)))
            stray_spaces |= name == CASE_CELL and node.text != node.text.strip()
            choices.update([collapse_spaces(node.text)] if node.checkable else ())
        pending.extend((child, within) for child in reversed(node.children))
    place = next((place for name, place in _PLACES.items() if name in seen), Place.OTHER)
    crashed = bool(error_dialogs(hierarchy))
    if not texts and place is Place.OTHER and not crashed:
        return Gap("the hierarchy holds no text")
    return Shown(place, tuple(texts), stray_spaces, choices=frozenset(choices), crashed=crashed)


def _texts(node: Node, role: Role) -> Iterator[Text]:
    """A view's text with its role. A text field gives its answer, and its hint while it is empty."""
    text = collapse_spaces(node.text)
    if node.is_text_field:
        # Android gives an empty field's hint as its text.
        hint = collapse_spaces(node.hint)
        answer = "" if text == hint else text
        yield Text(Role.ANSWER, answer)
        if hint and not answer:
            yield Text(Role.HINT, hint)
    elif text:
        yield Text(role, text)


def _role(node: Node, within: frozenset[str]) -> Role:
    """The role of a view's text, from its own id and the ids of the containers that it is `within`."""
    if (name := node.id) == "message" and _WARNING in within:
        return Role.ERROR
    if node.short_class == "Toast":
        return Role.TOAST
    if name == "card_subtext":
        return Role.STATUS
    if _PROMPT in within:
        return Role.PROMPT
    return Role.HINT if _FORM in within else Role.OTHER


def read_transcript(paragraphs: Iterable[str]) -> Shown | Gap:
    """The words that OCR or a model read in a picture. They have no roles, and their place is unknown."""
    texts = tuple(Text(Role.OTHER, text) for text in map(collapse_spaces, paragraphs) if text)
    is_blank = all(_STATUS_BAR.fullmatch(text.text) for text in texts)
    return Gap("no text was found in the picture") if is_blank else Shown(Place.UNKNOWN, texts)
