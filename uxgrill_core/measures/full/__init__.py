"""The checks that `--profile full` adds."""

from uxgrill_core.measures.full import (
    clipped_text,
    field_groups,
    field_labels,
    focus_obscured,
    focus_visible,
    hard_text,
    indistinct_links,
    keyboard_trap,
    language,
    motion,
    orientation,
    placeholder_names,
    reflow,
    rendered_contrast,
    skip_link,
    surprising_links,
    tables,
    unmarked_lists,
)

__all__ = ["FULL_CHECKS"]

FULL_CHECKS = (
    focus_visible.CHECK,
    keyboard_trap.ANY_KEYS,
    keyboard_trap.STANDARD_KEYS,
    clipped_text.AT_ZOOM,
    rendered_contrast.CHECK,
    orientation.CHECK,
    skip_link.CHECK,
    reflow.CHECK,
    focus_obscured.CHECK,
    clipped_text.WITH_SPACING,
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
)
