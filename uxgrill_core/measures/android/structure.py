"""android-duplicate-bounds and android-class-name: controls that lie on each other, or have no known role."""

import re

from uxgrill_core.measures.android.screen_layout import ScreenLayout
from uxgrill_core.measures.check import Check, Judgement, ReadingSource
from uxgrill_core.schema import Severity
from uxgrill_core.sequences import group_pairs

_ONE_IS_DISABLED = "it has the same bounds as another clickable view, but one of them is disabled"
_STANDARD_CLASS = re.compile(r"androidx|android\.(app|inputmethodservice|support|view|webkit|widget)")


def _judge_bounds(screen: ScreenLayout) -> Judgement:
    """Reports the first of each set of clickable views that have exactly the same bounds."""
    stacked = group_pairs((view.node.bounds, view) for view in screen.controls if view.node.clickable)
    defects, undecided = [], {}
    for group in stacked.values():
        enabled = [view for view in group if view.node.enabled]
        if len(enabled) > 1:
            message = f"{len(enabled)} clickable views have exactly the same bounds"
            defects.append(screen.defect(enabled[0], message, others=[view.selector for view in enabled[1:]]))
        elif len(group) > 1:
            undecided[group[0]] = _ONE_IS_DISABLED
    return screen.judgement(defects, undecided)


def _judge_unknown_classes(screen: ScreenLayout) -> Judgement:
    return screen.judge_enabled(
        screen.defect(view, "control reports a class that screen readers have no role for")
        for view in screen.controls
        if not _STANDARD_CLASS.match(view.node.class_name)
    )


DUPLICATE_BOUNDS = Check(
    id="android-duplicate-bounds",
    source=ReadingSource.VIEWS,
    judge=_judge_bounds,
    measures="Clickable views that lie exactly on top of each other",
    fix="Leave only the view that handles the tap clickable.",
    misses="Views that overlap only in part.",
    severity=Severity.MEDIUM,
)

CLASS_NAME = Check(
    id="android-class-name",
    source=ReadingSource.VIEWS,
    judge=_judge_unknown_classes,
    measures="Controls whose class is not one of Android's own",
    fix="Return the closest standard widget's name from getAccessibilityClassName.",
    wcag="4.1.2",
    misses="A standard class name that does not fit what the control does.",
    severity=Severity.LOW,
    stops_people=True,
)
