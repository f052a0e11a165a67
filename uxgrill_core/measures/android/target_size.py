"""Touch targets that are too small, in three bands: under 24 dp, under 44 dp, and under Android's 48 dp."""

from functools import partial

from attrs import evolve

from uxgrill_core.measures import target_size as web
from uxgrill_core.measures.android.screen_layout import ScreenLayout
from uxgrill_core.measures.android.web_checks import with_web_findings
from uxgrill_core.measures.check import Check, Judgement, ReadingSource
from uxgrill_core.measures.target_spacing import FLOOR_PX, TARGET_PX
from uxgrill_core.schema import Severity, Targets

TOUCH_DP = 48
_FIX = f"Add padding, or set minWidth and minHeight, until both sides reach {TOUCH_DP} dp."


def _judge(screen: ScreenLayout, sizes: range) -> Judgement:
    """Reports the controls whose shortest whole side is one of these `sizes`, in dp."""
    defects, undecided = [], {}
    for view in screen.controls:
        if view.whole_sides and min(view.whole_sides) in sizes:
            message = f"touch target measures {view.width}x{view.height} dp"
            defects.append(screen.defect(view, message, width=view.width, height=view.height))
        elif any(side < sizes.stop for side in view.clipped_sides):
            undecided[view] = f"only {view.width}x{view.height} dp of it shows, and the rest may be cut off"
    return screen.judge_enabled(defects, undecided)


def _android_check(check: Check[Targets], sizes: range, measures: str) -> Check[ScreenLayout]:
    """Makes the Android form of a web check, which judges native views and a WebView's document."""

    def judge(screen: ScreenLayout) -> Judgement:
        return with_web_findings(screen, _judge(screen, sizes), lambda content: check.judge(content.targets))

    return evolve(check.reading(ReadingSource.VIEWS, judge), measures=measures, fix=_FIX)


FLOOR = _android_check(web.FLOOR, range(FLOOR_PX), f"Touch targets under {FLOOR_PX} dp wide or high")

_OVER_THE_FLOOR = f"Touch targets that clear the floor but are under {TARGET_PX} dp wide or high"
TARGET = _android_check(web.TARGET, range(FLOOR_PX, TARGET_PX), _OVER_THE_FLOOR)

TOUCH: Check[ScreenLayout] = Check(
    id="android-touch-target",
    source=ReadingSource.VIEWS,
    judge=partial(_judge, sizes=range(TARGET_PX, TOUCH_DP)),
    measures=f"Touch targets that reach {TARGET_PX} dp but not Android's {TOUCH_DP}",
    fix=_FIX,
    thresholds={"target_dp": TARGET_PX, "touch_dp": TOUCH_DP},
    misses="A touch area that the app enlarges in code, which a hierarchy does not show.",
    severity=Severity.LOW,
)
