"""The ten checks that `--profile full` adds."""

from uxgrill_core.measures.full import (
    clipped_text,
    focus_obscured,
    focus_visible,
    keyboard_trap,
    orientation,
    reflow,
    rendered_contrast,
    skip_link,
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
)
