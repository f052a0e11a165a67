"""Touch targets that are too small, in three bands: under 24 dp, under 44 dp, and under Android's 48 dp."""

from functools import partial

from attrs import evolve

from uxgrill_core.measures import target_size as web
from uxgrill_core.measures.android.screen_layout import ScreenLayout
from uxgrill_core.measures.android.web_view import with_web_findings
from uxgrill_core.measures.check import Check, Judgement, ReadingSource
from uxgrill_core.measures.target_spacing import FLOOR_PX, TARGET_PX
from uxgrill_core.schema import Severity, Targets

TOUCH_DP = 48
_FIX = f"Add padding, or set minWidth and minHeight, until both sides reach {TOUCH_DP} dp."


def _judge(screen: ScreenLayout, *, at_least: int, below: int) -> Judgement:
    """Reports the controls whose shortest whole side is from `at_least` up to `below` dp."""
    defects, undecided = [], {}
    for view in screen.controls:
        if view.whole_sides and at_least <= min(view.whole_sides) < below:
            message = f"touch target measures {view.width}x{view.height} dp"
            defects.append(screen.defect(view, message, width=view.width, height=view.height))
        elif any(side < below for side in view.clipped_sides):
            undecided[view] = f"only {view.width}x{view.height} dp of it shows, and the rest may be cut off"
    return screen.judge_enabled(defects, undecided)


def _in_dp(check: Check[Targets], measures: str, *, at_least: int, below: int) -> Check[ScreenLayout]:
    """Makes the Android form of a web check, which judges native views and a WebView's document."""

    def judge(screen: ScreenLayout) -> Judgement:
        native = _judge(screen, at_least=at_least, below=below)
        return with_web_findings(screen, native, lambda content: check.judge(content.targets))

    return evolve(check.reading(ReadingSource.VIEWS, judge), measures=measures, fix=_FIX)


FLOOR = _in_dp(web.FLOOR, f"Touch targets under {FLOOR_PX} dp wide or high", at_least=0, below=FLOOR_PX)

TARGET = _in_dp(
    web.TARGET,
    f"Touch targets that clear the floor but are under {TARGET_PX} dp wide or high",
    at_least=FLOOR_PX,
    below=TARGET_PX,
)

TOUCH: Check[ScreenLayout] = Check(
    id="android-touch-target",
    source=ReadingSource.VIEWS,
    judge=partial(_judge, at_least=TARGET_PX, below=TOUCH_DP),
    measures=f"Touch targets that reach {TARGET_PX} dp but not Android's {TOUCH_DP}",
    fix=_FIX,
    thresholds={"target_dp": TARGET_PX, "touch_dp": TOUCH_DP},
    misses="A touch area that the app enlarges in code, which a hierarchy does not show.",
    severity=Severity.LOW,
)
