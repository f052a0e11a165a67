"""Gives each text of a CommCare screen its role, by the ids that CommCare itself sets."""

from collections.abc import Iterator

from uxgrill_core.grading.strings import tidy
from uxgrill_core.schema.captures import Place, Role, Shown, Text
from uxgrill_core.schema.hierarchy import Hierarchy, Node
from uxgrill_core.schema.readings import Gap

_FORM, _PROMPT, _WARNING, _HEADER = "odkview_layout", "text_container", "warning_root", "entity_select_header"
_PLACES = {
    _FORM: Place.FORM,
    "home_gridview_buttons": Place.HOME,
    "screen_suite_menu_list": Place.HOME,
    "grid_menu_grid": Place.HOME,
    "screen_entity_select_list": Place.CASE_LIST,
}
_CASE_CELL, _CASE_DETAIL = "entity_view_text", "detail_value_text"
_LANDMARKS = frozenset({*_PLACES, _PROMPT, _WARNING, _HEADER})


def read_screen(hierarchy: Hierarchy) -> Shown | Gap:
    texts: list[Text] = []
    seen: set[str] = set()
    stray_spaces = False
    pending: list[tuple[Node, frozenset[str]]] = [(top, frozenset()) for top in reversed(hierarchy.windows)]
    while pending:
        node, within = pending.pop()
        if not node.displayed:
            continue
        if (name := node.id) in _LANDMARKS:
            within |= {name}
            seen.add(name)
        if node.text or node.is_text_field:
            texts.extend(_texts(node, within))
            stray_spaces |= name == _CASE_CELL and node.text != node.text.strip()
        pending.extend((child, within) for child in reversed(node.children))
    place = next((place for name, place in _PLACES.items() if name in seen), Place.OTHER)
    if not texts and place is Place.OTHER:
        return Gap("the hierarchy holds no text")
    return Shown(place, tuple(texts), stray_spaces)


def _texts(node: Node, within: frozenset[str]) -> Iterator[Text]:
    text = tidy(node.text)
    if node.is_text_field:
        # Android gives an empty field's hint as its text.
        hint = tidy(node.hint)
        answer = "" if text == hint else text
        yield Text(Role.ANSWER, answer)
        if hint and not answer:
            yield Text(Role.HINT, hint)
    elif text:
        yield Text(_role(node.id, within), text)


def _role(name: str, within: frozenset[str]) -> Role:
    if name == "message" and _WARNING in within:
        return Role.ERROR
    if name == _CASE_DETAIL or (name == _CASE_CELL and _HEADER not in within):
        return Role.CASE_DATA
    if name == "card_subtext":
        return Role.STATUS
    if _PROMPT in within:
        return Role.PROMPT
    return Role.HINT if _FORM in within else Role.OTHER
