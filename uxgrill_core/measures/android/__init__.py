"""The checks of an Android screen: the rubric's, in dp, and the `android-*` checks that stand in for axe."""

from typing import Any

from uxgrill_core.measures import journey, title
from uxgrill_core.measures.android import contrast, labels, structure, target_size, text_size, web_checks
from uxgrill_core.measures.check import Check
from uxgrill_core.measures.lost_semantics import SEMANTICS_LOST

ANDROID_CHECKS: dict[str, Check[Any]] = {  # The built-in checks of Android screens, by id.
    check.id: check
    for check in (
        web_checks.AXE,
        web_checks.CRASHES,
        journey.STEP_COUNT,
        journey.FAILED,
        target_size.FLOOR,
        target_size.TARGET,
        web_checks.OVERFLOW,
        title.CHECK,
        target_size.TOUCH,
        labels.MISSING,
        labels.DUPLICATE,
        structure.DUPLICATE_BOUNDS,
        labels.EDITABLE,
        labels.REDUNDANT,
        structure.CLASS_NAME,
        contrast.TEXT,
        contrast.IMAGE,
        text_size.CHECK,
        SEMANTICS_LOST,
    )
}
