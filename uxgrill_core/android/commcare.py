"""Recognises CommCare's case data and its crash screen by the ids of their views."""

from collections.abc import Iterator

from uxgrill_core.schema.hierarchy import Hierarchy, Node

CASE_LISTS = ("screen_entity_select_list", "screen_entity_select_grid")
CASE_CELL = "entity_view_text"
CRASH_SCREEN = (":id/SimpleWarningMessage", ":id/RestartCommCare")

_DETAIL_VALUES = ("detail_value_pane", "detail_value_text", "detail_value_phone", "detail_address_text")
# A tile's own views have no ids, so all that lies inside one of these is data.
_CASE_DATA = frozenset({*CASE_LISTS, CASE_CELL, *_DETAIL_VALUES, "universal_frame_tile", "callout_text"})
_HEADINGS = ("entity_select_header", "detail_type_text")


def case_data(hierarchy: Hierarchy) -> Iterator[Node]:
    """The views of case lists, tiles and details, without the headings that the app's builder wrote."""
    pending = [(window, False) for window in reversed(hierarchy.windows)]
    while pending:
        node, is_inside = pending.pop()
        if (name := node.id) in _HEADINGS:
            continue
        if is_inside := is_inside or name in _CASE_DATA:
            yield node
        pending.extend((child, is_inside) for child in reversed(node.children))
