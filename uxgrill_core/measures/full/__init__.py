"""The checks that `--profile full` adds. Listing a check here is what puts it in that profile."""

from attrs import evolve

from uxgrill_core.measures.full import (
    change_on_input,
    clipped_text,
    dialog_focus,
    field_groups,
    field_labels,
    focus_obscured,
    focus_visible,
    hard_text,
    hover_only,
    ignored_keys,
    indistinct_links,
    keyboard_trap,
    language,
    motion,
    mouse_only,
    non_text_contrast,
    orientation,
    placeholder_names,
    reflow,
    rendered_contrast,
    skip_link,
    status_messages,
    surprising_links,
    tables,
    unmarked_lists,
)
from uxgrill_core.schema.choices import Profile

_CHECKS = (
    focus_visible.CHECK,
    keyboard_trap.ANY_KEYS,
    keyboard_trap.STANDARD_KEYS,
    clipped_text.AT_ZOOM,
    rendered_contrast.CHECK,
    non_text_contrast.CHECK,
    orientation.CHECK,
    skip_link.CHECK,
    reflow.CHECK,
    focus_obscured.CHECK,
    clipped_text.WITH_SPACING,
    mouse_only.CHECK,
    hover_only.CHECK,
    dialog_focus.CHECK,
    ignored_keys.CHECK,
    change_on_input.CHECK,
    field_groups.CHECK,
    field_labels.CHECK,
    placeholder_names.CHECK,
    tables.CHECK,
    unmarked_lists.CHECK,
    language.CHECK,
    indistinct_links.CHECK,
    motion.CHECK,
    hard_text.CHECK,
    surprising_links.CHECK,
    status_messages.CHECK,
)

FULL_CHECKS = tuple(evolve(check, profile=Profile.FULL) for check in _CHECKS)
