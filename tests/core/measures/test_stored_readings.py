"""The fields of the full profile's readings are keys of stored JSON, so renaming one breaks old runs."""

from typing import get_args

import attrs

from uxgrill_core.measures.full import FULL_CHECKS
from uxgrill_core.schema.readings import UnjudgedText

STORED_KEYS = {
    "focus_looks": "changed_pixels doubt element has_caret like looks plain reach",
    "tab_runs": "backwards element got_through help_keys is_editor is_unseen reach runs stops traps unread_help was_fenced way_out",
    "zoomed": "across before by_design clipper clipper_height clippings down ellipsis is_elsewhere line_height loss never_wraps reach shows size text zoom",
    "rendered": "element excuse is_symbol paint pixels reach texts",
    "turns": "area_share element landscape portrait reach text_share turns when_square",
    "shortcuts": "block element has_early_control is_content_marked lands modal_dialog moved shortcuts was_fenced",
    "narrow": "body_scroll_width client_width element line_width overhangs pane scroll_width scrollers sticking_out width words",
    "focus_covers": "backwards cover covers dismissed_by_escape element opacity reach was_fenced",
    "spaced": "across before by_design clipper clipper_height clippings down ellipsis is_elsewhere line_height loss never_wraps reach shows size text zoom",
    "clicks": "changed clicked destination effect element facts forwarded has_handler has_shortcuts has_stop_beside has_words is_focusable is_linked is_near leaves more_rivals moved_focus restless restyled rivals scrolled took_key was_fenced",
    "hovers": "content controls element has_words is_name is_on_page linked_elsewhere shown_by stays text untried_stops was_fenced",
    "openings": "centre closed_by covered_share element is_fixed is_list is_modal is_native is_notice is_tied next_tab_enters opener overlay tab_escapes took_focus untried_buttons was_fenced",
    "keyed_controls": "changed click clicked destination effect element forwarded is_linked is_near keys leaves moved_focus presses restyled role scrolled took_key was_fenced",
    "field_moves": "changed clicked destination effect element forwarded is_linked is_near key leaves moved_focus restyled scrolled told took_key was_fenced",
    "field-groups": "choices described disabled element in_fieldset in_named_group kind labelled named rows",
    "field-labels": "description element group labels name placeholder question section",
    "given-names": "description element in_button is_overruled is_repeated is_silenced kind name",
    "tables": "bold_first_row bypassed_headers data_cells element has_body headers hidden_headers holds_layout inside is_native rows says_data unassigned_headers widths",
    "signed-lines": "element lines questions sign",
    "passages": "block_letters confidence declared detected direction element is_inherited is_likelier_english letters right_to_left_letters text",
    "prose-links": "element in_navigation in_paragraph marks shares_line words_around",
    "moving-parts": "element has_button_beside has_stop heeds_preference is_alone is_unread kind says_wait seconds side",
    "typeset": "capitals element is_heading italics justified length line_height lines size widest_line",
    "links": "description downloads element extension followed_by has_icon language name opens_window role stub",
    "autoplaying-sounds": "element has_control_beside has_stop loops seconds",
    "changing_texts": "element has_control_beside has_stop is_alone shows_time_or_progress",
    "character_keys": "acted_at_once changed clicked destination effect forwarded has_setting is_linked is_near keys leaves moved_focus restyled scrolled took_key was_fenced",
}


def field_names(kind):
    """Of the records that the checks define, at any depth."""
    names = {name for inner in get_args(kind) for name in field_names(inner)}
    if attrs.has(kind) and (".measures.full." in kind.__module__ or kind is UnjudgedText):
        for field in attrs.fields(kind):
            names |= {field.name} | field_names(field.type)
    return names


def test_no_stored_key_of_a_reading_is_renamed_or_dropped():
    now = {
        check.source.key: field_names(check.source.record) for check in FULL_CHECKS if check.kind == "route"
    }
    assert [
        f"{key}.{name}"
        for key, names in STORED_KEYS.items()
        for name in names.split()
        if name not in now[key]
    ] == []
