"""Adapts the web's checks to Android: axe inside a WebView, horizontal-overflow, and console-errors."""

from collections.abc import Callable

from attrs import evolve

from uxgrill_core.android.layout import View
from uxgrill_core.android.screen import dp
from uxgrill_core.measures import axe, console_errors, overflow
from uxgrill_core.measures.android.screen_layout import ScreenLayout
from uxgrill_core.measures.check import NOT_APPLICABLE, Defect, Judgement, ReadingSource
from uxgrill_core.schema import Gap, Owner
from uxgrill_core.schema.native import Crashes, WebContent

_BOUNDARY = " >>> "
# A smaller scroller is a strip of tabs or chips, which is meant to scroll.
_MIN_PERCENT_OF_WIDTH, _MIN_PERCENT_OF_HEIGHT = 90, 50


def with_web_findings(
    screen: ScreenLayout, own: Judgement, judge: Callable[[WebContent], Judgement]
) -> Judgement:
    """Adds what `judge` finds in the WebView's document to the screen's `own` judgement, if it was probed."""
    host, content = screen.host, screen.page.web
    if host is None or not isinstance(content, WebContent):
        return own
    # Where the document is scrolled to is unknown, so the outline is the WebView's.
    outline = {key: screen.defect(host, "").evidence[key] for key in ("bounds", "density")}

    def in_host(defect: Defect) -> Defect:
        # Android's own guidelines, which make no exceptions, decide what blocks there.
        evidence = {key: value for key, value in defect.evidence.items() if key not in ("box", "advice")}
        evidence |= {**outline, "webView": host.selector, "owner": Owner.APP.value}
        return evolve(defect, subject=host.selector + _BOUNDARY + defect.subject, evidence=evidence)

    web = judge(content)
    return evolve(
        web,
        defects=(*own.defects, *map(in_host, web.defects)),
        undecided=(*own.undecided, *map(in_host, web.undecided)),
        parameters=own.parameters | web.parameters,
    )


def _judge_axe(screen: ScreenLayout) -> Judgement:
    """Reports what axe found in the screen's WebView, if it has one."""
    content = screen.page.web
    if content is None:
        return NOT_APPLICABLE
    if isinstance(content, Gap):
        return Judgement(gap=content)
    if (results := content.axe) is None or screen.host is None:
        return Judgement(gap=Gap("the observations do not hold this reading"))
    return with_web_findings(screen, Judgement(), lambda _: axe.CHECK.judge(results))


AXE = evolve(
    axe.CHECK.reading(ReadingSource.VIEWS, _judge_axe),
    measures="axe-core's WCAG 2 A and AA rules, in a WebView whose context Appium offers",
)


def _overflow_message(view: View, density: int) -> str | None:
    """Says how a view makes its screen too wide, if it does."""
    node, box, window = view.node, view.node.bounds, view.window.bounds
    if not node.is_shown:
        return None
    is_wide = 100 * box.width >= _MIN_PERCENT_OF_WIDTH * window.width
    is_tall = 100 * box.height >= _MIN_PERCENT_OF_HEIGHT * window.height
    if node.scrollable and node.class_name.endswith("HorizontalScrollView") and is_wide and is_tall:
        return "most of the screen scrolls horizontally"
    beyond = dp(max(window.left - box.left, box.right - window.right), density)
    sticks_out = beyond > overflow.TOLERANCE_PX
    return f"a view reaches {beyond} dp past the side of its window" if sticks_out else None


def _judge_overflow(screen: ScreenLayout) -> Judgement:
    """Reports the screen once, for the first view that overflows or else for a WebView's document."""
    for view in screen.views:
        if message := _overflow_message(view, screen.density):
            return screen.judgement([evolve(screen.defect(view, message, Owner.APP), subject="document")])
    inside = with_web_findings(screen, screen.judgement(()), lambda page: overflow.CHECK.judge(page.widths))
    return evolve(inside, defects=tuple(evolve(defect, subject="document") for defect in inside.defects))


OVERFLOW = evolve(
    overflow.CHECK.reading(ReadingSource.VIEWS, _judge_overflow),
    measures="A screen that scrolls sideways, or a view that reaches past the side of its window",
    fix="Let the wide content wrap or shrink, or split it over several rows.",
)


def _judge_crashes(crashes: Crashes) -> Judgement:
    """Reports that the app crashed or froze, under the web's check of console errors."""
    found = console_errors.CHECK.judge(crashes.errors).defects
    return Judgement(
        tuple(evolve(defect, message="the app crashed or stopped responding") for defect in found),
        parameters={"access to logcat": crashes.from_logcat},
        detail="" if crashes.from_logcat else "console-errors saw error dialogs only, and no logcat",
    )


CRASHES = evolve(
    console_errors.CHECK.reading(ReadingSource.ERRORS, _judge_crashes),
    measures="A crash, or an app that is not responding",
    fix="Open the screen with `adb logcat` running, and read the first stack trace.",
)
